#include "fabc/Driver/Output.h"

#include "fabc/Support/Format.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"

#include <climits>
#include <unistd.h>

namespace fabc {
namespace {

namespace fs = llvm::sys::fs;
namespace paths = llvm::sys::path;

constexpr size_t bufferBytes = size_t{1} << 16;
constexpr unsigned mostSymlinks = 40;

llvm::Error cannot(llvm::StringRef action, llvm::StringRef path,
                   std::error_code cause) {
  return llvm::createStringError(
      cause, fmt::format("cannot {} {}: {}", action, path, cause.message()));
}

/// Follows symbolic links, even to a file that does not exist yet. It stops at
/// the name of an open descriptor, which is where /dev/stdout leads.
std::string followLinks(std::string path, std::optional<int> &descriptor) {
  for (unsigned step = 0; step < mostSymlinks; ++step) {
    const llvm::StringRef folder = paths::parent_path(path);
    if (int number = 0; (folder == "/dev/fd" || folder == "/proc/self/fd") &&
                        !paths::filename(path).getAsInteger(10, number)) {
      descriptor = number;
      break;
    }
    char bytes[PATH_MAX];
    const ssize_t size = ::readlink(path.c_str(), bytes, sizeof bytes);
    if (size <= 0)
      break;
    const llvm::StringRef target(bytes, size);
    llvm::SmallString<256> next(paths::is_absolute(target) ? "" : folder);
    paths::append(next, target);
    path = next.str();
  }
  return path;
}

/// Some file systems report a full disk only when the file is closed.
llvm::Error writeAndClose(int descriptor, llvm::StringRef path, Writer write) {
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/true);
  out.SetBufferSize(bufferBytes);
  write(out);
  out.close();
  return finishStream(out, path);
}

llvm::Error writeToDescriptor(int descriptor, llvm::StringRef path,
                              Writer write) {
  if (descriptor != STDOUT_FILENO) {
    const int copy = ::dup(descriptor);
    return copy < 0 ? cannot("write", path, llvm::errnoAsErrorCode())
                    : writeAndClose(copy, path, write);
  }
  llvm::outs().SetBufferSize(bufferBytes);
  write(llvm::outs());
  return finishStream(llvm::outs(), "standard output");
}

llvm::Error writeToDevice(llvm::StringRef path, Writer write) {
  int descriptor = -1;
  if (const auto failure =
          fs::openFileForWrite(path, descriptor, fs::CD_OpenExisting))
    return cannot("write", path, failure);
  return writeAndClose(descriptor, path, write);
}

/// Compares a piece at a time, so that memory does not grow with the files.
bool haveSameBytes(llvm::StringRef left, llvm::StringRef right) {
  constexpr uint64_t pieceBytes = uint64_t{1} << 20;
  uint64_t size = 0, rightSize = 0;
  if (fs::file_size(left, size) || fs::file_size(right, rightSize) ||
      size != rightSize)
    return false;
  for (uint64_t offset = 0; offset < size; offset += pieceBytes) {
    const uint64_t count = std::min(pieceBytes, size - offset);
    const auto first = llvm::MemoryBuffer::getFileSlice(left, count, offset);
    const auto second = llvm::MemoryBuffer::getFileSlice(right, count, offset);
    if (!first || !second || (*first)->getBuffer() != (*second)->getBuffer())
      return false;
  }
  return true;
}

/// The temporary file stands in the nearest folder that exists, so that no new
/// folder is left behind after a failure.
std::string temporaryFor(llvm::StringRef path, OutputFiles::Folders folders) {
  llvm::StringRef folder = paths::parent_path(path);
  while (folders == OutputFiles::Folders::Create && !folder.empty() &&
         !fs::exists(folder))
    folder = paths::parent_path(folder);
  // Not fs::TempFile, which would also replace a % in the folder's name, and
  // would keep every staged file open.
  llvm::SmallString<256> name, temporary(folder);
  fs::createUniquePath(".fabc-%%%%%%%%%%%%.tmp", name, /*MakeAbsolute=*/false);
  paths::append(temporary, name);
  return temporary.str().str();
}

} // namespace

OutputFiles::~OutputFiles() {
  while (!staged.empty())
    dropLast();
}

void OutputFiles::dropLast() {
  ::unlink(staged.back().temporary.c_str());
  llvm::sys::DontRemoveFileOnSignal(staged.back().temporary);
  staged.pop_back();
}

llvm::Error OutputFiles::stage(llvm::StringRef path, Writer write) {
  if (path == "-")
    return writeToDescriptor(STDOUT_FILENO, path, write);
  std::optional<int> descriptor;
  const std::string target = followLinks(path.str(), descriptor);
  if (descriptor)
    return writeToDescriptor(*descriptor, path, write);

  fs::file_status old;
  const std::error_code unseen = fs::status(target, old);
  if (unseen && (unseen != std::errc::no_such_file_or_directory ||
                 path.empty() || path.ends_with("/")))
    return cannot("write", path, unseen);
  if (!unseen && !fs::is_regular_file(old))
    return writeToDevice(path, write);

  const std::string temporary = temporaryFor(target, folders);
  llvm::sys::RemoveFileOnSignal(temporary);
  int file = -1;
  if (const auto failure =
          fs::openFileForWrite(temporary, file, fs::CD_CreateNew, fs::OF_None,
                               unseen ? fs::all_read | fs::all_write
                                      : fs::owner_read | fs::owner_write))
    return cannot("write", path, failure);
  staged.push_back({target, temporary});
  if (llvm::Error error = writeAndClose(file, path, write))
    return error;
  if (unseen)
    return llvm::Error::success();

  if (haveSameBytes(temporary, target)) {
    dropLast();
    return llvm::Error::success();
  }
  // A rename would replace a file that its owner has made read-only.
  std::error_code failure = fs::access(target, fs::AccessMode::Write);
  if (!failure)
    failure = fs::setPermissions(temporary, old.permissions());
  return failure ? cannot("write", path, failure) : llvm::Error::success();
}

llvm::Error OutputFiles::commit() {
  if (folders == Folders::Create)
    for (const Staged &file : staged)
      if (const auto folder = paths::parent_path(file.path); !folder.empty())
        if (const auto failure =
                fs::create_directories(folder, true, fs::all_all))
          return cannot("create", folder, failure);
  for (const std::string &path : removals)
    if (fs::is_regular_file(path))
      if (const auto failure = fs::remove(path))
        return cannot("remove", path, failure);
  for (; !staged.empty(); dropLast()) {
    const Staged &file = staged.back();
    if (const auto failure = fs::rename(file.temporary, file.path))
      return cannot("write", file.path, failure);
  }
  return llvm::Error::success();
}

llvm::Error writeFile(llvm::StringRef path, Writer write) {
  OutputFiles files;
  if (llvm::Error error = files.stage(path, write))
    return error;
  return files.commit();
}

llvm::Error finishStream(llvm::raw_fd_ostream &out, llvm::StringRef name) {
  out.flush();
  const std::error_code failure = out.error();
  // A stream that is destroyed with an error ends the program.
  out.clear_error();
  return failure ? cannot("write", name, failure) : llvm::Error::success();
}

} // namespace fabc
