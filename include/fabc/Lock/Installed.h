// From a fabric to the table of what is installed, and back.
#pragma once

#include "fabc/Analysis/Selection.h"
#include "fabc/IR/Lock.h"

namespace fabc {

/// The selected links, with the devices and trunks that go with them. The links
/// and devices of `kept`, the lock that the fabric was compiled with, are
/// included whatever their phase. Links are in the fabric's order.
std::unique_ptr<ir::Lock> lockOf(const ir::Fabric &fabric,
                                 const Selection &selection,
                                 const ir::Lock *kept = nullptr);

/// The phases that a lock has; all, if the fabric lacks its last.
Selection phasesOf(const ir::Lock &lock, const ir::Fabric &fabric);

/// A fabric with no parts that has the lock's graph, for the metrics.
ir::Fabric sketchOf(const ir::Lock &lock);

} // namespace fabc
