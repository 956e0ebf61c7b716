// What every document that lists the order asks first.
#pragma once

#include "fabc/Emit/Backend.h"

namespace fabc {

/// `checkTotals` of the selection.
void checkBom(const EmitInput &input, DiagEngine &diags);

} // namespace fabc
