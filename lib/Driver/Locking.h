// The steps of `compile` that concern the lock file.
#pragma once

#include "fabc/Driver/Compile.h"

namespace fabc {

/// Reads a lock file into `result.lock`, which stays null after diagnostics.
llvm::Error readLockFile(llvm::vfs::FileSystem &files, llvm::StringRef path,
                         Compilation &result);

/// Reads the lock that the options choose, if any, and releases rows of it.
llvm::Error loadLock(llvm::vfs::FileSystem &files,
                     const CompileOptions &options, Compilation &result);

void checkLockIsCurrent(const CompileOptions &options, Compilation &result);

} // namespace fabc
