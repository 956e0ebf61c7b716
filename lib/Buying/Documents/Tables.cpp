// The bill of materials by phase and network, and the cable matrix.
#include "Page.h"

#include "fabc/Analysis/Totals.h"
#include "fabc/Emit/BomCheck.h"
#include "fabc/Emit/CableKindName.h"
#include "fabc/Emit/OptionalColumns.h"
#include "fabc/Formats/Table.h"

namespace fabc {

std::string buying::joinPlaces(llvm::ArrayRef<Whereabouts> places,
                               llvm::StringRef Whereabouts::*name) {
  std::string text;
  for (const Whereabouts &place : places)
    if (!(place.*name).empty())
      text += fmt::format("{}{}", text.empty() ? "" : " + ", place.*name);
  return text;
}

namespace {

using namespace buying;

bool hasBatches(const EmitInput &input) {
  return input.fabric.phases.size() > 1 || input.fabric.networks.size() > 1;
}

void fillBreakdown(const EmitInput &input, Table &output) {
  const std::vector<BatchTotals> batches = takeFromStock(
      totalBatches(input.fabric, input.selection), input.options.stock);
  const bool hasNumbers = llvm::any_of(batches, [](const BatchTotals &batch) {
    return hasOrderNumbers(batch.lines);
  });
  TrimmedTable table(output,
                     {"phase", "network", "category", "part", "description",
                      "installed", "spare", "total", "order_number", "on_hand",
                      "to_order"},
                     {{hasNumbers}, {input.options.stock != nullptr, 2}});
  for (const BatchTotals &batch : batches)
    for (const PartTotal &line : batch.lines)
      table.addRow(
          {input.fabric.nameOf(batch.phase), input.fabric.nameOf(batch.network),
           spelling(line.part->kind), line.part->name, line.part->description,
           Cell::integer(line.installed), Cell::integer(line.spare),
           Cell::integer(line.total()), line.part->orderNumber,
           Cell::integer(line.onHand), Cell::integer(line.toOrder())});
}

bool hasCables(const EmitInput &input) { return !input.fabric.cables.empty(); }

void fillMatrix(const EmitInput &input, Table &table) {
  table.setColumns({"kind", "family", "cable", "length_m", "a_rack", "b_rack",
                    "a_role", "b_role", "cables"});
  for (const CableBundle &bundle : bundleCables(input.fabric, input.selection))
    table.addRow({kindName(bundle.part->cable->kind),
                  input.fabric.catalog[bundle.part->family].name,
                  bundle.part->name, Cell::known(bundle.part->length),
                  joinPlaces(bundle.heads, &Whereabouts::rack),
                  joinPlaces(bundle.tails, &Whereabouts::rack),
                  joinPlaces(bundle.heads, &Whereabouts::role),
                  joinPlaces(bundle.tails, &Whereabouts::role),
                  Cell::integer(static_cast<int64_t>(bundle.cables))});
}

} // namespace

extern const Backend bomBreakdownBackend = {
    .name = "bom-breakdown",
    .summary = "the bill of materials by phase and network, as CSV",
    .fileName = "bom-breakdown.csv",
    .inBuild = InBuild::IfPossible,
    .takesStock = true,
    .isRelevant = hasBatches,
    .check = checkBom,
    .fillTable = fillBreakdown,
};

extern const Backend cableMatrixBackend = {
    .name = "cable-matrix",
    .summary = "cables by type, length and pair of racks, as CSV",
    .fileName = "cable-matrix.csv",
    .inBuild = InBuild::Always,
    .isRelevant = hasCables,
    .fillTable = fillMatrix,
};

} // namespace fabc
