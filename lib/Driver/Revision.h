// Files as a git revision has them.
#pragma once

#include "fabc/Driver/Compile.h"

namespace fabc {

/// Points `options.spec`, which is "REVISION:PATH", and its relative include
/// folders into that revision of the repository around the working folder. The
/// result reads paths that start with "REVISION:" from git, and others from
/// disk.
llvm::Expected<llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>>
openRevision(CompileOptions &options);

} // namespace fabc
