// A supplier's quote, as its sheet gives it.
#pragma once

#include "fabc/Analysis/StandIns.h"
#include "fabc/Buying/Money.h"
#include "fabc/Formats/SheetFile.h"

namespace fabc {

struct QuoteLine {
  std::string name, description;
  /// The part that the supplier says it is in place of; may be empty.
  std::string replaces;
  int64_t pieces = 0, packSize = 1;
  /// Of the whole line. Nothing only in a sheet that has no prices.
  std::optional<Money> cost;
  std::optional<int32_t> leadDays;
  SourceRange range;
};

/// Freight, tax, a discount: an amount that buys no part.
struct QuoteCharge {
  std::string label;
  std::optional<Money> amount;
  bool isCredit = false;
};

struct Quote {
  std::string supplier;
  /// As `PriceList::currency`.
  std::string currency;
  bool hasPrices = false;
  std::vector<QuoteLine> lines;
  std::vector<QuoteCharge> charges;

  Money goods() const;
  /// With the charges.
  Money total() const;
};

/// The headings that the user has given to fields, beside the usual ones.
class QuoteHeadings {
public:
  /// Takes in "part=Artikel".
  llvm::Error add(llvm::StringRef choice);
  /// An Error names a heading that no sheet has had.
  llvm::Error requireAllUsed() const;

  struct GivenHeading {
    size_t field = 0;
    std::string heading;
    bool isUsed = false;
  };
  std::vector<GivenHeading> given;
};

/// Every bad row is reported. `finder` tells a part's number from a supplier's
/// own, where a row has both.
Quote readQuote(const SheetFile &file, QuoteHeadings &headings,
                PartLookup &finder, const SourceManager &sources,
                DiagEngine &diags);

} // namespace fabc
