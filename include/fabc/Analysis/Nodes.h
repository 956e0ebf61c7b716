// Each device in each of its networks, with the links that arrive and leave.
#pragma once

#include "fabc/IR/Fabric.h"

namespace fabc {

enum class NodeId : uint32_t { None = UINT32_MAX };

struct Node {
  ir::DeviceId device = ir::DeviceId::None;
  ir::NetworkId network = ir::NetworkId::None;
  ir::PhaseId firstPhase = ir::PhaseId::None; ///< the earliest of its links
  /// Whether it forwards in this network. A switch that joins a network only by
  /// its management port is a host there.
  bool isSwitch = false;
  /// Links by the arrows; those on a switch's management port are left out.
  uint32_t arriving = 0, leaving = 0;
  /// Those of them whose other end has the same role.
  uint32_t arrivingFromPeers = 0, leavingForPeers = 0;
  Speed arrivingSpeed, leavingSpeed;
};

/// The nodes of the fabric as it stands after `lastPhase`. Building them takes
/// one pass over the links.
class Nodes {
public:
  explicit Nodes(const ir::Fabric &lowered,
                 ir::PhaseId lastPhase = ir::PhaseId::None);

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
  /// Whether every link of the network has a speed; if not, they count alike.
  bool hasSpeeds(ir::NetworkId network) const { return !lacksSpeed[network]; }

  const ir::Fabric &fabric;
  const ir::PhaseId through;
  Store<NodeId, Node> all;

private:
  NodeId findOther(ir::DeviceId device, ir::NetworkId network) const;
  Node &findOrAdd(ir::DeviceId device, ir::NetworkId network) {
    const NodeId id = find(device, network);
    return isSet(id) ? all[id] : add(device, network);
  }
  Node &add(ir::DeviceId device, ir::NetworkId network);
  bool leavesManagement(const ir::Link &link) const {
    return fabric.ports[link.a().port].isManagement();
  }

  Store<ir::DeviceId, NodeId> firstNodes;
  llvm::DenseMap<std::pair<ir::DeviceId, ir::NetworkId>, NodeId> otherNodes;
  Store<ir::NetworkId, bool> lacksSpeed;
};

/// The connected pieces that the switches of one network form.
struct Pieces {
  /// How many there are after each phase; the last is for the finished fabric.
  llvm::SmallVector<uint32_t, 2> afterPhase;
};

/// By union-find over the links between switches, in the order of phases.
Store<ir::NetworkId, Pieces> countPieces(const Nodes &nodes);

/// The switches of each piece of a network, the largest piece first.
std::vector<std::vector<ir::DeviceId>> listPieces(const Nodes &nodes,
                                                  ir::NetworkId network);

} // namespace fabc
