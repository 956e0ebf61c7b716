// Editing the rows of a lock, so that links are free to change.
#pragma once

#include "fabc/IR/Lock.h"
#include "fabc/Support/LockRelease.h"

#include "llvm/Support/Error.h"

namespace fabc {

/// The Error is a pattern that fits nothing.
llvm::Error releaseRows(ir::Lock &lock, llvm::ArrayRef<LockRelease> releases);

/// Releases with the same effect as `exact`, whose patterns are labels and
/// names, but fewer where a glob fits some of them and nothing else.
std::vector<LockRelease> foldReleases(const ir::Lock &lock,
                                      llvm::ArrayRef<LockRelease> exact);

} // namespace fabc
