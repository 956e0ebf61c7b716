// Which row of the lock is which link.
#pragma once

#include "../Ports/Bookings.h"
#include "../Ports/Plans.h"

#include "fabc/IR/Lock.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace fabc::lower {

using PlanOf = llvm::function_ref<const Plan &(ir::LinkId)>;

struct RowClaim {
  ir::ConnectionId row = ir::ConnectionId::None;
  bool isReversed = false; ///< the link's end A is the row's end B

  explicit operator bool() const { return isSet(row); }
  /// Which end of the row is that end of the link.
  size_t endOf(ir::Side side) const {
    return (side == ir::Side::A) == isReversed ? 1 : 0;
  }
};

/// The port that a row gives one end of a link.
struct Seat {
  enum class Fit : uint8_t { Fine, NoSuchPort, OtherMode, NotAsked };

  Fit fit = Fit::Fine;
  ir::PortId port = ir::PortId::None;
  /// Set if a `move` takes the link from `port`, which overrides what the end
  /// asks for: the row's own port, where the link is now.
  ir::PortId movedPort = ir::PortId::None;
  /// Set if a `move` that has since been deleted brought the link to `port`,
  /// where it stays: the port that it came from.
  ir::PortId origin = ir::PortId::None;

  bool isMoving() const { return isSet(movedPort); }
  bool suits() const {
    return fit == Fit::Fine ||
           (fit == Fit::NotAsked && (isMoving() || isSet(origin)));
  }
};

/// Reads the lock's port names as ports of the fabric.
class Seats {
public:
  Seats(const ir::Fabric &lowered, const ir::Lock &locked,
        PortSetTable &setTable);

  Seat seatOf(const ir::Link &link, ir::Side side, const Candidates &candidates,
              RowClaim claim);

private:
  Seat read(const ir::End &end, ir::Symbol adapter, ir::Symbol name,
            const Candidates &candidates);
  bool isMoveSource(const ir::End &end, ir::PortId port) const {
    return moveSources.contains({end.device, end.adapter, port});
  }

  const ir::Fabric &fabric;
  const ir::Lock &lock;
  PortSetTable &sets;
  llvm::DenseMap<std::pair<const Candidates *, uint64_t>, Seat> known;
  llvm::DenseSet<std::tuple<ir::DeviceId, ir::AdapterId, ir::PortId>>
      moveSources;
};

/// What a port's whole name ("N1", "ST1-P2") is after its adapter's dot.
llvm::StringRef ownPortName(llvm::StringRef adapter, llvm::StringRef port);

/// Gives each link a row of its pair, as long as the pair has one left: one
/// that suits it if there is any. Warns of the rows that remain.
Store<ir::LinkId, RowClaim>
claimRows(const ir::Fabric &fabric, const ir::Lock &lock, const PlanOf &planOf,
          Seats &seats, const Bookings &bookings, DiagEngine &diags);

/// The help of a row that nothing claims.
std::string howToDropRow(const DiagEngine &diags);

} // namespace fabc::lower
