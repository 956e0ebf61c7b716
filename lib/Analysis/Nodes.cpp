#include "fabc/Analysis/Nodes.h"

#include "fabc/Analysis/Partition.h"

#include "llvm/ADT/MapVector.h"

namespace fabc {

using namespace ir;

[[gnu::noinline]] NodeId Nodes::findOther(DeviceId device,
                                          NetworkId network) const {
  const auto other = otherNodes.find({device, network});
  return other == otherNodes.end() ? NodeId::None : other->second;
}

Node &Nodes::add(DeviceId device, NetworkId network) {
  const NodeId id = all.add({device, network});
  (isLinked(device) ? otherNodes[{device, network}] : firstNodes[device]) = id;
  return all[id];
}

Nodes::Nodes(const Fabric &lowered, PhaseId lastPhase)
    : fabric(lowered), through(lastPhase),
      firstNodes(lowered.devices.idCount(), NodeId::None),
      lacksSpeed(lowered.networks.size()) {
  // A role with no part is one of switches if another role's arrows reach it.
  Store<RoleId, bool> isReached(fabric.roles.size());
  for (const Link &link : fabric.links) {
    const RoleId from = fabric.devices[link.a().device].role;
    const RoleId to = fabric.devices[link.b().device].role;
    isReached[to] |= from != to;
    if (!includes(link))
      continue;
    const NetworkId network = fabric.networkOf(link);
    const Speed speed = fabric.speedOf(link);
    lacksSpeed[network] |= !speed;

    Node &left = findOrAdd(link.a().device, network);
    left.firstPhase = std::min(left.firstPhase, link.phase);
    if (!leavesManagement(link) ||
        fabric.devices[left.device].kind == DeviceKind::Host) {
      ++left.leaving;
      left.leavingForPeers += from == to ? 1 : 0;
      left.leavingSpeed += speed;
    }
    Node &right = findOrAdd(link.b().device, network);
    right.firstPhase = std::min(right.firstPhase, link.phase);
    ++right.arriving;
    right.arrivingFromPeers += from == to ? 1 : 0;
    right.arrivingSpeed += speed;
  }
  for (Node &node : all) {
    const Device &device = fabric.devices[node.device];
    node.isSwitch =
        node.arriving + node.leaving != 0 &&
        (device.kind == DeviceKind::Switch ||
         (device.kind == DeviceKind::Either && isReached[device.role]));
  }
}

Store<NetworkId, Pieces> countPieces(const Nodes &nodes) {
  const Fabric &fabric = nodes.fabric;
  const size_t phases = std::max<size_t>(fabric.phases.size(), 1);
  Store<NetworkId, Pieces> pieces(fabric.networks.size());
  for (Pieces &network : pieces)
    network.afterPhase.resize(phases);

  // First what each phase adds, which may wrap below zero; then running sums.
  for (const Node &node : nodes.all)
    if (node.isSwitch)
      ++pieces[node.network].afterPhase[indexOf(node.firstPhase)];
  Partition partition(nodes.all.size());
  const auto join = [&](const Link &link) __attribute__((always_inline)) {
    const NodeId a = nodes.at(link, Side::A), b = nodes.at(link, Side::B);
    if (!partition.shareParent(indexOf(a), indexOf(b)) &&
        nodes.joinsSwitches(link, a, b) &&
        partition.join(indexOf(a), indexOf(b)))
      --pieces[fabric.networkOf(link)].afterPhase[indexOf(link.phase)];
  };
  std::vector<std::vector<LinkId>> later(phases);
  for (const LinkId id : fabric.links.ids()) {
    const Link &link = fabric.links[id];
    if (nodes.includes(link) && link.phase == PhaseId::First)
      join(link);
    else if (nodes.includes(link))
      later[indexOf(link.phase)].push_back(id);
  }
  for (const std::vector<LinkId> &phase : later)
    for (const LinkId id : phase)
      join(fabric.links[id]);

  for (Pieces &network : pieces)
    for (size_t phase = 1; phase < phases; ++phase)
      network.afterPhase[phase] += network.afterPhase[phase - 1];
  return pieces;
}

std::vector<std::vector<DeviceId>> listPieces(const Nodes &nodes,
                                              NetworkId network) {
  Partition partition(nodes.all.size());
  for (const Link &link : nodes.fabric.links)
    if (nodes.includes(link) && nodes.fabric.networkOf(link) == network &&
        nodes.joinsSwitches(link))
      partition.join(indexOf(nodes.at(link, Side::A)),
                     indexOf(nodes.at(link, Side::B)));

  llvm::MapVector<uint32_t, std::vector<DeviceId>> byRoot;
  for (const NodeId id : nodes.all.ids())
    if (const Node &node = nodes.all[id];
        node.isSwitch && node.network == network)
      byRoot[partition.rootOf(indexOf(id))].push_back(node.device);
  std::vector<std::vector<DeviceId>> pieces;
  for (auto &[root, members] : byRoot)
    pieces.push_back(std::move(members));
  llvm::stable_sort(
      pieces, [](const auto &a, const auto &b) { return a.size() > b.size(); });
  return pieces;
}

} // namespace fabc
