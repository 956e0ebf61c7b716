// Reads a quote as a supplier sends it, with its totals and charges.
#include "Prices/AmountReader.h"
#include "QuoteColumns.h"

#include "fabc/Support/Codes/Buying.h"
#include "fabc/Support/Codes/Inputs.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

using namespace prices;
using quotes::QuoteColumns;
using QuoteField = QuoteColumns::Field;

constexpr llvm::StringLiteral
    totalWords = "total|totals|subtotal|sum",
    creditWords = "discount|rebate|credit",
    chargeWords = "freight|shipping|delivery|carriage|handling|insurance|duty|"
                  "duties|customs|tariff|tax|vat|gst|surcharge|discount|rebate",
    freeWords = "included|incl|free|no charge|n/c|foc",
    declinedWords = "no bid|no quote|not quoted|nq|not available|eol";

bool hasWord(llvm::StringRef text, llvm::StringRef words) {
  while (!(text = text.drop_until(llvm::isAlpha)).empty()) {
    const llvm::StringRef word = text.take_while(llvm::isAlpha);
    if (isOneOfHeadings(word, words))
      return true;
    text = text.drop_front(word.size());
  }
  return false;
}

bool isAmount(llvm::StringRef text) {
  const std::string digits = splitAmount(text.trim("()-")).rest;
  return llvm::any_of(digits, llvm::isDigit) && !text.contains('%') &&
         llvm::none_of(digits, llvm::isAlpha);
}

Money distance(Money one, Money other) {
  return {std::max(one, other).millionths - std::min(one, other).millionths};
}

class QuoteReader {
public:
  QuoteReader(Sheet &rows, const QuoteColumns &found, PartLookup &parts,
              AmountReader &money, DiagEngine &engine, Quote &result)
      : sheet(rows), columns(found), finder(parts), amounts(money),
        diags(engine), quote(result), hasPrices(found.has(QuoteField::Price) ||
                                                found.has(QuoteField::Amount)) {
    quote.hasPrices |= hasPrices;
  }

  void readRow() {
    QuoteLine line = nameLine();
    const size_t count = !isLeftOpen(cell(QuoteField::OfferedQuantity).text)
                             ? columns.first(QuoteField::OfferedQuantity)
                             : columns.first(QuoteField::Quantity);
    const Sheet::Cell &quantity = sheet.cell(count);
    const bool isPart = static_cast<bool>(finder.find(line.name)),
               isCounted = llvm::any_of(quantity.text, llvm::isDigit);
    if (!isPart && line.replaces.empty() &&
        readSummary(line, quantity, isCounted))
      return;
    if (sheet.isMerged(quantity) && continuesLine(line, quantity))
      return;
    // A part with no price is one that the supplier does not offer.
    if (hasPrices && isOpen(QuoteField::Price) && isOpen(QuoteField::Amount))
      return;
    if (isLeftOpen(quantity.text) || line.name.empty()) {
      diags
          .report(diag::BadQuantity, line.range, "this row has no {}",
                  line.name.empty() ? "part" : "quantity")
          .help("give it one, or delete the row");
      return;
    }
    llvm::SmallVector<size_t, 2> units = columns.of[QuoteField::Unit];
    const int64_t priceIsFor = takePriceUnit(units);
    const auto counted = amounts.readCount(sheet, count, units);
    if (!counted)
      return;
    line.pieces = counted->units * counted->piecesEach;
    line.packSize = counted->piecesEach;
    line.cost = readCost(counted->units, priceIsFor);
    line.leadDays = readLeadDays();
    addToSums(line.cost.value_or(Money()), false, true);
    quote.lines.push_back(std::move(line));
  }

private:
  const Sheet::Cell &cell(QuoteField field) const {
    return sheet.cell(columns.first(field));
  }
  bool isOpen(QuoteField field) const {
    return isLeftOpen(cell(field).text) ||
           isOneOfHeadings(cell(field).text, declinedWords);
  }

  /// A row may have the supplier's own number beside the maker's.
  QuoteLine nameLine() const {
    QuoteLine line;
    line.range = sheet.rowRange();
    line.description = withPlainBlanks(cell(QuoteField::Description).text);
    for (const size_t column : columns.of[QuoteField::PartName])
      if (const std::string name = withPlainBlanks(sheet.cell(column).text);
          !isLeftOpen(name) &&
          (line.name.empty() || (!finder.find(line.name) && finder.find(name))))
        line.name = name;
    // A line's number is no name.
    if (llvm::all_of(line.name, llvm::isDigit) && !finder.find(line.name) &&
        !line.description.empty())
      line.name = line.description;
    if (!isLeftOpen(cell(QuoteField::Replaces).text))
      line.replaces = cell(QuoteField::Replaces).text;
    if (!isLeftOpen(cell(QuoteField::Offered).text))
      line.replaces = std::exchange(
          line.name, withPlainBlanks(cell(QuoteField::Offered).text));
    return line;
  }

