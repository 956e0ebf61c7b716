// The parts inventory: what the bill of materials orders, and where it goes.
#include "AssetText.h"
#include "PlacedParts.h"

#include "fabc/Analysis/DesignDigest.h"
#include "fabc/Analysis/Totals.h"
#include "fabc/Emit/OptionalColumns.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Formats/StampedTable.h"
#include "fabc/IR/Floor.h"

namespace fabc {
namespace {

class Inventory {
public:
  Inventory(const EmitInput &source, Table &output)
      : input(source), fabric(source.fabric),
        totals(input.facts->totals(input.selection)),
        table(output,
              {"part", "category", "quantity", "use", "device", "adapter",
               "hostname", "location", "serial", "guid", "description", "bay",
               "order_number"},
              {{!fabric.lineCards.empty()}, {hasOrderNumbers(totals)}}),
        listed(fabric.catalog.idCount()) {}

  void fill() {
    forEachPlacedPart(input, [&](const PlacedPart &placed) { add(placed); });
    if (input.options.rack.empty())
      addRest();
  }

private:
  void add(const Part *part, llvm::StringRef category, int64_t quantity,
           const AssetText &text, llvm::StringRef use = "installed",
           llvm::StringRef bay = {}) {
    if (part)
      listed[part->orderedAs] += quantity;
    table.addRow(
        {part ? part->name : "", part ? spelling(part->kind) : category,
         Cell::integer(quantity), use, text.device, text.adapter, text.hostname,
         text.location, text.asset.serial, text.guid,
         part ? part->description : "", bay, part ? part->orderNumber : ""});
  }

  void add(const PlacedPart &placed) {
    AssetText text;
    if (placed.isAsset()) {
      text = {fabric, {placed.device, placed.adapter}};
    } else if (isSet(placed.device)) {
      text.device = fabric.nameOf(placed.device);
      appendLocation(text.location, fabric, placed.device);
    } else if (isSet(placed.rack)) {
      text.location =
          ir::rackWithHall(fabric, fabric.floor->racks[placed.rack].device);
    }
    add(placed.part, placed.category, placed.quantity, text, "installed",
        placed.bay);
  }

  /// Accessories, packs and spares have no place of their own.
  void addRest() {
    for (const PartTotal &line : totals)
      if (const int64_t rest = line.installed - listed[line.part->id]; rest > 0)
        add(line.part, {}, rest, {});
    for (const PartTotal &line : totals)
      if (line.spare != 0)
        add(line.part, {}, line.spare, {}, "spare");
  }

  const EmitInput &input;
  const ir::Fabric &fabric;
  const std::vector<PartTotal> &totals;
  TrimmedTable table;
  Store<PartId, int64_t> listed;
};

void fillInventory(const EmitInput &input, Table &output) {
  StampedTable table(output, designHeading, input.facts->digest());
  Inventory(input, table).fill();
}

} // namespace

extern const Backend inventoryBackend = {
    .name = "inventory",
    .summary = "the parts inventory: each part, where it goes, and its serial",
    .fileName = "inventory.csv",
    .inBuild = InBuild::Always,
    .takesRack = true,
    .fillTable = fillInventory,
};

} // namespace fabc
