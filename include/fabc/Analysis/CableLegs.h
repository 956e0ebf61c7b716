// The fabric by physical cable instead of by link.
#pragma once

#include "fabc/Analysis/Selection.h"

namespace fabc {

/// Where an end of a cable is plugged in; nowhere for an unused leg.
struct Socket {
  /// A plug that serves several ports is at the port or cage that holds them
  /// all. At a panel, only `device` is set.
  ir::Endpoint place;
  uint32_t position = 0; ///< in a panel, from 1
  bool isRear = false;   ///< of the panel, where trunks are

  bool isPluggedIn() const { return isSet(place.device); }
};

/// A straight cable, a leg of a splitter, or a position of a trunk.
struct CableLeg {
  ir::CableId cable = ir::CableId::None;
  ir::NetworkId network =
      ir::NetworkId::First; ///< that the cable is bought with
  unsigned leg = 0;         ///< from 0
  unsigned legs = 1;
  /// Towards ends A and B of its links. A trunk's are in the order written.
  std::array<Socket, 2> sockets;
  /// Which of them is the head: the common end of a splitter.
  ir::Side headSide = ir::Side::A;
  /// If its link fills both connectors of a module, which, from 1; else 0.
  unsigned connector = 0;
  /// None if it is unused; several if it is a twin-port cable, say.
  llvm::SmallVector<ir::LinkId, 2> links;
};

/// Visits every leg of each cable that `selection` buys, in the order of ids.
void forEachCableLeg(const ir::Fabric &fabric, const Selection &selection,
                     llvm::function_ref<void(const CableLeg &)> visit);

/// Visits all legs of each cable together: the trunks, then the other cables in
/// the order of their first links.
void forEachCableByLink(
    const ir::Fabric &fabric,
    llvm::function_ref<void(llvm::ArrayRef<CableLeg>)> visit);

/// "J01-A", or a panel's "17" and "R17"; empty if it is not plugged in.
void appendSocketName(llvm::SmallVectorImpl<char> &out,
                      const ir::Fabric &fabric, const Socket &socket);

} // namespace fabc
