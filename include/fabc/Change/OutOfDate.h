// `--locked`: whether a lock still says what its spec does.
#pragma once

#include "fabc/IR/Fabric.h"
#include "fabc/IR/Lock.h"

namespace fabc {

/// Reports the difference between a lock and the fabric that was compiled with
/// it, up to the lock's last phase. `spec` is the path to name in the advice.
void requireCurrent(const ir::Lock &locked, const ir::Fabric &fabric,
                    llvm::StringRef spec, const SourceManager &sources,
                    DiagEngine &diags);

} // namespace fabc
