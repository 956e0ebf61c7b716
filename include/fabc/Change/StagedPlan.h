// A change, split into stages that keep the fabric in service.
// docs/plan.md has the rules.
#pragma once

#include "fabc/Change/WorkSteps.h"

namespace fabc {

struct PlanLimits {
  static constexpr size_t mostStages = 1000;

  Percent keep = Percent::of(75);
  std::optional<size_t> drain; ///< the most hosts that are out at once
};

struct PlanStage {
  std::vector<WorkStep> steps;
  /// What the stage needs done to external devices, which is not our work.
  std::vector<WorkStep> stepsOfOwners;
  /// All the hosts that are out, as the steps that would drain them.
  std::vector<WorkStep> drained;
  /// Of the switches in service, and of those whose hosts are drained because
  /// they cannot keep their share.
  std::vector<Headroom> leastLeft, belowKeep;
};

struct StagedPlan {
  static constexpr uint32_t noHeir = UINT32_MAX;

  PlanLimits limits;
  std::vector<PlanStage> stages;
  /// No plan has fewer stages. It is less than this one has if that is not
  /// known to be the shortest.
  size_t fewestPossible = 0;
  /// For each link of the changes that is removed or added: the added or
  /// removed one that has the same cable, whose other end is moved.
  std::vector<uint32_t> heirs;

  /// The link that has the cables of an old one, or that had those of a new
  /// one. It may be the link itself, or `noHeir`.
  uint32_t partnerOf(const Changes &changes, uint32_t link) const {
    const LinkChange &change = changes.links[link];
    return !isSet(change.before) || !isSet(change.after) ? heirs[link]
           : change.changesCables                        ? noHeir
                                                         : link;
  }
};

/// All of `before` is installed, and both versions have `uses`. It has no
/// stages after an error.
StagedPlan planChange(const Version &before, const Version &after,
                      const Changes &changes, const PlanLimits &limits,
                      DiagEngine &diags);

/// What is installed once so many stages are done.
std::unique_ptr<ir::Lock> lockAfterStage(const Version &before,
                                         const Version &after,
                                         const Changes &changes,
                                         const StagedPlan &plan, size_t stages);

} // namespace fabc
