// The rows of a quote that buy no part: what their words say, and what the rows
// above them add up to.
#pragma once

#include "fabc/Buying/Money.h"

namespace fabc::quotes {

/// What the label of a row says of it.
struct SummaryWords {
  explicit SummaryWords(llvm::StringRef label);

  /// "Subtotal", "Amount due", but not "Total tax" or "lump sum".
  bool isTotal = false;
  /// It names freight, tax or the like.
  bool isCharge = false;
  /// "Net before VAT": it may name a charge without being one.
  bool isRelative = false;
  /// "Total tax", which may add up the charges above it.
  bool isSumOfCharges = false;
  bool isCredit = false;
};

class RunningSums {
public:
  void addGoods(Money amount);
  void addCharge(Money amount, bool isCredit);
  /// Starts another section.
  void passTotal() { section = sectionGoods = charges = {}; }

  Money all() const { return everything; }
  /// Whether it is the sum of its section, of the goods or of everything.
  bool isSum(Money stated) const;
  /// The same, for a row that does not call itself a total. Two like charges
  /// are no sum.
  bool isSumWithGoods(Money stated) const;
  /// Whether it is that of the charges since the last part or total.
  bool isSumOfCharges(Money stated) const { return isNear(charges, stated); }

private:
  bool isNear(Money sum, Money stated) const;

  Money section, sectionGoods, charges, goods, everything;
  uint64_t rows = 0;
};

inline Money distance(Money one, Money other) {
  return {std::max(one, other).millionths - std::min(one, other).millionths};
}

/// Never below zero.
inline Money afterCredit(Money sum, Money credit) {
  return {sum.millionths - std::min(sum, credit).millionths};
}

} // namespace fabc::quotes
