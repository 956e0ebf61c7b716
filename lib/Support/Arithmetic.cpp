#include "fabc/Support/Arithmetic.h"

#include <utility>

namespace fabc {
namespace {

/// Holds any product of two 64-bit terms, and the sum of two such products.
using Wide = __int128_t;

Wide floorDivide(Wide dividend, Wide divisor) {
  const bool inexact = dividend % divisor != 0;
  return dividend / divisor -
         (inexact && (dividend < 0) != (divisor < 0) ? 1 : 0);
}

Wide greatestCommonDivisor(Wide a, Wide b) {
  while (b != 0)
    a = std::exchange(b, a % b);
  return a < 0 ? -a : a;
}

Calculation reduce(Wide numerator, Wide denominator, Dimension dimension,
                   bool isInteger) {
  if (denominator != 1) {
    const Wide common = greatestCommonDivisor(numerator, denominator) *
                        (denominator < 0 ? -1 : 1);
    numerator /= common;
    denominator /= common;
  }
  if (numerator > INT64_MAX || numerator < -INT64_MAX ||
      denominator > INT64_MAX)
    return {{}, ArithmeticFault::Overflow};
  return {{static_cast<int64_t>(numerator), static_cast<int64_t>(denominator),
           dimension, isInteger && denominator == 1}};
}

Calculation multiply(const Number &left, const Number &right) {
  const Wide numerator = Wide{left.numerator} * right.numerator;
  const Wide denominator = Wide{left.denominator} * right.denominator;
  if (left.dimension == Dimension::None || right.dimension == Dimension::None)
    return reduce(numerator, denominator,
                  std::max(left.dimension, right.dimension),
                  left.isInteger && right.isInteger);
  if (left.dimension != Dimension::Percent &&
      right.dimension != Dimension::Percent)
    return {{}, ArithmeticFault::Dimensions};
  if (denominator > INT64_MAX)
    return {{}, ArithmeticFault::Overflow};
  return reduce(numerator, denominator * 100,
                left.dimension == Dimension::Percent ? right.dimension
                                                     : left.dimension,
                false);
}

} // namespace

llvm::StringRef spelling(Operator op) {
  static constexpr llvm::StringLiteral spellings[] = {
      "+",  "-", "*",  "/",   "%",  "==",  "!=", "<",
      "<=", ">", ">=", "and", "or", "not", "-"};
  return spellings[static_cast<size_t>(op)];
}

Calculation calculate(Operator op, const Number &left, const Number &right,
                      Division division) {
  if (op == Operator::Multiply)
    return multiply(left, right);

  const bool alike = left.dimension == right.dimension;
  if (!alike && (op != Operator::Divide || right.dimension != Dimension::None))
    return {{}, ArithmeticFault::Dimensions};
  const bool integers = left.isInteger && right.isInteger;
  // Both operands over one denominator.
  const Wide a = Wide{left.numerator} * right.denominator;
  const Wide b = Wide{right.numerator} * left.denominator;
  const Wide denominator = Wide{left.denominator} * right.denominator;

  if (op == Operator::Add || op == Operator::Subtract)
    return reduce(op == Operator::Add ? a + b : a - b, denominator,
                  left.dimension, integers);
  if (b == 0)
    return {{}, ArithmeticFault::DivisionByZero};
  if (op == Operator::Modulo)
    return reduce(a - floorDivide(a, b) * b, denominator, left.dimension,
                  integers);
  if (integers && division == Division::RoundsDown)
    return reduce(floorDivide(a, b), 1, Dimension::None, true);
  return reduce(a, b, alike ? Dimension::None : left.dimension, integers);
}

bool holds(Operator op, std::strong_ordering order) {
  switch (op) {
  case Operator::Equal:
    return order == 0;
  case Operator::NotEqual:
    return order != 0;
  case Operator::Less:
    return order < 0;
  case Operator::LessEqual:
    return order <= 0;
  case Operator::Greater:
    return order > 0;
  case Operator::GreaterEqual:
    return order >= 0;
  default:
    llvm_unreachable("not a comparison");
  }
}

} // namespace fabc
