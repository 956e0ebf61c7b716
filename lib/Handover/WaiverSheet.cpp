// The waivers: a row for each check that a link is excused.
#include "Legs.h"

#include "fabc/Analysis/DesignDigest.h"
#include "fabc/Analysis/Waivers.h"
#include "fabc/Emit/LinkText.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Formats/StampedTable.h"

namespace fabc {
namespace {

void fillWaivers(const EmitInput &input, Table &output) {
  StampedTable table(output, designHeading, input.facts->digest());
  table.setColumns({"label", "code", "reason", "network", "phase", "a_device",
                    "a_port", "a_module", "b_device", "b_port", "b_module",
                    "cable", "cable_id"});
  const ir::Fabric &fabric = input.fabric;
  LinkText text(fabric);
  for (const WaivedCheck &check : listWaivers(fabric, input.selection))
    for (const ir::LinkId id : check.links) {
      const ir::Link &link = fabric.links[id];
      if (!isInChosenRack(input, link.a().device) &&
          !isInChosenRack(input, link.b().device))
        continue;
      text.read(link);
      table.addRow({text.label, check.code, check.reason, text.network,
                    text.phase, text.a.device, text.a.port, text.a.module,
                    text.b.device, text.b.port, text.b.module, text.cable,
                    text.cableId});
    }
}

bool hasWaivers(const EmitInput &input) {
  return !listWaivers(input.fabric).empty();
}

} // namespace

extern const Backend waiversBackend = {
    .name = "waivers",
    .summary = "the checks that are waived, by link, with their reasons",
    .fileName = "waivers.csv",
    .inBuild = InBuild::Always,
    .takesRack = true,
    .isRelevant = hasWaivers,
    .fillTable = fillWaivers,
};

} // namespace fabc
