#include "Locking.h"

#include "fabc/Change/OutOfDate.h"
#include "fabc/Lock/FormerRows.h"
#include "fabc/Support/Codes/Lock.h"
#include "fabc/Support/InputFile.h"
#include "fabc/Support/Stage.h"

namespace fabc {
namespace {

llvm::Expected<std::unique_ptr<LockReading>>
startReading(llvm::vfs::FileSystem &files, llvm::StringRef path) {
  const Stage stage("loading the lock");
  const llvm::ErrorOr<llvm::vfs::Status> status = files.status(path);
  if (status && !status->isRegularFile())
    return llvm::createStringError(
        fmt::format("cannot read `{}`: it is not a regular file", path));
  InputFile contents = readInputFile(files, path);
  if (!contents)
    return contents.takeError();
  return std::make_unique<LockReading>(path.str(), std::move(*contents));
}

} // namespace

std::string LockOptions::pathFor(llvm::StringRef spec) const {
  if (path)
    return *path;
  spec.consume_back(".fab");
  return spec.str() + ".lock";
}

llvm::Expected<std::unique_ptr<ir::Lock>>
readLockFile(llvm::vfs::FileSystem &files, llvm::StringRef path,
             SourceManager &sources, DiagEngine &diags) {
  auto reading = startReading(files, path);
  if (!reading)
    return reading.takeError();
  const Stage stage("reading the lock");
  return (*reading)->finish(sources, diags);
}

llvm::Expected<std::unique_ptr<LockReading>>
startLock(llvm::vfs::FileSystem &files, const CompileOptions &options) {
  const LockOptions &wanted = options.lock;
  const std::string path = wanted.pathFor(options.spec);
  const auto isAbsent = [&] {
    const std::error_code error = files.status(path).getError();
    return error == std::errc::no_such_file_or_directory ||
           error == std::errc::filename_too_long;
  };
  if (!wanted.isIgnored &&
      ((wanted.path && !wanted.mayBeMissing) || !isAbsent()))
    return startReading(files, path);
  if (!wanted.releases.empty())
    return llvm::createStringError("there is no lock to release rows of");
  return nullptr;
}

llvm::Error finishLock(LockReading &reading, const LockOptions &options,
                       Compilation &result) {
  const Stage stage("reading the lock");
  result.lock = reading.finish(result.sources, result.diags);
  if (result.lock)
    renameRows(*result.lock, result.fabric, result.diags);
  if (!result.lock || options.releases.empty() || result.diags.hasErrors())
    return llvm::Error::success();
  return releaseRows(*result.lock, options.releases);
}

void checkLockIsCurrent(const CompileOptions &options, Compilation &result) {
  if (!result.lock) {
    result.diags
        .report(diag::LockOutOfDate, {}, "there is no lock file `{}`",
                options.lock.pathFor(options.spec))
        .help("write it with `fabc lock {}`", options.spec);
    return;
  }
  requireCurrent(*result.lock, result.fabric, options.spec, result.sources,
                 result.diags);
}

} // namespace fabc
