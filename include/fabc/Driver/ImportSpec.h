// A spec of what was captured on site.
#pragma once

#include "fabc/Field/Capture.h"

namespace fabc {

/// The text of a spec with the survey's links, which has been seen to compile.
llvm::Expected<std::string> importSpec(const Survey &survey,
                                       const SourceManager &sources,
                                       bool usesParts, DiagEngine &diags);

} // namespace fabc
