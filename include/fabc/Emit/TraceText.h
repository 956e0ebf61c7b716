// Links as text for whoever stands at the cabinet.
#pragma once

#include "fabc/Analysis/Trace.h"
#include "fabc/IR/MediaLog.h"

namespace fabc {

/// Prints each link's path, route, the reasons for its parts, and its source.
/// `log` is from the compilation of `fabric`.
void printTrace(llvm::ArrayRef<Traced> traced, const ir::Fabric &fabric,
                const ir::MediaLog &log, const SourceManager &sources,
                llvm::raw_ostream &out);

} // namespace fabc
