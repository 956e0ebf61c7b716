// The topology, the floor plan or racks as a picture for documents.
#include "Pictures.h"

#include "fabc/Emit/SharedFacts.h"
#include "fabc/Support/Codes/Handover.h"

namespace fabc {

report::Scene::Scene(const EmitInput &input,
                     const Store<ir::DeviceId, bool> &inChosenRacks)
    : fabric(input.fabric), tiers(input.facts->tiers()),
      racks(totalRacks(fabric, {.lastPhase = input.selection.lastPhase})),
      stressed(shownDevices(fabric, input.selection)) {
  for (const ir::DeviceId id : inChosenRacks.ids())
    if (!inChosenRacks[id])
      stressed[id] = false;
  for (const RackTotals &totals : racks)
    for (const DeviceLoad &load : totals.devices)
      if (stressed[load.device])
        stressed[fabric.floor->racks[totals.rack].device] = true;
}

namespace {

using namespace report;

constexpr llvm::StringLiteral formats[] = {"topology", "floor", "floor-fill",
                                           "floor-power", "rack"};
constexpr size_t racksInARow = 8;

llvm::StringRef formatOf(const EmitOptions &options) {
  if (!options.format.empty())
    return options.format;
  return options.rack.empty() ? "topology" : "rack";
}

bool isChosen(const EmitInput &input, const RackTotals &totals) {
  return isInChosenRack(input, input.fabric.floor->racks[totals.rack].device);
}

void checkSvg(const EmitInput &input, DiagEngine &diags) {
  const llvm::StringRef format = formatOf(input.options);
  if (format == "topology")
    return;
  const Scene scene(input);
  if (ir::racksByName(input.fabric).empty())
    diags.report(diag::NoRacks, {}, "the spec has no racks to draw")
        .help("declare one, and place devices with `set ... in RACK u UNIT`");
  else if (llvm::none_of(scene.racks, [&](const RackTotals &totals) {
             return isChosen(input, totals);
           }))
    diags.report(diag::NoRacks, {},
                 "there is no rack to draw until a later phase");
  else if (format != "rack" && !hasFloorPlan(scene))
    diags.report(diag::NoRacks, {}, "no rack has a place on the floor")
        .help("write `rack NAME at X, Y`");
  else if (format == "floor-fill" && !ir::hasTrays(input.fabric))
    diags.report(diag::NoRacks, {}, "the floor has no trays to colour")
        .help("write `floor tray HEIGHT`");
  else if (format == "floor-fill")
    TrayMap::checkSize(*input.fabric.floor, &diags);
}

Canvas drawNetworks(const Scene &scene, const Selection &selection) {
  Canvas sheet;
  for (const FoldedNetwork &network :
       foldNetworks(scene.fabric, selection, scene.tiers))
    sheet.place(drawTopology(scene, network), 0, sheet.height);
  if (sheet.height == 0) {
    sheet.text(24, 36, "There are no links.", {.fill = colour::muted});
    sheet.width = 200;
    sheet.height = 64;
  }
  return sheet;
}

Canvas drawRacks(const Scene &scene, const EmitInput &input) {
  Canvas sheet;
  size_t count = 0;
  int top = 0;
  for (const RackTotals &totals : scene.racks) {
    if (!isChosen(input, totals))
      continue;
    const int column = static_cast<int>(count++ % racksInARow);
    if (column == 0)
      top = sheet.height;
    const Canvas rack = drawElevation(scene, totals);
    sheet.place(rack, column * rack.width, top);
  }
  return sheet;
}

Canvas drawFloor(const Scene &scene, const EmitInput &input) {
  const llvm::StringRef format = formatOf(input.options);
  if (format == "floor-power") {
    const PowerScale power(scene.racks);
    return drawFloorPlan(scene, {.power = &power});
  }
  if (format == "floor-fill")
    if (const auto fill = FillScale::of(input.fabric, input.selection))
      return drawFloorPlan(scene, {.fill = &*fill});
  return drawFloorPlan(scene);
}

/// For a picture that a crew builds from.
Canvas withDigest(Canvas picture, const EmitInput &input) {
  picture.addLine("Design " + input.facts->digest(), {10, colour::muted}, 32);
  picture.height += 8;
  return picture;
}

void writeSvg(const EmitInput &input, llvm::raw_ostream &out) {
  const Scene scene(input, input.options.inChosenRacks);
  const llvm::StringRef format = formatOf(input.options);
  if (format == "topology")
    drawNetworks(scene, input.selection).write(out, "Topology");
  else if (format != "rack")
    withDigest(drawFloor(scene, input), input).write(out, "Floor plan");
  else
    withDigest(drawRacks(scene, input), input).write(out, "Rack elevation");
}

} // namespace

extern const Backend svgBackend = {
    .name = "svg",
    .summary = "a picture of the topology, the floor plan or a rack",
    .formats = formats,
    .takesRack = true,
    .check = checkSvg,
    .write = writeSvg,
};

} // namespace fabc
