// The bill of materials: a row for each orderable part number.
#include "fabc/Analysis/Totals.h"
#include "fabc/Emit/Backend.h"
#include "fabc/Emit/BomCheck.h"
#include "fabc/Emit/OptionalColumns.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Formats/Table.h"

namespace fabc {
namespace {

void fillBom(const EmitInput &input, Table &table) {
  const std::vector<PartTotal> lines =
      takeFromStock(input.facts->totals(input.selection), input.options.stock);
  TrimmedTable rows(
      table,
      {"category", "part", "description", "installed", "spare", "total",
       "order_number", "on_hand", "to_order"},
      {{hasOrderNumbers(lines)}, {input.options.stock != nullptr, 2}});
  for (const PartTotal &line : lines)
    rows.addRow({spelling(line.part->kind), line.part->name,
                 line.part->description, Cell::integer(line.installed),
                 Cell::integer(line.spare), Cell::integer(line.total()),
                 line.part->orderNumber, Cell::integer(line.onHand),
                 Cell::integer(line.toOrder())});
}

} // namespace

void checkBom(const EmitInput &input, DiagEngine &diags) {
  checkTotals(input.fabric, input.selection, diags);
}

extern const Backend bomBackend = {
    .name = "bom",
    .summary = "the bill of materials: a CSV row for each part number",
    .fileName = "bom.csv",
    .inBuild = InBuild::IfPossible,
    .takesStock = true,
    .check = checkBom,
    .fillTable = fillBom,
};

} // namespace fabc
