// Like devices folded into groups, so that a large fabric can be drawn.
#pragma once

#include "Meshes.h"
#include "Planes.h"

#include "fabc/Analysis/Selection.h"

namespace fabc {

/// Devices of one tier, role, part and phase, in natural order. All or none
/// are external.
struct DeviceGroup {
  uint32_t tier = 0;
  std::vector<ir::DeviceId> devices;
  uint32_t plane = 0;    ///< from 1, if it is a plane's and planes are drawn
  bool isMeshed = false; ///< whether all are in meshes
};

/// The links of a bundle that does not join each device to every other: they
/// fall into sets that share no device.
struct LinkSets {
  /// Sets with the same numbers of devices and links.
  struct Kind {
    size_t sets = 0;
    std::array<size_t, 2> devices = {}; ///< at `from` and at `to`
    uint64_t links = 0;
  };
  std::vector<Kind> kinds; ///< the commonest first
  /// The devices of the first such set, in natural order. Within one group,
  /// both lists are the same.
  std::array<std::vector<ir::DeviceId>, 2> devices;
  /// Each pair of those that is linked, and by how many links.
  std::vector<std::pair<PlacePair, uint32_t>> pairs;

  size_t sets() const;
};

/// All links from one group to another, or within a group.
struct GroupLinks {
  uint32_t from = 0, to = 0; ///< indices of groups, along the arrow
  uint64_t links = 0;
  Speed speed; ///< zero unless all links have the same
  ir::PhaseId phase = ir::PhaseId::First;
  /// Nothing if each device of one group is linked to each of the other.
  std::optional<LinkSets> pattern = {};
};

struct FoldedNetwork {
  ir::NetworkId network = ir::NetworkId::None;
  /// From the lowest tier up, and within a tier as first linked.
  std::vector<DeviceGroup> groups;
  std::vector<GroupLinks> bundles;
  std::vector<Mesh> meshes;
  NetworkPlanes planes;
};

/// Only a tier with more roles, parts, phases and planes has more groups.
inline constexpr size_t mostGroupsInTier = 12;
/// More planes than this fold together.
inline constexpr size_t mostPlanesApart = 16;

/// Folds each network that has selected links. Devices with the same neighbours
/// make a group. In a tier that is still too wide, so do those with the same
/// groups below; then those with the same groups above; then all that are
/// alike. A device that joins a network only by management ports is in tier 0.
///
/// A mesh with no switches below it folds first, into its lowest tier. The like
/// switches of a tier of a plane always fold, and never with another plane's.
std::vector<FoldedNetwork>
foldNetworks(const ir::Fabric &fabric, const Selection &selection,
             const Store<ir::DeviceId, uint32_t> &tiers);

} // namespace fabc
