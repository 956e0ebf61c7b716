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

/// Calls `visit` for each adapter of `device` that is there.
inline void
forEachAdapter(const ir::Fabric &fabric, const ir::Device &device,
               llvm::function_ref<void(const ir::Adapter &)> visit) {
  for (ir::AdapterId id = device.firstAdapter; isSet(id);
       id = fabric.adapters[id].next)
    if (!fabric.adapters[id].isOmitted)
      visit(fabric.adapters[id]);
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
