// Reading what was captured on site, and making a spec of it.
#pragma once

#include "fabc/Field/Capture.h"

#include "llvm/Support/VirtualFileSystem.h"

namespace fabc {

/// Reads each operand: a path, `-` for standard input, or `DEVICE=PATH` for the
/// LLDP neighbours of that device. An Error is a file that cannot be read.
llvm::Expected<Survey> readSurvey(llvm::vfs::FileSystem &files,
                                  llvm::ArrayRef<std::string> operands,
                                  const CaptureOptions &options,
                                  SourceManager &sources, DiagEngine &diags);

/// The text of a spec with the survey's links, which has been seen to compile.
llvm::Expected<std::string> importSpec(const Survey &survey,
                                       const SourceManager &sources,
                                       bool usesParts, DiagEngine &diags);

} // namespace fabc
