// An option that holds one value, but is given several.
#pragma once

#include "Command.h"

namespace fabc::tool {

/// Refuses two values where the caller would expect them to add up. Elsewhere
/// the last overrides the others, as scripts expect, and a note says so.
/// `arguments` are those that the current options have been parsed from.
llvm::Error checkRepeatedOptions(llvm::ArrayRef<const char *> arguments);

} // namespace fabc::tool
