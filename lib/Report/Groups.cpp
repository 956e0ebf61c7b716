#include "Groups.h"

#include "Patterns.h"

#include "fabc/Support/NaturalOrder.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

#include <map>

namespace fabc {
namespace {

using namespace ir;

constexpr uint32_t noNode = UINT32_MAX;

/// The neighbours that two groups must share to become one, or their mesh.
enum class Shared : uint8_t { Mesh, All, Below, Above, None };

class Folding {
public:
  /// `scratch` holds `noNode` for every device, before and after.
  Folding(const Nodes &all, const FabricPlanes &planes,
          llvm::ArrayRef<const Link *> networkLinks,
          const Store<DeviceId, uint32_t> &deviceTiers,
          Store<DeviceId, uint32_t> &scratch)
      : fabric(all.fabric), links(networkLinks), nodeOf(scratch) {
    for (const Link *link : links) {
      const uint32_t a = reach(link->a(), deviceTiers);
      const uint32_t b = reach(link->b(), deviceTiers);
      nodes[a].neighbours.push_back(b);
      nodes[b].neighbours.push_back(a);
    }
    folded.network = fabric.networkOf(*links.front());
    folded.planes = planes.networks[folded.network];
    folded.meshes = findMeshes(all, links, deviceTiers);
    for (const auto &[index, mesh] : llvm::enumerate(folded.meshes))
      markMesh(mesh, index);
    if (hasPlanesApart())
      for (Vertex &node : nodes) {
        node.plane = planes.planeOf[all.find(node.device, folded.network)];
        // What is in no plane lies under them all.
        node.tier = node.plane == 0 ? 0 : std::max(node.tier, 1U);
      }
    for (const Vertex &node : nodes)
      tiers[node.tier].push_back({node.group});
  }

  ~Folding() {
    for (const Vertex &node : nodes)
      nodeOf[node.device] = noNode;
  }

  FoldedNetwork fold() {
    if (!folded.meshes.empty())
      for (auto &[tier, groups] : tiers)
        merge(groups, Shared::Mesh);
    for (auto &[tier, groups] : tiers)
      merge(groups, Shared::All);
    if (hasPlanesApart())
      for (auto &[tier, groups] : llvm::reverse(tiers))
        merge(groups, tier == 0 ? Shared::Above : Shared::None);
    for (auto &[tier, groups] : llvm::drop_begin(tiers))
      if (groups.size() > mostGroupsInTier)
        merge(groups, Shared::Below);
    for (auto &[tier, groups] : llvm::reverse(tiers))
      for (const Shared shared : {Shared::Above, Shared::None})
        if (groups.size() > mostGroupsInTier)
          merge(groups, shared);

    listGroups(folded.groups);
    listBundles();
    return std::move(folded);
  }

private:
  struct Vertex {
    DeviceId device = DeviceId::None;
    uint32_t tier = 0;
    uint32_t group = 0; ///< its first node; in the end, its index
    llvm::SmallVector<uint32_t, 8> neighbours;
    uint32_t place = 0; ///< in its group, in the end
    uint32_t plane = 0;
    uint32_t mesh = noNode; ///< the one that it folds with
    bool isMeshed = false;
  };
  using Members = llvm::SmallVector<uint32_t, 1>;

  bool hasPlanesApart() const {
    return folded.planes.count > 0 && folded.planes.count <= mostPlanesApart;
  }

  void markMesh(const Mesh &mesh, uint32_t index) {
    uint32_t lowest = UINT32_MAX;
    for (const DeviceId device : mesh.devices)
      lowest = std::min(lowest, nodes[nodeOf[device]].tier);
    for (const DeviceId device : mesh.devices) {
      Vertex &node = nodes[nodeOf[device]];
      node.isMeshed = true;
      if (lowest <= 1 && mesh.shape.kind != MeshShape::Kind::DragonflyPlus) {
        node.tier = lowest;
        node.mesh = index;
      }
    }
  }

  uint32_t reach(const End &end, const Store<DeviceId, uint32_t> &deviceTiers) {
    uint32_t &node = nodeOf[end.device];
    if (node == noNode) {
      node = nodes.size();
      nodes.push_back({end.device, 0, node, {}});
    }
    if (!fabric.ports[end.port].isManagement())
      nodes[node].tier = deviceTiers[end.device];
    return node;
  }

