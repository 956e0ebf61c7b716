// The request for quote as a workbook for a supplier to fill in. `fabc quote`
// and `--prices` read it back.
#include "Page.h"

#include "fabc/Analysis/Summary.h"
#include "fabc/Emit/BomCheck.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Emit/Subject.h"
#include "fabc/Formats/Workbook.h"

#include "llvm/ADT/StringSwitch.h"

namespace fabc {
namespace {

constexpr llvm::StringLiteral sheetName = "Quote";

WorkbookColumn columnOf(llvm::StringRef heading) {
  const unsigned room = llvm::StringSwitch<unsigned>(heading)
                            .Case("unit_price", 12)
                            .Case("currency", 8)
                            .Case("lead_time_weeks", 10)
                            .Case("offered_part", 20)
                            .Case("offered_quantity", 10)
                            .Case("notes", 20)
                            .Default(0);
  return {room > 0 ? Tone::ToFillIn : Tone::Plain, room};
}

void fillRequest(llvm::ArrayRef<PartTotal> lines, Table &table) {
  table.setColumns({"part", "order_number", "category", "description",
                    "quantity", "unit_price", "currency", "lead_time_weeks",
                    "offered_part", "offered_quantity", "notes"});
  for (const PartTotal &line : lines)
    table.addRow({line.part->name, line.part->orderNumber,
                  spelling(line.part->kind), line.part->description,
                  Cell::integer(line.toOrder()), "", "", "", "", "", ""});
}

WorkbookCover makeCover(const EmitInput &input, size_t lines) {
  using Kind = WorkbookCover::Kind;
  const std::string scope = describeScope(input);
  WorkbookCover cover{
      "Request for quote",
      {{.heading = {"Design"},
        .lines = {{"Name", specNameOf(input.sources)},
                  {"Digest", input.facts->digest()},
                  {"Whole design", summarize(input.fabric, {})},
                  {"This request", scope.empty() ? "all of it" : scope}}},
       {{"Contents"},
        Kind::Contents,
        {{sheetName.str(), counted(lines, "part") + ", spares included."}}},
       {.heading = {"How to fill it in"},
        .lines = {
            {"Yellow columns",
             "Give the price of one piece, before tax. "
             "Leave it empty for a part that you do not offer."},
            {"Another part", "Put its maker's number under offered_part."},
            {"Another quantity", "Put it, in pieces, under offered_quantity."},
            {"Other charges", "Add a row for each, with a word such as "
                              "Freight under part, and no quantity."}}}}};
  WorkbookCover::Section open{{"Left open"}};
  for (const std::string &point : buying::findOpenPoints(input))
    open.lines.push_back({"", point});
  if (!open.lines.empty())
    cover.sections.push_back(std::move(open));
  return cover;
}

void writeRequest(const EmitInput &input, llvm::raw_ostream &out) {
  std::vector<PartTotal> lines =
      takeFromStock(input.facts->totals(input.selection), input.options.stock);
  llvm::erase_if(lines,
                 [](const PartTotal &line) { return line.toOrder() == 0; });
  writeWorkbook(
      WorkbookTable{sheetName, [&](Table &table) { fillRequest(lines, table); },
                    columnOf},
      {specNameOf(input.sources), "Design " + input.facts->digest()},
      [&] { return makeCover(input, lines.size()); }, out);
}

} // namespace

extern const Backend rfqWorkbookBackend = {
    .name = "rfq-workbook",
    .summary = "the parts to quote, as a workbook for a supplier to fill in",
    .fileName = "rfq.xlsx",
    .inBuild = InBuild::IfPossible,
    .mostLinksInBuild = 100'000,
    .takesStock = true,
    .isBinary = true,
    .check = checkBom,
    .write = writeRequest,
};

} // namespace fabc
