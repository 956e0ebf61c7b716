// Reads a quote as a supplier sends it, with its totals and charges.
#include "Prices/AmountReader.h"
#include "QuoteColumns.h"
#include "SummaryRows.h"

#include "fabc/Support/Codes/Buying.h"
#include "fabc/Support/Codes/Inputs.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

namespace fabc {
namespace {

using namespace prices;
using namespace quotes;
using QuoteField = QuoteColumns::Field;

bool isFree(llvm::StringRef text) {
  return isOneOfHeadings(text, "included|incl|free|no charge|n/c|foc");
}

bool isAmount(llvm::StringRef text) {
  std::string bare = text.str();
  llvm::erase_if(bare, [](char c) { return c == '(' || c == ')' || c == '-'; });
  const std::string digits = splitAmount(bare).rest;
  return llvm::any_of(digits, llvm::isDigit) && !text.contains('%') &&
         llvm::none_of(digits, llvm::isAlpha);
}

bool isNotZero(llvm::StringRef figure) {
  return figure.find_first_of("123456789") != llvm::StringRef::npos;
}

/// "1", "1.00", "1 lot".
bool isOne(llvm::StringRef quantity) {
  return quantity.consume_front("1") &&
         (quantity.empty() || !llvm::isDigit(quantity.front())) &&
         !isNotZero(quantity) && quantity.count('0') != 3;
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
    if (!finder.find(line.name) && line.replaces.empty() &&
        readSummary(line, quantity.text))
      return;
    if (sheet.isMerged(quantity))
      return requireSamePart(line, quantity);
    if (isNotOffered())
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
    sums.addGoods(line.cost.value_or(Money()));
    quote.lines.push_back(std::move(line));
  }

private:
  const Sheet::Cell &cell(QuoteField field) const {
    return sheet.cell(columns.first(field));
  }
  bool isOpen(QuoteField field) const {
    return isLeftOpen(cell(field).text) || isDeclined(cell(field).text);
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

  /// A merged quantity was counted in the row above.
  void requireSamePart(const QuoteLine &line,
                       const Sheet::Cell &quantity) const {
    if (finder.find(line.name) && !quote.lines.empty() &&
        line.name != quote.lines.back().name &&
        llvm::none_of(columns.of[QuoteField::PartName], [&](size_t column) {
          return sheet.isMerged(sheet.cell(column));
        }))
      diags.report(diag::BadQuantity, quantity.range,
                   "this quantity is merged with that of another part");
  }

  /// A sheet's formula gives a total of 0 to a row whose price is left out.
  bool isNotOffered() const {
    const llvm::StringRef total = cell(QuoteField::Amount).text;
    return hasPrices && isOpen(QuoteField::Price) &&
           (isOpen(QuoteField::Amount) ||
            (columns.has(QuoteField::Price) && isAmount(total) &&
             !isNotZero(total)));
  }

  std::string labelOf(const QuoteLine &line) const {
    const auto *worded =
        llvm::find_if(sheet.row(), [](const Sheet::Cell &each) {
          return llvm::any_of(each.text, llvm::isAlpha) && !isAmount(each.text);
        });
    return !line.name.empty()            ? line.name
           : worded != sheet.row().end() ? withPlainBlanks(worded->text)
                                         : "";
  }

  /// Reads a total, a charge or a remark. False if the row is none of them.
  bool readSummary(const QuoteLine &line, llvm::StringRef quantity) {
    const std::string label = labelOf(line);
    SummaryWords words(label);
    words.isTotal |= label.empty();
    const bool isCounted = llvm::any_of(quantity, llvm::isDigit),
               hasTotal = isAmount(cell(QuoteField::Amount).text),
               hasPrice = isAmount(cell(QuoteField::Price).text);
    // A total may add up the quantities too, but has no price of its own.
    if (isCounted && !label.empty() && hasTotal && hasPrice &&
        !isOneOfHeadings(label, "total|totals|subtotal|grand total"))
      words.isTotal = false;
    const bool isOneCharge =
        isOne(quantity) &&
        (words.isCharge || SummaryWords(line.description).isCharge);
    if (isCounted && !words.isTotal && !isOneCharge)
      return false;

    const QuoteField field =
        hasTotal || (!hasPrice && !cell(QuoteField::Amount).text.empty())
            ? QuoteField::Amount
            : QuoteField::Price;
    const Sheet::Cell &figure = cell(field);
    if (sheet.isMerged(figure))
      return true;
    if (!isAmount(figure.text)) {
      if (!words.isTotal && (words.isCharge || isOneCharge))
        readOpenCharge(label, figure, words, isCounted);
      return true;
    }
    const bool isBelowZero = isNegative(figure.text);
    const std::optional<Money> amount =
        amounts.read(sheet, columns.first(field),
                     cell(QuoteField::CurrencyName), isBelowZero ? "()-" : "");
    if (!amount)
      return true;
    if (words.isTotal) {
      // Under the prices of single pieces, a sum may be of those.
      if (hasTotal || !columns.has(QuoteField::Amount))
        checkTotal(*amount, figure.range);
    } else if (!isCounted && !isBelowZero && restates(*amount, words)) {
      sums.passTotal();
    } else {
      quote.charges.push_back({label, amount, isBelowZero || words.isCredit});
      sums.addCharge(*amount, quote.charges.back().isCredit);
    }
    return true;
  }

  /// A total is known by its amount, in whatever words or language.
  bool restates(Money amount, const SummaryWords &words) const {
    if (words.isSumOfCharges)
      return sums.isSumOfCharges(amount) ||
             (words.isCredit && columns.has(QuoteField::Discount));
    return (!words.isCharge || words.isRelative) && sums.isSumWithGoods(amount);
  }

  /// A sentence about freight or tax is one of the terms, and no charge.
  void readOpenCharge(const std::string &label, const Sheet::Cell &figure,
                      const SummaryWords &words, bool isCounted) {
    const bool isShort = llvm::count(label, ' ') < 3 && !isNotZero(label),
               hasFigure = !figure.text.empty() &&
                           withPlainBlanks(figure.text) != label;
    if (!isCounted && !isShort && !hasFigure)
      return;
    if (hasFigure && llvm::any_of(figure.text, llvm::isDigit))
      diags
          .report(diag::UnreadCell, figure.range,
                  "`{}` is no amount, so the total leaves it out", figure.text)
          .help("ask the supplier for the amount");
    quote.charges.push_back(
        {label, isFree(figure.text) ? std::optional(Money()) : std::nullopt,
         words.isCredit});
  }

  void checkTotal(Money stated, SourceRange range) {
    if (!sums.isSum(stated))
      diags
          .report(diag::QuoteArithmetic, range,
                  "this total is {}, but the rows above it add up to {}",
                  stated.grouped(), sums.all().grouped())
          .help("ask the supplier which holds; the report has the sum of the "
                "rows");
    sums.passTotal();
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
    if (isFree(cell(field).text))
      return Money();
    return amounts.read(sheet, columns.first(field),
                        cell(QuoteField::CurrencyName));
  }

  /// The line's own total counts, since that is what will be billed.
  std::optional<Money> readCost(int64_t units, int64_t priceIsFor) {
    // One amount for several rows is counted in the first.
    if (sheet.isMerged(cell(QuoteField::Amount)))
      return Money();
    const std::optional<Money> price = readAmount(QuoteField::Price),
                               stated = readAmount(QuoteField::Amount);
    if (!price)
      return stated;
    const Money product{divideRounded((*price * units).millionths, priceIsFor)};
    const Sheet::Cell &discount = cell(QuoteField::Discount);
    if (!stated && isNotZero(discount.text))
      diags
          .report(diag::QuoteArithmetic, discount.range,
                  "this discount is not taken off, since the row has no total")
          .counting("row")
          .help("ask for net prices, or a total for each row");
    if (stated && !follows(*stated, product, discount.text,
                           Money{Money::perCent / 2} * (units + 2)))
      diags
          .report(diag::QuoteArithmetic, cell(QuoteField::Amount).range,
                  "this is {}, but {} at {} come to {}{}", stated->grouped(),
                  grouped(units), price->grouped(), product.grouped(),
                  isNotZero(discount.text)
                      ? fmt::format(", less {}", discount.text)
                      : "")
          .help("ask the supplier which holds; the report has {}",
                stated->grouped());
    return stated ? stated : product;
  }

  /// The price may be net already. A discount without `%` may be a share or an
  /// amount, of a piece or of the row.
  static bool follows(Money stated, Money product, llvm::StringRef discount,
                      Money rounding) {
    if (distance(stated, product) <= rounding)
      return true;
    if (stated > product || !isNotZero(discount))
      return false;
    std::string percent = discount.trim("%- ").str();
    std::ranges::replace(percent, ',', '.');
    double share = 0;
    if (!discount.contains('%') || !llvm::to_float(percent, share))
      return true;
    // A percentage is shown rounded to its last digit.
    const double slack =
                     0.5 /
                     std::pow(
                         10, llvm::StringRef(percent).split('.').second.size()),
                 whole = static_cast<double>(product.millionths),
                 taken =
                     static_cast<double>(distance(stated, product).millionths);
    return std::abs(taken - whole * share / 100) <=
           whole * slack / 100 + static_cast<double>(rounding.millionths);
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
  RunningSums sums;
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
  return quotes::afterCredit(sum, credits);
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
