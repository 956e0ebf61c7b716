// What is done at each cage as links are unplugged and plugged.
#pragma once

#include "fabc/Change/StagedPlan.h"

namespace fabc::diff {

/// Goes through the steps in order, and fills in `modules` and `setsMode`.
/// Modes are known only if the new version is a spec.
void addFittings(const Version &before, const Version &after,
                 const Changes &changes, std::vector<PlanStage> &stages);

} // namespace fabc::diff
