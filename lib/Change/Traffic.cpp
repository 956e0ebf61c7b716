#include "Traffic.h"

#include "fabc/Analysis/Nodes.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"

namespace fabc {

using namespace ir;

std::vector<LinkUse> findLinkUses(const Nodes &nodes) {
  std::vector<LinkUse> uses;
  uses.reserve(nodes.fabric.links.size());
  for (const Link &link : nodes.fabric.links) {
    LinkUse use;
    const std::array at = {nodes.at(link, Side::A), nodes.at(link, Side::B)};
    for (const size_t end : {0, 1})
      if (nodes.all[at[end]].isSwitch) {
        use.switches |= 1U << end;
        use.uplinks |= nodes.isUplink(link, bothSides[end]) ? 1U << end : 0;
      } else if (nodes.forwarding.isHost(link.ends[end].device)) {
        use.hosts |= 1U << end;
      }
    use.joinsSwitches = nodes.joinsSwitches(link, at[0], at[1]);
    uses.push_back(use);
  }
  return uses;
}

Trough findTrough(const Version &before, const Version &after,
                  const Changes &changes) {
  if (llvm::none_of(changes.links,
                    [](const LinkChange &link) { return link.goesDown(); }))
    return {};
  const diff::Traffic traffic(before, after, changes);
  Store<diff::TrafficNodeId, int64_t> down(traffic.nodes.size());
  llvm::DenseSet<Symbol> hosts;
  for (const diff::LinkLoad &load : traffic.lost)
    for (const auto &[end, node] : llvm::enumerate(load.nodes))
      if (load.use.isUplinkOfSwitch(end))
        down[node] += load.bandwidth;
      else if (load.use.isAtHost(end))
        hosts.insert(traffic.deviceOf(node));
  const llvm::DenseSet<Symbol> upheaved(llvm::from_range, changes.upheaved);
  std::vector<diff::Traffic::Level> levels;
  for (const diff::TrafficNodeId node : down.ids())
    if (down[node] > 0 && !upheaved.contains(traffic.deviceOf(node)))
      levels.emplace_back(node,
                          traffic.nodes[node].uplinks.before - down[node]);
  return {traffic.leastLeft(levels), hosts.size()};
}

namespace diff {

Traffic::Traffic(const Version &older, const Version &newer,
                 const Changes &changes)
    : names(*changes.names), hostLinks(names.size()),
      lost(changes.links.size()), gained(changes.links.size()), before(older),
      after(newer), isLasting(older.lock.wiring.size()),
      firstNodes(names.size(), TrafficNodeId::None) {
  findNetworks(changes);
  for (const ConnectionId id : before.lock.wiring.ids())
    if (before.isInstalled(id)) {
      isLasting[id] = true;
      const LinkLoad load = count(before, id);
      tally(load, &Endowment::before, 1);
      tally(load, &Endowment::after, 1);
    }
  for (const auto &[index, change] : llvm::enumerate(changes.links)) {
    if (change.goesDown()) {
      isLasting[change.before] = false;
      lost[index] = loadOf(before, change.before);
      tally(lost[index], &Endowment::after, change.bounces() ? 0 : -1);
    }
    if (change.comesUpAnew()) {
      gained[index] = count(after, change.after);
      tally(gained[index], &Endowment::after, 1);
    }
  }
}

// A network that is gone is the new one that its links go to.
void Traffic::findNetworks(const Changes &changes) {
  const std::array locks = {&before.lock, &after.lock};
  std::array<llvm::StringSet<>, 2> known;
  for (const size_t side : {0, 1})
    for (const Terms &terms : locks[side]->terms)
      known[side].insert(locks[side]->names[terms.network]);
  llvm::StringMap<llvm::StringRef> newNames;
  if (llvm::any_of(known[0].keys(), [&](llvm::StringRef name) {
        return !known[1].contains(name);
      }))
    for (const LinkChange &change : changes.links) {
      if (!isSet(change.before) || !isSet(change.after))
        continue;
      const llvm::StringRef
          was = locks[0]->names[locks[0]->termsOf(change.before).network],
          is = locks[1]->names[locks[1]->termsOf(change.after).network];
      if (!known[1].contains(was) && !known[0].contains(is))
        newNames.try_emplace(was, is);
    }

  llvm::StringMap<uint32_t> indices;
  for (const size_t side : {0, 1})
    for (const Terms &terms : locks[side]->terms) {
      llvm::StringRef name = locks[side]->names[terms.network];
      if (newNames.contains(name))
        name = newNames[name];
      const auto [entry, isNew] = indices.try_emplace(name, networks.size());
      if (isNew) {
        networks.push_back(name);
        lacksSpeeds.push_back(false);
      }
      networkOf[side].add(entry->second);
      if (!terms.speed)
        lacksSpeeds[entry->second] = true;
    }
}

TrafficNodeId Traffic::find(Symbol device, uint32_t network) const {
  const TrafficNodeId first = firstNodes[device];
  return !isSet(first) || nodes[first].network == network
             ? first
             : otherNodes.lookup_or({device, network}, TrafficNodeId::None);
}

LinkLoad Traffic::loadOf(const Version &version, ConnectionId id) const {
  const bool isOld = &version == &before;
  const Lock &lock = version.lock;
  const uint32_t network = networkOf[isOld ? 0 : 1][lock.links[id].terms];
  LinkLoad load;
  load.bandwidth =
      lacksSpeeds[network] ? 1 : lock.termsOf(id).speed.thousandths;
  load.use = version.uses[indexOf(id)];
  for (const auto &[node, end] : llvm::zip(load.nodes, lock.wiring[id].ends))
    node = find(isOld ? names.device(end.device) : end.device, network);
  return load;
}

LinkLoad Traffic::count(const Version &version, ConnectionId id) {
  const bool isOld = &version == &before;
  LinkLoad load = loadOf(version, id);
  for (const auto &[node, end] :
       llvm::zip(load.nodes, version.lock.wiring[id].ends)) {
    if (isSet(node))
      continue;
    const Symbol device = isOld ? names.device(end.device) : end.device;
    const uint32_t network =
        networkOf[isOld ? 0 : 1][version.lock.links[id].terms];
    node = nodes.add({device, network});
    (isSet(firstNodes[device]) ? otherNodes[{device, network}]
                               : firstNodes[device]) = node;
  }
  return load;
}

void Traffic::tally(const LinkLoad &load, int64_t Endowment::*when,
                    int64_t sign) {
  for (const auto &[end, node] : llvm::enumerate(load.nodes))
    if (load.use.isUplinkOfSwitch(end))
      nodes[node].uplinks.*when += sign * load.bandwidth;
    else if (load.use.isAtHost(end))
      hostLinks[deviceOf(node)].*when += sign;
}

void Traffic::forEachLasting(
    llvm::function_ref<void(const LinkLoad &)> visit) const {
  for (const ConnectionId id : isLasting.ids())
    if (isLasting[id])
      visit(loadOf(before, id));
}

llvm::ArrayRef<TrafficNodeId> Traffic::below(TrafficNodeId node) const {
  if (lowerNodes.empty()) {
    lowerNodes.resize(nodes.size());
    const auto add = [&](const LinkLoad &load) {
      for (const size_t end : {0, 1})
        if ((load.use.isUplinkOfSwitch(end) || load.use.isAtHost(end)) &&
            load.use.isAtSwitch(1 - end) && !load.use.isUplinkOfSwitch(1 - end))
          lowerNodes[load.nodes[1 - end]].push_back(load.nodes[end]);
    };
    forEachLasting(add);
    llvm::for_each(lost, add);
    llvm::for_each(gained, add);
  }
  return lowerNodes[node];
}

std::vector<Headroom> Traffic::leastLeft(llvm::ArrayRef<Level> levels) const {
  std::map<uint32_t, Headroom> worst;
  for (const auto &[id, level] : levels) {
    const TrafficNode &node = nodes[id];
    const int64_t whole = node.uplinks.lesser();
    if (level >= whole || whole <= 0)
      continue;
    const Percent share{static_cast<int64_t>(
        __int128_t{level} * Percent::of(100).thousandths / whole)};
    Headroom &least = worst[node.network];
    if (least.switches.empty() || share < least.share)
      least = {networks[node.network], share, {}};
    if (share == least.share)
      least.switches.push_back(names.textOf(node.device));
  }
  std::vector<Headroom> found;
  for (auto &[network, least] : worst)
    found.push_back(std::move(least));
  return found;
}

} // namespace diff
} // namespace fabc
