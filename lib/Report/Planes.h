// The planes of each network: switches that only the hosts have in common.
#pragma once

#include "fabc/Analysis/Nodes.h"

namespace fabc {

struct NetworkPlanes {
  uint32_t count = 0; ///< zero unless there are several
  uint32_t hosts = 0, hostsOnAll = 0;
};

struct FabricPlanes {
  Store<ir::NetworkId, NetworkPlanes> networks;
  /// From 1, in the natural order of their switches. Zero for a host, and in a
  /// network with no planes.
  Store<NodeId, uint32_t> planeOf;
};

/// The connected pieces of a network are planes if two of these hold: the spec
/// declares as many; each has several switches; most hosts reach them all.
FabricPlanes findPlanes(const Nodes &nodes);

} // namespace fabc
