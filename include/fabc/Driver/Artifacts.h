// From backends to files.
#pragma once

#include "fabc/Driver/Backends.h"
#include "fabc/Driver/Output.h"

namespace fabc {

/// An Error if writing to `output` would replace a file that was read, other
/// than the one that is being `updated`.
llvm::Error refuseToReplaceInput(const SourceManager &sources,
                                 llvm::StringRef output,
                                 FileId updated = FileId::None);

/// The name of a file never chooses its format, so it must not mislead: an
/// Error if `output` has the ending of another backend's binary format.
llvm::Error refuseMisleadingName(const Backend &backend,
                                 llvm::StringRef output);

/// Stages one document at `path`, which is a folder if the backend writes
/// several files. Run the backend's `check` first.
llvm::Error stageArtifact(const Backend &backend, const EmitInput &input,
                          llvm::StringRef path, OutputFiles &files);

/// What `build` writes for one fabric.
struct BuildPlan {
  struct LeftOut {
    const Backend *backend;
    std::string reason; ///< empty if the fabric has no use for it
  };
  std::vector<const Backend *> written;
  std::vector<LeftOut> leftOut;
};

/// Runs the checks of the backends that `build` includes. With `only`, it
/// includes just those, and what stands in the way of one is an error.
BuildPlan planBuild(const EmitInput &input,
                    llvm::ArrayRef<const Backend *> only, DiagEngine &diags);

/// Every path in `folder` that `build` may write or remove. The first is one
/// that it writes: the schedule, unless the plan leaves that out.
std::vector<std::string> pathsOfBuild(const BuildPlan &plan,
                                      llvm::StringRef folder);

/// Stages the files of the plan, and the removal of those that it leaves out.
llvm::Error stageBuild(const BuildPlan &plan, const EmitInput &input,
                       llvm::StringRef folder, OutputFiles &files);

} // namespace fabc
