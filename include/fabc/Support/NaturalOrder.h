// The order of names in documents: 2, 10, 49/1, 49/2, 50.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace fabc {

struct NaturalOrder {
  bool operator()(llvm::StringRef left, llvm::StringRef right) const {
    return left.compare_numeric(right) < 0;
  }
};

} // namespace fabc
