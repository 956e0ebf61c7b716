// The guard against a change of name that would move installed cables.
#pragma once

#include "fabc/IR/Fabric.h"
#include "fabc/IR/Lock.h"

namespace fabc {

/// Reports each locked device or card that is gone from the lowered `fabric`,
/// while a new one takes its neighbours on other ports or parts.
void requireDeclaredRenames(const ir::Lock &locked, const ir::Fabric &fabric,
                            DiagEngine &diags);

} // namespace fabc
