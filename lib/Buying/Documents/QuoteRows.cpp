// Checked quotes as data: the same rows in CSV and in JSON.
#include "fabc/Buying/QuoteCheck.h"
#include "fabc/Formats/Table.h"
#include "fabc/Support/Utf8.h"

#include "llvm/Support/JSON.h"

namespace fabc {
namespace {

constexpr unsigned formatVersion = 1;

constexpr llvm::StringRef rowColumns[] = {
    "supplier", "status", "part",     "offered", "needed",    "quoted",
    "short",    "fits",   "currency", "cost",    "lead_days", "reason"};

llvm::StringRef statusOf(const QuoteItem &item) {
  if (item.shortfall() > 0)
    return "short";
  if (!item.substitutes.empty())
    return "substituted";
  return item.surplus() > 0 ? "over" : "exact";
}

/// Each cost is in one row, so they add up to the quote's total.
void addRows(const CheckedQuote &checked, Table &table) {
  const Quote &quote = checked.quote;
  const auto add = [&](llvm::StringRef status, const QuoteItem *item,
                       const QuotedPart &part) {
    const bool isOwn = item && &part == &item->own;
    constexpr llvm::StringRef answers[] = {"yes", "not known", "no"};
    table.addRow({quote.supplier, status, item ? item->own.name : "",
                  part.pieces > 0 ? part.name : "",
                  isOwn ? Cell::integer(item->need.toOrder()) : Cell(),
                  Cell::integer(part.pieces),
                  isOwn ? Cell::integer(item->shortfall()) : Cell(),
                  item && !isOwn
                      ? answers[static_cast<size_t>(part.fitness.answer)]
                      : "",
                  quote.currency, quote.hasPrices ? part.cost.str() : "",
                  part.leadDays ? Cell::integer(*part.leadDays) : Cell(),
                  part.fitness.reason});
  };
  for (const QuoteItem &item : checked.items) {
    add(statusOf(item), &item, item.own);
    for (const QuotedPart &other : item.substitutes)
      add("substitute", &item, other);
  }
  for (const QuotedPart &extra : checked.extras)
    add("extra", nullptr, extra);
  for (const QuoteCharge &charge : quote.charges)
    table.addRow({quote.supplier, charge.isCredit ? "credit" : "charge", "",
                  charge.label, "", "", "", "", quote.currency,
                  charge.amount ? charge.amount->str() : "", "", ""});
}

class JsonRows final : public Table {
public:
  explicit JsonRows(llvm::json::OStream &stream) : json(stream) {}

  void setColumns(llvm::ArrayRef<llvm::StringRef>) override {}
  void addRow(llvm::ArrayRef<Cell> cells) override {
    json.object([&] {
      for (const auto &[name, cell] :
           llvm::drop_begin(llvm::zip(rowColumns, cells)))
        if (cell.kind != Cell::Kind::Text)
          json.attribute(name, cell.number);
        else if (cell.text.empty())
          json.attribute(name, nullptr);
        else
          json.attribute(name, asUtf8(cell.text));
    });
  }

private:
  llvm::json::OStream &json;
};

} // namespace

void writeQuotesCsv(llvm::ArrayRef<CheckedQuote> quotes, const EmitInput &,
                    llvm::raw_ostream &out) {
  writeCsv(out, [&](Table &table) {
    table.setColumns(rowColumns);
    for (const CheckedQuote &checked : quotes)
      addRows(checked, table);
  });
}

void writeQuotesJson(llvm::ArrayRef<CheckedQuote> quotes, const EmitInput &,
                     llvm::raw_ostream &out) {
  llvm::json::OStream json(out, 2);
  const auto writeQuote = [&](const CheckedQuote &checked) {
    const Quote &quote = checked.quote;
    const auto amountOf = [&](Money money) {
      return quote.hasPrices ? llvm::json::Value(money.str()) : nullptr;
    };
    json.attribute("supplier", asUtf8(quote.supplier));
    json.attribute("covers_order", checked.isWhole());
    json.attribute("goods", amountOf(quote.goods()));
    json.attribute("total", amountOf(quote.total()));
    JsonRows rows(json);
    json.attributeArray("rows", [&] { addRows(checked, rows); });
  };
  json.object([&] {
    json.attribute("version", formatVersion);
    json.attributeArray("quotes", [&] {
      for (const CheckedQuote &checked : quotes)
        json.object([&] { writeQuote(checked); });
    });
  });
  out << '\n';
}

} // namespace fabc
