// Whether a switch must be told how a port runs.
#pragma once

#include "fabc/IR/Records.h"

namespace fabc {

/// An InfiniBand switch runs a cage as its native ports unless told otherwise,
/// and an Ethernet switch as one port. `port` is of a part.
inline bool needsSetting(const ir::Port &port, Protocol protocol) {
  return port.ways != (protocol == Protocol::Ethernet ? 1 : port.type->ports);
}

} // namespace fabc
