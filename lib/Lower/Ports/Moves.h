// The `move` statement.
#pragma once

#include "Bookings.h"

namespace fabc::lower {

/// Takes links off their allocated ports, in the order written. A port that is
/// left stays unused, and a link keeps its label.
void applyMoves(ir::Fabric &fabric, PortSetTable &sets, Bookings &bookings,
                DiagEngine &diags);

} // namespace fabc::lower
