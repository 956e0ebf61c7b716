// Which ports are taken, and which is free next.
#pragma once

#include "Plans.h"

#include "llvm/ADT/DenseMap.h"

namespace fabc::lower {

/// Why a port cannot be taken.
enum class Hindrance : uint8_t {
  None,
  Taken,
  Reserved,
  Disabled,
  OtherSplit,
  OtherProtocol,
  /// Its split would disable a cage that is in use.
  NeighbourInUse,
  LogicalPortCap,
  /// These two are of one of the part's groups of cages.
  GroupCap,
  SharedSpeed,
};

/// What an end asks of a cage.
struct CageRequest {
  ir::ModeId mode = ir::ModeId::None;
  ir::NetworkId network = ir::NetworkId::None;
  /// Set for a `count` that fills whole cages, and so takes only empty ones.
  bool wantsEmptyCage = false;
};

class Bookings {
public:
  Bookings(ir::Fabric &lowered, size_t devicesOfFirstHalf)
      : fabric(lowered), cages(lowered.cages.size()),
        devices(lowered.devices.idCount()), secondHalf(devicesOfFirstHalf) {}

  /// No device's ports depend on another's. So while ends have parts, each of
  /// two halves of the devices may have a thread of its own for `prepare` and
  /// `takeNext`.
  size_t halfOf(ir::DeviceId device) const {
    return indexOf(device) < secondHalf ? 0 : 1;
  }

  bool isReserved(const ir::End &end, ir::PortId id) const;
  /// Gives `end` that port, or says why not. `overReserved` ignores `reserve`.
  Hindrance takeExact(ir::End &end, ir::PortId port, const CageRequest &request,
                      bool overReserved = false);
  /// Gives `end` the lowest free port of its candidates; false if there is
  /// none.
  bool takeNext(ir::End &end, const Candidates &candidates,
                const CageRequest &request);
  /// Gives `end` a free port in half of a cage whose other half is divided
  /// otherwise; false if there is none.
  bool takeInMixedCage(ir::End &end, const Candidates &candidates,
                       const CageRequest &request);
  /// Starts to fetch the cage that `end` is likely to take.
  void prepare(const ir::End &end) const {
    const DeviceState &device = devices[end.device];
    if (!device.candidates ||
        device.cursor >= device.candidates->openings.size())
      return;
    const ir::CageId cage = fabric.cageOf(
        {end.device}, device.candidates->openings[device.cursor].cage);
    __builtin_prefetch(&cages[cage]);
    __builtin_prefetch(&fabric.cages[cage]);
  }
  /// Gives `end` the lowest free port of the cage that `previous` is in.
  bool takeBeside(ir::End &end, const ir::End &previous,
                  const CageRequest &request);
  /// Takes its port from `end`, for one that may take a reserved port.
  void release(ir::End &end);
  void reserve(const ir::Endpoint &owner, const PortSet &set);
  /// Keeps a port from ends that take the next free one.
  void hold(const ir::Endpoint &owner, ir::PortId port);

  /// Why a cage cannot be opened or shared as `opening`, for an exact port.
  Hindrance hindranceTo(const ir::Endpoint &owner, const Opening &opening,
                        const CageRequest &request) const;
  struct GroupHindrance {
    Hindrance hindrance = Hindrance::None;
    const CageGroup *group = nullptr;
    unsigned ports = 0;                  ///< that the group would have
    ir::CageId rival = ir::CageId::None; ///< that runs at another speed
  };
  /// The first group that keeps a cage from so many more ports in that mode.
  GroupHindrance findGroupHindrance(const ir::Endpoint &owner,
                                    const Opening &opening, int morePorts,
                                    ir::ModeId mode) const;
  ir::ModeId modeIn(ir::CageId cage) const { return cages[cage].mode; }
  /// Whether a cage in use holds the request's mode and network.
  bool holds(ir::CageId cage, const CageRequest &request) const {
    return cages[cage].mode == request.mode &&
           cages[cage].network == request.network;
  }
  uint16_t takenLanes(ir::CageId cage) const { return cages[cage].taken; }
  uint32_t logicalPorts(ir::DeviceId device) const {
    return devices[device].logicalPorts;
  }

private:
  struct CageState {
    uint16_t taken = 0; ///< a bit for each lane
    ir::ModeId mode = ir::ModeId::None;
    ir::NetworkId network = ir::NetworkId::None;
  };
  struct DeviceState {
    uint32_t logicalPorts = 0;
    /// Its cursor for the candidates that it took from last, which most ends
    /// repeat.
    uint32_t cursor = 0;
    const Candidates *candidates = nullptr;
  };
  /// A device or adapter, as one number.
  static uint32_t keyOf(const ir::Endpoint &owner) {
    return isSet(owner.adapter) ? indexOf(owner.adapter) * 2 + 1
                                : indexOf(owner.device) * 2;
  }

  uint16_t heldLanesOf(ir::CageId cage) const {
    return heldLanes.empty() ? 0 : heldLanes[cage];
  }
  void holdLanes(ir::CageId cage, uint16_t lanes) {
    heldLanes.resize(cages.size());
    heldLanes[cage] |= lanes;
  }
  uint32_t &cursorOf(const ir::Endpoint &owner, const Candidates &candidates,
                     const CageRequest &request);
  Hindrance hindranceAt(ir::CageId id, const ir::Endpoint &owner,
                        const Opening &opening,
                        const CageRequest &request) const;
  /// The slot of the cage that an end would take; `opening.ways` if none.
  unsigned freeSlot(ir::CageId id, const ir::End &end,
                    const Candidates &candidates, const Opening &opening,
                    const CageRequest &request) const;
  void book(ir::CageId id, ir::End &end, const Opening &opening, unsigned slot,
            const CageRequest &request);
  Hindrance takeInHalf(ir::End &end, ir::PortId id, const Opening &opening,
                       const CageRequest &request);
  bool takeNextInSketch(ir::End &end, const PortSet &set);
  ir::PortId numberedPort(uint32_t number, bool isAdapter);

  ir::Fabric &fabric;
  Store<ir::CageId, CageState> cages;
  /// The lanes that the next free port may not have. Empty if there are none.
  Store<ir::CageId, uint16_t> heldLanes;
  Store<ir::DeviceId, DeviceState> devices;
  const size_t secondHalf; ///< its first device
  /// Where each owner's search of some candidates resumes. Cages only fill, so
  /// one that was passed over stays so.
  std::array<llvm::DenseMap<std::pair<const void *, uint32_t>, uint32_t>, 2>
      cursorsOfHalves;
  /// The ports of sketches that were taken or reserved by name. Numbers given
  /// in turn need no entry: they are those up to the owner's last number.
  llvm::DenseMap<std::pair<uint32_t, ir::PortId>, Hindrance> sketchPorts;
  /// The last number given to each owner in a sketch.
  std::vector<uint32_t> lastNumbers;
  std::array<std::vector<ir::PortId>, 2> numberedPorts;
};

} // namespace fabc::lower