  void findKey(const Members &members, Shared shared,
               std::vector<uint32_t> &key) const {
    key.clear();
    const Vertex &first = nodes[members.front()];
    for (const uint32_t member : members)
      for (const uint32_t index : nodes[member].neighbours) {
        const Vertex &other = nodes[index];
        const bool counts =
            shared == Shared::All ||
            (shared == Shared::Below && other.tier < first.tier) ||
            (shared == Shared::Above && other.tier > first.tier);
        if (counts && (key.empty() || key.back() != other.group))
          key.push_back(other.group);
      }
    llvm::sort(key);
    key.erase(llvm::unique(key), key.end());
    if (shared == Shared::Mesh)
      key = {first.mesh, first.mesh == noNode ? members.front() : 0};
    const Device &device = fabric.devices[first.device];
    key.insert(key.end(), {first.plane, static_cast<uint32_t>(device.role),
                           static_cast<uint32_t>(device.part),
                           static_cast<uint32_t>(device.phase),
                           static_cast<uint32_t>(device.isExternal)});
  }

  void merge(std::vector<Members> &groups, Shared shared) {
    llvm::StringMap<size_t> byKey;
    std::vector<Members> merged;
    std::vector<uint32_t> key;
    for (const Members &members : groups) {
      findKey(members, shared, key);
      const llvm::StringRef bytes(reinterpret_cast<const char *>(key.data()),
                                  key.size() * sizeof(uint32_t));
      const auto [entry, isNew] = byKey.try_emplace(bytes, merged.size());
      if (isNew)
        merged.emplace_back();
      merged[entry->second].append(members);
    }
    hasLooseGroups |= shared != Shared::All && merged.size() < groups.size();
    groups = std::move(merged);
    for (const Members &members : groups)
      for (const uint32_t member : members)
        nodes[member].group = members.front();
  }

  void listGroups(std::vector<DeviceGroup> &list) {
    for (const auto &[tier, groups] : tiers)
      for (const Members &members : groups) {
        DeviceGroup group{tier, {}, nodes[members.front()].plane, true};
        for (const uint32_t member : members) {
          group.isMeshed &= nodes[member].isMeshed;
          nodes[member].group = list.size();
          group.devices.push_back(nodes[member].device);
        }
        llvm::stable_sort(group.devices, [&](DeviceId left, DeviceId right) {
          return isNaturallyBefore(fabric.nameOf(left), fabric.nameOf(right));
        });
        for (const auto &[place, device] : llvm::enumerate(group.devices))
          nodes[nodeOf[device]].place = place;
        list.push_back(std::move(group));
      }
  }

  void listBundles() {
    std::vector<GroupLinks> &list = folded.bundles;
    std::vector<std::vector<PlacePair>> places;
    llvm::DenseMap<std::pair<uint32_t, uint32_t>, size_t> byEnds;
    for (const Link *link : links) {
      const Vertex &a = nodes[nodeOf[link->a().device]];
      const Vertex &b = nodes[nodeOf[link->b().device]];
      const uint32_t from = a.group, to = b.group;
      const Speed speed = fabric.speedOf(*link);
      const auto [entry, isNew] = byEnds.try_emplace(
          {std::min(from, to), std::max(from, to)}, list.size());
      if (isNew)
        list.push_back({from, to, 0, speed, link->phase});
      GroupLinks &bundle = list[entry->second];
      ++bundle.links;
      if (bundle.speed != speed)
        bundle.speed = {};
      // Groups of devices with the same neighbours are joined all to all.
      if (!hasLooseGroups)
        continue;
      places.resize(list.size());
      places[entry->second].push_back(bundle.from == from
                                          ? PlacePair(a.place, b.place)
                                          : PlacePair(b.place, a.place));
    }
    for (const auto &[bundle, pairs] : llvm::zip(list, places))
      bundle.pattern = findPattern(pairs, folded.groups[bundle.from],
                                   folded.groups[bundle.to]);
  }

  const Fabric &fabric;
  llvm::ArrayRef<const Link *> links;
  Store<DeviceId, uint32_t> &nodeOf;
  FoldedNetwork folded;
  std::vector<Vertex> nodes;
  bool hasLooseGroups = false; ///< of devices with unlike neighbours
  std::map<uint32_t, std::vector<Members>> tiers;
};

} // namespace

std::vector<FoldedNetwork>
foldNetworks(const Fabric &fabric, const Selection &selection,
             const Store<DeviceId, uint32_t> &tiers) {
  Store<NetworkId, std::vector<const Link *>> links(fabric.networks.size());
  for (const Link &link : fabric.links)
    if (selection.has(fabric, link))
      links[fabric.networkOf(link)].push_back(&link);

  const Nodes nodes(fabric, selection.lastPhase);
  const FabricPlanes planes = findPlanes(nodes);
  Store<DeviceId, uint32_t> scratch(fabric.devices.idCount(), noNode);
  std::vector<FoldedNetwork> networks;
  for (const std::vector<const Link *> &ofNetwork : links)
    if (!ofNetwork.empty())
      networks.push_back(
          Folding(nodes, planes, ofNetwork, tiers, scratch).fold());
  return networks;
}

} // namespace fabc
