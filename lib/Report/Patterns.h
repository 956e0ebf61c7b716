// What folding hides: which devices of two groups a bundle really joins.
#pragma once

#include "Groups.h"

namespace fabc {

/// `bundle` has places in the two groups, which may be one; it is not
/// empty. Nothing if it joins each device of one group to each of another.
std::optional<LinkSets> findPattern(llvm::ArrayRef<PlacePair> bundle,
                                    const DeviceGroup &from,
                                    const DeviceGroup &to);

} // namespace fabc
