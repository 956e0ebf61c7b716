// The meshes of a network: devices of one role that are linked to each other.
#pragma once

#include "MeshShape.h"

#include "fabc/Analysis/Nodes.h"

namespace fabc {

/// Devices that peer links connect, with a loop among those links. A dragonfly+
/// is one mesh, with its leaves.
struct Mesh {
  std::vector<ir::DeviceId> devices; ///< in natural order, as `graph` has them
  PeerGraph graph;
  MeshShape shape = {};
  bool isOfSwitches = false;
  /// How many hosts each device has. A host counts at each that it is linked
  /// to.
  std::vector<uint32_t> hosts = {};
  bool sharesHosts = false; ///< whether some host is linked to two switches
};

/// A larger mesh is only counted: it has no shape and no picture.
inline constexpr size_t mostInMesh = 10'000;

/// The meshes that `links`, of one network, form; the largest first.
std::vector<Mesh> findMeshes(const Nodes &nodes,
                             llvm::ArrayRef<const ir::Link *> links,
                             const Store<ir::DeviceId, uint32_t> &tiers);

} // namespace fabc
