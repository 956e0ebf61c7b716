// What the language's operators and functions mean. Elaboration applies them to
// the syntax tree, and `assert` to its condition once the metrics are known.
#pragma once

#include "fabc/Support/Arithmetic.h"
#include "fabc/Support/Diagnostics.h"

namespace fabc {

struct SpecValue {
  /// `Invalid` stands for a value whose fault has been reported.
  enum class Kind : uint8_t { Invalid, Number, Text, Truth };
  Kind kind = Kind::Invalid;
  bool truth = false;
  Number number;
  std::string text;
  /// Of a metric: greater than any number of its dimension. It can be compared,
  /// but not calculated with.
  bool isUnbounded = false;
  /// The last division on the way to it that dropped a remainder, if any.
  SourceRange roundedAt = {};

  static SpecValue of(const Number &number) {
    return {Kind::Number, false, number, {}};
  }
  static SpecValue ofText(std::string text) {
    return {Kind::Text, false, {}, std::move(text)};
  }
  static SpecValue ofTruth(bool truth) { return {Kind::Truth, truth, {}, {}}; }

  explicit operator bool() const { return kind != Kind::Invalid; }
  bool isNumber() const { return kind == Kind::Number; }
  bool isInteger() const { return isNumber() && number.isInteger; }
  bool isText() const { return kind == Kind::Text; }
  /// As a spec writes it: 3, "east", true.
  std::string str() const;
  /// "the number `3`", for messages.
  std::string describe() const;
};

/// An expression that is worked out only if it is needed.
struct LazyOperand {
  SourceRange range;
  llvm::function_ref<SpecValue()> evaluate;
};

/// Whether it is `min`, `max` or `ceil_div`. Any other call is of a metric.
bool isFunction(llvm::StringRef name);
inline constexpr llvm::StringLiteral functionNames[] = {"min", "max",
                                                        "ceil_div"};

/// Every function reports what is wrong, unless an operand has, and then
/// returns nothing or an invalid value.
class Operators {
public:
  /// `sampleCondition` is advice for a value that stands where a condition
  /// should.
  Operators(Division kind, llvm::StringRef sampleCondition)
      : division(kind), sample(sampleCondition) {}
  virtual ~Operators() = default;

  SpecValue apply(Operator op, SourceRange range, const LazyOperand &only);
  SpecValue apply(Operator op, SourceRange range, const LazyOperand &left,
                  const LazyOperand &right);
  /// `name` is one of `functionNames`.
  SpecValue call(llvm::StringRef name, SourceRange range,
                 llvm::ArrayRef<SpecValue> arguments);
  std::optional<bool> truthOf(const LazyOperand &operand);

protected:
  virtual DiagBuilder reportOperation(const DiagCode &code, SourceRange range,
                                      llvm::StringRef message) = 0;

private:
  SpecValue reportOperands(llvm::StringRef operation, SourceRange range,
                           const SpecValue &left, const SpecValue &right);
  SpecValue divideUp(SourceRange range, const SpecValue &dividend,
                     const SpecValue &divisor);

  Division division;
  llvm::StringRef sample;
};

} // namespace fabc
