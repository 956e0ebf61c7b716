// Cables that several links share.
#pragma once

#include "fabc/Analysis/Compare.h"
#include "fabc/Change/Changes.h"

namespace fabc::diff {

/// Whether no other link could be on its first cord.
bool hasCableToItself(const ir::Lock &lock, ir::ConnectionId id);

/// Sets `changesCables` of each moved link that cannot take its plug along: the
/// head of a splitter moves only with all of its legs, in their order.
void markOtherLegs(const ir::Lock &old, const ir::Lock &now,
                   const Matching &matching, Changes &changes);

} // namespace fabc::diff
