// The sheets that a crew builds a rack from, and signs.
#include "RackFaces.h"
#include "RackFiles.h"
#include "RackLists.h"

#include "fabc/Emit/SharedFacts.h"
#include "fabc/Emit/Subject.h"
#include "fabc/Support/Codes/Handover.h"

#include <set>

namespace fabc {
namespace {

/// All rows are in memory at once, and libharu holds a whole document.
constexpr size_t mostPlugs = 300'000, mostRacks = 5'000;

constexpr llvm::StringLiteral papers[] = {"a4", "letter"};
constexpr PaperSize a4 = {595.28, 841.89}, letter = {612, 792};

std::string titleOf(const ir::Fabric &fabric, const RackWork &work) {
  if (!isSet(work.rack))
    return "Not in a rack";
  return fmt::format("Rack {}",
                     fabric.nameOf(fabric.floor->racks[work.rack].device));
}

/// Where the rack stands, and what the filters chose.
std::string subtitleOf(const EmitInput &input, const RackWork &work) {
  std::vector<std::string> facts;
  if (isSet(work.rack)) {
    const ir::Floor &floor = *input.fabric.floor;
    const ir::Rack &rack = floor.racks[work.rack];
    if (rack.hall != ir::HallId::Room)
      facts.push_back(fmt::format("hall {}", floor.hallOf(rack).name));
    if (rack.position)
      facts.push_back(
          fmt::format("at {}, {}{}{}", rack.position->x, rack.position->y,
                      rack.facing == ir::Facing::Unknown ? "" : ", facing ",
                      ir::spelling(rack.facing)));
  }
  if (std::string filters = describeFilters(input); !filters.empty())
    facts.push_back(std::move(filters));
  return llvm::join(facts, "  ·  ");
}

class RackSheetWriter {
public:
  explicit RackSheetWriter(const EmitInput &source)
      : input(source), stamp("design " + source.facts->digest()) {}

  void write(llvm::ArrayRef<RackWork> racks, llvm::raw_ostream &out) const {
    Pdf pdf;
    for (const RackWork &work : racks)
      add(work, pdf);
    pdf.write(out, Pdf::ToFit);
  }

private:
  void add(const RackWork &work, Pdf &pdf) const {
    PdfFlow flow(pdf, input.options.format == "letter" ? letter : a4,
                 {titleOf(input.fabric, work), subtitleOf(input, work), stamp,
                  "Initials ______________     Date ______________"});
    if (isSet(work.rack))
      drawRackFaces(input, work, pdf, flow);
    flow.addTable("Parts to bring",
                  "A cable between two racks is counted on one sheet only: see "
                  "From under Cables. Spares are in the inventory.",
                  listParts(input.fabric, work));
    flow.addTable("Devices", "", listDevices(input, work));
    flow.addTable("Cables",
                  "A row for each plug. From is the rack whose parts include "
                  "the cable, or the phase that laid it. Tick Done when it is "
                  "plugged in, and OK when it "
                  "is checked.",
                  listPlugs(input.fabric, work));
    flow.addForm("Sign-off", {"Mounted by", "Cabled by", "Checked by"},
                 {"Name", "Signature", "Date"});
    flow.finish();
  }

  const EmitInput &input;
  const std::string stamp;
};

/// Reports each character that the font lacks, once.
void checkCharacters(const EmitInput &input, llvm::ArrayRef<RackWork> racks,
                     DiagEngine &diags) {
  const ir::Fabric &fabric = input.fabric;
  std::set<char32_t> reported;
  for (const RackWork &work : racks) {
    const auto check = [&](llvm::StringRef text) {
      for (const llvm::StringRef line : llvm::split(text, '\n'))
        if (const std::optional<char32_t> code = Pdf::firstUnprintable(line);
            code && reported.insert(*code).second)
          diags
              .report(diag::UnprintableSheet, {},
                      "the font of the rack sheets, Helvetica, has no U+{:04X} "
                      "for `{}`",
                      static_cast<uint32_t>(*code), line)
              .help("keep to Western European letters, or print the workbook "
                    "of `emit handover`");
    };
    check(titleOf(fabric, work));
    check(subtitleOf(input, work));
    for (const TickList &list :
         {listParts(fabric, work), listDevices(input, work),
          listPlugs(fabric, work)})
      for (const TickList::Row &row : list.rows)
        llvm::for_each(row.cells, check);
  }
}

void checkSheets(const EmitInput &input, DiagEngine &diags) {
  if (ir::racksByName(input.fabric).empty()) {
    diags.report(diag::NoRacks, {}, "this spec has no racks")
        .help(
            "declare racks and place devices, as in `set leaf L1 in R1 u 40`, "
            "or use `emit wiring`");
    return;
  }
  const auto isWithin = [&](size_t count, llvm::StringRef noun, size_t most) {
    if (count > most)
      diags
          .report(diag::SheetCount, {},
                  "there are {}; rack sheets are made for at most {} at once",
                  counted(count, noun), grouped(most))
          .help("print them by --rack, --phase or --network");
    return count <= most;
  };
  if (!isWithin(countPlugs(input), "plug", mostPlugs))
    return;
  const std::vector<RackWork> racks = findRackWork(input);
  if (racks.empty())
    diags
        .report(diag::SheetCount, {}, "there is nothing to bring or to plug in")
        .help("check that the racks hold devices, and that no filter leaves "
              "them all out");
  else if (isWithin(racks.size() - (isSet(racks.back().rack) ? 0 : 1), "rack",
                    mostRacks))
    checkCharacters(input, racks, diags);
}

void writeSheets(const EmitInput &input, llvm::raw_ostream &out) {
  RackSheetWriter(input).write(findRackWork(input), out);
}

void writeSheetFiles(const EmitInput &input, Folder &folder) {
  const ir::Floor &floor = *input.fabric.floor;
  RackFileNames names;
  Store<ir::RackId, std::string> stems(floor.racks.size());
  for (const ir::RackId rack : ir::racksByName(input.fabric))
    stems[rack] = names.stemFor(input.fabric.nameOf(floor.racks[rack].device));
  const std::string ofUnracked = names.stemFor("no-rack");

  const RackSheetWriter writer(input);
  for (const RackWork &work : findRackWork(input))
    folder.addFile(fmt::format("sheet-{}.pdf", isSet(work.rack)
                                                   ? stems[work.rack]
                                                   : ofUnracked),
                   [&](llvm::raw_ostream &out) { writer.write(work, out); });
}

} // namespace

extern const Backend rackSheetsBackend = {
    .name = "rack-sheets",
    .summary = "each rack's elevations, parts and cables to tick off, as PDF",
    .fileName = "rack-sheets.pdf",
    .formats = papers,
    .takesRack = true,
    .isBinary = true,
    .check = checkSheets,
    .write = writeSheets,
};

extern const Backend rackSheetsByRackBackend = {
    .name = "rack-sheets-by-rack",
    .summary = "the same as a folder, with a PDF for each rack",
    .fileName = "rack-sheets",
    .formats = papers,
    .ownFiles = "sheet-*.pdf",
    .takesRack = true,
    .check = checkSheets,
    .writeFolder = writeSheetFiles,
};

} // namespace fabc
