// The steps of `compile` that concern the lock file.
#pragma once

#include "fabc/Driver/Compile.h"
#include "fabc/Lock/LockReader.h"

namespace fabc {

/// Null after diagnostics.
llvm::Expected<std::unique_ptr<ir::Lock>>
readLockFile(llvm::vfs::FileSystem &files, llvm::StringRef path,
             SourceManager &sources, DiagEngine &diags);

/// Starts on the lock that the options choose; null if there is none.
llvm::Expected<std::unique_ptr<LockReading>>
startLock(llvm::vfs::FileSystem &files, const CompileOptions &options);

/// Finishes reading it into `result.lock`, then renames and releases rows.
llvm::Error finishLock(LockReading &reading, const LockOptions &options,
                       Compilation &result);

void checkLockIsCurrent(const CompileOptions &options, Compilation &result);

} // namespace fabc
