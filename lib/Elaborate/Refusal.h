// The directive `refuse`. It is obeyed by the first pass that comes to it, so
// that it comes before the faults that it forestalls.
#pragma once

#include "Pass.h"

namespace fabc::elab {

bool isRefusal(PassContext &context, const ast::Stmt &statement);
void reportRefusal(PassContext &context, const ast::Stmt &refusal);

} // namespace fabc::elab
