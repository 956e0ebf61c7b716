// The order of names in documents: 2, 10, 49/1, 49/2, 50.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace fabc {

/// Unlike `StringRef::compare_numeric`, it takes a padded number at its value:
/// S08 is before S9. Names that differ only in padding go by their bytes.
bool isNaturallyBefore(llvm::StringRef left, llvm::StringRef right);

struct NaturalOrder {
  bool operator()(llvm::StringRef left, llvm::StringRef right) const {
    return isNaturallyBefore(left, right);
  }
};

} // namespace fabc
