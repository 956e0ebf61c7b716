// What folding hides: which devices of two groups a bundle really joins.
#pragma once

#include "Groups.h"

namespace fabc {

/// `links` are places in the two groups, which may be one; there is at least
/// one. Nothing if they join each device of one group to each of another.
std::optional<LinkSets> findPattern(llvm::ArrayRef<PlacePair> links,
                                    const DeviceGroup &from,
                                    const DeviceGroup &to);

} // namespace fabc
