// A spec for a number of hosts.
#pragma once

#include "fabc/Buying/Sizing.h"
#include "fabc/Driver/Compile.h"

namespace fabc {

/// Sizes a fabric from the parts that `loadParts` has read with `options`. The
/// spec is in the canonical layout, and has been compiled without a diagnostic.
llvm::Expected<std::string>
sizeSpec(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files,
         const CompileOptions &options, const Compilation &parts,
         const SizeRequest &request);

} // namespace fabc
