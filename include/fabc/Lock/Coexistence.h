// Whether rows of two locks can be installed at the same time.
#pragma once

#include "fabc/IR/Lock.h"

namespace fabc {

/// An end of a link of some lock.
struct LockedEnd {
  const ir::Lock &lock;
  ir::ConnectionId link;
  size_t end;
};

/// For two ends in one cage. A lock has no lanes, so this goes by the names of
/// the ports, and is false where it cannot tell.
bool canShareCage(const LockedEnd &one, const LockedEnd &other);

} // namespace fabc
