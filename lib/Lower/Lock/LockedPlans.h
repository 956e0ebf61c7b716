// Which plan a locked link follows.
#pragma once

#include "Claims.h"

namespace fabc::lower {

/// A plan, and the ports that a row's names mean under it. `J01-1` is one lane
/// of a cage that a plan divides in four, and two of one that it halves.
struct SeatedPlan {
  PlanId id = PlanId::None;
  std::array<Seat, 2> seats;
};

/// A link with no `via` runs on the fewest lanes that both its ends have. Its
/// installed parts may need others, if a `via` that is now deleted chose them,
/// or a card has changed. Then it follows the plan that such a `via` gives.
class LockedPlans {
public:
  LockedPlans(const ir::Fabric &lowered, PlanTable &planTable, Seats &seatTable)
      : fabric(lowered), plans(planTable), seats(seatTable) {}

  /// `usual` is the link's plan with no lock, and has no fault. It is also the
  /// answer if no parts are `installed`, or if they suit neither plan: fitting
  /// the media then says why.
  SeatedPlan choose(const ir::Link &link, RowClaim claim, PlanId usual,
                    ir::PartListId installed);

private:
  SeatedPlan seat(const ir::Link &link, RowClaim claim, PlanId plan);
  bool areJoined(const SeatedPlan &seated, ir::PartListId installed);
  bool isDividedAsPlanned(const SeatedPlan &seated) const;

  const ir::Fabric &fabric;
  PlanTable &plans;
  Seats &seats;
  /// A port's cage type, and its ways, slot and mode as one number.
  using UseKey = std::pair<const CageType *, uint32_t>;
  llvm::DenseMap<std::tuple<ir::PartListId, UseKey, UseKey>, bool> verdicts;
};

} // namespace fabc::lower
