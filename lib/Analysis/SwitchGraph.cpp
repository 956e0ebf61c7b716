#include "SwitchGraph.h"

namespace fabc {

using namespace ir;

SwitchGraph::SwitchGraph(const Nodes &nodes, NetworkId network) {
  const Fabric &fabric = nodes.fabric;
  Store<NodeId, uint32_t> numbers(nodes.all.size());
  for (const NodeId id : nodes.all.ids()) {
    const Node &node = nodes.all[id];
    if (node.network != network)
      continue;
    std::vector<DeviceId> &kind = node.isSwitch ? switches : hosts;
    numbers[id] = kind.size();
    kind.push_back(node.device);
  }

  struct Joint {
    uint32_t from, to;
    LinkId link;
  };
  std::vector<Joint> between, hanging;
  for (const LinkId id : fabric.links.ids()) {
    const Link &link = fabric.links[id];
    if (!nodes.includes(link) || fabric.networkOf(link) != network)
      continue;
    const NodeId a = nodes.at(link, Side::A), b = nodes.at(link, Side::B);
    if (nodes.joinsSwitches(link))
      between.push_back({numbers[a], numbers[b], id});
    else if (!nodes.all[a].isSwitch && nodes.all[b].isSwitch)
      hanging.push_back({numbers[a], numbers[b], id});
    else if (!nodes.all[a].isSwitch && !nodes.all[b].isSwitch)
      direct.emplace_back(numbers[a], numbers[b]);
  }
  edges = Grouped<Edge>(switches.size(), [&](const auto &add) {
    for (const Joint &joint : between) {
      add(joint.from, Edge{joint.to, joint.link});
      add(joint.to, Edge{joint.from, joint.link});
    }
  });
  attachments = Grouped<Edge>(hosts.size(), [&](const auto &add) {
    for (const Joint &joint : hanging)
      add(joint.from, Edge{joint.to, joint.link});
  });
}

Measure tooCostly(const Fabric &fabric, NetworkId network) {
  return {
      Measure::Kind::TooCostly,
      {},
      fmt::format("the network `{}` is too large and irregular to search in "
                  "{} steps",
                  fabric.nameOf(network), grouped(maxSearchSteps)),
      {}};
}

Measure worstOfNetworks(const Nodes &nodes, NetworkId network,
                        llvm::function_ref<Measure(NetworkId)> measure) {
  if (isSet(network))
    return measure(network);
  Measure worst = Measure::none("the spec has no links");
  for (const NetworkId each : nodes.fabric.networks.ids())
    if (Measure next = measure(each);
        worst.kind == Measure::Kind::None || next.exceeds(worst))
      worst = std::move(next);
  return worst;
}

} // namespace fabc
