#include "fabc/IR/Forwarding.h"

namespace fabc::ir {

Forwarding::Forwarding(const Fabric &linked)
    : fabric(linked), isReached(linked.roles.size(), false) {
  if (llvm::none_of(fabric.devices, [](const Device &device) {
        return device.kind == DeviceKind::Either;
      }))
    return;
  for (const Link &link : fabric.links) {
    const RoleId to = fabric.devices[link.b().device].role;
    isReached[to] |= fabric.devices[link.a().device].role != to;
  }
}

} // namespace fabc::ir
