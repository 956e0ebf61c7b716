#include "HostReach.h"

#include <set>

namespace fabc::diff {
using namespace ir;
namespace {

template <typename List> void makeSet(List &items) {
  llvm::sort(items);
  items.erase(llvm::unique(items), items.end());
}

/// The end at a host, if the other is at a switch.
std::optional<size_t> hostEndOf(const LinkLoad &load) {
  for (const size_t end : {0, 1})
    if (load.use.isAtHost(end) && load.use.isAtSwitch(1 - end))
      return end;
  return std::nullopt;
}

} // namespace

HostReach::HostReach(const Changes &changes, const Traffic &loads)
    : traffic(loads), lasting(loads.nodes.size()) {
  std::vector<bool> isAffected(traffic.networks.size());
  for (const auto &[change, load] : llvm::zip(changes.links, traffic.lost))
    if (change.goesDown())
      isAffected[traffic.nodes[load.nodes[0]].network] = true;
  if (!llvm::is_contained(isAffected, true))
    return;
  traffic.forEachLasting([&](const LinkLoad &load) {
    if (load.use.joinsSwitches)
      lasting.join(indexOf(load.nodes[0]), indexOf(load.nodes[1]));
  });
  for (const auto &[index, change] : llvm::enumerate(changes.links))
    for (const bool isOld : {true, false})
      if (const LinkLoad &load = (isOld ? traffic.lost : traffic.gained)[index];
          load.use.joinsSwitches)
        if (const std::array islands = {islandOf(load.nodes[0]),
                                        islandOf(load.nodes[1])};
            islands[0] != islands[1])
          bridges.push_back({islands, static_cast<uint32_t>(index), isOld,
                             !isOld || change.bounces()});
  findClasses(changes, isAffected);
  findGroups();
}

uint32_t HostReach::islandOf(TrafficNodeId node) {
  const auto [entry, isNew] =
      islandsByRoot.try_emplace(lasting.rootOf(indexOf(node)), islandCount);
  islandCount += isNew ? 1 : 0;
  return entry->second;
}

void HostReach::findClasses(const Changes &changes,
                            const std::vector<bool> &isAffected) {
  Store<TrafficNodeId, HostClass> hosts(traffic.nodes.size());
  const auto add = [&](const LinkLoad &load, std::optional<Bridge> bridge) {
    const std::optional<size_t> end = hostEndOf(load);
    if (!end || !isAffected[traffic.nodes[load.nodes[0]].network])
      return;
    HostClass &host = hosts[load.nodes[*end]];
    const uint32_t island = islandOf(load.nodes[1 - *end]);
    if (bridge) {
      bridge->islands[0] = island;
      host.bridges.push_back(*bridge);
    } else if (host.islands.empty() || host.islands.back() != island) {
      host.islands.push_back(island);
    }
  };
  traffic.forEachLasting(
      [&](const LinkLoad &load) { add(load, std::nullopt); });
  for (const auto &[index, change] : llvm::enumerate(changes.links)) {
    const auto link = static_cast<uint32_t>(index);
    // A host is drained while a link of its own bounces.
    add(traffic.lost[index],
        change.bounces() ? std::nullopt
                         : std::optional(Bridge{{}, link, true, false}));
    add(traffic.gained[index], Bridge{{}, link, false, true});
  }
  std::map<Pieces, size_t> byIslands;
  for (const TrafficNodeId node : hosts.ids()) {
    HostClass &host = hosts[node];
    if (host.islands.empty() &&
        llvm::none_of(host.bridges,
                      [](const Bridge &bridge) { return bridge.isOld; }))
      continue;
    makeSet(host.islands);
    const size_t index =
        host.bridges.empty()
            ? byIslands.try_emplace(host.islands, classes.size()).first->second
            : classes.size();
    if (index == classes.size())
      classes.push_back(std::move(host));
    classes[index].hosts.push_back(traffic.deviceOf(node));
  }
}

void HostReach::findGroups() {
  const auto isOld = [](const Bridge &bridge) { return bridge.isOld; };
  const auto isNew = [](const Bridge &bridge) { return bridge.isNew; };
  Partition before = joinIslands(isOld), after = joinIslands(isNew);
  // Classes of one kind are on the same pieces, before and after.
  std::map<std::pair<Pieces, Pieces>, std::vector<uint32_t>> kinds;
  for (const auto &[index, hosts] : llvm::enumerate(classes))
    kinds[{piecesOf(hosts, before, isOld), piecesOf(hosts, after, isNew)}]
        .push_back(index);
  std::vector<const std::vector<uint32_t> *> members;
  std::map<std::pair<uint32_t, uint32_t>, std::vector<size_t>> kindsOn;
  for (const auto &[both, ofKind] : kinds) {
    for (const uint32_t was : both.first)
      for (const uint32_t is : both.second)
        kindsOn[{was, is}].push_back(members.size());
    members.push_back(&ofKind);
  }
  std::set<std::vector<size_t>> seen;
  for (const auto &[both, together] : kindsOn) {
    if (!seen.insert(together).second)
      continue;
    std::vector<uint32_t> group;
    for (const size_t kind : together)
      llvm::append_range(group, *members[kind]);
    if (group.size() > 1)
      groups.push_back(std::move(group));
  }
}

Partition HostReach::joinIslands(IsUp isUp) const {
  Partition joined(islandCount);
  for (const Bridge &bridge : bridges)
    if (!joined.shareParent(bridge.islands[0], bridge.islands[1]) &&
        isUp(bridge))
      joined.join(bridge.islands[0], bridge.islands[1]);
  return joined;
}

HostReach::Pieces HostReach::piecesOf(const HostClass &hosts, Partition &joined,
                                      IsUp isUp) {
  Pieces found;
  for (const uint32_t island : hosts.islands)
    found.push_back(joined.rootOf(island));
  for (const Bridge &bridge : hosts.bridges)
    if (isUp(bridge))
      found.push_back(joined.rootOf(bridge.islands[0]));
  makeSet(found);
  return found;
}

std::vector<Symbol> HostReach::findStranded(const Moment &moment) {
  const auto isUp = [&](const Bridge &bridge) {
    return bridge.isOld ? !moment.isLost(bridge.link)
                        : moment.isGained(bridge.link);
  };
  pieces = joinIslands(isUp);
  std::vector<Symbol> stranded;
  for (const std::vector<uint32_t> &group : groups) {
    std::map<Pieces, std::vector<const HostClass *>> placed;
    std::map<uint32_t, size_t> hostsOn;
    size_t total = 0;
    for (const uint32_t index : group) {
      const HostClass &each = classes[index];
      if (llvm::all_of(each.hosts, moment.isDrained))
        continue;
      const Pieces on = piecesOf(each, pieces, isUp);
      placed[on].push_back(&each);
      total += each.hosts.size();
      for (const uint32_t piece : on)
        hostsOn[piece] += each.hosts.size();
    }
    const auto largest = llvm::max_element(hostsOn, llvm::less_second());
    if (largest == hostsOn.end() || largest->second == total)
      continue;
    for (const auto &[on, alike] : placed) {
      const auto isApart = [&mine = on](const auto &other) {
        return llvm::none_of(mine, [&](uint32_t piece) {
          return llvm::is_contained(other.first, piece);
        });
      };
      if (!llvm::is_contained(on, largest->first) &&
          llvm::any_of(placed, isApart))
        for (const HostClass *each : alike)
          std::ranges::remove_copy_if(each->hosts, std::back_inserter(stranded),
                                      moment.isDrained);
    }
  }
  makeSet(stranded);
  return stranded;
}

bool HostReach::rejoin(llvm::ArrayRef<TrafficNodeId> switches) {
  bool wereApart = false;
  for (const TrafficNodeId node : switches)
    wereApart |= pieces.join(islandOf(switches.front()), islandOf(node));
  return wereApart;
}

} // namespace fabc::diff
