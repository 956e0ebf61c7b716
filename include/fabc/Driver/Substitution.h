// Tries a host, card, switch, panel or rack in place of the designed one.
#pragma once

#include "fabc/Analysis/StandIns.h"
#include "fabc/Driver/Compile.h"

namespace fabc {

/// Compiles the spec again with `other` wherever it has `designed`. That fits
/// if it draws no new error or warning, and changes nothing else in the order
/// but accessories. `design` is what `options` gave.
Fitness judgeByCompiling(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files,
                         CompileOptions options, const Compilation &design,
                         const Part &designed, const Part &other);

} // namespace fabc
