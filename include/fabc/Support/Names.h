// How a spec writes a name, for all that reads or writes one.
#pragma once

#include "llvm/ADT/StringExtras.h"

#include <string>

namespace fabc {

inline bool isWordStart(char c) { return llvm::isAlpha(c) || c == '_'; }
inline bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }
inline bool isNameCharacter(char c) { return isWordCharacter(c) || c == '-'; }

/// `text` as a string of the language.
std::string spellString(llvm::StringRef text);

/// `name` as a spec must write it: bare if it can be, else as a string.
std::string spellName(llvm::StringRef name);

} // namespace fabc
