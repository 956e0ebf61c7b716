// Rules of the fabric as a whole.
#pragma once

#include "fabc/IR/Fabric.h"

namespace fabc {

/// Runs every rule, and the spec's assertions, on a lowered fabric.
void checkFabric(const ir::Fabric &fabric, DiagEngine &diags);

/// The metrics that an assertion may call.
std::vector<llvm::StringRef> metricNames();

} // namespace fabc
