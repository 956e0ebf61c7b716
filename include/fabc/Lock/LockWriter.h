// The writer of lock files.
#pragma once

#include "fabc/IR/Lock.h"

namespace fabc {

/// Writes each device and then the links and trunks that start at it, all in
/// natural order. The order of `lock.links` shows only where it tells the links
/// of one pair apart.
void writeLock(const ir::Lock &lock, llvm::raw_ostream &out);

/// A copy that is as if it had been written and read again, but for the
/// `source` of its rows.
std::unique_ptr<ir::Lock> inFileOrder(const ir::Lock &lock);

} // namespace fabc
