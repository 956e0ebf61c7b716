// From a metric as an assertion writes it to its value.
#pragma once

#include "fabc/Analysis/Metrics.h"

namespace fabc::check {

class MetricCalls {
public:
  /// Measures the fabric as it stands after `phase`, or with `None` finished.
  MetricCalls(const ir::Fabric &fabric, ir::PhaseId phase, DiagEngine &engine)
      : nodes(fabric, phase), diags(engine) {}

  /// " after phase `A`"; empty for the finished fabric.
  std::string when() const;

  /// Each distinct call is worked out once. Null after reporting a fault.
  const Measure *measure(const ir::Condition &call);
  /// "count(link)".
  static std::string spell(const ir::Condition &call);

  /// A call that gave a lower bound stays open, unless it is an operand of a
  /// comparison that no greater `value` would change.
  void noteComparison(const ir::Condition &operand,
                      const ir::Condition &comparison, const Number &value,
                      const Number &other);
  /// Ends an assertion. Returns whether any call was still open.
  bool reportOpenBounds();

private:
  Nodes nodes;
  DiagEngine &diags;
  llvm::StringMap<Measure> known;
  std::vector<std::pair<const ir::Condition *, const Measure *>> openBounds;
};

} // namespace fabc::check
