// The shapes that are made of like groups: dragonfly, dragonfly+ and Slim Fly.
#include "MeshShape.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <numeric>

namespace fabc {
namespace {

using Kind = MeshShape::Kind;

/// Lists the devices class by class. Nothing if the classes differ in size.
std::optional<MeshShape> groupBy(Kind kind, llvm::IntEqClasses classes,
                                 uint32_t devices) {
  classes.compress();
  std::vector<std::vector<uint32_t>> groups(classes.getNumClasses());
  for (uint32_t device = 0; device < devices; ++device)
    groups[classes[device]].push_back(device);
  MeshShape shape{.kind = kind};
  shape.groupSize = groups.front().size();
  for (const std::vector<uint32_t> &group : groups) {
    if (group.size() != shape.groupSize)
      return std::nullopt;
    llvm::append_range(shape.order, group);
  }
  return shape;
}

/// Whether each group has `localPairs` linked pairs, all alike, and each two
/// groups have equally many links. Records both numbers.
bool joinsAllGroups(const PeerGraph &graph, MeshShape &shape,
                    uint64_t localPairs) {
  const uint64_t groups = shape.groups();
  if (groups < 3 || shape.groupSize < 2)
    return false;
  const std::vector<uint32_t> groupOf = groupOfEach(shape);
  llvm::DenseMap<PlacePair, uint64_t> between;
  uint64_t within = 0;
  for (const auto &[one, other, links] : graph.pairs) {
    if (groupOf[one] != groupOf[other]) {
      between[std::minmax(groupOf[one], groupOf[other])] += links;
      continue;
    }
    if (within++ > 0 && links != shape.localLinks)
      return false;
    shape.localLinks = links;
  }
  if (within != groups * localPairs ||
      between.size() != groups * (groups - 1) / 2)
    return false;
  shape.globalLinks = between.begin()->second;
  return llvm::all_of(between, [&](const auto &entry) {
    return entry.second == shape.globalLinks;
  });
}

/// Grows a full mesh around each device that has none, from the peers with
/// which it shares the most. Gives up at the first of another size.
std::optional<MeshShape> growFullMeshes(const PeerGraph &graph) {
  MeshShape shape{.kind = Kind::Dragonfly};
  std::vector<bool> isTaken(graph.size());
  for (uint32_t seed = 0; seed < graph.size(); ++seed) {
    if (isTaken[seed])
      continue;
    std::vector<std::pair<int64_t, uint32_t>> ranked;
    for (const uint32_t peer : graph.peersOf(seed))
      if (!isTaken[peer])
        ranked.emplace_back(-std::ssize(graph.sharedPeers(seed, peer)), peer);
    llvm::sort(ranked);
    std::vector<uint32_t> group = {seed};
    for (const uint32_t peer : llvm::make_second_range(ranked))
      if (llvm::all_of(group, [&](uint32_t member) {
            return graph.linksBetween(member, peer) != 0;
          }))
        group.push_back(peer);
    if (seed > 0 && group.size() != shape.groupSize)
      return std::nullopt;
    shape.groupSize = group.size();
    llvm::sort(group);
    for (const uint32_t member : group)
      isTaken[member] = true;
    llvm::append_range(shape.order, group);
  }
  return shape;
}

bool hasDiameterTwo(const PeerGraph &graph) {
  std::vector<uint32_t> seenFrom(graph.size(), UINT32_MAX);
  for (uint32_t device = 0; device < graph.size(); ++device) {
    for (const uint32_t peer : graph.peersOf(device)) {
      seenFrom[peer] = device;
      for (const uint32_t far : graph.peersOf(peer))
        seenFrom[far] = device;
    }
    if (llvm::count(seenFrom, device) != std::ssize(seenFrom))
      return false;
  }
  return true;
}

/// The Slim Fly of which `first` is a group. Its peers are the other half.
std::optional<MeshShape> slimFlyAround(const PeerGraph &graph,
                                       llvm::ArrayRef<uint32_t> first,
                                       uint32_t q) {
  std::vector<bool> isFar(graph.size());
  for (const uint32_t device : first)
    for (const uint32_t peer : graph.peersOf(device))
      isFar[peer] = true;
  for (const uint32_t device : first)
    isFar[device] = false;
  llvm::IntEqClasses classes(graph.size());
  for (const PeerGraph::Pair &pair : graph.pairs)
    if (isFar[pair.one] == isFar[pair.other])
      classes.join(pair.one, pair.other);
  auto shape = groupBy(Kind::SlimFly, std::move(classes), graph.size());
  if (!shape || shape->groupSize != q || llvm::count(isFar, true) != q * q)
    return std::nullopt;
  std::ranges::stable_partition(
      shape->order, [&](uint32_t device) { return !isFar[device]; });
  const std::vector<uint32_t> groupOf = groupOfEach(*shape);
  for (uint32_t device = 0; device < graph.size(); ++device) {
    std::vector<uint32_t> peersIn(q);
    for (const uint32_t peer : graph.peersOf(device))
      if (isFar[peer] != isFar[device])
        ++peersIn[groupOf[peer] % q];
    if (llvm::count(peersIn, 1U) != q)
      return std::nullopt;
  }
  shape->localLinks = graph.pairs.front().links;
  shape->globalLinks = q * shape->localLinks;
  return shape;
}

/// What may be the group of device 0: the first `q` devices; those that
/// triangles lead to, since no triangle leaves a group; and a pentagon, for
/// q = 5, where there are no triangles and any pentagon will do.
std::vector<std::vector<uint32_t>> guessSlimFlyGroups(const PeerGraph &graph,
                                                      uint32_t q) {
  std::vector<uint32_t> run(q), closure = {0};
  std::iota(run.begin(), run.end(), 0);
  for (size_t next = 0; next < closure.size() && closure.size() <= q; ++next)
    for (const uint32_t peer : graph.peersOf(closure[next]))
      if (!llvm::is_contained(closure, peer) &&
          !graph.sharedPeers(closure[next], peer).empty())
        closure.push_back(peer);
  const uint32_t left = graph.peersOf(0)[0], right = graph.peersOf(0)[1];
  const uint32_t far = graph.peersOf(left).back();
  std::vector<uint32_t> pentagon = graph.sharedPeers(far, right);
  pentagon.insert(pentagon.end(), {0, left, right, far});
  return {run, closure, pentagon};
}

} // namespace

std::vector<uint32_t> groupOfEach(const MeshShape &shape) {
  std::vector<uint32_t> groups(shape.order.size());
  for (const auto &[place, device] : llvm::enumerate(shape.order))
    groups[device] = place / shape.groupSize;
  return groups;
}

std::optional<MeshShape> findDragonfly(const PeerGraph &graph) {
  const auto holds = [&](MeshShape &shape) {
    const uint64_t size = shape.groupSize;
    // Any link is a full mesh of 2, so such groups must be alike to count.
    for (uint32_t device = 1; size == 2 && device < graph.size(); ++device)
      if (graph.linksOf(device) != graph.linksOf(0))
        return false;
    return joinsAllGroups(graph, shape, size * (size - 1) / 2);
  };
  // Global links may form full meshes too, so runs of devices are tried first.
  MeshShape runs{.kind = Kind::Dragonfly};
  runs.order.resize(graph.size());
  std::iota(runs.order.begin(), runs.order.end(), 0);
  for (runs.groupSize = 2; graph.linksBetween(0, runs.groupSize - 1) != 0;
       ++runs.groupSize)
    if (graph.size() % runs.groupSize == 0 && holds(runs))
      return runs;
  if (auto grown = growFullMeshes(graph); grown && holds(*grown))
    return grown;
  return std::nullopt;
}

std::optional<MeshShape> findDragonflyPlus(const PeerGraph &graph,
                                           llvm::ArrayRef<PlacePair> uplinks) {
  llvm::IntEqClasses classes(graph.size());
  std::vector<bool> isSpine(graph.size());
  for (const auto &[leaf, spine] : uplinks) {
    classes.join(leaf, spine);
    isSpine[spine] = true;
  }
  auto shape = groupBy(Kind::DragonflyPlus, std::move(classes), graph.size());
  if (!shape)
    return std::nullopt;
  const std::vector<uint32_t> groupOf = groupOfEach(*shape);
  for (const auto &[one, other, links] : graph.pairs)
    if (groupOf[one] == groupOf[other] ? isSpine[one] == isSpine[other]
                                       : !isSpine[one] || !isSpine[other])
      return std::nullopt;
  for (auto group = shape->order.begin(); group != shape->order.end();
       group += shape->groupSize) {
    const uint32_t spines =
        std::stable_partition(
            group, group + shape->groupSize,
            [&](uint32_t device) -> bool { return isSpine[device]; }) -
        group;
    if (group != shape->order.begin() && spines != shape->spines)
      return std::nullopt;
    shape->spines = spines;
  }
  const uint64_t leaves = shape->groupSize - shape->spines;
  if (!joinsAllGroups(graph, *shape, leaves * shape->spines))
    return std::nullopt;
  return shape;
}

std::optional<MeshShape> findSlimFly(const PeerGraph &graph) {
  const auto q =
      static_cast<uint32_t>(std::lround(std::sqrt(graph.size() / 2.0)));
  if (q < 3 || 2 * q * q != graph.size())
    return std::nullopt;
  // (3q - d) / 2, where q = 4w + d and d is -1, 0 or 1.
  const size_t degree = (3 * q + (q % 4 == 3 ? 1 : 0)) / 2;
  for (uint32_t device = 0; device < graph.size(); ++device)
    if (graph.peersOf(device).size() != degree)
      return std::nullopt;
  for (const PeerGraph::Pair &pair : graph.pairs)
    if (pair.links != graph.pairs.front().links)
      return std::nullopt;
  for (const std::vector<uint32_t> &group : guessSlimFlyGroups(graph, q))
    if (auto shape = slimFlyAround(graph, group, q))
      return hasDiameterTwo(graph) ? shape : std::nullopt;
  return std::nullopt;
}

} // namespace fabc
