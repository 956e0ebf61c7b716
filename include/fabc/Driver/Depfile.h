// The inputs of a run, as a rule that Make, Ninja and CMake read.
#pragma once

#include "fabc/Support/SourceManager.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <mutex>
#include <set>

namespace fabc {

/// The disk, remembering each path that is asked about: a file that was looked
/// for in vain is an input too. Several threads may use it.
class WatchedDisk final : public llvm::vfs::ProxyFileSystem {
public:
  WatchedDisk() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &path) override;
  /// Call it once no other thread is at work.
  const std::set<std::string> &askedPaths() const { return asked; }

private:
  std::mutex mutex;
  std::set<std::string> asked;
};

struct DepfileRequest {
  std::string path, target;
  /// The files that the run writes; a folder of them ends with a slash.
  std::vector<std::string> outputs;
  std::vector<const SourceManager *> sources;
};

struct Depfile {
  std::string text;
  /// Absent files whose coming the rule cannot notice.
  std::vector<std::string> unwatched;
};

/// An absent file is listed as its folder, whose time changes when it appears,
/// unless the run writes there and so would never be up to date. An Error is a
/// path that a depfile cannot hold, or a depfile in the place of another file.
llvm::Expected<Depfile> makeDepfile(const DepfileRequest &request,
                                    const WatchedDisk &disk);

} // namespace fabc
