// How many there are of a thing. Nothing omitted or spare is counted.
#include "fabc/Analysis/Listings.h"
#include "fabc/Analysis/Metrics.h"

namespace fabc {
namespace {

using namespace ir;

/// The different ids that `collect(link, ids)` adds for a network's links.
template <typename Id, typename Collect>
std::vector<Id> listDistinct(const Nodes &nodes, NetworkId network,
                             const Collect &collect) {
  std::vector<Id> ids;
  for (const LinkId link : nodes.listings().linksOf(network))
    collect(nodes.fabric.links[link], ids);
  llvm::sort(ids);
  ids.erase(llvm::unique(ids), ids.end());
  return ids;
}

template <typename Visit>
void forEachDevice(const Nodes &nodes, RoleId role, NetworkId network,
                   const Visit &visit) {
  const Fabric &fabric = nodes.fabric;
  if (!isSet(network))
    for (const DeviceId id : nodes.listings().devicesOf(role))
      visit(fabric.devices[id]);
  else
    for (const NodeId id : nodes.listings().nodesOf(network, role))
      visit(fabric.devices[nodes.all[id].device]);
}

uint64_t countCables(const Nodes &nodes, NetworkId network) {
  const Fabric &fabric = nodes.fabric;
  if (!isSet(network))
    return llvm::count_if(fabric.cables.ids(), [&](CableId cable) {
      return fabric.phaseOf(cable) <= nodes.through;
    });
  return listDistinct<CableId>(
             nodes, network,
             [&](const Link &link, std::vector<CableId> &cables) {
               for (const Segment &segment : fabric.segmentsOf(link))
                 cables.push_back(segment.cable);
             })
      .size();
}

uint64_t countModules(const Nodes &nodes, NetworkId network) {
  const Fabric &fabric = nodes.fabric;
  uint64_t modules = 0;
  for (const CageId cage : listDistinct<CageId>(
           nodes, network, [&](const Link &link, std::vector<CageId> &filled) {
             for (const End &end : link.ends)
               if ((isSet(fabric.moduleOf(end)) ||
                    fabric.convertersIn(end.cage)) &&
                   !fabric.cages[end.cage].isExternal)
                 filled.push_back(end.cage);
           }))
    modules += fabric.convertersIn(cage) ? fabric.fittingsOf(cage).size() : 1;
  return modules;
}

uint64_t countAdapters(const Nodes &nodes, RoleId role, NetworkId network) {
  const size_t ofRole = nodes.listings().adaptersOf(role).size();
  if (!isSet(network) || ofRole == 0)
    return ofRole;
  return listDistinct<AdapterId>(
             nodes, network,
             [&](const Link &link, std::vector<AdapterId> &adapters) {
               for (const End &end : link.ends)
                 if (isSet(end.adapter) &&
                     nodes.fabric.adapters[end.adapter].role == role)
                   adapters.push_back(end.adapter);
             })
      .size();
}

} // namespace

uint64_t count(const Nodes &nodes, Counted what, NetworkId network) {
  const Fabric &fabric = nodes.fabric;
  switch (what) {
  case Counted::Links:
    return nodes.listings().linksOf(network).size();
  case Counted::Cables:
    return countCables(nodes, network);
  case Counted::Modules:
    return countModules(nodes, network);
  case Counted::Gpus: {
    uint64_t gpus = 0;
    forEachDevice(nodes, RoleId::None, network, [&](const Device &device) {
      if (const Part *part = fabric.partOrNull(device.part))
        gpus += part->gpus;
    });
    return gpus;
  }
  }
  llvm_unreachable("every thing is counted");
}

uint64_t count(const Nodes &nodes, RoleId role, NetworkId network) {
  uint64_t devices = 0;
  forEachDevice(nodes, role, network, [&](const Device &) { ++devices; });
  return devices + countAdapters(nodes, role, network);
}

} // namespace fabc
