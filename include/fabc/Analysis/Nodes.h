// Each device in each of its networks, with its uplinks and downlinks.
#pragma once

#include "fabc/IR/Forwarding.h"

#include "llvm/ADT/DenseSet.h"

namespace fabc {

class Listings;

enum class NodeId : uint32_t { None = UINT32_MAX };

struct LinkTally {
  uint32_t links = 0;
  Speed speed; ///< of them all

  void add(Speed more) {
    ++links;
    speed += more;
  }
};

struct Node {
  ir::DeviceId device = ir::DeviceId::None;
  ir::NetworkId network = ir::NetworkId::None;
  ir::PhaseId firstPhase = ir::PhaseId::None; ///< the earliest of its links
  /// Whether it forwards in this network. A switch that joins a network only by
  /// its management port is a host there.
  bool isSwitch = false;
  /// Whether its uplinks are peer links, for want of any other.
  bool leavesByPeers = false;
  uint32_t downlinksFromPeers = 0;
  /// See `Nodes::isUplink`. Neither counts a switch's own management port.
  LinkTally downlinks, uplinks;

  bool isSwitchWithUplinks() const { return isSwitch && uplinks.links != 0; }
  bool hasLinksFromTierBelow() const {
    return downlinks.links > downlinksFromPeers;
  }
  bool hasLinksToTierAbove() const {
    return uplinks.links != 0 && !leavesByPeers;
  }
};

/// The nodes of the fabric as it stands after `lastPhase`. Building them takes
/// one pass over the links, and three more if a switch has only peers to go to.
class Nodes {
public:
  explicit Nodes(const ir::Fabric &lowered,
                 ir::PhaseId lastPhase = ir::PhaseId::None);
  ~Nodes();

  /// `None` if the device has no link in the network.
  NodeId find(ir::DeviceId device, ir::NetworkId network) const {
    const NodeId first = firstNodes[device];
    if (!isSet(first) || all[first].network == network)
      return first;
    return findOther(device, network);
  }
  NodeId at(const ir::Link &link, ir::Side side) const {
    return find(link.end(side).device, fabric.networkOf(link));
  }
  bool isLinked(ir::DeviceId device) const { return isSet(firstNodes[device]); }
  bool includes(const ir::Link &link) const { return link.phase <= through; }
  /// Whether a link joins two switches, and so carries traffic between them.
  bool joinsSwitches(const ir::Link &link) const {
    return joinsSwitches(link, at(link, ir::Side::A), at(link, ir::Side::B));
  }
  bool joinsSwitches(const ir::Link &link, NodeId a, NodeId b) const {
    return all[a].isSwitch && all[b].isSwitch && !leavesManagement(link);
  }
  /// Whether a link is an uplink of the device at `side`.
  ///
  /// A link is an uplink on the left of its arrow and a downlink on the right,
  /// but for a peer link, which joins two switches of one role and so has no
  /// direction. That is an uplink of a switch that has no other kind, if it is
  /// the way out: in a torus, or between the groups of a dragonfly, but not
  /// between two spines over the same leaves, or two leaves over the same
  /// hosts. If it is an uplink at one end alone, it is a downlink at the other.
  bool isUplink(const ir::Link &link, ir::Side side) const {
    // A management port is the way up only where its switch is a host.
    if (!joinsPeers(link))
      return side == ir::Side::A &&
             !(leavesManagement(link) && all[at(link, side)].isSwitch);
    return waysOut.contains({at(link, side), at(link, opposite(side))});
  }
  /// Whether every link of the network has a speed; if not, they count alike.
  bool hasSpeeds(ir::NetworkId network) const { return !lacksSpeed[network]; }
  Listings &listings() const { return *lists; }

  const ir::Fabric &fabric;
  const ir::PhaseId through;
  const ir::Forwarding forwarding;
  Store<NodeId, Node> all;

private:
  NodeId findOther(ir::DeviceId device, ir::NetworkId network) const;
  Node &findOrAdd(ir::DeviceId device, ir::NetworkId network) {
    const NodeId id = find(device, network);
    return isSet(id) ? all[id] : add(device, network);
  }
  Node &add(ir::DeviceId device, ir::NetworkId network);
  bool leavesManagement(const ir::Link &link) const {
    return fabric.ports[link.a().port].isManagement() &&
           forwarding.has(link.a().device);
  }
  bool joinsPeers(const ir::Link &link) const {
    const ir::DeviceId a = link.a().device, b = link.b().device;
    return fabric.devices[a].role == fabric.devices[b].role &&
           forwarding.has(a) && forwarding.has(b) && !leavesManagement(link);
  }
  void findWaysOut();
  void countPeerLinks();

  Store<ir::DeviceId, NodeId> firstNodes;
  llvm::DenseMap<std::pair<ir::DeviceId, ir::NetworkId>, NodeId> otherNodes;
  Store<ir::NetworkId, bool> lacksSpeed;
  /// Each switch, and a peer to which its links are uplinks.
  llvm::DenseSet<std::pair<NodeId, NodeId>> waysOut;
  std::unique_ptr<Listings> lists;
};

/// The connected pieces that the switches of one network form.
struct Pieces {
  struct Count {
    ir::PhaseId after = ir::PhaseId::First;
    uint32_t all = 0;
    /// Those that are one switch, of which only the management port is linked.
    uint32_t idle = 0;
    /// Of the others, those that have an external switch.
    uint32_t open = 0;

    /// The fewest that there may really be: open pieces may be joined where the
    /// spec does not show it.
    uint32_t fewest() const { return all - idle - open + (open != 0 ? 1 : 0); }
  };
  /// For the first phase, and for each later one that changes a figure.
  llvm::SmallVector<Count, 1> counts = {Count()};

  const Count &finished() const { return counts.back(); }
};

/// By union-find over the links between switches, in the order of phases.
Store<ir::NetworkId, Pieces> countPieces(const Nodes &nodes);

/// The switches of each piece of a network, the largest piece first. It takes a
/// pass over the whole fabric.
std::vector<std::vector<ir::DeviceId>> listPieces(const Nodes &nodes,
                                                  ir::NetworkId network);

} // namespace fabc
