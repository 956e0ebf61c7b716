#include "fabc/Analysis/Listings.h"

#include "PowerTotals.h"

namespace fabc {

using namespace ir;

Listings::Listings(const Nodes &listed) : nodes(listed) {}
Listings::~Listings() = default;

template <typename Id>
template <typename ForEach>
llvm::ArrayRef<Id> Listings::Lists<Id>::get(Key wanted,
                                            const ForEach &forEach) {
  const bool byNetwork = isSet(wanted.first), byRole = isSet(wanted.second);
  if (!std::exchange(isMade[byNetwork][byRole], true)) {
    auto last = byKey.end();
    forEach([&](Id id, NetworkId network, RoleId role) {
      const Key key(byNetwork ? network : NetworkId::None,
                    byRole ? role : RoleId::None);
      if (last == byKey.end() || last->first != key)
        last = byKey.try_emplace(key).first;
      last->second.push_back(id);
    });
  }
  return byKey[wanted];
}

llvm::ArrayRef<LinkId> Listings::linksOf(NetworkId network, RoleId role) {
  const Fabric &fabric = nodes.fabric;
  return linkLists.get({network, role}, [&](const auto &add) {
    for (const LinkId id : fabric.links.ids())
      if (const Link &link = fabric.links[id]; nodes.includes(link))
        add(id, fabric.networkOf(link), fabric.devices[link.a().device].role);
  });
}

llvm::ArrayRef<NodeId> Listings::nodesOf(NetworkId network, RoleId role) {
  return nodeLists.get({network, role}, [&](const auto &add) {
    for (const NodeId id : nodes.all.ids())
      add(id, nodes.all[id].network,
          nodes.fabric.devices[nodes.all[id].device].role);
  });
}

void Listings::findPlaces() {
  Store<NetworkId, uint32_t> counts(nodes.fabric.networks.size());
  for (const Node &node : nodes.all)
    places.add(counts[node.network]++);
}

llvm::ArrayRef<DeviceId> Listings::devicesOf(RoleId role) {
  const Fabric &fabric = nodes.fabric;
  return deviceLists.get({NetworkId::None, role}, [&](const auto &add) {
    for (const DeviceId id : fabric.devices.ids())
      if (fabric.devices[id].phase <= nodes.through)
        add(id, NetworkId::None, fabric.devices[id].role);
  });
}

llvm::ArrayRef<AdapterId> Listings::adaptersOf(RoleId role) {
  const Fabric &fabric = nodes.fabric;
  return adapterLists.get({NetworkId::None, role}, [&](const auto &add) {
    for (const AdapterId id : fabric.adapters.ids())
      if (fabric.devices[fabric.adapters[id].device].phase <= nodes.through)
        add(id, NetworkId::None, fabric.adapters[id].role);
  });
}

const FreePorts &Listings::freePorts() {
  if (!free)
    free.emplace(nodes.fabric, nodes.through);
  return *free;
}

const PowerTotals &Listings::power() {
  if (!powerTotals)
    powerTotals = std::make_unique<PowerTotals>(nodes);
  return *powerTotals;
}

} // namespace fabc
