// Exact amounts of money, and calendar dates.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <compare>
#include <optional>
#include <string>

namespace fabc {

__extension__ using WideCount = unsigned __int128;

/// `dividend / divisor`, with a half rounded up.
inline WideCount divideRounded(WideCount dividend, WideCount divisor) {
  return (dividend + divisor / 2) / divisor;
}

/// An amount that is not negative. The greatest price times the greatest
/// quantity of an order fits a million times over.
struct Money {
  static constexpr unsigned mostDecimals = 6, mostWholeDigits = 12;
  static constexpr uint64_t perUnit = 1'000'000, perCent = 10'000;

  WideCount millionths = 0;

  /// Reads "1234.5". The error is a clause that follows the text's name.
  static llvm::Expected<Money> parse(llvm::StringRef plain);

  /// This times `numerator / denominator`, to the nearest hundredth.
  Money scaled(WideCount numerator, WideCount denominator) const {
    return {divideRounded(millionths * numerator, denominator * perCent) *
            perCent};
  }
  /// "1234.50": two decimals, or as many as it takes to be exact.
  std::string str() const;
  /// "1,234.50".
  std::string grouped() const;

  Money operator*(uint64_t count) const { return {millionths * count}; }
  Money &operator+=(Money other) {
    millionths += other.millionths;
    return *this;
  }
  auto operator<=>(const Money &) const = default;
};

struct Date {
  int32_t daysSince1970 = 0;

  /// Reads "2031-03-01", and no other form; nothing for a day that never is.
  static std::optional<Date> parse(llvm::StringRef text);
  Date daysBefore(int32_t days) const { return {daysSince1970 - days}; }
  std::string str() const;
};

} // namespace fabc
