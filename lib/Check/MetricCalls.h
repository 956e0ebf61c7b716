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

private:
  Nodes nodes;
  DiagEngine &diags;
  llvm::StringMap<Measure> known;
};

} // namespace fabc::check
