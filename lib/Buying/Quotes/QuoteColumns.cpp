#include "QuoteColumns.h"

#include "Prices/PriceCells.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace quotes {
namespace {

using namespace prices;

/// As `--column` has them, in the order of the fields.
constexpr llvm::StringLiteral fieldWords[] = {
    "part",      "quantity", "price",       "total",   "unit",
    "lead_time", "currency", "description", "offered", "replaces"};

/// For each field, from the likeliest.
const std::array<std::string, QuoteColumns::FieldCount> &usualHeadings() {
  static const std::array<std::string, QuoteColumns::FieldCount> headings = {
      fmt::format("manufacturer part number|manufacturer part|mfr part number|"
                  "mfr part|mfr pn|mfg part number|mfg part|mfg pn|{}|model|"
                  "product code|product|item number|item code|article|item",
                  partHeadings),
      "qty quoted|quoted qty|quoted quantity|to order|quantity|qty|order qty|"
      "order quantity|pcs|pieces",
      fmt::format("net unit price|unit net price|net price|your price|{}",
                  priceHeadings),
      "net total|net amount|line total|extended price|ext price|ext net price|"
      "extended cost|ext cost|extended|total price|total cost|amount|total|"
      "subtotal",
      unitHeadings.str(),
      "delivery|delivery time|availability|lt",
      "currency",
      "description|item description|product description|details",
      "offered part|offered part number|substitute|alternative|alternate part",
      "replaces|in place of|substitute for|alternative for|requested part|"
      "customer part|customer part number",
      "offered quantity|offered qty|qty offered",
      "discount|disc|rebate"};
  return headings;
}

} // namespace

QuoteColumns::QuoteColumns(Sheet::Row header, const QuoteHeadings &headings) {
  std::vector<bool> isTaken(header.size());
  std::vector<std::string> bare;
  for (const Sheet::Cell &cell : header)
    bare.push_back(splitHeading(cell.text).rest);
  const auto take = [&](size_t field, llvm::StringRef heading) {
    const size_t before = of[field].size();
    for (const auto &[column, cell] : llvm::enumerate(header))
      if (!isTaken[column] && !cell.text.empty() &&
          (isSameHeading(cell.text, heading) ||
           isSameHeading(bare[column], heading))) {
        isTaken[column] = true;
        of[field].push_back(column);
      }
    if (before == 0 && of[field].size() > 1 && field >= Quantity &&
        field <= Amount)
      rivals = {of[field][0], of[field][1]};
  };

  for (const QuoteHeadings::GivenHeading &given : headings.given)
    take(given.field, given.heading);
  for (const auto &[column, cell] : llvm::enumerate(header))
    if (!isTaken[column] && isLeadTimeHeading(cell.text))
      of[LeadTime].push_back(column);
  // In a copy of the bill of materials, `total` counts pieces.
  if (Sheet::isHeaderOf({{"installed"}, {"spare"}}, header)) {
    take(Quantity, "to order");
    take(Quantity, "total");
  }
  for (const auto &[field, usual] : llvm::enumerate(usualHeadings()))
    for (const llvm::StringRef heading : llvm::split(usual, '|'))
      take(field, heading);
}

bool QuoteColumns::reads(size_t column) const {
  for (const auto &[field, columns] : llvm::enumerate(of))
    if (field == PartName || field == Unit
            ? llvm::is_contained(columns, column)
            : first(static_cast<Field>(field)) == column)
      return true;
  return false;
}

} // namespace quotes

llvm::Error QuoteHeadings::add(llvm::StringRef choice) {
  const auto [name, heading] = choice.split('=');
  const auto *field = llvm::find(quotes::fieldWords, name.trim());
  if (field == std::end(quotes::fieldWords) || heading.trim().empty())
    return llvm::createStringError(fmt::format(
        "`--column {}` must be FIELD=HEADING, where FIELD is one of {}", choice,
        llvm::join(llvm::ArrayRef(quotes::fieldWords), ", ")));
  given.push_back(
      {static_cast<size_t>(field - quotes::fieldWords), heading.trim().str()});
  return llvm::Error::success();
}

llvm::Error QuoteHeadings::requireAllUsed() const {
  for (const GivenHeading &each : given)
    if (!each.isUsed)
      return llvm::createStringError(
          fmt::format("`--column {}={}`: no quote has that heading",
                      quotes::fieldWords[each.field], each.heading));
  return llvm::Error::success();
}

} // namespace fabc
