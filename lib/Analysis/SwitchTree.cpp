#include "fabc/Analysis/SwitchTree.h"

#include "SwitchGraph.h"

#include "fabc/Analysis/Partition.h"

#include "llvm/ADT/MapVector.h"

namespace fabc {
namespace {

using namespace ir;

constexpr size_t nowhere = SIZE_MAX;

class TreeBuilder {
public:
  TreeBuilder(const Nodes &nodes, const SwitchGraph &network)
      : fabric(nodes.fabric), forwarding(nodes.forwarding), graph(network),
        merged(network.switches.size()), joined(network.switches.size()),
        entryOf(network.switches.size(), nowhere) {}

  std::vector<TreeSwitch> build() {
    for (std::vector<uint32_t> level = addLeaves(); !level.empty();)
      level = addLevelAbove(level);
    addRoots();
    return std::move(tree);
  }

private:
  bool hasGpus(DeviceId host) const {
    const Part *part = fabric.partOrNull(fabric.devices[host].part);
    return part && part->gpus != 0;
  }

  /// The entry of the switches that are merged with `at`.
  size_t enter(uint32_t at) {
    const uint32_t first = merged.rootOf(at);
    if (entryOf[first] == nowhere) {
      entryOf[first] = tree.size();
      tree.push_back({graph.switches[first], {}, {}});
      switchOf.push_back(first);
      hasParent.push_back(false);
    }
    return entryOf[at] = entryOf[first];
  }

  std::vector<uint32_t> addLeaves() {
    const bool onlyGpus =
        llvm::any_of(graph.hosts, [&](DeviceId host) { return hasGpus(host); });
    std::vector<uint32_t> hosts, level;
    for (uint32_t host = 0; host < graph.hosts.size(); ++host) {
      const llvm::ArrayRef<SwitchGraph::Edge> links = graph.attachments[host];
      if (links.empty() || (onlyGpus && !hasGpus(graph.hosts[host])) ||
          forwarding.has(graph.hosts[host]))
        continue;
      hosts.push_back(host);
      for (const SwitchGraph::Edge link : links) {
        merged.join(links.front().to, link.to);
        joined.join(links.front().to, link.to);
      }
    }
    for (const uint32_t host : hosts) {
      for (const SwitchGraph::Edge link : graph.attachments[host])
        enter(link.to);
      tree[entryOf[graph.attachments[host].front().to]].hosts.push_back(
          graph.hosts[host]);
    }
    for (uint32_t at = 0; at < entryOf.size(); ++at)
      if (entryOf[at] != nowhere)
        level.push_back(at);
    return level;
  }

  std::vector<uint32_t> addLevelAbove(llvm::ArrayRef<uint32_t> level) {
    llvm::MapVector<size_t, uint32_t> parentOfEntry;
    std::vector<uint32_t> above;
    for (const uint32_t at : level) {
      for (const SwitchGraph::Edge edge : graph.edges[at]) {
        joined.join(at, edge.to);
        if (entryOf[edge.to] != nowhere)
          continue;
        merged.join(
            parentOfEntry.try_emplace(entryOf[at], edge.to).first->second,
            edge.to);
        above.push_back(edge.to);
      }
    }
    llvm::sort(above);
    above.erase(llvm::unique(above), above.end());
    for (const uint32_t at : above)
      enter(at);
    for (const auto &[child, parent] : parentOfEntry) {
      tree[entryOf[parent]].children.push_back(child);
      hasParent[child] = true;
    }
    return above;
  }

  /// Tops that only peer links join, as in a dragonfly, get a root in common.
  void addRoots() {
    llvm::MapVector<uint32_t, std::vector<size_t>> tops;
    for (size_t entry = 0; entry < hasParent.size(); ++entry)
      if (!hasParent[entry])
        tops[joined.rootOf(switchOf[entry])].push_back(entry);
    for (auto &[piece, entries] : tops)
      if (entries.size() > 1)
        tree.push_back({DeviceId::None, {}, std::move(entries)});
  }

  const Fabric &fabric;
  const Forwarding &forwarding;
  const SwitchGraph &graph;
  /// Switches that are one entry, and those that can reach each other at all.
  Partition merged, joined;
  std::vector<size_t> entryOf;
  std::vector<TreeSwitch> tree;
  // For each entry.
  std::vector<uint32_t> switchOf;
  std::vector<bool> hasParent;
};

} // namespace

std::vector<TreeSwitch> buildSwitchTree(const Fabric &fabric, NetworkId network,
                                        PhaseId lastPhase) {
  const Nodes nodes(fabric, lastPhase);
  const SwitchGraph graph(nodes, network);
  return TreeBuilder(nodes, graph).build();
}

} // namespace fabc
