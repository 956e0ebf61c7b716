#include "fabc/Analysis/NvLinkDomains.h"

#include "fabc/IR/Floor.h"
#include "fabc/Support/NaturalOrder.h"

namespace fabc {
using namespace ir;

std::vector<NvLinkDomain> findNvLinkDomains(const Fabric &fabric) {
  std::vector<DeviceId> trays;
  for (const DeviceId id : fabric.devices.withOmitted().ids())
    if (const Part *part = fabric.partOrNull(fabric.devices[id].part);
        part && part->kind == PartKind::Host && isSet(part->soldIn.part))
      trays.push_back(id);
  llvm::sort(trays, [&](DeviceId left, DeviceId right) {
    return isNaturallyBefore(fabric.nameOf(left), fabric.nameOf(right));
  });

  std::vector<NvLinkDomain> domains;
  struct Filling {
    size_t domain = 0;
    uint64_t places = 0;
  };
  std::map<std::pair<DeviceId, llvm::StringRef>, Filling> filling;
  for (const DeviceId tray : trays) {
    const Device &device = fabric.devices[tray];
    const Rack *mounted = fabric.floor ? fabric.floor->rackOf(tray) : nullptr;
    const DeviceId rack = mounted ? mounted->device : DeviceId::None;
    Filling &open =
        filling[{rack, mounted ? "" : fabric.nameOf(tray).rtrim("0123456789")}];
    if (open.places++ % fabric.catalog[device.part].soldIn.count == 0) {
      open.domain = domains.size();
      domains.push_back({rack, {}});
    }
    if (!device.isOmitted)
      domains[open.domain].trays.push_back(tray);
  }
  llvm::erase_if(
      domains, [](const NvLinkDomain &domain) { return domain.trays.empty(); });
  return domains;
}

} // namespace fabc
