#include "fabc/Buying/PriceFile.h"

#include "AmountReader.h"
#include "PartsByNumber.h"
#include "Quotes/SummaryRows.h"

#include "fabc/Support/Codes/Buying.h"
#include "fabc/Support/Codes/Inputs.h"

namespace fabc {
namespace {

using namespace prices;

enum PriceColumn : uint8_t {
  PartName,
  OrderNumber,
  OfferedPart,
  Price,
  LeadTime,
  CurrencyName,
  Other
};

/// A heading may also give the currency, or the unit of time.
PriceColumn columnOf(const Sheet::Cell &heading) {
  if (isOneOfHeadings(heading.text, partHeadings))
    return PartName;
  if (isOneOfHeadings(splitHeading(heading.text).rest, priceHeadings))
    return Price;
  if (isSameHeading(heading.text, "offered part"))
    return OfferedPart;
  if (isLeadTimeHeading(heading.text))
    return LeadTime;
  return isSameHeading(heading.text, "currency") ? CurrencyName : Other;
}

bool isUnitColumn(const Sheet::Cell &heading) {
  return isOneOfHeadings(heading.text, unitHeadings);
}

bool isHeader(Sheet::Row row) {
  const auto columns = llvm::map_range(row, columnOf);
  return llvm::is_contained(columns, PartName) &&
         llvm::is_contained(columns, Price);
}

class PriceReader {
public:
  PriceReader(Sheet &source, const PartsByNumber &parts, DiagEngine &engine,
              AmountReader &money, PriceList &prices)
      : sheet(source), catalog(parts), diags(engine), amounts(money),
        list(prices) {
    columns.fill(SIZE_MAX);
    if (!list.header.isValid())
      list.header = sheet.headerRange();
  }

  /// Returns whether no column stands twice.
  bool bindColumns() {
    bool isClear = true;
    // A copy of the bill of materials may have both of these.
    const bool hasOwnNames =
        llvm::any_of(sheet.header(), [](const Sheet::Cell &heading) {
          return isSameHeading(heading.text, "part");
        });
    for (const auto &[index, heading] : llvm::enumerate(sheet.header())) {
      const PriceColumn column =
          hasOwnNames && isSameHeading(heading.text, "order number")
              ? OrderNumber
              : columnOf(heading);
      if (isUnitColumn(heading))
        unitColumns.push_back(index);
      if (column == Other)
        continue;
      if (columns[column] != SIZE_MAX) {
        diags
            .report(diag::AmbiguousColumn, heading.range,
                    "the columns `{}` and `{}` mean the same",
                    headingOf(column), heading.text)
            .help("rename or delete one of them");
        isClear = false;
      }
      columns[column] = index;
    }
    return isClear;
  }

  void learnDecimalMark(Sheet &preview) {
    while (preview.next())
      amounts.learnFrom(preview, preview.cell(columns[Price]));
  }

  void read() {
    while (sheet.next())
      readRow();
  }

  bool reads(size_t column) const {
    return llvm::is_contained(columns, column) ||
           llvm::is_contained(unitColumns, column);
  }

private:
  const Sheet::Cell &cell(PriceColumn column) const {
    return sheet.cell(columns[column]);
  }
  llvm::StringRef headingOf(PriceColumn column) const {
    return sheet.header()[columns[column]].text;
  }

