// Writing files, so that a reader sees either the old bytes or the new.
#pragma once

#include "fabc/Driver/Temporaries.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

#include <list>
#include <string>
#include <vector>

namespace fabc {

using Writer = llvm::function_ref<void(llvm::raw_ostream &)>;

/// Files that are all written beside their places before any is replaced. With
/// no `commit`, or after a signal, nothing is changed or left behind.
///
/// A file whose bytes stay the same is not touched. One that changes keeps its
/// permissions, and a symbolic link is written through. What cannot be replaced
/// (a pipe, a device, or "-" for standard output) is written at once.
class OutputFiles {
public:
  /// Files whose folders must exist.
  OutputFiles() = default;
  /// The files of `root`, which is made if need be, as are the folders in it.
  /// Programs take turns to commit there, so it never holds the files of two.
  explicit OutputFiles(llvm::StringRef root) : folder(root.str()) {}

  llvm::Error stage(llvm::StringRef path, Writer write);
  /// Removes the file at `commit`, if there is one.
  void stageRemoval(llvm::StringRef path) { removals.push_back(path.str()); }
  /// Removes the files that are in a folder at `commit` and match `pattern`,
  /// which has one `*`, but for those `kept`.
  void stageSweep(llvm::StringRef path, llvm::StringRef pattern,
                  llvm::StringSet<> kept) {
    sweeps.push_back({path.str(), pattern.str(), std::move(kept)});
  }
  /// For staging on another thread: one with no files, for the same folder.
  OutputFiles fork() const {
    return folder ? OutputFiles(*folder) : OutputFiles();
  }
  /// Takes over what a fork has staged.
  void absorb(OutputFiles &&forked);
  llvm::Error commit();

private:
  struct Staged {
    Staged(llvm::StringRef written, std::string resolved, std::string beside)
        : name(written), path(std::move(resolved)),
          temporary(std::move(beside)) {}

    std::string name, path;
    Temporary temporary;
    bool differs = true;
  };
  struct Sweep {
    std::string folder, pattern;
    llvm::StringSet<> kept;
  };

  llvm::Error compareWithOld();
  llvm::Error replaceOld();

  std::optional<std::string> folder;
  std::list<Staged> staged;
  std::vector<std::string> removals;
  std::vector<Sweep> sweeps;
};

/// Whether `OutputFiles::stage` would write to `path` at once.
bool isWrittenAtOnce(llvm::StringRef path);

/// Stages and commits one file.
llvm::Error writeFile(llvm::StringRef path, Writer write);

/// Flushes `out`, and turns a failure to write into an Error.
llvm::Error finishStream(llvm::raw_fd_ostream &out, llvm::StringRef name);

} // namespace fabc
