// What many hosts have printed into one file, through pdsh or clush.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace fabc::capture {

struct HostOutput {
  llvm::StringRef host; ///< empty for the lines that name none
  std::string text;
  uint32_t offset = 0; ///< of its first line in the file
};

/// Sorts out lines that start with `host: `, however they are mixed, or blocks
/// under a host's name between two rules, as `clush -b` and dshbak print them.
/// Empty if the file is neither.
std::vector<HostOutput> splitByHost(llvm::StringRef text);

} // namespace fabc::capture
