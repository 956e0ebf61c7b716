// The options that decide what a spec says: -D, -I, warnings and limits.
#pragma once

#include "Command.h"
#include "WarningOptions.h"

#include "fabc/Elaborate/Options.h"

namespace fabc::tool {

class ElaborationFlags {
public:
  llvm::Expected<ElaborateOptions> read() const;

private:
  WarningOptions warnings;
  cl::list<std::string> defines{"D", cl::Prefix, cl::value_desc("NAME=VALUE"),
                                cl::desc("override a `param`")};
  cl::list<std::string> includeDirs{"I", cl::Prefix, cl::value_desc("DIR"),
                                    cl::desc("also look for imports here")};
  cl::opt<std::string> maxLinks{"max-links", cl::value_desc("N"),
                                cl::desc("the limit on links")};
  cl::opt<std::string> maxDevices{
      "max-devices", cl::value_desc("N"),
      cl::desc("the limit on devices and adapters")};
  cl::opt<std::string> maxSteps{"max-steps", cl::value_desc("N"),
                                cl::desc("the limit on elaboration steps")};
};

} // namespace fabc::tool
