// Keeps what a lock file records where it is. The steps run in this order.
//
// A worked example, which test/Lower/Lock/worked-example.test holds. This spec
// is locked:
//
//   import generic
//   role leaf = SWITCH-32x100G; role spine = SWITCH-32x100G
//   use DAC-QSFP28
//   leaf L1 -> spine P1 length 3m
//
// Its one link's row says: L1 J01 to P1 J01, label `L1-J01`, cable
// DAC-QSFP28-3M, id `L1:J01`. Then the last line is replaced by:
//
//   leaf L1 -> spine P2 length 1m
//   leaf L1 -> spine P1 length 1m
//   move leaf L1.J01 to J09
//
// 1. `place` matches links to rows by their devices (Claims.h). The link to P1
//    gets a `RowClaim` on the row; the link to P2 is new. The row's port names
//    become two `Seat`s, J01 and J01. The cable joins those as the link would
//    run with no lock, so it keeps that plan (LockedPlans.h). Both ports are
//    booked, and L1's end is noted as `moving`.
// 2. `hold` keeps J09 free. The allocator then gives the new link L1's J02,
//    although it is written first, and moves the locked one to J09.
// 3. `pinMedia` gives that link its label `L1-J01`, and puts DAC-QSFP28-3M in
//    `Pinned::parts`, since J09 is the same type of cage. Fitting media takes
//    that for a `via`, so the link keeps 3 m where the new one gets 1 m. Trunks
//    and panel positions would be pinned here too (PinPanels.cpp).
// 4. By its place the cable would now be `L1:J09`. `keepCableIds` gives it
//    `L1:J01`, which is what is printed on it.
#pragma once

#include "../Ports/Bookings.h"
#include "Claims.h"

#include "llvm/ADT/BitVector.h"

namespace fabc::lower {

class Pins {
public:
  Pins(ir::Fabric &lowered, const ir::Lock &locked, DiagEngine &engine)
      : fabric(lowered), lock(locked), diags(engine),
        partLists(2 * locked.terms.size()) {}

  // PinPorts.cpp
  /// Gives the locked links their rows and their ports. A link that a `move`
  /// took off a port goes back there, so that the statement applies again.
  /// A link whose installed parts need other lanes gets another plan.
  void place(PlanTable &plans, Store<ir::LinkId, PlanId> &linkPlans,
             PortSetTable &sets, Bookings &bookings);
  /// Does so for omitted hardware, where the ports are still free.
  void placeOmitted(Bookings &bookings);
  /// Keeps other links from the next free ports that are spoken for: the target
  /// of a locked link's `move`, and a port that a locked label names.
  void hold(PortSetTable &sets, Bookings &bookings);

  // PinMedia.cpp
  /// Once the ports are final, pins labels, parts and panel positions. Links
  /// with no port must be dropped next.
  void pinMedia();

  // PinCableIds.cpp
  /// Once the cables are laid, gives them their locked ids.
  void keepCableIds();

private:
  /// An end as its row has it.
  struct Wanted {
    ir::LinkId link = ir::LinkId::None;
    ir::Side side = ir::Side::A;
    ir::PortId port = ir::PortId::None;
  };

  void reportClash(ir::LinkId id, ir::Side side, const Seat &seat,
                   const Candidates &candidates);
  bool checkSpeed(ir::LinkId id);
  void placeEnd(ir::LinkId id, ir::Side side, const Seat &seat,
                const Candidates &candidates, Bookings &bookings);
  /// Whether a link that has not moved has the end A that its row spells.
  bool keepsNameOfEndA(ir::LinkId id) const;
  void pinLabel(ir::LinkId id);
  void findMoved();
  ir::PartListId partsOf(ir::LinkId id);
  void freeMovedParts();
  void unplaceOmittedNeighbours();
  void forgetUnplacedLinks();

  ir::Fabric &fabric;
  const ir::Lock &lock;
  DiagEngine &diags;
  Store<ir::LinkId, RowClaim> claims;
  std::vector<Wanted> omitted;
  /// The locked ends that a `move` applies to, each with the port of its row.
  std::vector<Wanted> moving;
  /// The links that are no longer where their rows say.
  llvm::BitVector isMoved;
  /// For each of the lock's terms, as written and reversed.
  std::vector<std::optional<ir::PartListId>> partLists;
};

/// Lays the locked trunks where they are, and the others in the gaps.
void pinTrunks(ir::Fabric &fabric, const ir::Lock &lock, DiagEngine &diags);
/// Gives patched links the panel positions of their rows.
void pinPositions(ir::Fabric &fabric, const ir::Lock &lock,
                  const Store<ir::LinkId, RowClaim> &claims, DiagEngine &diags);

} // namespace fabc::lower
