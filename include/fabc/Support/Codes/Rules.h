// The constants of Rules.def.
#pragma once

#include "fabc/Support/Diagnostics.h"

namespace fabc::diag {
#define DIAG FABC_DECLARE_DIAG
#include "fabc/Support/Codes/Rules.def"
#undef DIAG
} // namespace fabc::diag