  bool continuesLine(const QuoteLine &line, const Sheet::Cell &quantity) const {
    if (finder.find(line.name) && !quote.lines.empty() &&
        line.name != quote.lines.back().name &&
        llvm::none_of(columns.of[QuoteField::PartName], [&](size_t column) {
          return sheet.isMerged(sheet.cell(column));
        }))
      diags.report(diag::BadQuantity, quantity.range,
                   "this quantity is merged with that of another part");
    return true;
  }

  /// Reads a total, a charge or a remark. False if the row is none of them.
  bool readSummary(const QuoteLine &line, const Sheet::Cell &quantity,
                   bool isCounted) {
    const auto *worded =
        llvm::find_if(sheet.row(), [](const Sheet::Cell &each) {
          return llvm::any_of(each.text, llvm::isAlpha) && !isAmount(each.text);
        });
    const std::string label = !line.name.empty() ? line.name
                              : worded != sheet.row().end()
                                  ? withPlainBlanks(worded->text)
                                  : "";
    constexpr size_t mostWords = 5;
    const bool isTotal =
        label.empty() || (hasWord(label, totalWords) &&
                          llvm::StringRef(label).count(' ') < mostWords);
    const bool isCharge = quantity.text == "1" &&
                          hasWord(label + ' ' + line.description, chargeWords);
    if (isCounted && !isTotal && !isCharge)
      return false;

    const QuoteField field = isAmount(cell(QuoteField::Amount).text)
                                 ? QuoteField::Amount
                                 : QuoteField::Price;
    const llvm::StringRef text = cell(field).text;
    const bool isNegative =
        text.take_until(llvm::isDigit).find_first_of("(-") !=
        llvm::StringRef::npos;
    const std::optional<Money> amount =
        isAmount(text) ? amounts.read(sheet, columns.first(field),
                                      cell(QuoteField::CurrencyName),
                                      isNegative ? "()-" : "")
                       : std::nullopt;
    if (isTotal) {
      // Under the prices of single pieces, a sum may be of those.
      if (amount &&
          (field == QuoteField::Amount || !columns.has(QuoteField::Amount)))
        checkTotal(*amount, cell(field).range);
    } else if (amount || isCharge) {
      const bool isCredit = isNegative || hasWord(label, creditWords);
      quote.charges.push_back({label, amount, isCredit});
      addToSums(amount.value_or(Money()), isCredit, false);
    }
    return true;
  }

  void addToSums(Money amount, bool isCredit, bool isGoods) {
    for (Money *sum : {&sinceTotal, &all})
      *sum = isCredit
                 ? Money{sum->millionths - std::min(*sum, amount).millionths}
                 : Money{sum->millionths + amount.millionths};
    if (isGoods)
      goods += amount;
    ++rowsSummed;
  }

  /// It may be of its section, of the goods or of everything above it.
  void checkTotal(Money stated, SourceRange range) {
    const Money rounding = Money{Money::perCent} * rowsSummed;
    if (llvm::none_of(std::array{sinceTotal, goods, all}, [&](Money sum) {
          return distance(sum, stated) <= rounding;
        }))
      diags
          .report(diag::QuoteArithmetic, range,
                  "this total is {}, but the rows above it add up to {}",
                  stated.grouped(), all.grouped())
          .help("ask the supplier which holds; the report has the sum of the "
                "rows");
    sinceTotal = {};
  }

  /// A bare number under `per` says how many pieces a price is for.
  int64_t takePriceUnit(llvm::SmallVectorImpl<size_t> &units) const {
    int64_t pieces = 1;
    llvm::erase_if(units, [&](size_t column) {
      const llvm::StringRef text = sheet.cell(column).text;
      if (!isOneOfHeadings(sheet.header()[column].text,
                           "per|price per|price unit") ||
          !llvm::all_of(text, llvm::isDigit) || !piecesIn(text))
        return false;
      pieces = *piecesIn(text);
      return true;
    });
    return pieces;
  }

  std::optional<Money> readAmount(QuoteField field) {
    if (isOpen(field))
      return std::nullopt;
    if (isOneOfHeadings(cell(field).text, freeWords))
      return Money();
    return amounts.read(sheet, columns.first(field),
                        cell(QuoteField::CurrencyName));
  }

