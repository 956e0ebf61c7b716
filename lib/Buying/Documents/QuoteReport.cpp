// Checked quotes, for a buyer to read.
#include "Page.h"

#include "fabc/Buying/QuoteCheck.h"

namespace fabc {
namespace {

using namespace buying;

std::string describeFit(const Fitness &fitness) {
  if (fitness.isYes())
    return "fits";
  return fmt::format("{}: {}", fitness.isNo() ? "does not fit" : "may not fit",
                     fitness.reason);
}

std::string amountOf(const Quote &quote, Money money) {
  if (!quote.hasPrices)
    return {};
  return fmt::format("{}{}{}", money.grouped(),
                     quote.currency.empty() ? "" : " ", quote.currency);
}

/// "42 days", "at least 42 days" or nothing.
std::string describeLeadTime(const Quote &quote) {
  std::optional<int32_t> longest;
  bool hasGaps = false;
  for (const QuoteLine &line : quote.lines) {
    longest = std::max(longest, line.leadDays);
    hasGaps |= !line.leadDays;
  }
  return longest ? (hasGaps ? "at least " : "") + counted(*longest, "day") : "";
}

size_t countShort(const CheckedQuote &checked) {
  return llvm::count_if(checked.items, [](const QuoteItem &item) {
    return item.shortfall() > 0;
  });
}

std::vector<std::string> findingsOf(const CheckedQuote &checked) {
  std::vector<std::string> lacking, others, extras;
  for (const QuoteItem &item : checked.items) {
    const std::string &name = item.own.name;
    const std::string packs =
        item.packSize > 1 ? fmt::format(", in packs of {}", item.packSize) : "";
    if (item.shortfall() > 0)
      lacking.push_back(fmt::format("short: {} of {} {}{}",
                                    grouped(item.shortfall()),
                                    grouped(item.need.toOrder()), name, packs));
    for (const QuotedPart &other : item.substitutes)
      others.push_back(fmt::format("substitute: {} {} for {}, which {}",
                                   grouped(other.pieces), other.name, name,
                                   describeFit(other.fitness)));
    if (item.surplus() > 0)
      extras.push_back(fmt::format(
          "extra: {} {} beyond the {} that are needed{}",
          grouped(item.surplus()), name, grouped(item.need.toOrder()), packs));
  }
  for (const QuotedPart &extra : checked.extras)
    extras.push_back(
        fmt::format("extra: {} {}, which {}", grouped(extra.pieces), extra.name,
                    extra.part ? "the order does not need" : "no catalog has"));
  llvm::append_range(lacking, others);
  llvm::append_range(lacking, extras);
  return lacking;
}

void writeQuote(const CheckedQuote &checked, Page &page) {
  const Quote &quote = checked.quote;
  page.section(quote.supplier);
  page.paragraph(checked.isWhole()
                     ? "It covers the order."
                     : fmt::format("It falls short in {} of {}.",
                                   countShort(checked),
                                   counted(checked.items.size(), "part")));
  if (const std::vector<std::string> findings = findingsOf(checked);
      !findings.empty())
    page.bullets(findings);
  if (quote.hasPrices) {
    std::vector<TextRow> rows = {{"goods", amountOf(quote, quote.goods())}};
    for (const QuoteCharge &charge : quote.charges)
      rows.push_back({charge.label, charge.amount
                                        ? (charge.isCredit ? "-" : "") +
                                              amountOf(quote, *charge.amount)
                                        : "not given"});
    rows.push_back({"total", amountOf(quote, quote.total())});
    page.table({"", ">amount"}, rows);
  }
  if (const std::string days = describeLeadTime(quote); !days.empty())
    page.paragraph(fmt::format("The longest lead time is {}.", days));
}

std::string cellOf(const Quote &quote, const QuoteItem &item) {
  if (item.own.pieces == 0 && item.substitutes.empty())
    return item.need.toOrder() > 0 ? "not quoted" : "";
  const llvm::StringRef mark = item.shortfall() > 0        ? "short"
                               : !item.substitutes.empty() ? "substitute"
                                                           : "";
  if (!quote.hasPrices)
    return mark.empty() ? "quoted" : mark.str();
  return (mark.empty() ? "" : fmt::format("({}) ", mark)) +
         item.cost().grouped();
}

void writeSideBySide(llvm::ArrayRef<CheckedQuote> quotes, Page &page) {
  std::vector<std::string> headings = {"part", ">needed"};
  std::vector<TextRow> rows;
  for (const QuoteItem &item : quotes.front().items)
    rows.push_back({item.own.name, grouped(item.need.toOrder())});
  for (const char *name :
       {"other parts", "goods", "total", "lead time", "parts short"})
    rows.push_back({name, ""});
  std::set<llvm::StringRef> currencies;
  for (const CheckedQuote &checked : quotes) {
    const Quote &quote = checked.quote;
    headings.push_back(">" + quote.supplier);
    if (quote.hasPrices)
      currencies.insert(quote.currency);
    TextRow cells;
    for (const QuoteItem &item : checked.items)
      cells.push_back(cellOf(quote, item));
    Money others;
    for (const QuotedPart &extra : checked.extras)
      others += extra.cost;
    cells.insert(cells.end(),
                 {quote.hasPrices ? others.grouped() : "",
                  amountOf(quote, quote.goods()),
                  amountOf(quote, quote.total()), describeLeadTime(quote),
                  grouped(countShort(checked))});
    for (auto [row, cell] : llvm::zip_equal(rows, cells))
      row.push_back(std::move(cell));
  }
  page.section("Side by side");
  page.table(llvm::to_vector_of<llvm::StringRef>(headings), rows);
  if (currencies.size() > 1)
    page.paragraph(
        "The quotes do not all name the same currency, and nothing is "
        "converted.");
  if (!llvm::all_of(quotes, std::mem_fn(&CheckedQuote::isWhole)))
    page.paragraph(
        "The total of a quote that is short leaves out what it lacks.");
}

} // namespace

void writeQuotesText(llvm::ArrayRef<CheckedQuote> quotes,
                     const EmitInput &order, llvm::raw_ostream &out) {
  Page page(out, quotes.size() == 1 ? "Quote" : "Quotes", order);
  for (const CheckedQuote &checked : quotes)
    writeQuote(checked, page);
  if (quotes.size() > 1)
    writeSideBySide(quotes, page);
}

} // namespace fabc
