// Reading a user's file, within the limit on its size.
#pragma once

#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace fabc {

using InputFile = llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>;

/// A copy of the file's bytes, which later changes to the file do not reach.
/// One past `SourceManager::maxFileBytes` is refused unread, and a pipe or
/// device as soon as it has given that many.
InputFile readInputFile(llvm::vfs::FileSystem &files, llvm::StringRef path);

/// The same, but "-" is standard input.
InputFile readInputFileOrStdin(llvm::vfs::FileSystem &files,
                               llvm::StringRef path);

} // namespace fabc
