#include "AmountReader.h"
#include "PartsByNumber.h"

#include "fabc/Buying/PriceFile.h"
#include "fabc/Support/Codes/Buying.h"
#include "fabc/Support/Codes/Inputs.h"

namespace fabc {
namespace {

using namespace prices;

enum StockColumn : uint8_t { Name, Number, Quantity, Unit, PackSize };

// A copy of the bill of materials has both of the first two.
constexpr Sheet::Field stockFields[] = {
    {"part|part number|part no|pn|opn|mpn", Sheet::Optional},
    {"order number|sku", Sheet::Optional},
    {"quantity|qty|on hand|qty on hand|quantity on hand|in stock|stock|count"},
    {"uom|u/m|unit|unit of measure", Sheet::Optional},
    {"pack size|pack qty|qty per pack", Sheet::Optional}};

class StockReader {
public:
  StockReader(const Catalog &catalog, llvm::ArrayRef<PartTotal> lines,
              DiagEngine &engine)
      : parts(catalog), order(lines), diags(engine), amounts(engine) {
    for (const PartTotal &line : order)
      needs[line.part->id] = line.total();
  }

  void read(FileId file, const SourceManager &sources) {
    std::optional<Sheet> sheet = Sheet::open(file, sources, diags, stockFields);
    if (!sheet)
      return;
    if (!sheet->hasField(Name) && !sheet->hasField(Number)) {
      diags
          .report(diag::MissingColumn, sheet->headerRange(),
                  "the header has no column `part`")
          .help("add it, or change the heading of the column that holds it");
      return;
    }
    strangers.clear();
    while (sheet->next())
      readRow(*sheet);
    if (!strangers.empty())
      diags.remark(
          fmt::format("{}: passed over, since the spec has no such part: {}",
                      sources.nameOf(file), listed(strangers)));
    if (const std::string unread = sheet->describeUnread(); !unread.empty())
      diags.remark(fmt::format("{}: {}", sources.nameOf(file), unread));
  }

  Stock stock;

private:
  void readRow(const Sheet &sheet) {
    const Sheet::Cell &quantity = sheet.field(Quantity);
    const bool isByNumber = !sheet.field(Number).text.empty() &&
                            parts.called(sheet.field(Name).text).empty();
    const Sheet::Cell &name = sheet.field(isByNumber ? Number : Name);
    if (isLeftOpen(quantity.text) ||
        (sheet.isMerged(quantity) && sheet.isMerged(name)))
      return;
    const auto called = parts.called(name.text);
    if (called.empty() || (called.front()->cable && !called.front()->length))
      return passOver(name, !called.empty());
    if (sheet.isMerged(quantity)) {
      diags.report(diag::BadQuantity, quantity.range,
                   "this quantity is merged with that of another part");
      return;
    }
    const auto count =
        amounts.readCount(sheet, sheet.columnOf(Quantity),
                          {sheet.columnOf(Unit), sheet.columnOf(PackSize)});
    if (!count)
      return;
    int64_t left = count->units * count->piecesEach;
    const Part *last = called.front();
    for (const Part *part : called)
      if (const auto need = needs.find(part->id); need != needs.end()) {
        const int64_t share =
            std::clamp<int64_t>(need->second - stock[part->id], 0, left);
        stock[part->id] += share;
        left -= share;
        last = part;
      }
    stock[last->id] += left;
  }

  /// What is passed over by a slip would be ordered again.
  void passOver(const Sheet::Cell &name, bool isFamily) {
    Speller speller(name.text);
    for (const PartTotal &line : order)
      speller.consider(line.part->name);
    if (isFamily)
      diags
          .report(diag::UnknownStock, name.range,
                  "`{}` is sold in several lengths, so this row is passed over",
                  name.text)
          .help("give each length a row, under its own name");
    else if (!speller.best().empty() &&
             name.text.edit_distance_insensitive(speller.best()) <= 1)
      diags
          .report(diag::UnknownStock, name.range,
                  "no part is called `{}`, so this row is passed over",
                  name.text)
          .suggest(speller.best());
    else
      strangers.push_back(name.text.empty() ? "a row with no name"
                                            : fmt::format("`{}`", name.text));
  }

  const PartsByNumber parts;
  llvm::ArrayRef<PartTotal> order;
  DiagEngine &diags;
  AmountReader amounts;
  Stock needs;
  std::vector<std::string> strangers;
};

} // namespace

Stock readStockFile(const SheetFile &file, const SourceManager &sources,
                    const Catalog &catalog, llvm::ArrayRef<PartTotal> order,
                    DiagEngine &diags) {
  const auto isHeader = [](Sheet::Row row) {
    return Sheet::isHeaderOf(stockFields, row) &&
           Sheet::isHeaderOf(llvm::ArrayRef(stockFields).take_front(2), row);
  };
  StockReader reader(catalog, order, diags);
  for (const FileId sheet :
       file.sheetsWith(isHeader, "`part` and `quantity`", sources, diags))
    reader.read(sheet, sources);
  return std::move(reader.stock);
}

} // namespace fabc
