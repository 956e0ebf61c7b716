// Drops what is omitted, and gives what remains its phase.
#include "Steps.h"

#include "fabc/Catalog/Media.h"
#include "fabc/Support/Stage.h"

namespace fabc::lower {
namespace {

using namespace ir;

/// Leaves `PhaseId::None` on the cages and cables that no link uses.
void assignPhases(Fabric &fabric) {
  // Trunks have theirs already.
  fabric.cablePhases.resize(fabric.cables.size(), PhaseId::None);
  for (Link &link : fabric.links) {
    link.phase = std::max(fabric.devices[link.a().device].phase,
                          fabric.devices[link.b().device].phase);
    for (const End &end : link.ends)
      if (isSet(end.cage))
        fabric.cages[end.cage].phase =
            std::min(fabric.cages[end.cage].phase, link.phase);
    for (const Segment &segment : fabric.segmentsOf(link))
      fabric.cablePhases[segment.cable] =
          std::min(fabric.cablePhases[segment.cable], link.phase);
  }
}

void emptyIdleCages(Fabric &fabric) {
  for (Cage &cage : fabric.cages) {
    if (isSet(cage.phase))
      continue;
    cage.module = PartId::None;
    cage.ways = cage.upperWays = 0;
  }
  std::vector<CageId> emptied;
  for (const auto &[id, converters] : fabric.converters)
    if (!isSet(fabric.cages[id].phase))
      emptied.push_back(id);
  for (const CageId id : emptied)
    fabric.converters.erase(id);
}

/// Renumbers a side table, which may end early.
template <typename Id, typename T>
void compact(Store<Id, T> &table, const Store<Id, Id> &renumbered) {
  size_t kept = 0;
  for (const Id id : table.ids())
    if (isSet(renumbered[id]))
      table[static_cast<Id>(kept++)] = table[id];
  table.truncate(kept);
}

void dropIdleCables(Fabric &fabric) {
  Store<CableId, CableId> renumbered(fabric.cables.size(), CableId::None);
  size_t kept = 0;
  for (const CableId id : fabric.cables.ids()) {
    if (!isSet(fabric.cablePhases[id]))
      continue;
    renumbered[id] = static_cast<CableId>(kept++);
    fabric.cables[renumbered[id]] = fabric.cables[id];
  }
  fabric.cables.truncate(kept);
  compact(fabric.cablePhases, renumbered);
  compact(fabric.pinned.cableIds, renumbered);
  renumberCables(fabric, renumbered);
}

} // namespace

void dropLinks(Fabric &fabric,
               llvm::function_ref<bool(const Link &)> isDropped) {
  if (llvm::none_of(fabric.links, isDropped))
    return;
  Store<LinkId, LinkId> renumbered(fabric.links.size(), LinkId::None);
  const LinkFrames frames = std::exchange(fabric.linkFrames, {});
  size_t kept = 0;
  for (const LinkId id : fabric.links.ids()) {
    if (isDropped(fabric.links[id]))
      continue;
    renumbered[id] = static_cast<LinkId>(kept++);
    fabric.links[renumbered[id]] = fabric.links[id];
    fabric.linkFrames.add(frames[id]);
  }
  fabric.links.truncate(kept);
  compact(fabric.pinned.parts, renumbered);
  compact(fabric.pinned.rows, renumbered);
  compact(fabric.waived, renumbered);

  compact(fabric.labels, renumbered);
  compact(fabric.routes, renumbered);
  fabric.patchEnds.truncate(0);
  for (Patch &patch : std::exchange(fabric.patches, {}))
    if (patch.link = renumbered[patch.link]; isSet(patch.link))
      fabric.addPatch(patch);
}

void renumberCables(Fabric &fabric, const Store<CableId, CableId> &renumbered) {
  for (Link &link : fabric.links)
    for (Segment &segment : fabric.segmentsToChange(link))
      segment.cable = renumbered[segment.cable];
}

bool omitsAnything(const Fabric &fabric) {
  const auto isOmitted = [](const auto &record) { return record.isOmitted; };
  return llvm::any_of(fabric.devices.withOmitted(), isOmitted) ||
         llvm::any_of(fabric.adapters.withOmitted(), isOmitted);
}

void nameMixedPorts(Fabric &fabric) {
  if (llvm::none_of(fabric.ports, [](const Port &port) {
        return port.type && port.type->mixedWays != 0;
      }))
    return;
  const auto rename = [&](Endpoint &place) {
    const Port &port = fabric.ports[place.port];
    if (!port.type || !port.isInUpperHalf())
      return;
    if (const Cage &cage = fabric.cages[fabric.cageOf(place, port.cage)];
        cage.upperWays == port.ways)
      place.port = fabric.renumberedPort(place.port, cage.ways);
  };
  for (Link &link : fabric.links)
    for (End &end : link.ends)
      rename(end);
  for (MovedEnd &moved : fabric.movedEnds)
    rename(moved.now);
}

void settle(Fabric &fabric) {
  const Stage stage("settling");
  const bool omits = omitsAnything(fabric);
  const bool mayIdleCages = omits || !fabric.intent.moves.empty();
  if (!mayIdleCages && fabric.phases.empty()) {
    // Links and cables start in the first phase.
    for (Cage &cage : fabric.cages)
      if (cage.ways != 0)
        cage.phase = PhaseId::First;
    return;
  }
  if (omits)
    dropLinks(fabric, [&](const Link &link) { return fabric.isOmitted(link); });
  assignPhases(fabric);
  if (mayIdleCages)
    emptyIdleCages(fabric);
  if (omits)
    dropIdleCables(fabric);
}

} // namespace fabc::lower
