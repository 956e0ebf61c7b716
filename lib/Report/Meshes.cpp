#include "Meshes.h"

#include "fabc/Support/NaturalOrder.h"

#include "llvm/ADT/IntEqClasses.h"

namespace fabc {
namespace {

using namespace ir;
using Links = std::vector<const Link *>;

/// Links that hang together, and the devices that they join.
struct Cluster {
  std::vector<DeviceId> devices; ///< in natural order
  Links links;
  std::vector<PlacePair> places; ///< of each link's ends
};

std::vector<Cluster> clustersOf(const Fabric &fabric, const Links &links) {
  llvm::DenseMap<DeviceId, uint32_t> numbers;
  std::vector<DeviceId> devices;
  llvm::IntEqClasses classes;
  const auto numberOf = [&](DeviceId device) {
    const auto [entry, isNew] = numbers.try_emplace(device, devices.size());
    if (isNew) {
      devices.push_back(device);
      classes.grow(devices.size());
    }
    return entry->second;
  };
  for (const Link *link : links) {
    const uint32_t a = numberOf(link->a().device);
    classes.join(a, numberOf(link->b().device));
  }
  classes.compress();
  std::vector<Cluster> clusters(classes.getNumClasses());
  for (const auto &[number, device] : llvm::enumerate(devices))
    clusters[classes[number]].devices.push_back(device);
  for (const Link *link : links)
    clusters[classes[numbers[link->a().device]]].links.push_back(link);
  llvm::erase_if(clusters, [](const Cluster &cluster) {
    return cluster.devices.size() < 3;
  });
  for (Cluster &cluster : clusters) {
    llvm::stable_sort(cluster.devices, [&](DeviceId left, DeviceId right) {
      return isNaturallyBefore(fabric.nameOf(left), fabric.nameOf(right));
    });
    for (const auto &[place, device] : llvm::enumerate(cluster.devices))
      numbers[device] = place;
    for (const Link *link : cluster.links)
      cluster.places.emplace_back(numbers[link->a().device],
                                  numbers[link->b().device]);
  }
  return clusters;
}

class MeshSearch {
public:
  MeshSearch(const Nodes &source, llvm::ArrayRef<const Link *> networkLinks,
             const Store<DeviceId, uint32_t> &deviceTiers)
      : nodes(source), fabric(source.fabric), links(networkLinks),
        tiers(deviceTiers) {}

  std::vector<Mesh> find() {
    Links peerLinks, switchLinks;
    llvm::copy_if(links, std::back_inserter(peerLinks),
                  [&](const Link *link) { return isPeerLink(*link); });
    if (peerLinks.size() < 3)
      return {};
    llvm::copy_if(links, std::back_inserter(switchLinks), [&](const Link *l) {
      return l->a().device != l->b().device && nodes.joinsSwitches(*l);
    });
    if (!llvm::all_of(switchLinks,
                      [&](const Link *link) { return isPeerLink(*link); }))
      for (const Cluster &cluster : clustersOf(fabric, switchLinks))
        addDragonflyPlus(cluster);
    for (const Cluster &cluster : clustersOf(fabric, peerLinks))
      if (!places.contains(cluster.devices.front()))
        addMesh(cluster);
    countHosts();
    llvm::stable_sort(meshes, [](const Mesh &left, const Mesh &right) {
      return left.devices.size() > right.devices.size();
    });
    return std::move(meshes);
  }

private:
  bool isPeerLink(const Link &link) const {
    const End &a = link.a(), &b = link.b();
    return fabric.devices[a.device].role == fabric.devices[b.device].role &&
           a.device != b.device && !fabric.ports[a.port].isManagement() &&
           !fabric.ports[b.port].isManagement();
  }

  void add(const Cluster &cluster, PeerGraph graph, MeshShape shape) {
    for (const auto &[place, device] : llvm::enumerate(cluster.devices))
      places[device] = PlacePair(meshes.size(), place);
    meshes.push_back({cluster.devices, std::move(graph), std::move(shape),
                      nodes.forwarding.has(cluster.devices.front()),
                      std::vector<uint32_t>(cluster.devices.size())});
  }

  void addDragonflyPlus(const Cluster &cluster) {
    std::vector<PlacePair> uplinks;
    for (const auto &[link, ends] : llvm::zip(cluster.links, cluster.places))
      if (!isPeerLink(*link))
        uplinks.push_back(ends);
    if (uplinks.size() == cluster.links.size() ||
        cluster.devices.size() > mostInMesh)
      return;
    PeerGraph graph(cluster.devices.size(), cluster.places);
    if (auto shape = findDragonflyPlus(graph, uplinks))
      add(cluster, std::move(graph), std::move(*shape));
  }

  void addMesh(const Cluster &cluster) {
    PeerGraph graph(cluster.devices.size(), cluster.places);
    // Links that go from each tier to the next make a tree of a single role,
    // unless they have a shape. Two under two is a tree before it is a ring.
    const size_t rising = llvm::count_if(cluster.links, [&](const Link *link) {
      return tiers[link->b().device] == tiers[link->a().device] + 1;
    });
    if (graph.pairs.size() < graph.size() ||
        (graph.size() == 4 && rising == cluster.links.size()))
      return;
    std::optional<MeshShape> shape;
    for (const auto finder : {findGrid, findSlimFly, findDragonfly})
      if (!shape && graph.size() <= mostInMesh)
        shape = finder(graph);
    if (shape || 2 * rising <= cluster.links.size())
      add(cluster, std::move(graph), shape.value_or(MeshShape()));
  }

  void countHosts() {
    if (meshes.empty())
      return;
    llvm::DenseSet<std::pair<DeviceId, DeviceId>> pairs;
    llvm::DenseMap<DeviceId, uint32_t> switchesOf;
    llvm::SmallVector<std::pair<DeviceId, Mesh *>> attached;
    for (const Link *link : links)
      for (const Side side : {Side::A, Side::B}) {
        const DeviceId host = link->end(side).device;
        const DeviceId far = link->end(opposite(side)).device;
        if (nodes.all[nodes.at(*link, side)].isSwitch ||
            !nodes.all[nodes.at(*link, opposite(side))].isSwitch ||
            !pairs.insert({host, far}).second)
          continue;
        ++switchesOf[host];
        const auto found = places.find(far);
        if (found == places.end())
          continue;
        Mesh &mesh = meshes[found->second.first];
        ++mesh.hosts[found->second.second];
        attached.emplace_back(host, &mesh);
      }
    for (const auto &[host, mesh] : attached)
      mesh->sharesHosts |= switchesOf[host] > 1;
  }

  const Nodes &nodes;
  const Fabric &fabric;
  llvm::ArrayRef<const Link *> links;
  const Store<DeviceId, uint32_t> &tiers;
  std::vector<Mesh> meshes;
  /// Each device's mesh, and its place there.
  llvm::DenseMap<DeviceId, PlacePair> places;
};

} // namespace

std::vector<Mesh> findMeshes(const Nodes &nodes,
                             llvm::ArrayRef<const Link *> links,
                             const Store<DeviceId, uint32_t> &tiers) {
  return MeshSearch(nodes, links, tiers).find();
}

} // namespace fabc
