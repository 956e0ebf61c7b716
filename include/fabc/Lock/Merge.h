// Merging the locks of two branches.
#pragma once

#include "fabc/IR/Lock.h"

namespace fabc {

struct MergedLock {
  std::unique_ptr<ir::Lock> lock;
  /// A sentence for each new row that is left out.
  std::vector<std::string> dropped;
};

/// Keeps the rows of `base` that both sides keep, and the new rows of each. Of
/// two that clash, that of `ours` stays; if the other had replaced a row of
/// `base`, that row comes back. A device that one side renames has its new name
/// in the rows of both.
MergedLock mergeLocks(const ir::Lock &base, const ir::Lock &ours,
                      const ir::Lock &theirs);

} // namespace fabc
