// Link statements that are valid, but seldom what their writer meant.
#pragma once

#include "fabc/IR/Fabric.h"
#include "fabc/Support/Diagnostics.h"

namespace fabc::elab {

/// Warns of arrows that point away from the core, and of repeated statements.
void warnOfLinkSlips(const ir::Fabric &fabric,
                     const Store<ir::StatementId, ir::LinkId> &firstLinks,
                     DiagEngine &diags);

} // namespace fabc::elab
