// A device in the words that every document uses.
#pragma once

#include "fabc/IR/Fabric.h"

namespace fabc {

/// Empty if only its role says what it is.
inline llvm::StringRef kindName(ir::DeviceKind kind) {
  static constexpr llvm::StringLiteral names[] = {"host",  "switch", "",
                                                  "panel", "rack",   "other"};
  return names[static_cast<size_t>(kind)];
}

/// Empty if the adapter is built in, or its host has no part.
inline llvm::StringRef slotName(const ir::Fabric &fabric,
                                const ir::Adapter &adapter) {
  const Part *host = fabric.partOrNull(fabric.devices[adapter.device].part);
  return host && adapter.slot != ir::Adapter::none
             ? host->slots[adapter.slot].name
             : llvm::StringRef();
}

} // namespace fabc
