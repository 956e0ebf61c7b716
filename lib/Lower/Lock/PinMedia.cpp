// Gives locked links their labels, parts and cable ids.
#include "Media/Choices.h"
#include "Pins.h"
#include "Steps.h"

#include "fabc/IR/Report.h"
#include "fabc/Support/Codes/Lock.h"

namespace fabc::lower {
using namespace ir;
namespace {

bool isPlaced(const Link &link) {
  return isSet(link.a().port) && isSet(link.b().port);
}

/// The cables of a row in the order of a link's segments, which is channel by
/// channel from the link's end A.
llvm::SmallVector<std::string, 1>
inOrderOfSegments(llvm::SmallVector<std::string, 1> items, size_t channels,
                  bool isReversed) {
  const size_t each = items.size() / channels;
  for (size_t channel = 0; isReversed && channel < channels; ++channel)
    std::reverse(items.begin() + channel * each,
                 items.begin() + (channel + 1) * each);
  return items;
}

/// A channel has one cord more than trunks, and each trunk has two positions.
size_t channelsOf(const Lock &lock, ConnectionId row, size_t cables) {
  const size_t trunks = lock.itemsOf(lock.links[row].positions).size() / 2;
  return cables > 2 * trunks ? cables - 2 * trunks : 1;
}

/// Whether a patched link's positions were deleted from its row. Its cords and
/// their ids go with them.
bool lacksItsPositions(const Fabric &fabric, const Lock &lock, const Link &link,
                       ConnectionId row) {
  return fabric.statementOf(link).throughRange.isValid() &&
         !isSet(lock.links[row].positions) &&
         llvm::any_of(lock.itemsOf(lock.termsOf(row).cables),
                      [&](llvm::StringRef name) {
                        const Part *part = fabric.catalog.find(name);
                        return part && media::isTrunk(*part);
                      });
}

} // namespace

void Pins::findMoved() {
  isMoved.resize(fabric.links.size());
  for (const auto &[id, side, port] : moving)
    if (fabric.links[id].end(side).port != port)
      isMoved.set(indexOf(id));
}

void Pins::pinLabel(LinkId id) {
  Link &link = fabric.links[id];
  const RowClaim claim = claims[id];
  const LockedLink &row = lock.links[claim.row];
  // Only an adapter's port can change its name and stay where it is.
  if (!isSet(row.label) ||
      (row.label == LockedLink::afterEndA && !isSet(link.label) &&
       !claim.isReversed &&
       (!isSet(link.a().adapter) ||
        (lock.wiring[claim.row].ends[0].port !=
         lock.wiring[claim.row].ends[0].adapter) ||
        row.spellsFirstPort[0] != fabric.ports[link.a().port].name.empty())))
    return;
  const std::string label = lock.labelOf(claim.row);
  if (isSet(link.label) && fabric.symbols[link.label] == label)
    return;
  if (const SourceRange clause = fabric.statementOf(link).labelRange;
      clause.isValid()) {
    DiagBuilder diag =
        reportLink(diags, fabric, link, diag::LockedLabelKept, clause,
                   "this link keeps its locked label `{}` instead of `{}`",
                   label, fabric.symbols[link.label]);
    noteLockRow(diag, fabric, id);
    diag.help("to relabel it, run `fabc lock --relabel '{}'`", label);
  }
  link.label = fabric.symbols.intern(label);
}

PartListId Pins::partsOf(LinkId id) {
  const RowClaim claim = claims[id];
  if (lacksItsPositions(fabric, lock, fabric.links[id], claim.row))
    return PartListId::None;
  const Terms &terms = lock.termsOf(claim.row);
  std::optional<PartListId> &known =
      partLists[2 * indexOf(lock.links[claim.row].terms) +
                (claim.isReversed ? 1 : 0)];
  if (known)
    return *known;
  if (!isSet(terms.cables))
    return *(known = PartListId::None);

  const auto cables = lock.itemsOf(terms.cables);
  const size_t each =
      cables.size() / channelsOf(lock, claim.row, cables.size());
  llvm::SmallVector<llvm::StringRef> names;
  for (size_t index = 0; index < each; index += 2)
    names.push_back(cables[index]);
  if (isSet(terms.modules[0])) {
    names.insert(names.begin(), lock.names[terms.modules[0]]);
    names.push_back(lock.names[terms.modules[1]]);
  }
  if (claim.isReversed)
    std::reverse(names.begin(), names.end());

  PartList list;
  for (const llvm::StringRef name : names) {
    const Part *part = fabric.catalog.find(name);
    if (part && (part->module || part->cable)) {
      list.items.push_back({part->id, {}});
      continue;
    }
    const Link &link = fabric.links[id];
    DiagBuilder diag = reportLink(
        diags, fabric, link, diag::LockClash, fabric.statementOf(link).range,
        "this link is locked with {}, which is no module or cable that the "
        "spec knows",
        name);
    noteLockRow(diag, fabric, id);
    diag.help("import or declare the part while it is installed");
    adviseRecabling(diag, fabric, link);
    return *(known = PartListId::None);
  }
  return *(known = fabric.partLists.add(std::move(list)));
}

// A moved link takes its parts along, unless its new cage is of another type or
// holds installed parts that the link must share.
void Pins::freeMovedParts() {
  if (isMoved.none())
    return;
  auto &pinned = fabric.pinned.parts;
  llvm::DenseMap<CageId, llvm::SmallVector<const Wanted *, 1>> arrivals;
  for (const Wanted &moved : moving) {
    const End &end = fabric.links[moved.link].end(moved.side);
    if (end.port == moved.port || !isSet(pinned[moved.link]))
      continue;
    if (fabric.ports[end.port].type != fabric.ports[moved.port].type)
      pinned[moved.link] = PartListId::None;
    else
      arrivals[end.cage].push_back(&moved);
  }
  const auto partAt = [&](LinkId link, Side side, size_t depth) {
    const auto &items = fabric.partLists[pinned[link]].items;
    depth = std::min(depth, items.size() - 1);
    return items[side == Side::A ? depth : items.size() - 1 - depth].part;
  };
  for (const LinkId id : fabric.links.ids())
    for (const Side side : bothSides) {
      const End &end = fabric.links[id].end(side);
      if (!isSet(pinned[id]) || isMoved.test(indexOf(id)))
        continue;
      for (const Wanted *moved : arrivals.lookup(end.cage))
        for (size_t depth = 0;
             depth <= (fabric.ports[end.port].isSplit() ? 1 : 0); ++depth)
          if (isSet(pinned[moved->link]) &&
              partAt(id, side, depth) !=
                  partAt(moved->link, moved->side, depth))
            pinned[moved->link] = PartListId::None;
    }
}

// What is installed need not suit hardware that is not there. But an omitted
// link keeps its say in the parts that a neighbour has yet to buy.
void Pins::dropOmittedNeighbours() {
  if (!omitsAnything(fabric))
    return;
  struct Tenants {
    bool hasPinned = false, hasOpen = false;
    uint16_t cabledLanes = 0; ///< those that a pinned cable serves
  };
  Store<CageId, Tenants> cages(fabric.cages.size());
  for (const LinkId id : fabric.links.ids()) {
    const PartListId parts = fabric.pinned.parts[id];
    for (const End &end : fabric.links[id].ends) {
      if (!isSet(end.cage) || fabric.isOmitted(fabric.links[id]))
        continue;
      Tenants &cage = cages[end.cage];
      (isSet(parts) ? cage.hasPinned : cage.hasOpen) = true;
      if (isSet(parts))
        cage.cabledLanes |=
            fabric.partLists[parts].items.size() == 1
                ? UINT16_MAX
                : fabric.ports[fabric.ports[end.port].nativePort].laneMask();
    }
  }
  for (Link &link : fabric.links) {
    if (!fabric.isOmitted(link) ||
        fabric.statementOf(link).throughRange.isValid())
      continue;
    bool hasPinned = false, hasOpen = false, isCabled = false;
    for (const End &end : link.ends)
      if (isSet(end.cage) && isSet(end.port)) {
        const Tenants &cage = cages[end.cage];
        hasPinned |= cage.hasPinned;
        hasOpen |= cage.hasOpen;
        isCabled |= (cage.cabledLanes & fabric.ports[end.port].laneMask()) != 0;
      }
    if (isCabled || (hasPinned && !hasOpen))
      link.ends[0].port = PortId::None;
  }
}

void Pins::pinMedia() {
  findMoved();
  fabric.pinned.parts.resize(fabric.links.size(), PartListId::None);
  for (const LinkId id : fabric.links.ids()) {
    const Link &link = fabric.links[id];
    if (!claims[id] || fabric.isOmitted(link))
      continue;
    pinLabel(id);
    if (isSet(link.a().cage) && isSet(link.b().cage))
      fabric.pinned.parts[id] = partsOf(id);
  }
  freeMovedParts();
  dropOmittedNeighbours();
  pinTrunks(fabric, lock, diags);
  if (!diags.hasErrors())
    pinPositions(fabric, lock, claims, diags);

  size_t kept = 0;
  for (const LinkId id : fabric.links.ids()) {
    if (!isPlaced(fabric.links[id]))
      continue;
    isMoved[kept] = isMoved.test(indexOf(id));
    claims[static_cast<LinkId>(kept++)] = claims[id];
  }
  claims.resize(kept);
}

void Pins::keepCableIds() {
  llvm::BitVector isNamed(fabric.cables.size());
  /// The locked ids that are not those of the cables' places.
  llvm::StringMap<CableId> kept;
  const auto claimIds = [&](LinkId id) {
    const Link &link = fabric.links[id];
    const RowClaim claim = claims[id];
    const llvm::ArrayRef<Segment> segments = fabric.segmentsOf(link);
    if (!claim || segments.empty() || !isSet(fabric.pinned.parts[id]) ||
        (segments.size() == 1 && isNamed.test(indexOf(segments[0].cable))))
      return;
    if (lock.links[claim.row].cableIds == LockedLink::afterEndA &&
        !claim.isReversed && !isMoved.test(indexOf(id))) {
      const Endpoint &place = fabric.cables[segments[0].cable].namedAfter;
      if (place.device == link.a().device && place.port == link.a().port &&
          place.adapter == link.a().adapter) {
        isNamed.set(indexOf(segments[0].cable));
        return;
      }
    }
    auto ids = lock.cableIdsOf(claim.row);
    if (ids.size() != segments.size())
      return;
    ids = inOrderOfSegments(std::move(ids), segments.back().channel + 1U,
                            claim.isReversed);
    for (const auto &[segment, name] : llvm::zip(segments, ids))
      if (!isNamed.test(indexOf(segment.cable)) &&
          (fabric.cableIdOf(segment.cable) == name ||
           kept.try_emplace(name, segment.cable).second))
        isNamed.set(indexOf(segment.cable));
  };
  // A splitter keeps its id when one of its links is moved to a new cable.
  for (const bool moved : {false, true})
    for (const LinkId id : fabric.links.ids())
      if (isMoved.test(indexOf(id)) == moved)
        claimIds(id);
  if (kept.empty())
    return;

  Store<CableId, Symbol> ids(fabric.cables.size(), Symbol::None);
  for (const auto &entry : kept)
    ids[entry.second] = fabric.symbols.intern(entry.getKey());
  llvm::SmallString<64> name;
  const auto isKept = [&](CableId cable) {
    name.clear();
    fabric.appendCableId(name, cable);
    return kept.contains(name);
  };
  for (const CableId cable : fabric.cables.ids())
    if (isNamed.test(indexOf(cable)) && !isSet(ids[cable]) && isKept(cable)) {
      ids[kept[name]] = Symbol::None;
      isNamed.reset(indexOf(kept[name]));
      kept.erase(name);
    }
  // A new cable in the place that a kept id names is "L1:J03/2".
  for (const CableId cable : fabric.cables.ids())
    if (!isNamed.test(indexOf(cable)) && isKept(cable))
      for (unsigned copy = 2;
           !kept.try_emplace(fmt::format("{}/{}", name.str(), copy), cable)
                .second;)
        ++copy;
  for (const auto &entry : kept)
    ids[entry.second] = fabric.symbols.intern(entry.getKey());
  fabric.pinned.cableIds = std::move(ids);
}

} // namespace fabc::lower
