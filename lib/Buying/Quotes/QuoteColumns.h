// Which columns of a supplier's sheet hold what.
#pragma once

#include "fabc/Buying/Quote.h"

namespace fabc::quotes {

struct QuoteColumns {
  enum Field : uint8_t {
    PartName,
    Quantity,
    Price,
    Amount,
    Unit,
    LeadTime,
    CurrencyName,
    Description,
    Offered,
    Replaces,
    OfferedQuantity,
    Discount,
    FieldCount
  };

  /// For each field, from the likeliest.
  std::array<llvm::SmallVector<size_t, 2>, FieldCount> of;
  /// Two columns with one heading, where only one can be read.
  std::optional<std::pair<size_t, size_t>> rivals;

  QuoteColumns(Sheet::Row header, const QuoteHeadings &headings);

  bool has(Field field) const { return !of[field].empty(); }
  bool isHeader() const {
    return (has(PartName) || has(Description)) && has(Quantity);
  }
  /// Past every row if there is none.
  size_t first(Field field) const {
    return has(field) ? of[field].front() : SIZE_MAX;
  }
  bool reads(size_t column) const;
};

} // namespace fabc::quotes
