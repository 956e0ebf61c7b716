// The output filters: which phases and which network a document covers.
#pragma once

#include "fabc/IR/Fabric.h"

#include "llvm/Support/Error.h"

namespace fabc {

/// By default, everything.
struct Selection {
  ir::PhaseId firstPhase = ir::PhaseId::First;
  ir::PhaseId lastPhase = ir::PhaseId::None;   ///< `None` for the last of all
  ir::NetworkId network = ir::NetworkId::None; ///< `None` for all

  bool isWhole() const {
    return firstPhase == ir::PhaseId::First && !isSet(lastPhase) &&
           !isSet(network);
  }
  bool has(ir::PhaseId phase) const {
    return phase >= firstPhase && phase <= lastPhase;
  }
  bool has(ir::NetworkId other) const {
    return !isSet(network) || network == other;
  }
  bool has(const ir::Fabric &fabric, const ir::Link &link) const {
    return has(link.phase) &&
           (!isSet(network) || network == fabric.networkOf(link));
  }
};

/// The filters as a user names them.
struct SelectionNames {
  std::optional<std::string> through, phase, network;
};

/// The error names what is unknown, and what was probably meant.
llvm::Expected<Selection> select(const ir::Fabric &fabric,
                                 const SelectionNames &names);

/// The devices that a picture or a listing of the selection shows: both ends of
/// each selected link and, if no network is selected, every other device of the
/// selected phases. What to buy is another matter; see Totals.h.
Store<ir::DeviceId, bool> shownDevices(const ir::Fabric &fabric,
                                       const Selection &selection);

} // namespace fabc
