// Putting things that wait for each other in order.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <vector>

namespace fabc {

/// Items, by their places in a list.
using ItemPlaces = llvm::SmallVector<uint32_t, 1>;

/// Groups the items that need each other, perhaps in a circle; most are alone.
/// Each group comes after those that it needs, and otherwise in the order of
/// `order`, which is that of the list if it is empty.
std::vector<ItemPlaces> findCircles(llvm::ArrayRef<ItemPlaces> needs,
                                    llvm::ArrayRef<uint32_t> order = {});

} // namespace fabc
