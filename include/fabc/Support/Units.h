// Exact numbers with dimensions, and the fixed-point quantities of records.
#pragma once

#include "fabc/Support/Format.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

namespace fabc {

enum class Dimension : uint8_t {
  None,
  Speed,   ///< G (Gb/s); also M and T
  Length,  ///< m; also mm, cm and km
  Height,  ///< U
  Power,   ///< W; also kW and MW
  Loss,    ///< dB
  Percent, ///< %
  Mass,    ///< kg; also g
  Time,    ///< min; also h
};

/// "a length, such as 30m", for messages.
llvm::StringRef describe(Dimension dimension);

/// A fraction in lowest terms, in the first unit listed for its dimension.
struct Number {
  int64_t numerator = 0;
  int64_t denominator = 1; ///< positive
  Dimension dimension = Dimension::None;
  /// Made of integers alone, so that its division rounds down. False for 3.0.
  bool isInteger = true;

  static Number integer(int64_t value) { return {value}; }
  /// `denominator` is positive.
  static Number ratio(int64_t numerator, int64_t denominator,
                      Dimension dimension = Dimension::None);

  /// In thousandths of the unit; nothing if that is inexact or overflows.
  std::optional<int64_t> thousandths() const;
  /// As a spec writes it: "3", "0.5m", "14300W". Rounds to six decimals.
  std::string str() const;
};

/// Reads "8", "-1.5", "400G" or "14.3kW". The error says what is wrong.
llvm::Expected<Number> parseNumber(llvm::StringRef text);

/// Orders two numbers of one dimension.
std::strong_ordering compare(const Number &left, const Number &right);

/// "30", "0.5", "-1.25": thousandths as a plain decimal.
std::string decimalOfThousandths(int64_t thousandths);

/// A quantity in thousandths of its unit: mm, Mb/s, mW. Zero often stands for
/// "not known"; each record says so.
template <Dimension D> struct Quantity {
  static constexpr Dimension dimension = D;
  int64_t thousandths = 0;

  /// That many whole units: `Length::of(30)` is 30 m.
  static constexpr Quantity of(int64_t units) { return {units * 1000}; }

  Number number() const { return Number::ratio(thousandths, 1000, D); }
  /// With the unit: "30m".
  std::string str() const { return number().str(); }
  /// Without the unit: "30".
  std::string decimal() const { return decimalOfThousandths(thousandths); }

  explicit operator bool() const { return thousandths != 0; }
  auto operator<=>(const Quantity &) const = default;
  Quantity operator+(Quantity other) const {
    return {thousandths + other.thousandths};
  }
  Quantity operator-(Quantity other) const {
    return {thousandths - other.thousandths};
  }
  Quantity operator*(int64_t factor) const { return {thousandths * factor}; }
  Quantity &operator+=(Quantity other) { return *this = *this + other; }
};

using Speed = Quantity<Dimension::Speed>;
using Length = Quantity<Dimension::Length>;
using Height = Quantity<Dimension::Height>;
using Power = Quantity<Dimension::Power>;
using Loss = Quantity<Dimension::Loss>;
using Percent = Quantity<Dimension::Percent>;
using Mass = Quantity<Dimension::Mass>;
using Duration = Quantity<Dimension::Time>;

/// The most thousandths that a quantity in a spec may have (2,000 km, 2 MW), so
/// that it fits 32 bits and no sum over a fabric overflows 64.
inline constexpr int64_t maxThousandths = 2'000'000'000;

/// `number` in thousandths, if it has that dimension, is no finer than a
/// thousandth and is within `maxThousandths` of zero. The error says which not.
llvm::Expected<int64_t> toThousandths(const Number &number,
                                      Dimension dimension);

} // namespace fabc

template <fabc::Dimension D>
struct fmt::formatter<fabc::Quantity<D>> : formatter<string_view> {
  template <typename Context>
  auto format(fabc::Quantity<D> quantity, Context &context) const {
    return formatter<string_view>::format(quantity.str(), context);
  }
};