  void readRow() {
    const bool isByNumber = !cell(OrderNumber).text.empty() &&
                            catalog.called(cell(PartName).text).empty();
    // In a request for quote, the price is that of any part that is offered.
    const llvm::StringRef offered = cell(OfferedPart).text;
    const bool isOffered =
        llvm::any_of(offered, llvm::isDigit) ||
        (!offered.empty() && !catalog.called(offered).empty());
    const Sheet::Cell &name = cell(isOffered    ? OfferedPart
                                   : isByNumber ? OrderNumber
                                                : PartName);
    // A discount is no part's price.
    if (isNegative(cell(Price).text) &&
        quotes::SummaryWords(name.text).isCredit &&
        catalog.called(name.text).empty()) {
      list.strangers.push_back({name.text.str(), name.range});
      return;
    }
    const Offer offer{amounts.read(sheet, columns[Price], cell(CurrencyName)),
                      readLeadDays(), name.range};
    if (name.text.empty()) {
      if (offer.price)
        diags
            .report(diag::BadPrice, cell(Price).range, "this price has no part")
            .help("give the part number, or delete the row if it is a total");
      return;
    }
    const auto parts = catalog.called(name.text);
    if (parts.empty()) {
      list.strangers.push_back({name.text.str(), name.range});
      return;
    }
    if (offer.price)
      requireOnePiece(*parts.front());
    for (const Part *part : parts) {
      const auto [entry, isNew] = list.offers.try_emplace(part->id, offer);
      if (!isNew) {
        merge(entry->second, offer, &Offer::price, *part, "price");
        merge(entry->second, offer, &Offer::leadDays, *part, "lead time");
      }
    }
  }

  /// A pack cannot be divided, so a tenth of its price would be wrong too.
  void requireOnePiece(const Part &part) {
    for (const size_t column : unitColumns)
      if (const Sheet::Cell &unit = sheet.cell(column);
          !isLeftOpen(unit.text) && piecesIn(unit.text) != 1)
        diags
            .report(diag::BadPrice, unit.range,
                    "this is the price of `{}`, not of one {}", unit.text,
                    part.name)
            .help("give the price of one piece, and `each` under `{}`",
                  sheet.header()[column].text);
  }

  template <typename T>
  void merge(Offer &earlier, const Offer &later,
             std::optional<T> Offer::*figure, const Part &part,
             llvm::StringRef noun) {
    if (!(earlier.*figure))
      earlier.*figure = later.*figure;
    else if (later.*figure && earlier.*figure != later.*figure)
      diags
          .report(diag::ConflictingPrice, later.range,
                  "{} already has another {}", part.name, noun)
          .note(earlier.range, "it is first listed here")
          .help("keep one of the rows");
  }

  std::optional<int32_t> readLeadDays() {
    const Sheet::Cell &time = cell(LeadTime);
    if (isLeftOpen(time.text))
      return std::nullopt;
    llvm::Expected<int32_t> days = readLeadTime(time.text, headingOf(LeadTime));
    if (days)
      return *days;
    diags
        .report(diag::BadLeadTime, time.range, "{}", toString(days.takeError()))
        .help("write `45 days` or `6 weeks`, or name the unit in the heading: "
              "`lead time (weeks)`");
    return std::nullopt;
  }

  Sheet &sheet;
  const PartsByNumber &catalog;
  DiagEngine &diags;
  std::array<size_t, Other> columns{};
  llvm::SmallVector<size_t, 1> unitColumns;
  AmountReader &amounts;
  PriceList &list;
};

} // namespace

PriceList readPriceFile(const SheetFile &file, const SourceManager &sources,
                        const Catalog &catalog, DiagEngine &diags) {
  const PartsByNumber parts(catalog);
  AmountReader amounts(diags);
  PriceList list;
  for (const FileId each :
       file.sheetsWith(isHeader, "`part` and `price`", sources, diags)) {
    if (!requireText(each, sources, diags))
      continue;
    DiagEngine unheard;
    std::optional<Sheet> sheet = Sheet::openAt(each, sources, diags, isHeader);
    std::optional<Sheet> preview =
        Sheet::openAt(each, sources, unheard, isHeader);
    if (!sheet || !preview) {
      // This fails too, and says which column is missing.
      Sheet::open(
          each, sources, diags,
          {{partHeadings}, {priceHeadings}, {"lead time", Sheet::Optional}});
      continue;
    }
    PriceReader reader(*sheet, parts, diags, amounts, list);
    if (!reader.bindColumns())
      continue;
    reader.learnDecimalMark(*preview);
    reader.read();
    if (const std::string unread = sheet->describeUnread(
            [&](size_t column) { return reader.reads(column); });
        !unread.empty())
      diags.remark(fmt::format("{}: {}", sources.nameOf(each), unread));
  }
  list.currency = amounts.currencyName().str();
  return list;
}

} // namespace fabc
