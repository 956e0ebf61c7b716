// The worst hop count between hosts.
//
// Switches with the same neighbours are equally far from all others, and so are
// hosts on the same switches. Merging both leaves a fat tree with about one
// kind of host for each pod. The search then runs from 64 kinds at once, a bit
// each.
#include "SwitchGraph.h"

#include "llvm/ADT/DenseSet.h"

namespace fabc {
namespace {

using namespace ir;
using Members = std::vector<uint32_t>;

constexpr uint32_t unreachable = UINT32_MAX;

/// Numbers the distinct sets that it is given.
class SetNumbers {
public:
  /// The number of the set, and whether it is new.
  std::pair<uint32_t, bool> add(Members members) {
    llvm::sort(members);
    members.erase(llvm::unique(members), members.end());
    const auto [entry, isNew] =
        numbers.try_emplace(std::move(members), sets.size());
    if (isNew)
      sets.push_back(&entry->first);
    return {entry->second, isNew};
  }

  std::vector<const Members *> sets;

private:
  std::map<Members, uint32_t> numbers;
};

struct Farthest {
  uint32_t hops = 0;
  uint32_t from = 0, to = 0; ///< hosts
};

class HopSearch {
public:
  HopSearch(const SwitchGraph &graph, bool mergesSwitches) {
    Members classOf(graph.switches.size());
    SetNumbers classes;
    for (uint32_t at = 0; at < classOf.size(); ++at) {
      Members key;
      for (const SwitchGraph::Edge edge : graph.edges[at])
        key.push_back(edge.to);
      // Switches with no neighbours are not two hops apart.
      if (!mergesSwitches || key.empty())
        key = {at, unreachable};
      const auto [number, isNew] = classes.add(std::move(key));
      classOf[at] = number;
      if (isNew)
        neighbours.emplace_back(1, at);
    }
    for (Members &list : neighbours) {
      const uint32_t first = std::exchange(list, {}).front();
      for (const SwitchGraph::Edge edge : graph.edges[first])
        list.push_back(classOf[edge.to]);
      llvm::sort(list);
      list.erase(llvm::unique(list), list.end());
    }

    kindsAt.resize(neighbours.size());
    for (uint32_t host = 0; host < graph.hosts.size(); ++host) {
      Members on;
      for (const SwitchGraph::Edge edge : graph.attachments[host])
        on.push_back(classOf[edge.to]);
      const auto [kind, isNew] = kinds.add(std::move(on));
      if (!isNew)
        continue;
      hostOfKind.push_back(host);
      for (const uint32_t at : *kinds.sets[kind])
        kindsAt[at].push_back(kind);
    }
  }

  /// Stops early at `enough` hops. Nothing if it would take too long.
  std::optional<Farthest> run(uint32_t enough) {
    Farthest worst{2, 0, 1};
    for (size_t first = 0; first < hostOfKind.size() && worst.hops < enough;
         first += 64) {
      searchFrom(first, worst);
      if (steps > maxSearchSteps)
        return std::nullopt;
    }
    return worst;
  }

private:
  void searchFrom(size_t first, Farthest &worst) {
    const size_t sources = std::min<size_t>(64, hostOfKind.size() - first);
    std::vector<uint64_t> seen(neighbours.size()), next(neighbours.size());
    std::vector<uint64_t> reached(hostOfKind.size());
    steps += seen.size() + reached.size();
    Members frontier;
    const auto offer = [&](uint32_t at, uint64_t bits) {
      bits &= ~seen[at];
      if (bits != 0 && next[at] == 0)
        frontier.push_back(at);
      next[at] |= bits;
      seen[at] |= bits;
    };
    for (size_t bit = 0; bit < sources; ++bit)
      for (const uint32_t at : *kinds.sets[first + bit])
        offer(at, uint64_t{1} << bit);

    std::vector<std::pair<uint32_t, uint64_t>> level;
    for (uint32_t hops = 2; !frontier.empty(); ++hops) {
      level.clear();
      for (const uint32_t at : std::exchange(frontier, {}))
        level.emplace_back(at, std::exchange(next[at], 0));
      for (const auto &[at, bits] : level) {
        for (const uint32_t kind : kindsAt[at]) {
          const uint64_t fresh = bits & ~reached[kind];
          reached[kind] |= bits;
          if (fresh != 0 && hops > worst.hops)
            worst = {hops, hostOfKind[first + llvm::countr_zero(fresh)],
                     hostOfKind[kind]};
        }
        for (const uint32_t neighbour : neighbours[at])
          offer(neighbour, bits);
        steps += kindsAt[at].size() + neighbours[at].size();
      }
    }
    for (size_t kind = 0; kind < reached.size(); ++kind) {
      const uint64_t missing =
          llvm::maskTrailingOnes<uint64_t>(sources) & ~reached[kind];
      const size_t source = first + llvm::countr_zero(missing);
      if (missing != 0 && source != kind && worst.hops != unreachable)
        worst = {unreachable, hostOfKind[source], hostOfKind[kind]};
    }
  }

  std::vector<Members> neighbours, kindsAt;
  SetNumbers kinds;
  Members hostOfKind;
  uint64_t steps = 0;
};

/// Hosts do not forward, so with no switch each pair needs a link of its own.
Farthest farthestWithoutSwitches(const SwitchGraph &graph) {
  llvm::DenseSet<std::pair<uint32_t, uint32_t>> linked;
  for (const auto &[a, b] : graph.direct)
    linked.insert({std::min(a, b), std::max(a, b)});
  for (uint32_t from = 0; from < graph.hosts.size(); ++from)
    for (uint32_t to = from + 1; to < graph.hosts.size(); ++to)
      if (!linked.contains({from, to}))
        return {unreachable, from, to};
  return {1, 0, 1};
}

std::optional<Farthest> findFarthest(const SwitchGraph &graph) {
  if (graph.switches.empty())
    return farthestWithoutSwitches(graph);
  // Merged switches are really up to two hops apart, and their hosts four. That
  // can matter only if no other pair is as far.
  const std::optional<Farthest> merged =
      HopSearch(graph, true).run(unreachable);
  return merged && merged->hops < 4 ? HopSearch(graph, false).run(4) : merged;
}

} // namespace

Measure worstHops(const Nodes &nodes, NetworkId network) {
  const Fabric &fabric = nodes.fabric;
  return worstOfNetworks(nodes, network, [&](NetworkId each) {
    const SwitchGraph graph(nodes, each);
    if (graph.hosts.size() < 2)
      return Measure::none("there are not two hosts in one network");
    const std::optional<Farthest> worst = findFarthest(graph);
    if (!worst)
      return tooCostly(fabric, each);
    const DeviceId from = graph.hosts[std::min(worst->from, worst->to)];
    const DeviceId to = graph.hosts[std::max(worst->from, worst->to)];
    const bool hasPath = worst->hops != unreachable;
    return Measure{hasPath ? Measure::Kind::Known : Measure::Kind::Unbounded,
                   Number::integer(worst->hops),
                   fmt::format("{}{} to {}", hasPath ? "" : "no path from ",
                               fabric.nameOf(from), fabric.nameOf(to)),
                   fabric.sites[fabric.devices[to].site]};
  });
}

} // namespace fabc
