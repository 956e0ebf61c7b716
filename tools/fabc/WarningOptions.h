// `--allow` and `--deny`.
#pragma once

#include "Command.h"

#include "fabc/Support/WarningPolicy.h"

namespace fabc::tool {

/// The names of the diagnostics that are warnings.
std::vector<llvm::StringRef> warningCodes();

class WarningOptions {
public:
  llvm::Expected<WarningPolicy> policy() const;

private:
  cl::list<std::string> allowed{"allow", cl::CommaSeparated,
                                cl::value_desc("CODE"),
                                cl::desc("silence this warning")};
  cl::list<std::string> denied{
      "deny", cl::CommaSeparated, cl::value_desc("CODE"),
      cl::desc("make an error of this warning, or of `all`")};
};

} // namespace fabc::tool
