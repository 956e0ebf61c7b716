// Which new links run on the cables of removed ones.
#pragma once

#include "fabc/Change/StagedPlan.h"

namespace fabc::diff {

/// As `StagedPlan::heirs`. A cable is kept if the new link has one of its
/// ports, and the same parts up to the other end's module.
std::vector<uint32_t> findHeirs(const ir::Lock &old, const ir::Lock &now,
                                const Changes &changes);

} // namespace fabc::diff
