// A network as InfiniBand's tools see it: nodes with numbered ports.
#pragma once

#include "Exporter.h"

namespace fabc::exports {

struct Subnet {
  struct Peer {
    uint32_t node = 0;
    unsigned port = 0;
    ir::LinkId link = ir::LinkId::None;
  };

  /// A switch, or one adapter of a host.
  struct IbNode {
    ir::DeviceId device = ir::DeviceId::None;
    bool isSwitch = false;
    bool isSplitReady = false;
    /// Of an adapter: "mlx5_4" if that is known, else "N1". Empty for a host's
    /// own ports.
    llvm::StringRef adapter;
    uint64_t guid = 0; ///< 0 if not known
    unsigned portCount = 0;
    std::map<unsigned, Peer> peers;
  };

  /// Of the selected InfiniBand links, which must be of one network.
  explicit Subnet(const Exporter &exporter);

  /// In the order of their first links.
  std::vector<IbNode> nodes;
};

/// A link's width and the speed of each lane. With no part, those are the usual
/// ones for its speed; with no speed either, the slowest.
struct Signal {
  unsigned lanes = 4;
  Speed laneRate;
  llvm::StringRef generation; ///< "NDR"
};

Signal signalOf(const ir::Fabric &fabric, const ir::Link &link);

} // namespace fabc::exports
