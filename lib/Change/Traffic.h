// What the links of a change carry: the uplinks of each switch in each network,
// and the links of each host. Devices go by the symbols of `Renaming`.
#pragma once

#include "Renaming.h"

#include "llvm/ADT/DenseMap.h"

namespace fabc::diff {

enum class TrafficNodeId : uint32_t { None = UINT32_MAX };

/// An amount before a change and after it.
struct Endowment {
  int64_t before = 0, after = 0;

  int64_t lesser() const { return std::min(before, after); }
};

/// A device in one network.
struct TrafficNode {
  ir::Symbol device = ir::Symbol::None;
  uint32_t network = 0;
  Endowment uplinks = {}; ///< their bandwidth, if it is a switch
};

struct LinkLoad {
  std::array<TrafficNodeId, 2> nodes = {TrafficNodeId::None,
                                        TrafficNodeId::None};
  /// Its speed; 1 in a network where some link has none.
  int64_t bandwidth = 0;
  LinkUse use;
};

class Traffic {
public:
  Traffic(const Version &older, const Version &newer, const Changes &changes);

  /// Visits each installed link that does not go down.
  void forEachLasting(llvm::function_ref<void(const LinkLoad &)> visit) const;
  /// The switches and hosts that are linked up to a switch, before or after.
  llvm::ArrayRef<TrafficNodeId> below(TrafficNodeId node) const;
  ir::Symbol deviceOf(TrafficNodeId node) const { return nodes[node].device; }

  /// A switch, and the bandwidth of the uplinks that it has for the moment.
  using Level = std::pair<TrafficNodeId, int64_t>;
  /// Leaves out those that have all they should.
  std::vector<Headroom> leastLeft(llvm::ArrayRef<Level> levels) const;

  const Renaming &names;
  Store<TrafficNodeId, TrafficNode> nodes;
  std::vector<llvm::StringRef> networks;
  /// How many links each host has.
  Store<ir::Symbol, Endowment> hostLinks;
  /// For each link of the changes: as it `goesDown`, and as it `comesUpAnew`.
  /// Otherwise it has no use.
  std::vector<LinkLoad> lost, gained;

private:
  void findNetworks(const Changes &changes);
  TrafficNodeId find(ir::Symbol device, uint32_t network) const;
  /// Its nodes are `None` until it has been counted.
  LinkLoad loadOf(const Version &version, ir::ConnectionId id) const;
  LinkLoad count(const Version &version, ir::ConnectionId id);
  void tally(const LinkLoad &load, int64_t Endowment::*when, int64_t sign);

  const Version &before, &after;
  /// For the terms of each version, the index into `networks`.
  std::array<Store<ir::TermsId, uint32_t>, 2> networkOf;
  std::vector<bool> lacksSpeeds;
  Store<ir::ConnectionId, bool> isLasting;
  Store<ir::Symbol, TrafficNodeId> firstNodes;
  llvm::DenseMap<std::pair<ir::Symbol, uint32_t>, TrafficNodeId> otherNodes;
  /// Made when it is first needed, which is seldom.
  mutable Store<TrafficNodeId, std::vector<TrafficNodeId>> lowerNodes;
};

} // namespace fabc::diff
