// The switch cages that must be configured before their links come up.
#pragma once

#include "fabc/Analysis/Selection.h"

namespace fabc {

/// A cage that an InfiniBand switch must run with other than its native ports,
/// or that an Ethernet switch must run as several.
struct Breakout {
  unsigned cage = 0; ///< index into the part's `cages`
  /// The mode of each of its ports; `None` for one with no selected link.
  llvm::SmallVector<ir::ModeId, 8> ports;
  /// The cage that this one takes the lanes of.
  std::optional<unsigned> disables;
  /// The distinct ones of `ports`. Exact ports and moves can make it several.
  llvm::SmallVector<ir::ModeId, 1> modes;
  /// A link of a phase before those selected runs in it.
  bool isSplitAlready = false;
};

struct SwitchBreakouts {
  ir::DeviceId device = ir::DeviceId::None;
  std::vector<Breakout> cages; ///< in the part's order
};

/// For the selected links, in the order of devices.
std::vector<SwitchBreakouts> findBreakouts(const ir::Fabric &fabric,
                                           const Selection &selection);

} // namespace fabc
