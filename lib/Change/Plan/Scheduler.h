// Chooses the stage of each job.
//
// That is a kind of bin packing, so no method is both quick and always best.
// Stages are filled greedily in a few orders, until one meets the lower bound,
// as the first does for a regular fabric. If none does and the jobs are few,
// all orders are searched.
#pragma once

#include "StagePacker.h"

namespace fabc::diff {

struct Scheduled {
  /// Nothing if there is an impasse, or it needs too many stages.
  std::optional<Timetable> timetable;
  size_t fewestPossible = 0;
  StagePacker::Impasse impasse;
};

/// Adds to `rules` the waivers that it needs, and leaves the rollout as it was.
Scheduled scheduleJobs(const Traffic &traffic, const JobSet &set,
                       HostReach &reach, StageRules &rules, Rollout &rollout,
                       size_t mostStages);

} // namespace fabc::diff
