// A fabric in one line.
#pragma once

#include "fabc/Analysis/Selection.h"

namespace fabc {

/// "4,096 links, 352 devices (256 server, 64 leaf, 32 spine)".
std::string summarize(const ir::Fabric &fabric, const Selection &selection);

} // namespace fabc
