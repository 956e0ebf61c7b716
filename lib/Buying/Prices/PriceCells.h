// The cells of a price list: currencies and lead times.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace fabc::prices {

/// Text without its outer blanks, no-break ones included.
llvm::StringRef trimmed(llvm::StringRef text);

/// Whether a cell says that there is no figure yet: "", "TBD", "on request".
bool isLeftOpen(llvm::StringRef text);

/// The currencies that a sign or a code can mean; by default, any.
class Currency {
public:
  /// Nothing if `text` is no sign or code.
  static std::optional<Currency> named(llvm::StringRef text);

  bool isGiven() const { return candidates != any; }
  /// What both can mean, when they speak of one price; nothing if they differ.
  std::optional<Currency> narrowedBy(Currency other) const;
  /// The same for two prices. Beside `CAD`, a bare `$` may be another dollar.
  std::optional<Currency> sharedWith(Currency other) const;
  /// "EUR" or "$"; empty if it is not given.
  llvm::StringRef name() const;

private:
  static constexpr uint64_t any = UINT64_MAX;
  uint64_t candidates = any;
};

/// Text with the currency before or after it taken off.
struct WithCurrency {
  std::string rest;
  Currency currency;
};
/// "$ 1,200", "1.200,- EUR".
WithCurrency splitAmount(llvm::StringRef text);
/// "Price (EUR)", "price in $", "price_usd".
WithCurrency splitHeading(llvm::StringRef text);

/// The days in the unit that a heading names: 7 for "Lead time (weeks)"; 0 if
/// it names neither calendar days nor weeks.
unsigned daysInUnitOf(llvm::StringRef heading);

/// "45 days", "6-8 weeks" (the later) or "in stock", in days. A bare number is
/// in the unit of its column's heading. The error is a clause that quotes the
/// text.
llvm::Expected<int32_t> readLeadTime(llvm::StringRef text,
                                     llvm::StringRef heading);

} // namespace fabc::prices
