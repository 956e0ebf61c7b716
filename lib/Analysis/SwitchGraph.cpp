#include "SwitchGraph.h"

#include "fabc/Analysis/Listings.h"

namespace fabc {

using namespace ir;

SwitchGraph::SwitchGraph(const Nodes &nodes, NetworkId network) {
  const Fabric &fabric = nodes.fabric;
  Listings &listings = nodes.listings();
  std::vector<uint32_t> numbers;
  for (const NodeId id : listings.nodesOf(network)) {
    const Node &node = nodes.all[id];
    std::vector<DeviceId> &kind = node.isSwitch ? switches : hosts;
    numbers.push_back(kind.size());
    kind.push_back(node.device);
  }

  for (const LinkId id : listings.linksOf(network)) {
    const Link &link = fabric.links[id];
    const NodeId a = nodes.at(link, Side::A), b = nodes.at(link, Side::B);
    const uint32_t from = numbers[listings.placeOf(a, network)];
    const uint32_t to = numbers[listings.placeOf(b, network)];
    const bool isFromHost = !nodes.all[a].isSwitch;
    if (isFromHost && !nodes.all[b].isSwitch)
      direct.emplace_back(from, to);
    else if (isFromHost || nodes.joinsSwitches(link, a, b))
      joints.push_back({from, {to, id}, isFromHost});
  }
  edges = Grouped<Edge>(switches.size(), [&](const auto &add) {
    for (const Joint &joint : joints)
      if (!joint.isFromHost) {
        add(joint.from, joint.edge);
        add(joint.edge.to, Edge{joint.from, joint.edge.link});
      }
  });
  attachments = Grouped<Edge>(hosts.size(), [&](const auto &add) {
    for (const Joint &joint : joints)
      if (joint.isFromHost)
        add(joint.from, joint.edge);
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
