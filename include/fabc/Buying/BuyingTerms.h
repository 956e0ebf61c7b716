// What the buyer brings to the documents: prices, dates and labour rates.
#pragma once

#include "fabc/Buying/Labour.h"
#include "fabc/Buying/Prices.h"
#include "fabc/Emit/Backend.h"

namespace fabc {

struct BuyingTerms {
  /// `cost` and `cost-lines` need it.
  std::optional<PriceList> prices;
  std::optional<Date> goLive;
  /// How long before `goLive` everything must have arrived.
  int32_t installDays = 0;
  LabourRates labour;
};

inline const BuyingTerms &termsOf(const EmitInput &input) {
  static const BuyingTerms defaults;
  return input.options.buying ? *input.options.buying : defaults;
}

} // namespace fabc
