// What to order.
#pragma once

#include "fabc/Analysis/Selection.h"

namespace fabc {

struct PartTotal {
  const Part *part = nullptr;
  int64_t installed = 0;
  /// Negative only if a phase installs a pack that was a spare before.
  int64_t spare = 0;

  int64_t onHand = 0; ///< see `takeFromStock`

  int64_t total() const { return installed + spare; }
  int64_t toOrder() const { return std::max<int64_t>(total() - onHand, 0); }
};

/// How many the buyer has of each part.
using Stock = std::map<PartId, int64_t>;

/// A line for each orderable part, by kind and then in natural order. Things
/// with no part are left out: see `checkTotals`.
///
/// The totals of all phases, and of all networks (see Ownership.h), add up to
/// the whole: shares and packs are rounded up on the running total.
std::vector<PartTotal> totalParts(const ir::Fabric &fabric,
                                  const Selection &selection);

/// What one phase adds to one network.
struct BatchTotals {
  ir::PhaseId phase = ir::PhaseId::First;
  ir::NetworkId network = ir::NetworkId::First;
  std::vector<PartTotal> lines;
};

/// The selected order, by phase and then by network, in one pass. Each batch is
/// what `totalParts` gives for its phase and network; none is empty.
std::vector<BatchTotals> totalBatches(const ir::Fabric &fabric,
                                      const Selection &selection);

/// Tells each line how many are on hand. `stock` may be null.
std::vector<PartTotal> takeFromStock(std::vector<PartTotal> lines,
                                     const Stock *stock);
/// Each batch has what the earlier ones leave, and no more than it needs.
std::vector<BatchTotals> takeFromStock(std::vector<BatchTotals> batches,
                                       const Stock *stock);

/// Reports what would make the totals fall short: roles with no part, as
/// errors, and links with no media, as warnings.
void checkTotals(const ir::Fabric &fabric, const Selection &selection,
                 DiagEngine &diags);

/// Reports each `spare` statement that selects nothing.
void checkSpares(const ir::Fabric &fabric, DiagEngine &diags);

} // namespace fabc
