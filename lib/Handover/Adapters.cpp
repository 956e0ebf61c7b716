// The adapter map: a row for each adapter of ours that the spec names.
#include "AssetText.h"
#include "Legs.h"

#include "fabc/Analysis/DesignDigest.h"
#include "fabc/Analysis/Ownership.h"
#include "fabc/Emit/DeviceText.h"
#include "fabc/Emit/LinkText.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Formats/StampedTable.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

/// Where an adapter is in its host, and what it is.
struct AdapterSeat {
  llvm::StringRef model;
  std::string cages;
  Cell connector;

  AdapterSeat(const ir::Fabric &fabric, const ir::Adapter &adapter) {
    if (!adapter.isBuiltIn()) {
      model = partName(fabric, adapter.part);
      return;
    }
    const Part &host = fabric.catalog[fabric.devices[adapter.device].part];
    const BuiltInAdapter &builtIn = host.builtIns[adapter.builtIn];
    model = builtIn.model;
    cages = llvm::join(
        llvm::map_range(builtIn.cages,
                        [&](uint16_t cage) { return host.cages[cage].name; }),
        " ");
    if (builtIn.sharedPort)
      connector = Cell::integer(*builtIn.sharedPort + 1);
  }
};

using AdapterLinks = llvm::SmallVector<ir::LinkId, 2>;

void addAdapter(const ir::Fabric &fabric, ir::AdapterId id,
                const AdapterLinks &links, Table &table) {
  const ir::Adapter &adapter = fabric.adapters[id];
  const AssetText text(fabric, {adapter.device, id});
  const ir::Asset &found = text.asset;
  const AdapterSeat seat(fabric, adapter);
  const llvm::StringRef planned = slotName(fabric, adapter);
  llvm::SmallString<64> labels;
  appendLabels(labels, fabric, links);
  table.addRow({text.device, text.adapter, labels, text.hostname, text.location,
                seat.model, planned, found.slot.empty() ? planned : found.slot,
                seat.cages, seat.connector,
                llvm::join(fabric.deviceNamesOf(id), " "), found.serial,
                text.guid});
}

void fillAdapters(const EmitInput &input, Table &output) {
  StampedTable table(output, designHeading, input.facts->digest());
  table.setColumns({"device", "adapter", "label", "hostname", "location",
                    "model", "planned_slot", "slot", "cage", "connector",
                    "vendor_device", "serial", "guid"});
  const ir::Fabric &fabric = input.fabric;
  const Selection &selection = input.selection;
  Store<ir::AdapterId, AdapterLinks> linksOf(fabric.adapters.idCount());
  for (const ir::LinkId link : fabric.links.ids())
    for (const ir::End &end : fabric.links[link].ends)
      if (isSet(end.adapter))
        linksOf[end.adapter].push_back(link);
  const Ownership owners =
      isSet(selection.network) ? findOwnership(fabric) : Ownership();
  const auto isInNetwork = [&](ir::AdapterId id) {
    return !isSet(selection.network) || selection.has(owners.adapters[id]) ||
           llvm::any_of(linksOf[id], [&](ir::LinkId link) {
             return selection.has(fabric.networkOf(fabric.links[link]));
           });
  };

  table.addRows(fabric.devices.idCount(),
                [&](size_t begin, size_t end, Table &to) {
                  for (size_t index = begin; index < end; ++index) {
                    const auto host = static_cast<ir::DeviceId>(index);
                    const ir::Device &device = fabric.devices[host];
                    if (device.isExternal || !selection.has(device.phase) ||
                        !isInChosenRack(input, host))
                      continue;
                    for (const ir::AdapterId id : fabric.adaptersOf(device))
                      if (isInNetwork(id))
                        addAdapter(fabric, id, linksOf[id], to);
                  }
                });
}

bool hasAdapters(const EmitInput &input) {
  return input.fabric.adapters.idCount() > 0;
}

} // namespace

extern const Backend adaptersBackend = {
    .name = "adapters",
    .summary = "the adapter map: each adapter's slot, cage, name and serial",
    .fileName = "adapters.csv",
    .inBuild = InBuild::Always,
    .takesRack = true,
    .isRelevant = hasAdapters,
    .fillTable = fillAdapters,
};

} // namespace fabc
