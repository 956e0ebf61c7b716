#include "fabc/Analysis/FreePorts.h"

#include "fabc/Analysis/LineCards.h"
#include "fabc/Catalog/PortBudget.h"

namespace fabc {
namespace {

using namespace ir;

constexpr uint16_t allLanes = UINT16_MAX;

llvm::ArrayRef<uint16_t> lanesOf(const Pool &pool, PartId part) {
  const auto found = llvm::find_if(
      pool.onParts, [&](const Pool::OnPart &on) { return on.part == part; });
  assert(found != pool.onParts.end() && "the pool is of another role");
  return found->lanes;
}

/// The ports that lie wholly in `lanes`, when a cage is divided into `ways`.
FreePorts::InCage portsWithin(const CageType &type, unsigned ways,
                              unsigned lanes) {
  const unsigned width = type.lanes / ways;
  FreePorts::InCage found;
  for (unsigned slot = 0; slot < ways; ++slot)
    if (const unsigned port = ((1U << width) - 1) << (slot * width);
        (lanes & port) == port) {
      ++found.ports;
      found.lanes |= port;
    }
  return found;
}

/// The same of a cage in use, whose halves may be divided differently.
FreePorts::InCage portsWithin(const CageType &type, const Cage &cage,
                              unsigned lanes) {
  if (cage.upperWays == 0)
    return portsWithin(type, cage.ways, lanes);
  const unsigned lowerHalf = (1U << type.lanes / 2) - 1;
  FreePorts::InCage found = portsWithin(type, cage.ways, lanes & lowerHalf);
  const FreePorts::InCage upper =
      portsWithin(type, cage.upperWays, lanes & ~lowerHalf);
  found.ports += upper.ports;
  found.lanes |= upper.lanes;
  return found;
}

/// An empty cage counts unsplit, unless a pool has only part of a port: `J01-1`
/// is a port once `J01` is split. A split that disables another cage may cost
/// more ports than it gives, so none is assumed.
unsigned waysWhenEmpty(const CageType &type, uint16_t offered) {
  const auto fits = [&](unsigned ways) {
    return portsWithin(type, ways, offered).lanes ==
           (offered & ((1U << type.lanes) - 1));
  };
  if (fits(type.ports))
    return type.ports;
  std::optional<unsigned> fewest;
  for (const Split &split : type.splits)
    if (split.disables == 0 && fits(split.ways) &&
        (!fewest || split.ways < *fewest))
      fewest = split.ways;
  return fewest.value_or(type.ports);
}

} // namespace

FreePorts::FreePorts(const Fabric &lowered, PhaseId lastPhase)
    : fabric(lowered), through(lastPhase), takenLanes(lowered.cages.size()) {
  for (const Link &link : fabric.links)
    for (const End &end : link.ends)
      if (link.phase <= lastPhase && isSet(end.cage))
        takenLanes[end.cage] |= fabric.ports[end.port].laneMask();
}

llvm::SmallVector<FreePorts::InCage, 0>
FreePorts::byCage(DeviceId device, const Pool *pool) const {
  const Part &part = fabric.catalog[fabric.devices[device].part];
  const llvm::ArrayRef<uint16_t> poolLanes =
      pool ? lanesOf(*pool, part.id) : llvm::ArrayRef<uint16_t>();
  llvm::SmallVector<InCage, 0> free(part.cages.size());
  // The cages in use have the first claim on the caps on logical ports.
  PortBudget budget(part);
  for (const bool isInUse : {true, false})
    for (const auto &[index, spec] : llvm::enumerate(part.cages)) {
      const CageId id = fabric.cageOf({device}, index);
      const Cage &cage = fabric.cages[id];
      if ((takenLanes[id] != 0) != isInUse || cage.isDisabled ||
          !isCageFitted(fabric, device, spec, through))
        continue;
      const CageType &type = *spec.type;
      const uint16_t offered = pool ? poolLanes[index] : allLanes;
      const unsigned lanes =
          offered & ~takenLanes[id] & ~fabric.reservedLanesOf(id);
      if (isInUse) {
        free[index] = portsWithin(type, cage, lanes);
        budget.take(spec, cage.portCount());
        continue;
      }
      const unsigned ways = waysWhenEmpty(type, offered);
      if (const InCage open = portsWithin(type, ways, lanes);
          open.ports != 0 && budget.hasRoom(spec, ways)) {
        free[index] = open;
        budget.take(spec, ways);
      }
    }
  return free;
}

unsigned FreePorts::count(DeviceId device, const Pool *pool) const {
  const Part &part = fabric.catalog[fabric.devices[device].part];
  const llvm::SmallVector<InCage, 0> free = byCage(device, pool);
  unsigned ports = 0;
  for (const auto &[spec, inCage] : llvm::zip_equal(part.cages, free))
    if (pool || !spec.type->isManagement)
      ports += inCage.ports;
  return ports;
}

} // namespace fabc
