#include "fabc/Support/Operators.h"

#include "fabc/Support/Codes/Elaborate.h"

namespace fabc {
namespace {

/// Nothing if the comparison cannot take these two.
std::optional<bool> compareValues(Operator op, const SpecValue &left,
                                  const SpecValue &right) {
  if (left.kind != right.kind)
    return std::nullopt;
  if (left.isNumber()) {
    if (left.number.dimension != right.number.dimension)
      return std::nullopt;
    return holds(op, left.isUnbounded || right.isUnbounded
                         ? left.isUnbounded <=> right.isUnbounded
                         : compare(left.number, right.number));
  }
  if (op != Operator::Equal && op != Operator::NotEqual)
    return std::nullopt;
  const bool same = left.text == right.text && left.truth == right.truth;
  return same == (op == Operator::Equal);
}

bool isFinite(const SpecValue &value) {
  return value.isNumber() && !value.isUnbounded;
}

} // namespace

bool isFunction(llvm::StringRef name) {
  return llvm::is_contained(functionNames, name);
}

std::string SpecValue::str() const {
  if (isText())
    return fmt::format("\"{}\"", text);
  if (kind == Kind::Truth)
    return truth ? "true" : "false";
  return isUnbounded ? "unbounded" : number.str();
}

std::string SpecValue::describe() const {
  if (isText())
    return fmt::format("the text \"{}\"", text);
  if (isNumber() && !isUnbounded && number.dimension == Dimension::None)
    return fmt::format("the {} `{}`", isInteger() ? "number" : "decimal",
                       number.str());
  return fmt::format("`{}`", str());
}

std::optional<bool> Operators::truthOf(const LazyOperand &operand) {
  const SpecValue value = operand.evaluate();
  if (value.kind == SpecValue::Kind::Truth)
    return value.truth;
  if (value)
    reportOperation(diag::WrongType, operand.range,
                    "expected a condition, but found " + value.describe())
        .help("compare it, as in `{}`", sample);
  return std::nullopt;
}

SpecValue Operators::apply(Operator op, SourceRange range,
                           const LazyOperand &only) {
  if (op == Operator::Not) {
    const std::optional<bool> truth = truthOf(only);
    return truth ? SpecValue::ofTruth(!*truth) : SpecValue();
  }
  SpecValue value = only.evaluate();
  if (value && !isFinite(value)) {
    reportOperation(diag::WrongType, range,
                    "cannot negate " + value.describe());
    return {};
  }
  value.number.numerator = -value.number.numerator;
  return value;
}

SpecValue Operators::apply(Operator op, SourceRange range,
                           const LazyOperand &left, const LazyOperand &right) {
  if (op == Operator::And || op == Operator::Or) {
    std::optional<bool> truth = truthOf(left);
    if (truth && *truth == (op == Operator::And))
      truth = truthOf(right);
    return truth ? SpecValue::ofTruth(*truth) : SpecValue();
  }

  const SpecValue a = left.evaluate(), b = right.evaluate();
  if (!a || !b)
    return {};
  if (isComparison(op)) {
    if (const std::optional<bool> truth = compareValues(op, a, b))
      return SpecValue::ofTruth(*truth);
  } else if (isFinite(a) && isFinite(b)) {
    const Calculation result = calculate(op, a.number, b.number, division);
    if (result.fault == ArithmeticFault::None)
      return SpecValue::of(result.value);
    if (result.fault != ArithmeticFault::Dimensions) {
      reportOperation(diag::BadArithmetic, range,
                      fmt::format("`{} {} {}` {}", a.str(), spelling(op),
                                  b.str(), describe(result.fault)));
      return {};
    }
  }
  return reportOperands(spelling(op), range, a, b);
}

SpecValue Operators::call(llvm::StringRef name, SourceRange range,
                          llvm::ArrayRef<SpecValue> arguments) {
  const bool divides = name == "ceil_div";
  if (arguments.size() < 2 || (divides && arguments.size() > 2)) {
    reportOperation(diag::WrongType, range,
                    fmt::format("`{}` takes two values{}, but has {}", name,
                                divides ? "" : " or more", arguments.size()));
    return {};
  }
  if (llvm::any_of(arguments, [](const SpecValue &value) { return !value; }))
    return {};
  if (divides)
    return divideUp(range, arguments[0], arguments[1]);
  const SpecValue *chosen = &arguments.front();
  for (const SpecValue &next : arguments.drop_front()) {
    const std::optional<bool> isBetter = compareValues(
        name == "min" ? Operator::Less : Operator::Greater, next, *chosen);
    if (!isBetter)
      return reportOperands(name, range, *chosen, next);
    if (*isBetter)
      chosen = &next;
  }
  return *chosen;
}

SpecValue Operators::reportOperands(llvm::StringRef operation,
                                    SourceRange range, const SpecValue &left,
                                    const SpecValue &right) {
  reportOperation(diag::WrongType, range,
                  fmt::format("`{}` cannot take {} and {}", operation,
                              left.describe(), right.describe()));
  return {};
}

SpecValue Operators::divideUp(SourceRange range, const SpecValue &dividend,
                              const SpecValue &divisor) {
  if (!isFinite(dividend) || !isFinite(divisor) ||
      dividend.number.dimension != divisor.number.dimension)
    return reportOperands("ceil_div", range, dividend, divisor);
  const Calculation exact = calculate(Operator::Divide, dividend.number,
                                      divisor.number, Division::Exact);
  if (exact.fault != ArithmeticFault::None) {
    reportOperation(diag::BadArithmetic, range,
                    fmt::format("`ceil_div({}, {})` {}", dividend.str(),
                                divisor.str(), describe(exact.fault)));
    return {};
  }
  const Number &ratio = exact.value;
  return SpecValue::of(
      Number::integer(ratio.numerator / ratio.denominator +
                      (ratio.numerator % ratio.denominator > 0 ? 1 : 0)));
}

} // namespace fabc
