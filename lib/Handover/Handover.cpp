// The four handover documents as one workbook.
#include "fabc/Emit/Backend.h"
#include "fabc/Formats/Workbook.h"

namespace fabc {

extern const Backend adaptersBackend, inventoryBackend, wiringBackend,
    acceptanceBackend;

namespace {

Tone toneOf(llvm::StringRef heading) {
  const llvm::StringRef word = heading.split('_').first;
  if (word == "a" || word == "b")
    return word == "a" ? Tone::First : Tone::Second;
  static constexpr llvm::StringRef filledOnSite[] = {
      "hostname", "slot",     "vendor", "serial", "guid",
      "checked",  "observed", "signed", "notes"};
  return llvm::is_contained(filledOnSite, word) ? Tone::ToFillIn : Tone::Plain;
}

void writeHandover(const EmitInput &input, llvm::raw_ostream &out) {
  const auto rowsOf = [&](const Backend &backend) {
    return [&input, fill = backend.fillTable](Table &table) {
      fill(input, table);
    };
  };
  writeWorkbook({{"Adapter map", rowsOf(adaptersBackend), toneOf},
                 {"Parts inventory", rowsOf(inventoryBackend), toneOf},
                 {"Wiring schedule", rowsOf(wiringBackend), toneOf},
                 {"Acceptance record", rowsOf(acceptanceBackend), toneOf}},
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
