#include "fabc/Driver/Output.h"

#include "fabc/Support/Format.h"
#include "fabc/Support/Parallel.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <climits>
#include <unistd.h>

namespace fabc {
namespace {

namespace fs = llvm::sys::fs;
namespace paths = llvm::sys::path;

constexpr size_t bufferBytes = size_t{1} << 18;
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
std::string temporaryFor(llvm::StringRef path, bool mayLackFolder) {
  llvm::StringRef folder = paths::parent_path(path);
  while (mayLackFolder && !folder.empty() && !fs::exists(folder))
    folder = paths::parent_path(folder);
  // Not fs::TempFile, which would also replace a % in the folder's name, and
  // would keep every staged file open.
  llvm::SmallString<256> name, temporary(folder);
  fs::createUniquePath(".fabc-%%%%%%%%%%%%.tmp", name, /*MakeAbsolute=*/false);
  paths::append(temporary, name);
  return temporary.str().str();
}

/// One program's turn in a folder: the lock on a file there, which its holder
/// removes. Locking the folder itself would wait for ever on a caller that has
/// done so with `flock`.
class FolderTurn {
public:
  FolderTurn() = default;
  FolderTurn(const FolderTurn &) = delete;
  FolderTurn &operator=(const FolderTurn &) = delete;
  ~FolderTurn() {
    held.reset();
    if (file >= 0)
      ::close(file);
  }

  llvm::Error waitFor(llvm::StringRef folder) {
    llvm::SmallString<256> path(folder);
    paths::append(path, ".fabc-turn.tmp");
    while (true) {
      if (const auto failure =
              fs::openFileForWrite(path, file, fs::CD_OpenAlways))
        return cannot("write", path, failure);
      // A file system that has no locks has no turns either.
      if (fs::lockFile(file) || isNamed(path))
        break;
      ::close(std::exchange(file, -1));
    }
    held.emplace(path.str().str());
    return llvm::Error::success();
  }

private:
  /// False if the last holder removed the file while we waited.
  bool isNamed(llvm::StringRef path) const {
    fs::file_status opened, named;
    return !fs::status(file, opened) && !fs::status(path, named) &&
           fs::equivalent(opened, named);
  }

  int file = -1;
  std::optional<Temporary> held;
};

llvm::Error createFolder(llvm::StringRef folder) {
  const std::error_code failure =
      folder.empty() ? std::error_code()
                     : fs::create_directories(folder, true, fs::all_all);
  return failure ? cannot("create", folder, failure) : llvm::Error::success();
}

} // namespace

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

  const Staged &file = staged.emplace_back(
      path, target, temporaryFor(target, folder.has_value()));
  int opened = -1;
  if (const auto failure = Temporary::create([&] {
        return fs::openFileForWrite(file.temporary.path(), opened,
                                    fs::CD_CreateNew, fs::OF_None,
                                    unseen ? fs::all_read | fs::all_write
                                           : fs::owner_read | fs::owner_write);
      }))
    return cannot("write", path, failure);
  if (!unseen)
    if (const auto failure = fs::setPermissions(opened, old.permissions())) {
      ::close(opened);
      return cannot("write", path, failure);
    }
  return writeAndClose(opened, path, write);
}

void OutputFiles::absorb(OutputFiles &&forked) {
  staged.splice(staged.end(), forked.staged);
  llvm::append_range(removals, forked.removals);
  llvm::append_range(sweeps, forked.sweeps);
}

llvm::Error OutputFiles::compareWithOld() {
  std::vector<Staged *> replacing;
  for (Staged &file : staged)
    if (fs::exists(file.path))
      replacing.push_back(&file);
  forEachJob(replacing.size(), [&](size_t index) {
    Staged &file = *replacing[index];
    file.differs = !haveSameBytes(file.temporary.path(), file.path);
  });
  // A rename would replace a file that its owner has made read-only.
  for (const Staged *file : replacing)
    if (file->differs)
      if (const auto failure = fs::access(file->path, fs::AccessMode::Write))
        return cannot("write", file->name, failure);
  for (const Sweep &sweep : sweeps) {
    const auto [prefix, suffix] = llvm::StringRef(sweep.pattern).split('*');
    std::error_code failure;
    for (fs::directory_iterator entry(sweep.folder, failure), end;
         !failure && entry != end; entry.increment(failure))
      if (const llvm::StringRef name = paths::filename(entry->path());
          name.starts_with(prefix) && name.ends_with(suffix) &&
          !sweep.kept.contains(name))
        stageRemoval(entry->path());
  }
  return llvm::Error::success();
}

llvm::Error OutputFiles::replaceOld() {
  const Uninterrupted uninterrupted;
  if (folder)
    for (const Staged &file : staged)
      if (llvm::Error error = createFolder(paths::parent_path(file.path)))
        return error;
  for (const std::string &path : removals)
    if (fs::is_regular_file(path))
      if (const auto failure = fs::remove(path))
        return cannot("remove", path, failure);
  for (const Staged &file : llvm::reverse(staged))
    if (file.differs)
      if (const auto failure = fs::rename(file.temporary.path(), file.path))
        return cannot("write", file.path, failure);
  return llvm::Error::success();
}

llvm::Error OutputFiles::commit() {
  FolderTurn turn;
  if (folder) {
    if (llvm::Error error = createFolder(*folder))
      return error;
    if (llvm::Error error = turn.waitFor(*folder))
      return error;
  }
  if (llvm::Error error = compareWithOld())
    return error;
  return replaceOld();
}

bool isWrittenAtOnce(llvm::StringRef path) {
  std::optional<int> descriptor;
  const std::string target = followLinks(path.str(), descriptor);
  fs::file_status status;
  return path == "-" || descriptor ||
         (!fs::status(target, status) && fs::is_other(status));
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
