// The handover documents as one workbook.
#include "HandoverCover.h"

#include "fabc/Analysis/DesignDigest.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Emit/Subject.h"

#include "llvm/ADT/StringSwitch.h"

namespace fabc {

extern const Backend adaptersBackend, inventoryBackend, bundlesBackend,
    wiringBackend, acceptanceBackend, waiversBackend;

namespace {

struct HandoverSheet {
  const Backend &backend;
  HandoverTally::Entry entry;
  /// It is there only if `build` would write its table.
  bool isOptional = false;
};

constexpr HandoverSheet sheets[] = {
    {adaptersBackend,
     {"Adapter map", "adapter", "adapters",
      "Note the slot, serial number and GUID of each."}},
    {inventoryBackend,
     {"Parts inventory", "line", "lines",
      "Check the delivery, and note serial numbers."}},
    {bundlesBackend,
     {"Bundles", "bundle", "bundles", "Pull them in this order."},
     true},
    {wiringBackend,
     {"Wiring schedule", "row", "rows",
      "Plug in both ends of each that is not marked unused."}},
    {acceptanceBackend,
     {"Acceptance record", "link", "links",
      "Check each against what is planned."}},
    {waiversBackend,
     {"Waivers", "waived check", "waived checks",
      "These links break a rule on purpose."},
     true}};

WorkbookColumn columnOf(llvm::StringRef heading) {
  if (heading.starts_with("a_") || heading.starts_with("b_"))
    return {heading.front() == 'a' ? Tone::First : Tone::Second};
  const unsigned room = llvm::StringSwitch<unsigned>(heading)
                            .StartsWith("checked_", 4)
                            .StartsWith("observed_", 6)
                            .Case("slot", 6)
                            .Case("signed_on", 10)
                            .Case("signed_by", 12)
                            .Case("vendor_device", 12)
                            .Case("hostname", 14)
                            .Case("notes", 14)
                            .Case("serial", 20)
                            .Case("guid", 22)
                            .Default(0);
  return {room > 0 ? Tone::ToFillIn : Tone::Plain, room,
          heading == designHeading};
}

/// Passes rows on, and counts them for the last sheet of the tally.
class TalliedTable final : public Table {
public:
  TalliedTable(Table &output, HandoverTally &figures)
      : table(output), tally(figures) {}

  void setColumns(llvm::ArrayRef<llvm::StringRef> names) override {
    const auto find = [&](llvm::StringRef name) {
      return llvm::find(names, name) - names.begin();
    };
    category = find("category");
    quantity = find("quantity");
    use = find("use");
    isInventory = std::max({category, quantity, use}) < names.size();
    table.setColumns(names);
  }

  void addRow(llvm::ArrayRef<Cell> cells) override {
    ++tally.sheets.back().count;
    if (isInventory) {
      auto &[installed, spare] = tally.parts[cells[category].text.str()];
      (cells[use].text == "spare" ? spare : installed) +=
          cells[quantity].number;
    }
    table.addRow(cells);
  }

private:
  Table &table;
  HandoverTally &tally;
  size_t category = 0, quantity = 0, use = 0;
  bool isInventory = false;
};

void writeHandover(const EmitInput &input, llvm::raw_ostream &out) {
  HandoverTally tally;
  std::vector<WorkbookTable> tables;
  for (const HandoverSheet &sheet : sheets) {
    if (sheet.isOptional && !sheet.backend.isRelevant(input))
      continue;
    const auto fill = [&, isCounted = false](Table &output) mutable {
      if (std::exchange(isCounted, true))
        return sheet.backend.fillTable(input, output);
      tally.sheets.push_back(sheet.entry);
      TalliedTable table(output, tally);
      sheet.backend.fillTable(input, table);
    };
    tables.push_back({sheet.entry.name, fill, columnOf});
  }

  const std::string &digest = input.facts->digest();
  PageMarks marks{specNameOf(input.sources), "Design " + digest};
  if (const std::string scope = describeScope(input); !scope.empty())
    marks.header += ": " + scope;
  writeWorkbook(
      tables, marks, [&] { return makeHandoverCover(input, digest, tally); },
      out);
}

} // namespace

extern const Backend handoverBackend = {
    .name = "handover",
    .summary = "adapters, inventory, wiring and acceptance as a workbook",
    .fileName = "handover.xlsx",
    .inBuild = InBuild::Always,
    .mostLinksInBuild = 100'000,
    .takesRack = true,
    .isBinary = true,
    .write = writeHandover,
};

} // namespace fabc
