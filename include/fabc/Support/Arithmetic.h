// The language's operators on numbers: exact, and checked for dimension and
// overflow.
#pragma once

#include "fabc/Support/Units.h"

namespace fabc {

enum class Operator : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Modulo,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  And,
  Or,
  Not,
  Negate,
};

/// "+", "<=", "and".
llvm::StringRef spelling(Operator op);

inline bool isComparison(Operator op) {
  return op >= Operator::Equal && op <= Operator::GreaterEqual;
}

/// What the division of two integers does.
enum class Division : uint8_t { RoundsDown, Exact };

enum class ArithmeticFault : uint8_t {
  None,
  Overflow,
  DivisionByZero,
  Dimensions
};

/// "divides by zero", to follow the calculation in a message.
inline llvm::StringRef describe(ArithmeticFault fault) {
  return fault == ArithmeticFault::Overflow ? "overflows 64 bits"
                                            : "divides by zero";
}

struct Calculation {
  Number value;
  ArithmeticFault fault = ArithmeticFault::None;
};

/// Applies an arithmetic operator. Modulo takes the divisor's sign. A
/// percentage times another quantity is that share of it.
Calculation calculate(Operator op, const Number &left, const Number &right,
                      Division division);

/// Whether the comparison `op` holds for two values in that order.
bool holds(Operator op, std::strong_ordering order);

} // namespace fabc
