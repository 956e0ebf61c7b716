// Bringing the locks of a merge to the same names.
#pragma once

#include "fabc/IR/Lock.h"

namespace fabc {

/// For the base, ours and theirs: a copy in which each device of the base has
/// the name that either side gave it, ours first. Null if it has them already.
std::array<std::unique_ptr<ir::Lock>, 3>
withCommonNames(const std::array<const ir::Lock *, 3> &branches);

} // namespace fabc
