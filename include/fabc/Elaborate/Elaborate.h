// From a spec and its imports to the link IR.
#pragma once

#include "fabc/Elaborate/Options.h"
#include "fabc/IR/Fabric.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace fabc {

/// Reads the spec at `path` and its imports, and fills an empty `fabric` with
/// its devices and its links, which have no ports yet. Faults in the spec are
/// diagnostics. An Error is a fault of the call: the spec cannot be read, or a
/// define does not suit a parameter. `beforeUnrolling` is called once the spec
/// is known to be within its limits, with the long work still ahead.
llvm::Error elaborate(llvm::vfs::FileSystem &files, llvm::StringRef path,
                      const ElaborateOptions &options, SourceManager &sources,
                      DiagEngine &diags, ir::Fabric &fabric,
                      llvm::function_ref<void()> beforeUnrolling = {});

/// The names that `-D` may set; nothing if the spec or an import does not
/// parse.
llvm::Expected<std::optional<std::vector<std::string>>>
listParams(llvm::vfs::FileSystem &files, llvm::StringRef path,
           const ElaborateOptions &options);

} // namespace fabc
