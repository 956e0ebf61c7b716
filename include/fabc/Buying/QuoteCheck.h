// A quote against the bill of materials.
#pragma once

#include "fabc/Buying/Quote.h"
#include "fabc/Emit/Backend.h"

namespace fabc {

/// So many pieces of one part of a quote.
struct QuotedPart {
  std::string name;
  CatalogPart part = {}; ///< empty if no catalog has it
  int64_t pieces = 0;
  Money cost = {};
  std::optional<int32_t> leadDays = std::nullopt;
  /// Of a substitute, with all else that the quote offers.
  Fitness fitness = {};
};

/// What a quote has for one line of the order.
struct QuoteItem {
  PartTotal need;
  /// The designed part itself, surplus included.
  QuotedPart own;
  std::vector<QuotedPart> substitutes = {};
  int64_t packSize = 1;

  /// What neither the part nor a substitute that fits supplies.
  int64_t shortfall() const;
  int64_t surplus() const {
    return std::max<int64_t>(own.pieces - need.toOrder(), 0);
  }
  Money cost() const;
  std::optional<int32_t> leadDays() const;
};

struct CheckedQuote {
  Quote quote;
  /// One for each line of the bill of materials.
  std::vector<QuoteItem> items;
  /// What stands for nothing in the order.
  std::vector<QuotedPart> extras;

  bool isWhole() const {
    return llvm::all_of(
        items, [](const QuoteItem &item) { return item.shortfall() == 0; });
  }
};

/// Judges a part that is no module or cable in place of the designed one.
using HardwareJudge =
    llvm::function_ref<Fitness(const Part &designed, const Part &other)>;

CheckedQuote checkQuote(Quote quote, const EmitInput &order, PartLookup &finder,
                        HardwareJudge judgeHardware);

/// Each quote's faults and, of several, a table with a column for each.
void writeQuotesText(llvm::ArrayRef<CheckedQuote> quotes,
                     const EmitInput &order, llvm::raw_ostream &out);
/// A row for each line of the order, substitute, extra and charge of each
/// quote.
void writeQuotesCsv(llvm::ArrayRef<CheckedQuote> quotes, const EmitInput &order,
                    llvm::raw_ostream &out);
void writeQuotesJson(llvm::ArrayRef<CheckedQuote> quotes,
                     const EmitInput &order, llvm::raw_ostream &out);

} // namespace fabc
