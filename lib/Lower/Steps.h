// The steps of lowering, in the order in which they run. A step runs only if
// those before it reported no error.
#pragma once

#include "fabc/IR/Fabric.h"
#include "fabc/IR/MediaLog.h"

namespace fabc::ir {
struct Lock;
} // namespace fabc::ir

namespace fabc::lower {

class Pins;

/// Puts each card in a slot, and gives every device and card its cages.
/// `lock` may be null.
void fitCards(ir::Fabric &fabric, const ir::Lock *lock, DiagEngine &diags);

/// Gives both ends of each link a mode and a port, and each cage in use its
/// `ways`. Drops the links of omitted hardware that find no port. `pins` is
/// null with no lock.
void allocatePorts(ir::Fabric &fabric, Pins *pins, DiagEngine &diags);

/// Gives each trunk, and each link that is not patched, its route from the
/// floor plan, unless it has a `length` clause.
void planRoutes(ir::Fabric &fabric, DiagEngine &diags);
/// The same for patched links. `fitMedia` calls it once they have their trunks,
/// and stops if it returns false.
bool planPatchedRoutes(ir::Fabric &fabric, DiagEngine &diags);

/// Chooses and checks the modules and cables of every link that has `via` or
/// `use` and a part at both ends, and lays trunks. Fills in `Cage::module`,
/// cables and segments; a cable's phase only for a trunk, from its panels.
/// Links of omitted hardware take part, so that an omission changes no other
/// cable; one that has no route is skipped. `log` may be null.
void fitMedia(ir::Fabric &fabric, DiagEngine &diags, ir::MediaLog *log);

/// Drops the links of omitted hardware, with the modules and cables that only
/// they used, and gives links, cages and cables their phases.
void settle(ir::Fabric &fabric);

bool omitsAnything(const ir::Fabric &fabric);

/// Removes links, and renumbers the side tables that refer to the others.
void dropLinks(ir::Fabric &fabric,
               llvm::function_ref<bool(const ir::Link &)> isDropped);

} // namespace fabc::lower
