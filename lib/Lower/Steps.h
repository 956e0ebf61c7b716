// The steps of lowering, in the order in which they run. A step runs only if
// those before it reported no error, except as `planPatchedRoutes` says. With a
// lock, `Pins` has two steps of its own.
#pragma once

#include "fabc/IR/Fabric.h"

namespace fabc::ir {
struct Lock;
} // namespace fabc::ir

namespace fabc::lower {

class Pins;
namespace media {
struct MediaContext;
} // namespace media

/// Puts each card in a slot, and gives every device and card its cages.
/// `lock` may be null.
void fitCards(ir::Fabric &fabric, const ir::Lock *lock, DiagEngine &diags);

/// Gives both ends of each link a mode and a port, and each cage in use its
/// `ways`. A link of omitted hardware may be left with no port. `pins` is null
/// with no lock.
void allocatePorts(ir::Fabric &fabric, Pins *pins, DiagEngine &diags);

/// Drops the links that lack a port, all of which are of omitted hardware.
void dropUnplacedLinks(ir::Fabric &fabric);

/// Gives each trunk, and each link that is not patched, its route from the
/// floor plan, unless it has a `length` clause.
void planRoutes(ir::Fabric &fabric, DiagEngine &diags);

/// Lays the trunks, whose cables get the phases of their panels, and gives each
/// patched link its positions in them.
void patchPanels(media::MediaContext &context);

/// Gives each patched link its route, which depends on the trunks that it took.
/// It runs even if `patchPanels` reported errors, and says whether `fitMedia`
/// can. With no floor plan it always can, and so reports the faults of the
/// other links too.
bool planPatchedRoutes(ir::Fabric &fabric, DiagEngine &diags);

/// Chooses and checks the modules and cables of every link that has `via` or
/// `use` and takes media. Fills in `Cage::module`, converters,
/// cables and segments. Links of omitted hardware take part, so that an
/// omission changes no other cable; one that has no route is skipped.
void fitMedia(media::MediaContext &context);

/// Drops the links of omitted hardware, with the modules and cables that only
/// they used, and gives links, cages and cables their phases.
void settle(ir::Fabric &fabric);

/// Gives the ports in the second half of a mixed cage the vendor's names that
/// they have after those of the first.
void nameMixedPorts(ir::Fabric &fabric);

/// Lists the line cards that each chassis has: those with links, those that its
/// role counts, and those that are locked. `lock` may be null.
void listLineCards(ir::Fabric &fabric, const ir::Lock *lock);

/// Warns of each discontinued part that is bought and that `lock`, which may be
/// null, does not have in the same place.
void warnOfDiscontinued(const ir::Fabric &fabric, const ir::Lock *lock,
                        DiagEngine &diags);

inline bool isPlaced(const ir::Link &link) {
  return isSet(link.a().port) && isSet(link.b().port);
}

bool omitsAnything(const ir::Fabric &fabric);

/// Removes links, and renumbers the side tables that refer to the others.
void dropLinks(ir::Fabric &fabric,
               llvm::function_ref<bool(const ir::Link &)> isDropped);

/// Makes the links' segments follow cables that have been given other ids.
void renumberCables(ir::Fabric &fabric,
                    const Store<ir::CableId, ir::CableId> &renumbered);

} // namespace fabc::lower
