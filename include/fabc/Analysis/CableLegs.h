// The fabric by physical cable instead of by link.
#pragma once

#include "fabc/Analysis/Selection.h"
#include "fabc/IR/Sockets.h"

namespace fabc {

/// A straight cable, a leg of a splitter, or a position of a trunk.
struct CableLeg {
  ir::CableId cable = ir::CableId::None;
  ir::NetworkId network =
      ir::NetworkId::First; ///< that the cable is bought with
  unsigned leg = 0;         ///< from 0
  unsigned legs = 1;
  /// Towards ends A and B of its links. A trunk's are in the order written.
  /// At a common end, a leg has the ports of its own links or, if it is unused,
  /// the `commonSocket`.
  std::array<ir::Socket, 2> sockets;
  /// Which of them is the head: the common end of a splitter.
  ir::Side headSide = ir::Side::A;
  /// If its link fills both connectors of a module, which, from 1; else 0.
  unsigned connector = 0;
  /// None if it is unused; several if it is a twin-port cable, say.
  llvm::SmallVector<ir::LinkId, 2> links;

  const ir::Socket &socket(ir::Side side) const {
    return sockets[static_cast<size_t>(side)];
  }
};

/// Visits every leg of each cable that `selection` buys, in the order of ids.
void forEachCableLeg(const ir::Fabric &fabric, const Selection &selection,
                     llvm::function_ref<void(const CableLeg &)> visit);

/// Visits all legs of each cable together: the trunks, then the other cables in
/// the order of their first links.
void forEachCableByLink(
    const ir::Fabric &fabric,
    llvm::function_ref<void(llvm::ArrayRef<CableLeg>)> visit);

} // namespace fabc
