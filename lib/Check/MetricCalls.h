// From a metric as an assertion writes it to its value.
#pragma once

#include "fabc/Analysis/Metrics.h"

namespace fabc::check {

class MetricCalls {
public:
  MetricCalls(const ir::Fabric &fabric, DiagEngine &engine)
      : nodes(fabric), diags(engine) {}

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
