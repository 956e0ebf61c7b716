// A network as the tree that a job scheduler wants.
#pragma once

#include "fabc/Analysis/Selection.h"

namespace fabc {

/// Switches that serve any host or child in common, as one.
struct TreeSwitch {
  /// Its first switch; `None` for a root that stands for links between peers.
  ir::DeviceId device = ir::DeviceId::None;
  /// One of these two is empty. Children come earlier in the list.
  std::vector<ir::DeviceId> hosts;
  std::vector<size_t> children;
};

/// Level by level from the hosts. If some hosts have GPUs, the others, such as
/// fabric managers and storage, are left out.
std::vector<TreeSwitch> buildSwitchTree(const ir::Fabric &fabric,
                                        ir::NetworkId network,
                                        ir::PhaseId lastPhase);

} // namespace fabc
