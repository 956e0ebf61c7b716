// From requested links to physical ones.
#pragma once

#include "fabc/IR/Fabric.h"
#include "fabc/IR/MediaLog.h"

namespace fabc {
namespace ir {
struct Lock;
} // namespace ir

/// Gives every link its modes, ports, modules and cables, and drops what is
/// omitted. After an error the fabric is left unfinished. What `lock` records
/// stays as it is there. `log` is given the reasons for each choice of media.
void lowerFabric(ir::Fabric &fabric, DiagEngine &diags,
                 const ir::Lock *lock = nullptr, ir::MediaLog *log = nullptr);

} // namespace fabc
