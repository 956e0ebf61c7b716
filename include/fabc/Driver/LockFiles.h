// Lock files that are read by themselves, and not for a spec.
#pragma once

#include "fabc/Driver/Compile.h"
#include "fabc/Lock/Merge.h"

namespace fabc {

/// By its ending or, if that is neither a lock's nor a spec's, by its header.
bool isLockFile(llvm::vfs::FileSystem &files, llvm::StringRef path);

/// A compilation whose fabric is the lock's, for `verify`. The parts and host
/// names are those of `options.spec` or, if that is empty, the built-in parts.
llvm::Expected<std::unique_ptr<Compilation>>
loadLockedFabric(const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &files,
                 llvm::StringRef path, const CompileOptions &options);

/// `paths` are the base, ours and theirs. The base may be empty, as when both
/// branches added the file. The result has no lock after diagnostics.
llvm::Expected<MergedLock> mergeLockFiles(llvm::vfs::FileSystem &files,
                                          llvm::ArrayRef<std::string> paths,
                                          SourceManager &sources,
                                          DiagEngine &diags);

} // namespace fabc
