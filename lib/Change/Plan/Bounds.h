// What can be told of a plan from its jobs, before any is placed.
#pragma once

#include "Rollout.h"

namespace fabc::diff {

/// Waives each switch for the jobs that would take it below its floor even if
/// it had all the uplinks that it ever can.
void waiveHopeless(const Traffic &traffic, const JobSet &set,
                   StageRules &rules);

/// The switches that some job switches off or waives.
Store<TrafficNodeId, bool> findExcusable(const Traffic &traffic,
                                         const JobSet &set,
                                         const StageRules &rules);

/// A lower bound, from what each switch can spare in a stage and from the cap
/// on hosts.
size_t countFewestStages(const Traffic &traffic, const JobSet &set,
                         const StageRules &rules);

} // namespace fabc::diff
