#include "DeviceLabels.h"

#include "fabc/Analysis/DesignDigest.h"
#include "fabc/Analysis/Ownership.h"
#include "fabc/Emit/LinkText.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Formats/StampedTable.h"
#include "fabc/Handover/LabelOptions.h"
#include "fabc/IR/Floor.h"

namespace fabc {
namespace {

void fillDeviceLabels(const EmitInput &input, Table &output) {
  StampedTable table(output, designHeading, input.facts->digest());
  table.setColumns(
      {"device", "hostname", "location", "part", "role", "serial", "guid"});
  forEachDeviceLabel(input, [&](const DeviceLabel &label) {
    table.addRow({label.device, label.hostname, label.location, label.part,
                  label.role, label.asset.serial, label.guid});
  });
}

constexpr LabelFormat asTable = {LabelFormat::OfDevices, LabelFormat::AsTable};

} // namespace

DeviceLabel::DeviceLabel(const ir::Fabric &fabric, ir::DeviceId id)
    : AssetText(fabric, {id}), role(fabric.roles[fabric.devices[id].role].name),
      part(partName(fabric, fabric.devices[id].part)),
      source(fabric.sites[fabric.devices[id].site]) {}

void forEachDeviceLabel(const EmitInput &input,
                        llvm::function_ref<void(const DeviceLabel &)> visit) {
  const ir::Fabric &fabric = input.fabric;
  // As in the inventory, so that the networks' labels add up to the whole.
  const Ownership owners = findOwnership(fabric);
  const auto label = [&](ir::DeviceId id) {
    if (const ir::Device &device = fabric.devices[id];
        !device.isExternal && input.selection.has(device.phase) &&
        input.selection.has(owners.devices[id]) && isInChosenRack(input, id))
      visit(DeviceLabel(fabric, id));
  };
  for (const ir::RackId id : ir::racksByName(fabric)) {
    const ir::Rack &rack = fabric.floor->racks[id];
    label(rack.device);
    for (const ir::DeviceId device : rack.devices)
      label(device);
  }
  for (const ir::DeviceId id : fabric.devices.ids())
    if (fabric.devices[id].kind != ir::DeviceKind::Rack &&
        !ir::mountOf(fabric, id))
      label(id);
}

extern const Backend deviceLabelsBackend = {
    .name = "device-labels",
    .summary = "labels for devices and racks: a CSV row for each",
    .fileName = "device-labels.csv",
    .takesRack = true,
    .labels = &asTable,
    .fillTable = fillDeviceLabels,
};

} // namespace fabc
