// What the user's price list says about the parts of a catalog.
#pragma once

#include "fabc/Buying/Money.h"
#include "fabc/Catalog/Part.h"

#include <map>
#include <vector>

namespace fabc {

/// Ten years: the longest lead time, and the longest time to install.
inline constexpr int32_t mostDays = 3650;

struct Offer {
  std::optional<Money> price;
  std::optional<int32_t> leadDays; ///< calendar days
  SourceRange range;               ///< of the part's name in the list
};

struct PriceList {
  /// A row for a part that the catalog does not have.
  struct Stranger {
    std::string name;
    SourceRange range;
  };

  SourceRange header;
  /// "EUR", or a sign that several currencies share; empty if none is given.
  std::string currency;
  std::map<PartId, Offer> offers;
  std::vector<Stranger> strangers;

  /// Empty for a part that is not listed.
  Offer offerFor(PartId part) const {
    const auto found = offers.find(part);
    return found == offers.end() ? Offer() : found->second;
  }
};

} // namespace fabc
