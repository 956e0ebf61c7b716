// What `verify` has found, as tables of the page.
#include "PageData.h"

#include "fabc/Emit/SiteState.h"
#include "fabc/IR/Floor.h"

namespace fabc::report {

void addSiteState(PageData &data, const EmitInput &input, bool isDetailed) {
  Table &counts = data.addTable("siteCounts", {"name", "count"});
  Table &notes = data.addTable("siteNotes", {"text", "isChange"});
  Table &racks = data.addTable("siteRacks", {"rack", "name", "links", "done",
                                             "missing", "faulty", "unchecked"});
  Table &standings = data.addTable("standings", {"standing"});
  Table &jobs = data.addTable("jobs", {"kind", "action"});
  Table &jobLinks = data.addTable("jobLinks", {"job", "link"});
  const SiteState *site = input.options.site;
  if (!site)
    return;

  const ir::Fabric &fabric = input.fabric;
  for (const auto &[name, count] : site->counts)
    counts.addRow({name, number(count)});
  for (const std::string &text : site->changes)
    notes.addRow({text, number(true)});
  for (const std::string &text : site->notes)
    notes.addRow({text, number(false)});
  for (const RackProgress &rack : site->racks)
    racks.addRow({reference(rack.rack), ir::rackWithHall(fabric, rack.rack),
                  number(rack.links), number(rack.done), number(rack.missing),
                  number(rack.faulty()), number(rack.unchecked)});

  // As the table of links has them.
  Store<ir::LinkId, int64_t> rows(fabric.links.size(), -1);
  int64_t nextRow = 0;
  for (const ir::LinkId id : fabric.links.ids())
    if (isDetailed && input.selection.has(fabric, fabric.links[id])) {
      rows[id] = nextRow++;
      standings.addRow({number(site->links[id])});
    }
  for (const auto &[index, job] : llvm::enumerate(site->jobs)) {
    jobs.addRow({job.kind, job.action});
    for (const ir::LinkId link : job.links)
      if (rows[link] >= 0)
        jobLinks.addRow({number(index), number(rows[link])});
  }
}

} // namespace fabc::report
