// The cells of a price list or a quote: currencies, lead times and quantities.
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

/// Whether a supplier says that there will be none: "no bid".
bool isDeclined(llvm::StringRef text);
/// "-50", "USD -50", "($50)", "50.00-".
bool isNegative(llvm::StringRef amount);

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

/// What is read of any supplier's sheet. Each has its headings joined by `|`.
inline constexpr llvm::StringLiteral
    partHeadings = "part|part number|part no|order number|pn|opn|mpn|sku",
    priceHeadings = "price|unit price|unit cost|price each|price per unit",
    /// What a row counts or prices, if not single pieces.
    unitHeadings =
        "uom|u/m|unit|units|unit of measure|sales unit|price unit|per|"
        "price per|pack|pack size|pack qty|pack quantity|qty per pack|"
        "package size";

/// "Lead time", "Lead (weeks)".
bool isLeadTimeHeading(llvm::StringRef heading);

/// The pieces in "each", "PK10" or "box of 24"; 0 for a pack that does not say.
/// Nothing if it is no unit of pieces.
std::optional<int64_t> piecesIn(llvm::StringRef unit);

/// "45 days", "6-8 weeks" (the later), "4 wks ARO", "10 business days" or "in
/// stock", in calendar days. A bare number is in the unit of its column's
/// heading. The error is a clause that quotes the text.
llvm::Expected<int32_t> readLeadTime(llvm::StringRef text,
                                     llvm::StringRef heading);

} // namespace fabc::prices