  /// The line's own total counts, since that is what will be billed.
  std::optional<Money> readCost(int64_t units, int64_t priceIsFor) {
    const std::optional<Money> price = readAmount(QuoteField::Price),
                               stated = readAmount(QuoteField::Amount);
    if (!price)
      return stated;
    const Money product{divideRounded((*price * units).millionths, priceIsFor)};
    const bool isDiscounted =
        llvm::any_of(cell(QuoteField::Discount).text,
                     [](char c) { return c >= '1' && c <= '9'; });
    if (!stated && isDiscounted)
      diags
          .report(diag::QuoteArithmetic, cell(QuoteField::Discount).range,
                  "this discount is not taken off, since the row has no total")
          .counting("row")
          .help("ask for net prices, or a total for each row");
    if (stated && !isDiscounted &&
        distance(*stated, product) > Money{Money::perCent / 2} * (units + 2))
      diags
          .report(diag::QuoteArithmetic, cell(QuoteField::Amount).range,
                  "this is {}, but {} at {} come to {}", stated->grouped(),
                  grouped(units), price->grouped(), product.grouped())
          .help("ask the supplier which holds; the report has {}",
                stated->grouped());
    return stated ? stated : product;
  }

  /// A lead time is not worth refusing a quote for.
  std::optional<int32_t> readLeadDays() const {
    const Sheet::Cell &time = cell(QuoteField::LeadTime);
    if (isLeftOpen(time.text))
      return std::nullopt;
    llvm::Expected<int32_t> days = readLeadTime(
        time.text, sheet.header()[columns.first(QuoteField::LeadTime)].text);
    if (days)
      return *days;
    diags.report(diag::UnreadCell, time.range, "{}, and is ignored",
                 toString(days.takeError()));
    return std::nullopt;
  }

  Sheet &sheet;
  const QuoteColumns &columns;
  PartLookup &finder;
  AmountReader &amounts;
  DiagEngine &diags;
  Quote &quote;
  bool hasPrices;
  Money sinceTotal, goods, all;
  uint64_t rowsSummed = 0;
};

} // namespace

Money Quote::goods() const {
  Money sum;
  for (const QuoteLine &line : lines)
    sum += line.cost.value_or(Money());
  return sum;
}

Money Quote::total() const {
  Money sum = goods(), credits;
  for (const QuoteCharge &charge : charges)
    (charge.isCredit ? credits : sum) += charge.amount.value_or(Money());
  return distance(sum, std::min(sum, credits));
}

Quote readQuote(const SheetFile &file, QuoteHeadings &headings,
                PartLookup &finder, const SourceManager &sources,
                DiagEngine &diags) {
  const auto isHeader = [&](Sheet::Row row) {
    return QuoteColumns(row, headings).isHeader();
  };
  Quote quote;
  AmountReader amounts(diags);
  for (const FileId each :
       file.sheetsWith(isHeader, "`part` and `quantity`", sources, diags)) {
    if (!requireText(each, sources, diags))
      continue;
    DiagEngine unheard;
    std::optional<Sheet> sheet = Sheet::openAt(each, sources, diags, isHeader),
                         preview =
                             Sheet::openAt(each, sources, unheard, isHeader);
    if (!sheet || !preview) {
      diags
          .report(diag::MissingColumn, {each, 0, 0}, "{}",
                  sources.textOf(each).trim().empty()
                      ? "this file is empty"
                      : "no row of this quote has the headings of a part and a "
                        "quantity")
          .help("name them: `--column part=HEADING,quantity=HEADING`");
      continue;
    }
    const QuoteColumns columns(sheet->header(), headings);
    if (columns.rivals) {
      diags
          .report(diag::AmbiguousColumn,
                  sheet->header()[columns.rivals->second].range,
                  "two columns have this heading")
          .help("rename or delete one of them");
      continue;
    }
    for (QuoteHeadings::GivenHeading &given : headings.given)
      given.isUsed |=
          llvm::any_of(sheet->header(), [&](const Sheet::Cell &cell) {
            return isSameHeading(cell.text, given.heading) ||
                   isSameHeading(splitHeading(cell.text).rest, given.heading);
          });
    while (preview->next())
      for (const QuoteField field : {QuoteField::Price, QuoteField::Amount})
        amounts.learnFrom(*preview, preview->cell(columns.first(field)));
    QuoteReader reader(*sheet, columns, finder, amounts, diags, quote);
    while (sheet->next())
      reader.readRow();
    if (const std::string unread = sheet->describeUnread(
            [&](size_t column) { return columns.reads(column); });
        !unread.empty())
      diags.remark(fmt::format("{}: {}", sources.nameOf(each), unread));
  }
  quote.currency = amounts.currencyName().str();
  return quote;
}

} // namespace fabc
