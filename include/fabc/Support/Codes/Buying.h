// The constants of Buying.def.
#pragma once

#include "fabc/Support/Diagnostics.h"

namespace fabc::diag {
#define DIAG FABC_DECLARE_DIAG
#include "fabc/Support/Codes/Buying.def"
#undef DIAG
} // namespace fabc::diag
