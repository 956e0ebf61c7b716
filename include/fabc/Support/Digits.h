// Whether text is a whole number, however long.
#pragma once

#include "llvm/ADT/StringExtras.h"

namespace fabc {

/// False for empty text.
inline bool isDigits(llvm::StringRef text) {
  return !text.empty() && llvm::all_of(text, llvm::isDigit);
}

} // namespace fabc
