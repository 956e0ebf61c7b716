#include "ElaborationFlags.h"

namespace fabc::tool {

llvm::Expected<ElaborateOptions> ElaborationFlags::read() const {
  ElaborateOptions options;
  options.defines.assign(defines.begin(), defines.end());
  options.includeDirs.assign(includeDirs.begin(), includeDirs.end());
  if (auto error = warnings.policy().moveInto(options.warnings))
    return error;
  Limits &limits = options.limits;
  if (auto error = readCount(maxLinks, 1, Limits::mostRecords, limits.links))
    return error;
  if (auto error =
          readCount(maxDevices, 1, Limits::mostRecords, limits.devices))
    return error;
  if (auto error = readCount(maxSteps, 1, INT64_MAX, limits.steps))
    return error;
  return options;
}

} // namespace fabc::tool
