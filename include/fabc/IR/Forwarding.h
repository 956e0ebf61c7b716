// Which devices pass traffic from one of their links to another.
#pragma once

#include "fabc/IR/Fabric.h"

namespace fabc::ir {

/// The devices that forward, in every phase alike. A part or a built-in role
/// says so by the device's kind. A role of the user's own that has no part
/// forwards if the arrows of another role reach it: after
/// `storage S -> tor T`, every `tor` does and no `storage`.
class Forwarding {
public:
  /// Takes a pass over the links, if some device's kind leaves it open.
  explicit Forwarding(const Fabric &linked);

  bool has(DeviceId id) const {
    const Device &device = fabric.devices[id];
    return device.kind == DeviceKind::Switch ||
           (device.kind == DeviceKind::Either && isReached[device.role]);
  }
  /// Whether it is an end of traffic, unlike a switch, a panel or a rack.
  bool isHost(DeviceId id) const {
    return fabric.devices[id].kind <= DeviceKind::Either && !has(id);
  }

private:
  const Fabric &fabric;
  Store<RoleId, bool> isReached;
};

} // namespace fabc::ir
