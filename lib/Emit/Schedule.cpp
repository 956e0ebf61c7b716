// The wiring schedule: a row for each link, in source order. It is the largest
// document that everyone writes, so it goes to CSV with no Table between.
#include "CsvRows.h"
#include "Location.h"

#include "fabc/Emit/Backend.h"
#include "fabc/IR/Spelling.h"

namespace fabc {
namespace {

using namespace ir;

constexpr llvm::StringLiteral header =
    "label,network,phase,speed,"
    "a_device,a_port,a_vendor_port,a_location,a_module,"
    "b_device,b_port,b_vendor_port,b_location,b_module,"
    "cable,cable_id,length_m,route_m\n";

class RowSpeller {
public:
  explicit RowSpeller(const Fabric &source) : fabric(source) {}

  template <typename Rows>
  [[gnu::always_inline]] void spell(const Link &link, Rows &rows) {
    spellLabel(fabric, link, rows);
    rows.endCell();
    rows.add(fabric.networks[fabric.networkOf(link)].name);
    rows.add(fabric.nameOf(link.phase));
    rows.add(speedText(fabric.speedOf(link)));
    for (const End &end : link.ends)
      spell(end, rows);

    Length sold;
    if (link.hopCount > 0) {
      const CableId first = fabric.hops[link.firstHop].cable;
      const Part &cable = fabric.catalog[fabric.cables[first].part];
      sold = cable.length;
      rows.add(cable.name);
      spellCableId(fabric, first, rows);
    } else {
      rows.endCell();
    }
    rows.endCell();
    rows.add(Cell::known(sold));
    rows.add(Cell::known(link.route()));
    rows.endRow();
  }

private:
  template <typename Rows>
  [[gnu::always_inline]] void spell(const End &end, Rows &rows) {
    rows.add(fabric.nameOf(end.device));
    spellPortName(fabric, end, rows);
    rows.endCell();
    rows.add(fabric.ports[end.port].vendorName);
    if (fabric.floor) {
      location.clear();
      appendLocation(location, fabric, end.device);
      rows(location);
    }
    rows.endCell();
    if (const PartId module = fabric.moduleOf(end); isSet(module))
      rows(fabric.catalog[module].name);
    rows.endCell();
  }

  llvm::StringRef speedText(Speed speed) {
    if (std::exchange(lastSpeed, speed) != speed)
      lastSpeedText = speed ? speed.str() : std::string();
    return lastSpeedText;
  }

  const Fabric &fabric;
  llvm::SmallString<32> location;
  Speed lastSpeed;
  std::string lastSpeedText;
};

void writeSchedule(const EmitInput &input, llvm::raw_ostream &out) {
  const Fabric &fabric = input.fabric;
  const llvm::ArrayRef links(fabric.links.begin(), fabric.links.end());
  out << header;
  writeInChunks(out, links.size(), [&](size_t begin, size_t end, CsvBytes &to) {
    appendCsvRows(to, [&](auto &rows) __attribute__((always_inline)) {
      RowSpeller speller(fabric);
      for (const Link &link : links.slice(begin, end - begin))
        if (input.selection.has(fabric, link))
          speller.spell(link, rows);
    });
  });
}

} // namespace

extern const Backend scheduleBackend = {
    .name = "schedule",
    .summary = "the wiring schedule: a CSV row for each link",
    .fileName = "schedule.csv",
    .inBuild = InBuild::Always,
    .write = writeSchedule,
};

} // namespace fabc
