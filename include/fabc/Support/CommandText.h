// Users' text in commands that a document or a message gives them to run.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace fabc {

/// As one word of a POSIX shell.
std::string singleQuoted(llvm::StringRef word);
/// Likewise, but with no quotes if it needs none.
std::string shellWord(llvm::StringRef word);

/// The names that another program takes: ASCII letters, digits and `others`.
struct NameRule {
  llvm::StringRef others;
  size_t maxBytes = 255;

  bool holds(llvm::StringRef name) const;
};

inline constexpr NameRule slurmNames{"-_.", 64};
/// "G1-S[01-30,32],login", of such names.
std::string slurmHostList(std::vector<llvm::StringRef> names);

} // namespace fabc
