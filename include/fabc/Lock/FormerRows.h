// `rename`: handing the rows of a lock to the new names of their devices.
#pragma once

#include "fabc/IR/Fabric.h"
#include "fabc/IR/Lock.h"

#include "llvm/ADT/DenseMap.h"

namespace fabc {

/// Renames each device that the lock has under a former name of `fabric`'s.
/// Labels and cable ids that are named after it follow.
void renameRows(ir::Lock &lock, const ir::Fabric &fabric, DiagEngine &diags);

/// What becomes of the labels and cable ids that are named after a device.
enum class Marks : uint8_t { Stay, Follow };

/// Gives devices the names that their own map to.
void renameDevices(ir::Lock &lock,
                   llvm::DenseMap<ir::Symbol, ir::Symbol> newNames,
                   Marks marks);

} // namespace fabc
