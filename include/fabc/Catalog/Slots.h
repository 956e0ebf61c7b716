// Cards against the slots of a host.
#pragma once

#include "fabc/Catalog/Part.h"

namespace fabc {

/// Whether the card runs at full speed in the slot. A figure that is not known
/// is no obstacle.
bool suits(const Pcie &slot, const Pcie &card);

/// "PCIe 5.0 x16 HHHL".
std::string describe(const Pcie &pcie);

} // namespace fabc
