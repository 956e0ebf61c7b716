// The bill of materials: a row for each orderable part number.
#include "fabc/Analysis/Totals.h"
#include "fabc/Emit/Backend.h"
#include "fabc/Formats/Table.h"

namespace fabc {
namespace {

void checkBom(const EmitInput &input, DiagEngine &diags) {
  checkTotals(input.fabric, input.selection, diags);
}

void fillBom(const EmitInput &input, Table &table) {
  table.setColumns(
      {"category", "part", "description", "installed", "spare", "total"});
  for (const PartTotal &line : totalParts(input.fabric, input.selection))
    table.addRow({spelling(line.part->kind), line.part->name,
                  line.part->description, Cell::integer(line.installed),
                  Cell::integer(line.spare), Cell::integer(line.total())});
}

} // namespace

extern const Backend bomBackend = {
    .name = "bom",
    .summary = "the bill of materials: a CSV row for each part number",
    .fileName = "bom.csv",
    .inBuild = InBuild::IfPossible,
    .check = checkBom,
    .fillTable = fillBom,
};

} // namespace fabc
