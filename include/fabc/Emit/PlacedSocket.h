// The name of a socket, with where to find its device.
#pragma once

#include "fabc/Emit/Location.h"
#include "fabc/IR/Sockets.h"

namespace fabc {

struct PlacedSocket : ir::SocketName {
  llvm::SmallString<32> location; ///< as in the schedule

  PlacedSocket() = default;
  PlacedSocket(const ir::Fabric &fabric, const ir::Socket &socket)
      : SocketName(fabric, socket) {
    if (socket.isPluggedIn())
      appendLocation(location, fabric, socket.place.device);
  }
};

} // namespace fabc
