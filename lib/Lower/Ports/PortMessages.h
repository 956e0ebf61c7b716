// The messages for ends that get no port.
#pragma once

#include "Bookings.h"

namespace fabc::lower {

/// Reports at `where` why an end of `link` cannot have the port `wanted`.
void reportHindrance(const ir::Fabric &fabric, const Bookings &bookings,
                     DiagEngine &diags, const ir::Link &link,
                     const ir::Endpoint &wanted, Hindrance hindrance,
                     SourceRange where);

/// Points at the `reserve` statements for a device or adapter.
void noteReservations(DiagBuilder &diag, const ir::Fabric &fabric,
                      const ir::Endpoint &owner);

/// An end that found no free port.
struct Shortage {
  ir::LinkId link = ir::LinkId::None;
  ir::Side side = ir::Side::A;
  const Candidates *candidates = nullptr;
  CageRequest request;
};

/// Reports how many ports are needed and how many exist. Call it once every
/// other end has been placed.
void reportShortages(const ir::Fabric &fabric, const Bookings &bookings,
                     DiagEngine &diags, llvm::ArrayRef<Shortage> shortages);

} // namespace fabc::lower
