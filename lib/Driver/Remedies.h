// The `fabc lock` command that mends what a spec and its lock disagree on.
#pragma once

#include "fabc/Driver/Compile.h"

namespace fabc {

/// What a compilation with these options would ask to have released.
using Recompile =
    llvm::function_ref<std::set<LockRelease>(const CompileOptions &)>;

/// Completes the helps that advise `fabc lock` with one command that mends all
/// the links, also those whose faults are hidden by the ones reported.
void adviseLockCommand(const CompileOptions &options, Compilation &result,
                       Recompile recompile);

} // namespace fabc
