#include "Planes.h"

#include "fabc/Analysis/Partition.h"
#include "fabc/Support/NaturalOrder.h"

namespace fabc {
namespace {

using namespace ir;

/// Counts the hosts of each network that is in pieces.
void countHosts(const Nodes &nodes, FabricPlanes &planes) {
  std::vector<std::pair<NodeId, uint32_t>> reached;
  for (const Link &link : nodes.fabric.links) {
    if (!nodes.includes(link) ||
        planes.networks[nodes.fabric.networkOf(link)].count == 0)
      continue;
    for (const Side side : {Side::A, Side::B})
      if (const NodeId host = nodes.at(link, side); !nodes.all[host].isSwitch)
        reached.emplace_back(host,
                             planes.planeOf[nodes.at(link, opposite(side))]);
  }
  llvm::sort(reached);
  reached.erase(llvm::unique(reached), reached.end());
  Store<NodeId, uint32_t> counts(nodes.all.size(), 0);
  for (const auto &[host, plane] : reached) {
    if (plane == 0)
      continue;
    NetworkPlanes &network = planes.networks[nodes.all[host].network];
    network.hosts += ++counts[host] == 1;
    network.hostsOnAll += counts[host] == network.count;
  }
}

/// For each network, the first switch of each piece, in natural order.
/// `partition` gets the pieces.
Store<NetworkId, std::vector<NodeId>> findFirstSwitches(const Nodes &nodes,
                                                        Partition &partition) {
  const Fabric &fabric = nodes.fabric;
  for (const Link &link : fabric.links)
    if (nodes.includes(link) && nodes.joinsSwitches(link))
      partition.join(indexOf(nodes.at(link, Side::A)),
                     indexOf(nodes.at(link, Side::B)));
  const auto isBefore = [&](NodeId left, NodeId right) {
    return isNaturallyBefore(fabric.nameOf(nodes.all[left].device),
                             fabric.nameOf(nodes.all[right].device));
  };
  llvm::MapVector<uint32_t, NodeId> byRoot;
  for (const NodeId id : nodes.all.ids())
    if (nodes.all[id].isSwitch) {
      NodeId &first =
          byRoot.insert({partition.rootOf(indexOf(id)), id}).first->second;
      first = std::min(first, id, isBefore);
    }
  Store<NetworkId, std::vector<NodeId>> firsts(fabric.networks.size());
  for (const NodeId first : llvm::make_second_range(byRoot))
    firsts[nodes.all[first].network].push_back(first);
  for (std::vector<NodeId> &ofNetwork : firsts)
    llvm::stable_sort(ofNetwork, isBefore);
  return firsts;
}

} // namespace

FabricPlanes findPlanes(const Nodes &nodes) {
  const Fabric &fabric = nodes.fabric;
  FabricPlanes planes{Store<NetworkId, NetworkPlanes>(fabric.networks.size()),
                      Store<NodeId, uint32_t>(nodes.all.size(), 0)};
  Partition partition(nodes.all.size());
  const auto firsts = findFirstSwitches(nodes, partition);
  const auto rootOf = [&](NodeId id) { return partition.rootOf(indexOf(id)); };
  std::vector<uint32_t> numbers(nodes.all.size()), sizes(nodes.all.size());
  for (const NetworkId id : fabric.networks.ids())
    if (firsts[id].size() > 1)
      for (const NodeId first : firsts[id])
        numbers[rootOf(first)] = ++planes.networks[id].count;
  for (const NodeId id : nodes.all.ids()) {
    planes.planeOf[id] = numbers[rootOf(id)];
    ++sizes[rootOf(id)];
  }
  countHosts(nodes, planes);
  for (const NetworkId id : fabric.networks.ids()) {
    NetworkPlanes &network = planes.networks[id];
    const std::array signs = {
        network.count == fabric.networks[id].planes,
        llvm::all_of(firsts[id],
                     [&](NodeId n) { return sizes[rootOf(n)] > 1; }),
        2 * network.hostsOnAll > network.hosts};
    if (llvm::count(signs, true) < 2)
      network = {};
  }
  for (const NodeId id : nodes.all.ids())
    if (planes.networks[nodes.all[id].network].count == 0)
      planes.planeOf[id] = 0;
  return planes;
}

} // namespace fabc
