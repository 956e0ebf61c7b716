// The rows of a work order or a plan.
#pragma once

#include "fabc/Change/Changes.h"

namespace fabc {

struct WorkStep {
  /// Each says what `index` is of.
  enum class Action : uint8_t {
    Device,       ///< `Changes::devices`
    RemoveTrunk,  ///< `Changes::trunks`
    LayTrunk,     ///< likewise; also to resize one, or give it another id
    Unplug,       ///< `Changes::links`
    Plug,         ///< likewise
    Reconfigure,  ///< likewise
    RelabelHeir,  ///< likewise: an added link on the cable of a removed one
    Relabel,      ///< `Changes::relabels`
    RelabelTrunk, ///< `Changes::relabelledTrunks`
    Drain,        ///< a host, by its symbol in `Changes::names`
    Return,       ///< likewise
  };
  enum class Fitting : uint8_t { None, Keep, Fit, TakeOut };
  /// Why a host is drained.
  enum class Outage : uint8_t { Link, Hardware, Capacity, Reach };

  Action action = Action::Device;
  uint32_t index = 0;

  // The rest is set in a plan alone. The arrays are by the ends of the row.
  Outage outage = Outage::Link;
  /// Of a host that is drained or returns: whether the change removes it.
  bool isGone = false;
  /// One of the rows that take a plug straight from one port to another.
  bool isMove = false;
  /// Whether the row has the link as it is after the change.
  bool isRenewed = false;
  std::array<bool, 2> staysPlugged = {}, setsMode = {};
  std::array<Fitting, 2> modules = {};
};

/// Everything is unplugged before anything is plugged.
std::vector<WorkStep> listWork(const Changes &changes);

/// What of the new version needs labels for these steps.
struct LabelWork {
  std::vector<ir::ConnectionId> links;
  std::vector<const ir::LockedTrunk *> trunks;
};
LabelWork findLabelWork(const Changes &changes, llvm::ArrayRef<WorkStep> steps);

} // namespace fabc
