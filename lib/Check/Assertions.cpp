// The `assert` statement.
#include "MetricCalls.h"
#include "Rules.h"

#include "fabc/IR/Report.h"
#include "fabc/Support/Codes/Rules.h"
#include "fabc/Support/Operators.h"

namespace fabc::check {
namespace {

using namespace ir;

class AssertionChecker final : private Operators {
public:
  AssertionChecker(const Fabric &lowered, PhaseId phase, DiagEngine &engine)
      : Operators(Division::Exact, "count(link) == 4096"), fabric(lowered),
        diags(engine), metrics(lowered, phase, engine) {}

  void check(const Assertion &assertion) {
    frame = assertion.frame;
    measured.clear();
    lastComparison.clear();
    const std::optional<bool> truth =
        truthOf({assertion.condition.range,
                 [&] { return evaluate(assertion.condition); }});
    if (metrics.reportOpenBounds() || !truth || *truth)
      return;

    DiagBuilder diag = reportOperation(
        diag::AssertionFailed, assertion.condition.range,
        "this assertion fails" + metrics.when() + lastComparison);
    diag.counting(assertion.isInEveryPhase ? "failure" : "assertion");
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
  DiagBuilder reportOperation(const DiagCode &code, SourceRange range,
                              llvm::StringRef message) override {
    DiagBuilder diag = diags.report(code, range, "{}", message);
    noteIndices(diag, fabric, frame);
    return diag;
  }

  SpecValue evaluate(const Condition &expr) {
    if (expr.kind == Condition::Kind::Number)
      return SpecValue::of(expr.number);
    if (expr.kind == Condition::Kind::Truth)
      return SpecValue::ofTruth(expr.truth);
    if (expr.kind == Condition::Kind::Text)
      return SpecValue::ofText(expr.text.str());
    if (expr.kind == Condition::Kind::Function) {
      llvm::SmallVector<SpecValue, 2> arguments;
      for (const Condition &operand : expr.operands)
        arguments.push_back(evaluate(operand));
      return call(expr.text, expr.range, arguments);
    }
    return expr.kind == Condition::Kind::Metric ? valueOfMetric(expr)
                                                : operate(expr);
  }

  SpecValue valueOfMetric(const Condition &call) {
    const Measure *measure = metrics.measure(call);
    if (!measure)
      return {};
    measured.emplace_back(&call, measure);
    SpecValue value = SpecValue::of(measure->value);
    value.isUnbounded = measure->kind == Measure::Kind::Unbounded;
    return value;
  }

  SpecValue operate(const Condition &expr) {
    const Condition &first = expr.operands.front(),
                    &last = expr.operands.back();
    if (expr.operands.size() == 1)
      return apply(expr.op, expr.range,
                   {first.range, [&] { return evaluate(first); }});
    SpecValue left, right;
    SpecValue result =
        apply(expr.op, expr.range,
              {first.range, [&] { return left = evaluate(first); }},
              {last.range, [&] { return right = evaluate(last); }});
    if (result && isComparison(expr.op) && left.isNumber()) {
      metrics.noteComparison(first, expr, left.number, right.number);
      metrics.noteComparison(last, expr, right.number, left.number);
    }
    if (result && isComparison(expr.op))
      lastComparison =
          fmt::format(": `{} {} {}` is {}", left.str(), spelling(expr.op),
                      right.str(), result.str());
    return result;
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
  std::vector<const Assertion *> phased, finished;
  for (const Assertion &assertion : fabric.intent.assertions)
    (assertion.isInEveryPhase && !fabric.phases.empty() ? phased : finished)
        .push_back(&assertion);
  const auto checkAfter = [&](PhaseId phase,
                              llvm::ArrayRef<const Assertion *> assertions) {
    if (assertions.empty())
      return;
    AssertionChecker checker(fabric, phase, diags);
    for (const Assertion *assertion : assertions)
      checker.check(*assertion);
  };
  for (const PhaseId phase : fabric.phases.ids())
    checkAfter(phase, phased);
  checkAfter(PhaseId::None, finished);
}

} // namespace fabc::check
