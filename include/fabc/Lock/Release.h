// Editing the rows of a lock, so that links are free to change.
#pragma once

#include "fabc/IR/Lock.h"

#include "llvm/Support/Error.h"

namespace fabc {

/// What to forget of the locked links whose label or device fits a glob.
struct LockRelease {
  enum class What : uint8_t { Row, Parts, Positions, Label };
  What what = What::Row;
  std::string pattern;
};

/// The Error is a pattern that fits nothing.
llvm::Error releaseRows(ir::Lock &lock, llvm::ArrayRef<LockRelease> releases);

} // namespace fabc
