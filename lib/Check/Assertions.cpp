// The `assert` statement.
#include "MetricCalls.h"
#include "Rules.h"

#include "fabc/IR/Report.h"
#include "fabc/Support/Codes/Elaborate.h"
#include "fabc/Support/Codes/Rules.h"

namespace fabc::check {
namespace {

using namespace ir;

/// A Number, Truth or Text expression with no operands.
struct Literal {
  Condition::Kind kind = Condition::Kind::Truth;
  Number number;
  bool truth = false;
  llvm::StringRef text;
  /// Greater than any number, as `Measure::Kind::Unbounded`.
  bool isUnbounded = false;

  static Literal ofTruth(bool truth) {
    return {Condition::Kind::Truth, {}, truth};
  }
  bool isNumber() const { return kind == Condition::Kind::Number; }

  std::string str() const {
    if (isNumber())
      return isUnbounded ? "unbounded" : number.str();
    if (kind == Condition::Kind::Truth)
      return truth ? "true" : "false";
    return fmt::format("\"{}\"", text);
  }
};

class AssertionChecker {
public:
  AssertionChecker(const Fabric &lowered, DiagEngine &engine)
      : fabric(lowered), diags(engine), metrics(lowered, engine) {}

  void check(const Assertion &assertion) {
    frame = assertion.frame;
    measured.clear();
    lastComparison.clear();
    const std::optional<bool> truth = truthOf(assertion.condition);
    if (!truth || *truth)
      return;

    DiagBuilder diag = report(diag::AssertionFailed, assertion.condition.range,
                              "this assertion fails{}", lastComparison);
    diag.counting("assertion");
    for (const auto &[call, measure] : measured) {
      const std::string fact = fmt::format(
          "`{}` is {}{}{}", MetricCalls::spell(*call), measure->str(),
          measure->reason.empty() ? "" : ": ", measure->reason);
      if (measure->range.isValid())
        diag.note(measure->range, "{}", fact);
      else
        diag.detail("{}", fact);
    }
  }

private:
  template <typename... Args>
  DiagBuilder report(const DiagCode &code, SourceRange range,
                     fmt::format_string<Args...> format, Args &&...args) {
    DiagBuilder diag =
        diags.report(code, range, format, std::forward<Args>(args)...);
    noteIndices(diag, fabric, frame);
    return diag;
  }

  std::optional<bool> truthOf(const Condition &expr) {
    const std::optional<Literal> outcome = evaluate(expr);
    if (outcome && outcome->kind == Condition::Kind::Truth)
      return outcome->truth;
    if (outcome)
      report(diag::WrongType, expr.range, "expected a condition, but found {}",
             outcome->str())
          .help("compare it, as in `count(link) == 4096`");
    return std::nullopt;
  }

  std::optional<Literal> evaluate(const Condition &expr) {
    if (expr.kind == Condition::Kind::Operation)
      return operate(expr);
    if (expr.kind != Condition::Kind::Metric)
      return Literal{expr.kind, expr.number, expr.truth, expr.text};
    const Measure *measure = metrics.measure(expr);
    if (!measure)
      return std::nullopt;
    measured.emplace_back(&expr, measure);
    return Literal{Condition::Kind::Number,
                   measure->value,
                   false,
                   {},
                   measure->kind == Measure::Kind::Unbounded};
  }

  std::optional<Literal> operate(const Condition &expr) {
    if (expr.op == Operator::Not || expr.op == Operator::And ||
        expr.op == Operator::Or) {
      std::optional<bool> truth = truthOf(expr.operands.front());
      if (truth && expr.op == Operator::Not)
        truth = !*truth;
      else if (truth && *truth == (expr.op == Operator::And))
        truth = truthOf(expr.operands.back());
      return truth ? std::optional(Literal::ofTruth(*truth)) : std::nullopt;
    }

    const std::optional<Literal> left = evaluate(expr.operands.front());
    if (!left)
      return std::nullopt;
    if (expr.op == Operator::Negate)
      return combine(expr, Operator::Multiply, *left,
                     {Condition::Kind::Number, Number::integer(-1)});
    const std::optional<Literal> right = evaluate(expr.operands.back());
    if (!right)
      return std::nullopt;
    return isComparison(expr.op) ? compareOutcomes(expr, *left, *right)
                                 : combine(expr, expr.op, *left, *right);
  }

  std::optional<Literal> compareOutcomes(const Condition &expr,
                                         const Literal &left,
                                         const Literal &right) {
    bool truth = false;
    if (left.isNumber() && right.isNumber() &&
        left.number.dimension == right.number.dimension)
      truth = holds(expr.op, left.isUnbounded || right.isUnbounded
                                 ? left.isUnbounded <=> right.isUnbounded
                                 : compare(left.number, right.number));
    else if (!left.isNumber() && left.kind == right.kind &&
             (expr.op == Operator::Equal || expr.op == Operator::NotEqual))
      truth = (left.str() == right.str()) == (expr.op == Operator::Equal);
    else
      return mismatch(expr, left, right);
    lastComparison = fmt::format(": `{} {} {}` is {}", left.str(),
                                 spelling(expr.op), right.str(), truth);
    return Literal::ofTruth(truth);
  }

  std::optional<Literal> combine(const Condition &expr, Operator op,
                                 const Literal &left, const Literal &right) {
    if (!left.isNumber() || !right.isNumber() || left.isUnbounded ||
        right.isUnbounded)
      return mismatch(expr, left, right);
    const Calculation result =
        calculate(op, left.number, right.number, Division::Exact);
    if (result.fault == ArithmeticFault::None)
      return Literal{Condition::Kind::Number, result.value};
    if (result.fault == ArithmeticFault::Dimensions)
      return mismatch(expr, left, right);
    report(diag::BadArithmetic, expr.range, "`{} {} {}` {}", left.str(),
           spelling(op), right.str(), describe(result.fault));
    return std::nullopt;
  }

  std::nullopt_t mismatch(const Condition &expr, const Literal &left,
                          const Literal &right) {
    report(diag::WrongType, expr.range, "`{}` cannot take {} and {}",
           spelling(expr.op), left.str(), right.str());
    return std::nullopt;
  }

  const Fabric &fabric;
  DiagEngine &diags;
  MetricCalls metrics;
  // Of the assertion at hand.
  FrameId frame = FrameId::None;
  std::vector<std::pair<const Condition *, const Measure *>> measured;
  /// The comparison that decided it, with its values.
  std::string lastComparison;
};

} // namespace

void checkAssertions(const Fabric &fabric, DiagEngine &diags) {
  if (fabric.intent.assertions.empty())
    return;
  AssertionChecker checker(fabric, diags);
  for (const Assertion &assertion : fabric.intent.assertions)
    checker.check(assertion);
}

} // namespace fabc::check
