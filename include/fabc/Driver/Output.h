// Writing files, so that a reader sees either the old bytes or the new.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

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
  enum class Folders : uint8_t { MustExist, Create };

  explicit OutputFiles(Folders policy = Folders::MustExist) : folders(policy) {}
  OutputFiles(const OutputFiles &) = delete;
  OutputFiles &operator=(const OutputFiles &) = delete;
  ~OutputFiles();

  llvm::Error stage(llvm::StringRef path, Writer write);
  /// Removes the file at `commit`, if there is one.
  void stageRemoval(llvm::StringRef path) { removals.push_back(path.str()); }
  llvm::Error commit();

private:
  struct Staged {
    std::string path, temporary;
  };

  void dropLast();

  Folders folders;
  std::vector<Staged> staged;
  std::vector<std::string> removals;
};

/// Stages and commits one file.
llvm::Error writeFile(llvm::StringRef path, Writer write);

/// Flushes `out`, and turns a failure to write into an Error.
llvm::Error finishStream(llvm::raw_fd_ostream &out, llvm::StringRef name);

} // namespace fabc
