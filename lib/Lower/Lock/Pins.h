// Keeps what a lock file records where it is. The steps run in this order.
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
  /// `replan` is told the installed parts of each, before it is placed.
  void place(const PlanOf &planOf,
             llvm::function_ref<void(ir::LinkId, ir::PartListId)> replan,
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
                   const Candidates &offer);
  bool checkSpeed(ir::LinkId id);
  void pinLabel(ir::LinkId id);
  void findMoved();
  ir::PartListId partsOf(ir::LinkId id);
  void freeMovedParts();
  void dropOmittedNeighbours();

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
