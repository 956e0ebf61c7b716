// How many there are of a thing. Nothing omitted or spare is counted.
#include "fabc/Analysis/Metrics.h"

#include "llvm/ADT/BitVector.h"

namespace fabc {
namespace {

using namespace ir;

template <typename Visit>
void forEachLink(const Nodes &nodes, NetworkId network, const Visit &visit) {
  for (const Link &link : nodes.fabric.links)
    if (nodes.includes(link) &&
        (!isSet(network) || nodes.fabric.networkOf(link) == network))
      visit(link);
}

bool isPresent(const Nodes &nodes, DeviceId id, NetworkId network) {
  const Device &device = nodes.fabric.devices[id];
  return device.phase <= nodes.through &&
         (!isSet(network) || isSet(nodes.find(id, network)));
}

uint64_t countCables(const Nodes &nodes, NetworkId network) {
  const Fabric &fabric = nodes.fabric;
  if (!isSet(network))
    return llvm::count_if(fabric.cables, [&](const Cable &cable) {
      return cable.phase <= nodes.through;
    });
  llvm::BitVector used(fabric.cables.size());
  forEachLink(nodes, network, [&](const Link &link) {
    for (const Segment &segment : fabric.segmentsOf(link))
      used.set(indexOf(segment.cable));
  });
  return used.count();
}

} // namespace

uint64_t count(const Nodes &nodes, Counted what, NetworkId network) {
  const Fabric &fabric = nodes.fabric;
  uint64_t total = 0;
  switch (what) {
  case Counted::Links:
    forEachLink(nodes, network, [&](const Link &) { ++total; });
    return total;
  case Counted::Cables:
    return countCables(nodes, network);
  case Counted::Modules: {
    llvm::BitVector filled(fabric.cages.size());
    forEachLink(nodes, network, [&](const Link &link) {
      for (const End &end : link.ends)
        if (isSet(fabric.moduleOf(end)))
          filled.set(indexOf(end.cage));
    });
    return filled.count();
  }
  case Counted::Gpus:
    for (const DeviceId id : fabric.devices.ids())
      if (const Part *part = fabric.partOrNull(fabric.devices[id].part))
        total += isPresent(nodes, id, network) ? part->gpus : 0;
    return total;
  }
  llvm_unreachable("every thing is counted");
}

uint64_t count(const Nodes &nodes, RoleId role, NetworkId network) {
  const Fabric &fabric = nodes.fabric;
  llvm::BitVector linked(fabric.adapters.idCount(), !isSet(network));
  if (isSet(network))
    forEachLink(nodes, network, [&](const Link &link) {
      for (const End &end : link.ends)
        if (isSet(end.adapter))
          linked.set(indexOf(end.adapter));
    });
  return llvm::count_if(fabric.devices.ids(),
                        [&](DeviceId id) {
                          return fabric.devices[id].role == role &&
                                 isPresent(nodes, id, network);
                        }) +
         llvm::count_if(fabric.adapters.ids(), [&](AdapterId id) {
           const Adapter &adapter = fabric.adapters[id];
           return adapter.role == role && linked[indexOf(id)] &&
                  isPresent(nodes, adapter.device, network);
         });
}

} // namespace fabc
