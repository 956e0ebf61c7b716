// Fills one stage after another with the jobs that fit, in a given order.
#pragma once

#include "Rollout.h"

namespace fabc::diff {

/// The jobs of each stage. The first stage may have none.
using Timetable = std::vector<std::vector<JobId>>;

/// Jobs that each need the others, as when two plugs trade ports. Most have
/// one job.
using Knot = llvm::SmallVector<JobId, 1>;

/// Each comes after those that it needs.
std::vector<Knot> findKnots(const Traffic &traffic, const JobSet &set);

class StagePacker {
public:
  enum class Manner : uint8_t {
    /// A knot is taken whole and after those that it needs, so that the stage
    /// gives back what it takes. One that no stage can hold is taken in turns.
    Careful,
    /// Likewise, but only one knot is taken in turns at a time.
    OneAtATime,
    /// Any job that fits is taken.
    Eager,
  };
  /// The job that stopped a forced run, and the hosts that it needs out.
  struct Impasse {
    JobId job = JobId::None;
    std::vector<WorkStep> drained;
    std::vector<Traffic::Level> tooLow;
  };

  StagePacker(const Traffic &loads, const JobSet &jobSet, HostReach &paths,
              StageRules &stageRules, Rollout &state)
      : traffic(loads), set(jobSet), reach(paths), rules(stageRules),
        rollout(state) {}

  /// Nothing if it gets stuck, or needs more than `mostStages`. With `forces`,
  /// it gives waivers where it is stuck, and then only the cap on hosts is an
  /// impasse. It leaves the rollout as it was.
  std::optional<Timetable> pack(llvm::ArrayRef<Knot> order, Manner manner,
                                size_t mostStages, bool forces = false);
  /// Notes an impasse if a job by itself takes out more hosts than any so far,
  /// and than the cap.
  void weigh(JobId job);

  Impasse impasse;

private:
  void fill(Manner manner);
  bool hasItsNeeds(const Knot &knot) const;
  void keepReach(const Rollout::Mark &start);
  bool force(JobId job);
  bool forceSome();
  void noteImpasse(JobId job);

  const Traffic &traffic;
  const JobSet &set;
  HostReach &reach;
  StageRules &rules;
  Rollout &rollout;
  std::vector<const Knot *> remaining;
  /// Of the checks of reach that are made job by job.
  uint64_t checkingEffort = 0;
};

} // namespace fabc::diff
