// The numbers of one supplier's file, which has one currency and one decimal
// mark.
#pragma once

#include "PriceCells.h"

#include "fabc/Buying/Money.h"
#include "fabc/Formats/Sheet.h"

namespace fabc::prices {

class AmountReader {
public:
  explicit AmountReader(DiagEngine &engine) : diags(engine) {}

  /// Call it for each price first: one clear number settles the rest.
  void learnFrom(const Sheet &sheet, const Sheet::Cell &cell);

  /// The amount in that column of the current row. Nothing if it is left open,
  /// or after an error. `sign` is what the caller has found before or after it.
  std::optional<Money> read(const Sheet &sheet, size_t column,
                            const Sheet::Cell &currencyName,
                            llvm::StringRef sign = {});

  struct Count {
    int64_t units = 0, piecesEach = 1;
  };
  /// "1,024", "12 pcs", or "3" with "PK10" in one of `unitColumns`. Nothing
  /// after an error.
  std::optional<Count> readCount(const Sheet &sheet, size_t column,
                                 llvm::ArrayRef<size_t> unitColumns) const;

  /// As `Currency::name`.
  llvm::StringRef currencyName() const { return currency.name(); }

private:
  char markOf(const Sheet &sheet, const Sheet::Cell &cell) const;
  std::optional<int64_t> readUnit(const Sheet::Cell &cell,
                                  llvm::StringRef text) const;
  void checkCurrency(Currency written, SourceRange range,
                     llvm::StringRef heading, const Sheet::Cell &name);

  DiagEngine &diags;
  bool hasPoint = false, hasComma = false;
  Currency currency;
  SourceRange currencyRange;
};

} // namespace fabc::prices
