// The wiring schedule: a row for each link, in source order. It is the largest
// document that everyone writes, so it goes to CSV with no Table between.
#include "fabc/Emit/Backend.h"
#include "fabc/Emit/LinkText.h"
#include "fabc/Emit/Location.h"
#include "fabc/Formats/CsvRows.h"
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
    const NetworkId network = fabric.networkOf(link);
    const Speed speed = fabric.speedOf(link);
    rows.addCommon(terms, {network, link.phase, speed}, [&] {
      rows.add(fabric.nameOf(network));
      rows.add(fabric.nameOf(link.phase));
      if (speed)
        rows(speed.str());
      rows.endCell();
    });
    spell(link.a(), modules[0], rows);
    spell(link.b(), modules[1], rows);

    const CableId first = fabric.firstCableOf(link);
    const PartId part = isSet(first) ? fabric.cables[first].part : PartId::None;
    rows.addCommon(cable, part, [&] { rows.add(partName(fabric, part)); });
    if (isSet(first))
      spellCableId(fabric, first, rows);
    rows.endCell();
    const Length route = fabric.routeLengthOf(link);
    rows.addCommon(lengths, {part, route}, [&] {
      rows.add(
          Cell::known(isSet(part) ? fabric.catalog[part].length : Length()));
      rows.add(Cell::known(route));
    });
    rows.endRow();
  }

private:
  template <typename Rows>
  [[gnu::always_inline]] void spell(const End &end, CommonCells<PartId> &module,
                                    Rows &rows) {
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
    if (!fabric.converters.empty()) [[unlikely]]
      return rows.add(moduleNameOf(end));
    const PartId part = fabric.moduleOf(end);
    rows.addCommon(module, part, [&] { rows.add(partName(fabric, part)); });
  }

  [[gnu::noinline]] llvm::StringRef moduleNameOf(const End &end) const {
    return fabric.moduleNameOf(end.cage);
  }

  const Fabric &fabric;
  llvm::SmallString<32> location;
  CommonCells<std::tuple<NetworkId, PhaseId, Speed>> terms;
  std::array<CommonCells<PartId>, 2> modules;
  CommonCells<PartId> cable;
  CommonCells<std::pair<PartId, Length>> lengths;
};

void appendRows(const EmitInput &input, size_t begin, size_t end,
                CsvBytes &to) {
  const Fabric &fabric = input.fabric;
  appendCsvRows(to, [&](auto &rows) __attribute__((always_inline)) {
    RowSpeller speller(fabric);
    for (size_t index = begin; index < end; ++index) {
      const auto id = static_cast<LinkId>(index);
      fabric.prefetchCageAhead(id);
      if (input.selection.has(fabric, fabric.links[id]))
        speller.spell(fabric.links[id], rows);
    }
  });
}

void writeSchedule(const EmitInput &input, llvm::raw_ostream &out) {
  out << header;
  writeInChunks(out, input.fabric.links.size(),
                [&](size_t begin, size_t end, CsvBytes &to) {
                  appendRows(input, begin, end, to);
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
