#include "AmountReader.h"

#include "fabc/Support/Codes/Buying.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::prices {
namespace {

constexpr int64_t mostUnits = 1'000'000'000;

} // namespace

/// A number that a workbook holds says nothing of how its author types one.
void AmountReader::learnFrom(const Sheet &sheet, const Sheet::Cell &cell) {
  const char mark =
      sheet.isNumber(cell) ? '\0' : decimalMarkOf(splitAmount(cell.text).rest);
  hasPoint |= mark == '.';
  hasComma |= mark == ',';
}

char AmountReader::markOf(const Sheet &sheet, const Sheet::Cell &cell) const {
  if (sheet.isNumber(cell))
    return '.';
  return hasPoint == hasComma ? '\0' : (hasPoint ? '.' : ',');
}

std::optional<Money> AmountReader::read(const Sheet &sheet, size_t column,
                                        const Sheet::Cell &currencyName,
                                        llvm::StringRef sign) {
  const Sheet::Cell &price = sheet.cell(column);
  std::string text = price.text.str();
  llvm::erase_if(text, [&](char c) { return sign.contains(c); });
  const WithCurrency amount = splitAmount(text);
  if (isLeftOpen(amount.rest) || isDeclined(amount.rest))
    return std::nullopt;
  llvm::Expected<std::string> plain =
      plainDecimal(amount.rest, markOf(sheet, price));
  if (!plain) {
    diags.report(diag::BadPrice, price.range, "{}", toString(plain.takeError()))
        .help("write the price of one piece with two decimals, as in "
              "1234.00, or leave the cell empty");
    return std::nullopt;
  }
  // A formula's result has all the decimals of a division.
  if (const size_t point = plain->find('.');
      sheet.isNumber(price) && point != std::string::npos)
    *plain = plain->substr(0, point + 1 + Money::mostDecimals);
  llvm::Expected<Money> money = Money::parse(*plain);
  if (!money) {
    diags.report(diag::BadPrice, price.range, "the price `{}` {}", price.text,
                 toString(money.takeError()));
    return std::nullopt;
  }
  checkCurrency(amount.currency, price.range, sheet.header()[column].text,
                currencyName);
  return *money;
}

void AmountReader::checkCurrency(Currency written, SourceRange range,
                                 llvm::StringRef heading,
                                 const Sheet::Cell &name) {
  const auto reportMixed = [&](Currency other, SourceRange otherRange) {
    diags
        .report(diag::MixedCurrencies, range,
                "this price is in {}, but the list is in {}", written.name(),
                other.name())
        .note(otherRange, "this one is in {}", other.name())
        .help("convert all prices to one currency, and write it in one way");
  };
  const std::optional<Currency> named =
      name.text.empty() ? Currency() : Currency::named(name.text);
  if (!named) {
    diags.report(diag::BadPrice, name.range, "unknown currency `{}`", name.text)
        .help("write a code such as USD or EUR, or delete the column");
    return;
  }
  for (const Currency other : {*named, splitHeading(heading).currency}) {
    const std::optional<Currency> both = written.narrowedBy(other);
    if (!both)
      return reportMixed(other, {});
    written = *both;
  }
  const std::optional<Currency> shared = currency.sharedWith(written);
  if (!shared)
    return reportMixed(currency, currencyRange);
  if (shared->name() != currency.name())
    currencyRange = range;
  currency = *shared;
}

std::optional<int64_t> AmountReader::readUnit(const Sheet::Cell &cell,
                                              llvm::StringRef text) const {
  const std::optional<int64_t> pieces = piecesIn(text);
  if (!pieces)
    diags
        .report(diag::BadQuantity, cell.range, "`{}` is no unit of pieces",
                text)
        .help("write `each`, or a pack with its size: `pack of 10`");
  return pieces;
}

std::optional<AmountReader::Count>
AmountReader::readCount(const Sheet &sheet, size_t column,
                        llvm::ArrayRef<size_t> unitColumns) const {
  const Sheet::Cell &cell = sheet.cell(column);
  const llvm::StringRef digits = cell.text.take_until(llvm::isAlpha);
  const auto refuse = [&](llvm::StringRef why) {
    diags.report(diag::BadQuantity, cell.range, "{}", why)
        .help("write a whole number of pieces, with no separators");
    return std::nullopt;
  };
  // Pieces come whole, so "1,024" can be read in only one way.
  char mark = markOf(sheet, cell);
  if (!sheet.isNumber(cell) && !trimmed(digits).ends_with("000"))
    mark = digits.contains(',') ? '.' : ',';
  llvm::Expected<std::string> plain =
      plainDecimal(digits.empty() ? cell.text : trimmed(digits), mark);
  if (!plain)
    return refuse(toString(plain.takeError()));
  const auto [whole, fraction] = llvm::StringRef(*plain).split('.');
  Count count;
  if (whole.getAsInteger(10, count.units) || !fraction.trim('0').empty() ||
      count.units < 0 || count.units > mostUnits)
    return refuse(fmt::format("`{}` is no whole number from 0 to {}", cell.text,
                              grouped(mostUnits)));

  // "EA" beside a pack size of 10 counts pieces, which come in tens.
  llvm::SmallVector<std::pair<size_t, llvm::StringRef>> units = {
      {column, cell.text.substr(digits.size())}};
  for (const size_t at : unitColumns)
    units.emplace_back(at, sheet.cell(at).text);
  bool countsPieces = false, countsPacks = false;
  for (const auto &[at, text] : units) {
    if (isLeftOpen(text))
      continue;
    const std::optional<int64_t> pieces = readUnit(sheet.cell(at), text);
    if (!pieces)
      return std::nullopt;
    const bool isWorded = llvm::any_of(text, llvm::isAlpha);
    if (!isWorded && *pieces > 1 &&
        isOneOfHeadings(sheet.header()[at].text, "unit|units")) {
      diags
          .report(diag::BadQuantity, sheet.cell(at).range,
                  "`{}` may be a price or the size of a pack", text)
          .help("head this column `unit price` or `pack size`");
      return std::nullopt;
    }
    countsPieces |= isWorded && *pieces == 1;
    countsPacks |= isWorded && *pieces != 1;
    if (*pieces > 1 && count.piecesEach > 1 && *pieces != count.piecesEach)
      return refuse("this row gives two sizes for its packs");
    count.piecesEach = std::max(count.piecesEach, *pieces);
  }
  if (countsPieces && !countsPacks)
    count.piecesEach = 1;
  if (countsPacks && count.piecesEach == 1)
    return refuse("this row counts packs, but does not give their size");
  if (count.units * count.piecesEach > mostUnits)
    return refuse(
        fmt::format("this is more than {} pieces", grouped(mostUnits)));
  if (count.piecesEach > 1 && !countsPacks)
    diags
        .report(diag::AssumedPacks, cell.range,
                "this is taken to count packs of {}, not pieces",
                count.piecesEach)
        .counting("row")
        .help("add a column `UOM` that says `pack` or `each`");
  return count;
}

} // namespace fabc::prices
