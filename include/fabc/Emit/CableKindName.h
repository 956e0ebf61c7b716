// The kind of a cable, as tables name it.
#pragma once

#include "fabc/Catalog/Media.h"

namespace fabc {

inline llvm::StringRef kindName(CableKind kind) {
  static constexpr llvm::StringLiteral names[] = {
      "fibre", "trunk", "twisted-pair", "dac", "acc", "aoc"};
  return names[static_cast<size_t>(kind)];
}

} // namespace fabc
