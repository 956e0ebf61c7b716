#include "Bookings.h"

namespace fabc::lower {

using namespace ir;
namespace {

CageId offset(CageId cage, int by) {
  return static_cast<CageId>(indexOf(cage) + by);
}

bool countsTowardsCap(const Endpoint &owner, const Opening &opening) {
  return opening.portCap != 0 && !isSet(owner.adapter);
}

} // namespace

Hindrance Bookings::hindranceTo(const Endpoint &owner, const Opening &opening,
                                const CageRequest &request) const {
  return hindranceAt(fabric.cageOf(owner, opening.cage), owner, opening,
                     request);
}

Bookings::GroupHindrance Bookings::findGroupHindrance(const Endpoint &owner,
                                                      const Opening &opening,
                                                      int morePorts,
                                                      ModeId mode) const {
  const Part &part = fabric.catalog[fabric.ports[opening.firstPort].part];
  for (const uint16_t index : part.cages[opening.cage].groups) {
    const CageGroup &group = part.groups[index];
    unsigned ports = morePorts;
    for (const uint16_t member : group.cages) {
      const CageId id = fabric.cageOf(owner, member);
      ports += fabric.cages[id].portCount();
      if (group.sharesSpeed && fabric.cages[id].ways != 0 &&
          fabric.modes[cages[id].mode].laneRate() !=
              fabric.modes[mode].laneRate())
        return {Hindrance::SharedSpeed, &group, 0, id};
    }
    if (group.maxPorts != 0 && ports > group.maxPorts)
      return {Hindrance::GroupCap, &group, ports};
  }
  return {};
}

[[gnu::always_inline]] inline Hindrance
Bookings::hindranceAt(CageId id, const Endpoint &owner, const Opening &opening,
                      const CageRequest &request) const {
  const Cage &cage = fabric.cages[id];
  if (cage.isDisabled)
    return Hindrance::Disabled;
  if (cage.ways != 0) {
    if (cage.ways != opening.ways)
      return Hindrance::OtherSplit;
    const ModeId held = cages[id].mode;
    return held == request.mode || fabric.modes[held].protocol ==
                                       fabric.modes[request.mode].protocol
               ? Hindrance::None
               : Hindrance::OtherProtocol;
  }
  if (opening.disables != 0 &&
      fabric.cages[offset(id, opening.disables)].ways != 0)
    return Hindrance::NeighbourInUse;
  if (opening.isInGroup) [[unlikely]]
    if (const GroupHindrance found =
            findGroupHindrance(owner, opening, opening.ways, request.mode);
        found.group)
      return found.hindrance;
  if (countsTowardsCap(owner, opening) &&
      logicalPorts(owner.device) + opening.ways > opening.portCap)
    return Hindrance::LogicalPortCap;
  return Hindrance::None;
}

[[gnu::always_inline]] inline void Bookings::book(CageId id, End &end,
                                                  const Opening &opening,
                                                  unsigned slot,
                                                  const CageRequest &request) {
  end.cage = id;
  end.port = opening.port(slot);
  CageState &state = cages[end.cage];
  state.taken |= opening.lanesOf(slot);
  if (std::exchange(fabric.cages[end.cage].ways, opening.ways) != 0)
    return;
  state.mode = request.mode;
  state.network = request.network;
  if (opening.disables != 0)
    fabric.cages[offset(id, opening.disables)].isDisabled = true;
  if (countsTowardsCap(end, opening))
    devices[end.device].logicalPorts += opening.ways;
}

bool Bookings::isReserved(const End &end, PortId id) const {
  const Port &port = fabric.ports[id];
  if (!port.type)
    return sketchPorts.lookup({keyOf(end), id}) == Hindrance::Reserved;
  return (fabric.reservedLanesOf(fabric.cageOf(end, port.cage)) &
          port.laneMask()) != 0;
}

Hindrance Bookings::takeExact(End &end, PortId id, const CageRequest &request,
                              bool overReserved) {
  const Port &port = fabric.ports[id];
  if (!port.type) {
    const uint32_t owner = keyOf(end);
    auto [entry, isNew] =
        sketchPorts.try_emplace({owner, id}, Hindrance::Taken);
    if (!isNew && !(overReserved && entry->second == Hindrance::Reserved))
      return entry->second;
    if (isNew && port.number != 0 && owner < lastNumbers.size() &&
        port.number <= lastNumbers[owner])
      return Hindrance::Taken;
    entry->second = Hindrance::Taken;
    end.port = id;
    return Hindrance::None;
  }

  const CageId cage = fabric.cageOf(end, port.cage);
  if ((cages[cage].taken & port.laneMask()) != 0)
    return Hindrance::Taken;
  if (!overReserved && isReserved(end, id))
    return Hindrance::Reserved;
  const Opening opening =
      openingOf(fabric, id, fabric.modes[request.mode].protocol);
  if (const Cage &state = fabric.cages[cage];
      state.upperWays != 0 ||
      (state.ways != port.ways && port.type->mixes(state.ways, port.ways)))
    return takeInHalf(end, id, opening, request);
  const Hindrance hindrance = hindranceAt(cage, end, opening, request);
  if (hindrance == Hindrance::None)
    book(cage, end, opening, port.slot, request);
  return hindrance;
}

/// The port's lanes are free, in a cage that has a link.
Hindrance Bookings::takeInHalf(End &end, PortId id, const Opening &opening,
                               const CageRequest &request) {
  const Port &port = fabric.ports[id];
  const CageId cageId = fabric.cageOf(end, port.cage);
  Cage &cage = fabric.cages[cageId];
  CageState &state = cages[cageId];
  const bool isUpper = port.isInUpperHalf();
  const unsigned present = cage.waysOfHalf(isUpper),
                 halfLanes = port.type->lanes / 2;
  const unsigned half = ((1U << halfLanes) - 1) << (isUpper ? halfLanes : 0);
  if (present != port.ways &&
      ((state.taken & half) != 0 || cage.upperWays != 0))
    return Hindrance::OtherSplit;
  if (fabric.modes[state.mode].protocol != fabric.modes[request.mode].protocol)
    return Hindrance::OtherProtocol;

  const int more = (port.ways - static_cast<int>(present)) / 2;
  if (const GroupHindrance found =
          findGroupHindrance(end, opening, more, request.mode);
      found.group)
    return found.hindrance;
  if (countsTowardsCap(end, opening)) {
    if (logicalPorts(end.device) + more > opening.portCap)
      return Hindrance::LogicalPortCap;
    devices[end.device].logicalPorts += more;
  }
  cage.upperWays = isUpper ? port.ways : cage.waysOfHalf(true);
  cage.ways = isUpper ? cage.ways : port.ways;
  state.taken |= port.laneMask();
  // The search for the next free port knows only cages with one split.
  holdLanes(cageId, UINT16_MAX);
  end.cage = cageId;
  end.port = id;
  return Hindrance::None;
}

bool Bookings::takeInMixedCage(End &end, const Candidates &candidates,
                               const CageRequest &request) {
  for (const Opening &opening : candidates.openings) {
    const CageId id = fabric.cageOf(end, opening.cage);
    const Cage &cage = fabric.cages[id];
    if (cage.ways == 0 || cages[id].network != request.network ||
        (cage.upperWays == 0 && cage.ways == opening.ways))
      continue;
    for (unsigned slot = 0; slot < opening.ways; ++slot)
      if (opening.allows(slot) &&
          takeExact(end, opening.port(slot), request) == Hindrance::None)
        return true;
  }
  return false;
}

[[gnu::always_inline]] inline unsigned
Bookings::freeSlot(CageId id, const End &end, const Candidates &candidates,
                   const Opening &opening, const CageRequest &request) const {
  const Cage &cage = fabric.cages[id];
  const unsigned blocked =
      cages[id].taken | heldLanesOf(id) | fabric.reservedLanesOf(id);
  if (request.wantsEmptyCage && (blocked != 0 || !opening.isWhole()))
    return opening.ways;
  // An adapter's one port is its own, whatever its neighbour in the cage runs.
  if ((cage.ways != 0 && !holds(id, request) && !candidates.set->isShared) ||
      hindranceAt(id, end, opening, request) != Hindrance::None)
    return opening.ways;
  const unsigned unusable = blocked | ~unsigned{opening.lanes};
  unsigned slot = 0;
  while (slot < opening.ways && (opening.lanesOf(slot) & unusable) != 0)
    ++slot;
  return slot;
}

[[gnu::always_inline]] inline uint32_t &
Bookings::cursorOf(const Endpoint &owner, const Candidates &candidates,
                   const CageRequest &request) {
  const uint32_t key = keyOf(owner) * 2;
  auto &cursors = cursorsOfHalves[halfOf(owner.device)];
  if (isSet(owner.adapter) || request.wantsEmptyCage)
    return cursors[{&candidates, key + (request.wantsEmptyCage ? 1 : 0)}];
  DeviceState &device = devices[owner.device];
  if (device.candidates != &candidates) {
    if (device.candidates)
      cursors[{device.candidates, key}] = device.cursor;
    device.candidates = &candidates;
    device.cursor = cursors.lookup({&candidates, key});
  }
  return device.cursor;
}

// Millions of ends pass through here, which is why its steps are inlined.
bool Bookings::takeNext(End &end, const Candidates &candidates,
                        const CageRequest &request) {
  if (!candidates.set->part)
    return takeNextInSketch(end, *candidates.set);
  // A card's few cages are quicker to search than to look up.
  uint32_t start = 0;
  uint32_t &cursor = candidates.openings.size() <= 4
                         ? start
                         : cursorOf(end, candidates, request);
  const CageId first = fabric.cageOf(end, 0);
  for (; cursor < candidates.openings.size(); ++cursor) {
    const Opening &opening = candidates.openings[cursor];
    const CageId id = offset(first, opening.cage);
    const unsigned slot = freeSlot(id, end, candidates, opening, request);
    if (slot == opening.ways)
      continue;
    book(id, end, opening, slot, request);
    if (slot + 1 == opening.ways)
      ++cursor;
    return true;
  }
  return false;
}

bool Bookings::takeBeside(End &end, const End &previous,
                          const CageRequest &request) {
  if (!isSet(previous.cage))
    return false;
  const Port &port = fabric.ports[previous.port];
  return port.slot + 1 < port.ways && heldLanesOf(previous.cage) == 0 &&
         takeExact(end, static_cast<PortId>(indexOf(previous.port) + 1),
                   request) == Hindrance::None;
}

PortId Bookings::numberedPort(uint32_t number, bool isAdapter) {
  std::vector<PortId> &made = numberedPorts[isAdapter ? 1 : 0];
  while (made.size() < number)
    made.push_back(fabric.namedPort(
        fmt::format("{}{}", isAdapter ? "P" : "", made.size() + 1), isAdapter));
  return made[number - 1];
}

[[gnu::noinline]] bool Bookings::takeNextInSketch(End &end,
                                                  const PortSet &set) {
  const uint32_t owner = keyOf(end);
  if (!set.ports.empty()) {
    uint32_t &cursor = cursorsOfHalves[halfOf(end.device)][{&set, owner}];
    while (cursor < set.ports.size())
      if (takeExact(end, set.ports[cursor++], {}) == Hindrance::None)
        return true;
    return false;
  }
  if (lastNumbers.empty())
    lastNumbers.resize(
        2 * std::max(fabric.devices.idCount(), fabric.adapters.idCount()));
  do
    end.port = numberedPort(++lastNumbers[owner], isSet(end.adapter));
  while (sketchPorts.contains({owner, end.port}));
  return true;
}

void Bookings::hold(const Endpoint &owner, PortId id) {
  if (const Port &port = fabric.ports[id]; port.type)
    holdLanes(fabric.cageOf(owner, port.cage), port.laneMask());
  else
    sketchPorts.try_emplace({keyOf(owner), id}, Hindrance::Reserved);
}

void Bookings::release(End &end) {
  if (const Port &port = fabric.ports[end.port]; port.type)
    cages[end.cage].taken &= ~port.laneMask();
  else
    sketchPorts[{keyOf(end), end.port}] = Hindrance::Reserved;
  end.port = PortId::None;
  end.cage = CageId::None;
}

void Bookings::reserve(const Endpoint &owner, const PortSet &set) {
  for (const PortSet::Member member : set.members)
    fabric.reserveLanes(fabric.cageOf(owner, member.cage), member.lanes);
  if (!set.part) {
    for (const PortId port : set.ports)
      sketchPorts[{keyOf(owner), port}] = Hindrance::Reserved;
  } else if (!set.ports.empty()) {
    // Of the readings of a name such as `P2`, the first is the widest.
    const Port &port = fabric.ports[set.ports.front()];
    fabric.reserveLanes(fabric.cageOf(owner, port.cage), port.laneMask());
  }
}

} // namespace fabc::lower
