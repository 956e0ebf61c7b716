// The cable list: a row for each leg of each physical cable.
#include "fabc/Analysis/Bundles.h"
#include "fabc/Analysis/DesignDigest.h"
#include "fabc/Catalog/Media.h"
#include "fabc/Emit/Backend.h"
#include "fabc/Emit/CableKindName.h"
#include "fabc/Emit/OptionalColumns.h"
#include "fabc/Emit/PlacedSocket.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Formats/StampedTable.h"

namespace fabc {
namespace {

/// "head 1", "tail 2"; empty unless the leg is a strand of a shuffle.
std::string plugName(const CableLeg &leg, ir::Side side) {
  if (!leg.isOfShuffle())
    return {};
  const bool isHead = side == leg.headSide;
  return fmt::format("{} {}", isHead ? "head" : "tail",
                     leg.plugAt(isHead ? WhichEnd::Head : WhichEnd::Tail) + 1);
}

void addLeg(const ir::Fabric &fabric, const CableLeg &leg,
            llvm::StringRef bundle, TrimmedTable &table) {
  const ir::Cable &cable = fabric.cables[leg.cable];
  const Part &part = fabric.catalog[cable.part];
  llvm::SmallString<64> id, labels;
  fabric.appendCableId(id, leg.cable);
  for (const ir::LinkId link : leg.links) {
    ir::appendAnother(labels, "");
    fabric.appendLabel(labels, fabric.links[link]);
  }
  const PlacedSocket a(fabric, leg.sockets[0]), b(fabric, leg.sockets[1]);
  const char *head = leg.headSide == ir::Side::A ? "a" : "b";
  const std::string plugAtA = plugName(leg, ir::Side::A),
                    plugAtB = plugName(leg, ir::Side::B);
  const Cell cells[] = {id,
                        part.name,
                        kindName(part.cable->kind),
                        Cell::known(part.length),
                        Cell::integer(leg.leg + 1),
                        Cell::integer(leg.legs),
                        part.cable->isSplitter() ? head : "",
                        fabric.nameOf(leg.network),
                        fabric.nameOf(fabric.phaseOf(leg.cable)),
                        a.device,
                        a.port,
                        a.location,
                        b.device,
                        b.port,
                        b.location,
                        leg.connector > 0 ? Cell::integer(leg.connector)
                                          : Cell(),
                        Cell::integer(leg.links.size()),
                        labels,
                        plugAtA,
                        plugAtB,
                        bundle};
  table.addRow(cells);
}

void fillCables(const EmitInput &input, Table &output) {
  const ir::Fabric &fabric = input.fabric;
  StampedTable table(output, designHeading, input.facts->digest());
  const llvm::StringRef columns[] = {
      "cable_id",  "cable",      "kind",     "length_m", "leg",
      "legs",      "common_end", "network",  "phase",    "a_device",
      "a_port",    "a_location", "b_device", "b_port",   "b_location",
      "connector", "links",      "label",    "a_plug",   "b_plug",
      "bundle"};
  TrimmedTable rows(table, columns,
                    {{hasShuffles(fabric), 2}, {fabric.floor != nullptr}});
  const BundlePlan &bundles = input.facts->bundles();
  forEachCableLeg(fabric, input.selection, [&](const CableLeg &leg) {
    addLeg(fabric, leg, bundles.nameOf(leg), rows);
  });
}

bool hasCables(const EmitInput &input) { return !input.fabric.cables.empty(); }

} // namespace

extern const Backend cablesBackend = {
    .name = "cables",
    .summary = "the cable list: a CSV row for each leg of each cable",
    .fileName = "cables.csv",
    .inBuild = InBuild::Always,
    .isRelevant = hasCables,
    .fillTable = fillCables,
};

} // namespace fabc
