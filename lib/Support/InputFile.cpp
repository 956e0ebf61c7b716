#include "fabc/Support/InputFile.h"

#include "fabc/Support/Format.h"
#include "fabc/Support/SourceManager.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

namespace fabc {
namespace {

namespace fs = llvm::sys::fs;

llvm::Error cannotRead(llvm::StringRef path, llvm::StringRef reason) {
  return llvm::createStringError(
      fmt::format("cannot read `{}`: {}", path, reason));
}

llvm::Error tooLarge(llvm::StringRef path) {
  return cannotRead(path, fmt::format("it is larger than {} GiB",
                                      SourceManager::maxFileBytes >> 30));
}

/// LLVM's own readers go on for as long as a stream does.
InputFile readStream(fs::file_t stream, llvm::StringRef path) {
  llvm::SmallVector<char, 0> bytes;
  std::vector<char> piece(size_t{1} << 16);
  while (true) {
    llvm::Expected<size_t> count = fs::readNativeFile(stream, piece);
    if (!count)
      return cannotRead(path, llvm::toString(count.takeError()));
    if (*count == 0)
      return std::make_unique<llvm::SmallVectorMemoryBuffer>(std::move(bytes));
    if (bytes.size() + *count > SourceManager::maxFileBytes)
      return tooLarge(path);
    bytes.append(piece.data(), piece.data() + *count);
  }
}

} // namespace

InputFile readInputFile(llvm::vfs::FileSystem &files, llvm::StringRef path) {
  const llvm::ErrorOr<llvm::vfs::Status> status = files.status(path);
  if (status && status->isOther()) {
    llvm::Expected<fs::file_t> stream = fs::openNativeFileForRead(path);
    if (!stream)
      return cannotRead(path, llvm::toString(stream.takeError()));
    const llvm::scope_exit close([&] { std::ignore = fs::closeFile(*stream); });
    return readStream(*stream, path);
  }
  if (status && status->getSize() > SourceManager::maxFileBytes)
    return tooLarge(path);
  auto contents = files.getBufferForFile(path, /*FileSize=*/-1,
                                         /*RequiresNullTerminator=*/true,
                                         /*IsVolatile=*/true);
  if (!contents)
    return cannotRead(path, contents.getError().message());
  return std::move(*contents);
}

InputFile readInputFileOrStdin(llvm::vfs::FileSystem &files,
                               llvm::StringRef path) {
  return path == "-" ? readStream(fs::getStdinHandle(), path)
                     : readInputFile(files, path);
}

} // namespace fabc
