// The constants of Floor.def.
#pragma once

#include "fabc/Support/Diagnostics.h"

namespace fabc::diag {
#define DIAG FABC_DECLARE_DIAG
#include "fabc/Support/Codes/Floor.def"
#undef DIAG
} // namespace fabc::diag
