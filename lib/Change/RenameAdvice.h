// The `rename` statements that a message advises.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace fabc::diff {

/// An old name and a new one.
using NamePair = std::pair<llvm::StringRef, llvm::StringRef>;

/// One statement with ranges, if the names keep their numbers; else one for
/// each pair.
std::vector<std::string> spellRenames(llvm::StringRef role,
                                      llvm::ArrayRef<NamePair> pairs);

} // namespace fabc::diff
