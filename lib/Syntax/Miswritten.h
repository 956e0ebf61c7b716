// Guesses at what a miswritten number or name was meant to be.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace fabc::syntax {

/// The unit that `written` is or stands for (`G` for `Gbps`); else empty.
llvm::StringRef unitMeant(llvm::StringRef written);

} // namespace fabc::syntax
