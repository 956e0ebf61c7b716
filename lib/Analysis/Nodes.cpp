#include "fabc/Analysis/Nodes.h"

#include "fabc/Analysis/Listings.h"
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
    : fabric(lowered), through(lastPhase), forwarding(lowered),
      firstNodes(lowered.devices.idCount(), NodeId::None),
      lacksSpeed(lowered.networks.size()),
      lists(std::make_unique<Listings>(*this)) {
  llvm::DenseSet<NodeId> withPeers;
  for (const Link &link : fabric.links) {
    if (!includes(link))
      continue;
    const NetworkId network = fabric.networkOf(link);
    const Speed speed = fabric.speedOf(link);
    lacksSpeed[network] |= !speed;
    const auto reach = [&](Side side) __attribute__((always_inline)) -> Node & {
      Node &node = findOrAdd(link.end(side).device, network);
      node.firstPhase = std::min(node.firstPhase, link.phase);
      return node;
    };
    if (joinsPeers(link)) [[unlikely]] {
      for (const Side side : bothSides) {
        reach(side);
        withPeers.insert(at(link, side));
      }
      continue;
    }
    if (Node &left = reach(Side::A); !leavesManagement(link))
      left.uplinks.add(speed);
    reach(Side::B).downlinks.add(speed);
  }
  for (const NodeId id : all.ids()) {
    Node &node = all[id];
    const bool hasDataLinks = node.uplinks.links + node.downlinks.links != 0 ||
                              withPeers.contains(id);
    node.isSwitch = hasDataLinks && forwarding.has(node.device);
  }
  if (llvm::any_of(withPeers,
                   [&](NodeId id) { return !all[id].hasLinksToTierAbove(); })) {
    findWaysOut();
    countPeerLinks();
  }
}

Nodes::~Nodes() = default;

void Nodes::findWaysOut() {
  // Switches that are joined without peer links, and what is below each switch
  // that has nothing above it.
  Partition islands(all.size());
  Store<NodeId, std::vector<NodeId>> below(all.size());
  for (const Link &link : fabric.links) {
    if (!includes(link) || joinsPeers(link))
      continue;
    const NodeId a = at(link, Side::A), b = at(link, Side::B);
    if (joinsSwitches(link, a, b))
      islands.join(indexOf(a), indexOf(b));
    if (!all[b].hasLinksToTierAbove())
      below[b].push_back(a);
  }
  for (std::vector<NodeId> &served : below) {
    llvm::sort(served);
    served.erase(llvm::unique(served), served.end());
  }
  for (const Link &link : fabric.links) {
    if (!includes(link) || !joinsPeers(link))
      continue;
    for (const Side side : bothSides) {
      const NodeId near = at(link, side), far = at(link, opposite(side));
      const bool servesTheSame =
          !below[near].empty() && below[near] == below[far];
      if (!all[near].hasLinksToTierAbove() && !servesTheSame &&
          islands.rootOf(indexOf(near)) != islands.rootOf(indexOf(far)))
        waysOut.insert({near, far});
    }
  }
}

void Nodes::countPeerLinks() {
  for (const Link &link : fabric.links) {
    if (!includes(link) || !joinsPeers(link))
      continue;
    for (const Side side : bothSides) {
      Node &node = all[at(link, side)];
      if (isUplink(link, side)) {
        node.leavesByPeers = true;
        node.uplinks.add(fabric.speedOf(link));
      } else if (isUplink(link, opposite(side))) {
        ++node.downlinksFromPeers;
        node.downlinks.add(fabric.speedOf(link));
      }
    }
  }
}

namespace {

/// Follows the pieces of every network as links are added, phase by phase.
class PieceCounter {
public:
  explicit PieceCounter(const Nodes &counted)
      : networks(counted.fabric.networks.size()), nodes(counted),
        fabric(counted.fabric), partition(counted.all.size()),
        states(counted.all.size(), State::Absent) {}

  [[gnu::always_inline]] void add(const Link &link) {
    const NodeId a = nodes.at(link, Side::A), b = nodes.at(link, Side::B);
    if (partition.shareParent(indexOf(a), indexOf(b)))
      return;
    if (states[a] < State::Closed && nodes.all[a].isSwitch)
      reach(link, a, fabric.ports[link.a().port].isManagement());
    if (states[b] < State::Closed && nodes.all[b].isSwitch)
      reach(link, b, false);
    if (nodes.joinsSwitches(link, a, b))
      join(link, rootOf(a), rootOf(b));
  }

  Store<NetworkId, Pieces> networks;

private:
  /// Of a switch; whether a piece is open is kept at its root.
  enum class State : uint8_t { Absent, Idle, Closed, Open };

  NodeId rootOf(NodeId node) {
    return static_cast<NodeId>(partition.rootOf(indexOf(node)));
  }

  Pieces::Count &countAfter(const Link &link) {
    auto &counts = networks[fabric.networkOf(link)].counts;
    if (counts.back().after != link.phase) {
      counts.push_back(counts.back());
      counts.back().after = link.phase;
    }
    return counts.back();
  }

  void reach(const Link &link, NodeId node, bool isAtManagement) {
    Pieces::Count &count = countAfter(link);
    count.all += states[node] == State::Absent;
    count.idle -= states[node] == State::Idle;
    const bool isExternal = fabric.devices[nodes.all[node].device].isExternal;
    states[node] = isAtManagement ? State::Idle
                   : isExternal   ? State::Open
                                  : State::Closed;
    count.idle += states[node] == State::Idle;
    count.open += states[node] == State::Open;
  }

  void join(const Link &link, NodeId one, NodeId other) {
    if (!partition.join(indexOf(one), indexOf(other)))
      return;
    Pieces::Count &count = countAfter(link);
    --count.all;
    count.open -= std::min(states[one], states[other]) == State::Open;
    states[rootOf(one)] = std::max(states[one], states[other]);
  }

  const Nodes &nodes;
  const Fabric &fabric;
  Partition partition;
  Store<NodeId, State> states;
};

} // namespace

Store<NetworkId, Pieces> countPieces(const Nodes &nodes) {
  const Fabric &fabric = nodes.fabric;
  PieceCounter counter(nodes);
  std::vector<std::vector<LinkId>> later(fabric.phases.size());
  for (const LinkId id : fabric.links.ids()) {
    const Link &link = fabric.links[id];
    if (nodes.includes(link) && link.phase == PhaseId::First)
      counter.add(link);
    else if (nodes.includes(link))
      later[indexOf(link.phase)].push_back(id);
  }
  for (const std::vector<LinkId> &phase : later)
    for (const LinkId id : phase)
      counter.add(fabric.links[id]);
  return std::move(counter.networks);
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
