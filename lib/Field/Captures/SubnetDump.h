// Builds the nodes and links of an InfiniBand dump, whatever its format.
#pragma once

#include "CaptureReaders.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

#include <map>

namespace fabc::capture {

struct LinkRate {
  unsigned lanes = 0;         ///< 0 if not known
  llvm::StringRef generation; ///< "HDR"
  bool couldBeFaster = false;
  LinkState state = LinkState::Up;
};

/// A link as a dump lists it, which may be one plane of a cable.
struct DumpLink {
  Sighting sighting; ///< with no speed or rate yet
  LinkRate rate;
  /// Whether its far end has listed it too.
  bool isConfirmed = false;
};

/// Reads "4x" and "HDR"; nothing if they are no width and generation.
std::optional<LinkRate> parseRate(llvm::StringRef width,
                                  llvm::StringRef generation);
/// Whether ibdiagnet's label of a switch's port is a safer name for it than its
/// number, as that of a Quantum-X800 is: "sw3p2".
inline bool isPanelLabel(llvm::StringRef label) {
  return label.starts_with("sw");
}
/// Such a port carries no data.
inline bool isManagementLabel(llvm::StringRef label) {
  return label.starts_with("FNM");
}
/// The speed by which a lane of that generation is sold; zero if not known.
Speed laneSpeedOf(llvm::StringRef generation);

/// Tells the ports of a survey apart.
inline uint64_t keyOf(const SeenEnd &end) {
  return uint64_t{indexOf(end.node)} << 32 | indexOf(end.port);
}

class SubnetDump {
public:
  struct Port {
    SeenNodeId node = SeenNodeId::None;
    llvm::StringRef name;
  };

  explicit SubnetDump(const Input &source)
      : input(source), firstNode(source.survey.nodes.size()),
        errorsBefore(source.diags.count(Severity::Error)) {}

  SeenNodeId addNode(SeenNode::Kind kind, llvm::StringRef description);
  /// The node of a format that gives port GUIDs only.
  SeenNodeId nodeAt(SeenNode::Kind kind, uint64_t portGuid,
                    llvm::StringRef port, llvm::StringRef description);
  SeenNode &operator[](SeenNodeId node) { return input.survey.nodes[node]; }

  /// Notes a port in the node's own listing, be it up or down.
  void list(Port port);
  /// Notes that the listing of `near` has a link to `far`.
  void link(llvm::StringRef line, Port near, Port far, const LinkRate &rate);
  /// Notes that `near` is up, though the tool did not reach its peer.
  void linkToUnreached(llvm::StringRef line, Port near, const LinkRate &rate);
  /// Notes a link that is no cable of the fabric.
  void linkInside(Port near, Port far);
  /// Notes what is in a port, or how well it runs.
  void read(llvm::StringRef line, Port port, PortReading reading);
  /// Says that the dump lists switches alone, by design.
  void listsOnlySwitches() { expectsAdapters = false; }

  /// Names the nodes, and reports a dump that is not whole.
  void finish();

private:
  bool isAggregationNode(SeenNodeId node) const;
  void reportOneSided() const;
  void addSightings();

  const Input &input;
  size_t firstNode, errorsBefore;
  bool expectsAdapters = true;
  std::map<std::pair<uint64_t, ir::Symbol>, SeenNodeId> byGuid;
  /// Adapters, by the GUID of a port as it stands: planes share one.
  std::map<std::pair<uint64_t, ir::Symbol>, SeenNodeId> byPortGuid;
  std::vector<DumpLink> links;
  std::vector<PortReading> readings;
  /// Indices into `links`, by node and port.
  llvm::DenseMap<uint64_t, uint32_t> linkAt;
  llvm::DenseSet<uint64_t> internalPorts;
};

} // namespace fabc::capture
