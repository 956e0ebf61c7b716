// The known shapes of a mesh. Each finder guesses from a part of a connected
// graph, and then holds every link to its guess: what it returns is certain.
// The numbers of the devices only choose among answers that are all true.
#pragma once

#include "PeerGraph.h"

#include <optional>

namespace fabc {

/// One direction of a grid, and how each row along it is wired.
struct GridAxis {
  enum class Row : uint8_t { Line, Ring, FullMesh };
  Row row = Row::Line;
  uint32_t size = 0;
  uint32_t parallel = 1; ///< links for each step; a ring of 2 has two steps
};

struct MeshShape {
  enum class Kind : uint8_t { Other, Grid, Dragonfly, DragonflyPlus, SlimFly };
  Kind kind = Kind::Other;
  /// The devices: along the first axis, then the second and so on; or group by
  /// group. A dragonfly+ has each group's spines before its leaves, and a Slim
  /// Fly has one half before the other.
  std::vector<uint32_t> order = {};
  std::vector<GridAxis> axes = {};
  uint32_t groupSize = 0;
  uint32_t spines = 0; ///< in a group of a dragonfly+
  /// Parallel links within a group, and all links between two groups.
  uint64_t localLinks = 0, globalLinks = 0;

  uint32_t groups() const { return order.size() / groupSize; }
};

/// For each device of a shape that has groups, the number of its group.
std::vector<uint32_t> groupOfEach(const MeshShape &shape);

/// A product of lines, rings and full meshes, such as a torus or a HyperX.
std::optional<MeshShape> findGrid(const PeerGraph &graph);

/// Three or more like groups, each a full mesh, with equally many links between
/// each two.
std::optional<MeshShape> findDragonfly(const PeerGraph &graph);

/// The same, but each group joins all its leaves to all its spines, and only
/// spines have links to other groups. `uplinks` go from a leaf to a spine.
std::optional<MeshShape> findDragonflyPlus(const PeerGraph &graph,
                                           llvm::ArrayRef<PlacePair> uplinks);

/// Two halves of q groups of q devices, with diameter 2. Each device has one
/// peer in each group of the other half, and about q / 2 in its own group.
std::optional<MeshShape> findSlimFly(const PeerGraph &graph);

} // namespace fabc
