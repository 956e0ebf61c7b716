#ifndef FABC_SUPPORT_VERSION_H
#define FABC_SUPPORT_VERSION_H

#include "llvm/ADT/StringRef.h"

namespace fabc {

/// The compiler's version, as major.minor.patch.
llvm::StringRef version();

} // namespace fabc

#endif // FABC_SUPPORT_VERSION_H
