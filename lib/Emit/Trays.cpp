// What lies in each stretch of tray, and in each pathway.
#include "fabc/Analysis/DesignDigest.h"
#include "fabc/Analysis/TrayFill.h"
#include "fabc/Emit/Backend.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Formats/StampedTable.h"

#include <cmath>

namespace fabc {
namespace {

Cell metres(Length length) { return Cell::decimal(length.thousandths); }

Cell millimetres(std::optional<Length> length) {
  return length && *length ? Cell::integer(length->thousandths) : Cell();
}

void fillTrays(const EmitInput &input, Table &plain) {
  const ir::Fabric &fabric = input.fabric;
  StampedTable table(plain, designHeading, input.facts->digest());
  table.setColumns({"hall", "from_x_m", "from_y_m", "to_x_m", "to_y_m",
                    "cables", "fill_percent", "limit_percent", "kind",
                    "to_hall", "length_m", "width_mm", "depth_mm", "area_mm2",
                    "width_needed_mm", "unknown_diameters", "measured"});
  if (!fabric.floor)
    return;
  const TrayMap map(fabric);
  for (const auto &[stretch, load] :
       llvm::zip_equal(map.stretches(), map.loads(input.selection))) {
    const ir::TraySize &size = *stretch.size;
    const std::optional<Percent> fill = load.fillOf(size);
    table.addRow(
        {fabric.floor->halls[stretch.hall].name, metres(stretch.from.x),
         metres(stretch.from.y), metres(stretch.to.x), metres(stretch.to.y),
         Cell::integer(load.cables),
         fill ? Cell::decimal(fill->thousandths) : Cell(),
         size.depth ? Cell::known(size.fill) : Cell(), spelling(stretch.kind),
         fabric.floor->halls[stretch.toHall].name, metres(stretch.length),
         millimetres(size.width), millimetres(size.depth),
         Cell::integer(std::llround(load.area())),
         millimetres(load.widthNeeded(size)), Cell::integer(load.unsized),
         Cell::integer(load.measured)});
  }
}

} // namespace

extern const Backend traysBackend = {
    .name = "trays",
    .summary = "the cables in each stretch of tray and pathway, and its fill",
    .fileName = "trays.csv",
    .inBuild = InBuild::IfPossible,
    .isRelevant =
        [](const EmitInput &input) { return ir::hasTrays(input.fabric); },
    .check =
        [](const EmitInput &input, DiagEngine &diags) {
          if (input.fabric.floor)
            TrayMap::checkSize(*input.fabric.floor, &diags);
        },
    .fillTable = fillTrays,
};

} // namespace fabc
