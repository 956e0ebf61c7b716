// `--depfile` and `--depfile-target`.
#pragma once

#include "Command.h"

#include "fabc/Driver/Depfile.h"
#include "fabc/Driver/Output.h"

namespace fabc::tool {

/// Compile through this, so that a depfile knows what was looked for.
WatchedDisk &disk();

class DepfileOptions {
public:
  using Sources = llvm::ArrayRef<const SourceManager *>;

  bool isWanted() const { return path.getNumOccurrences() > 0; }

  /// Stages the depfile, if one is wanted. The first of `outputs` is the
  /// default target; a folder among them ends with a slash.
  llvm::Error stage(Sources sources, llvm::ArrayRef<std::string> outputs,
                    OutputFiles &files) const;

  /// Writes one file and its depfile, or neither.
  llvm::Error writeWith(Sources sources, const std::string &output,
                        Writer write) const;

private:
  cl::opt<std::string> path{
      "depfile", cl::value_desc("FILE"),
      cl::desc("list the inputs here, for Make, Ninja or CMake")};
  cl::opt<std::string> target{
      "depfile-target", cl::value_desc("FILE"),
      cl::desc("the file that depends on them; the output by default")};
};

} // namespace fabc::tool
