// Gives locked links their labels and parts.
#include "Media/Choices.h"
#include "Pins.h"
#include "Steps.h"

#include "fabc/IR/Report.h"
#include "fabc/Support/Codes/Lock.h"
#include "fabc/Support/Stage.h"

namespace fabc::lower {
using namespace ir;
namespace {

/// A channel has one cord more than passages, and each passage has two
/// positions.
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
                        return name.empty() || (part && media::isTrunk(*part));
                      });
}

/// What the links that are not omitted have in one cage.
struct CageTenants {
  bool hasLockedParts = false;   ///< one of them has installed parts
  bool hasPartsToChoose = false; ///< one of them has none
  uint16_t cabledLanes = 0;      ///< those that an installed cable serves
};

/// The lanes of a cage that an installed cable at one of its ports serves, used
/// or not. The plug of a DAC or AOC fills the cage. A fibre fills a connector,
/// which is all of `J01-A` for a link on `J01-A1`.
uint16_t lanesCabledBy(const Fabric &fabric, const End &end, PartListId parts) {
  const bool hasModules =
      llvm::any_of(fabric.partLists[parts].items, [&](const auto &item) {
        return media::isCord(fabric.catalog[item.part]);
      });
  return hasModules ? fabric.ports[fabric.ports[end.port].nativePort].laneMask()
                    : UINT16_MAX;
}

Store<CageId, CageTenants> tenantsOfCages(const Fabric &fabric) {
  Store<CageId, CageTenants> cages(fabric.cages.size());
  for (const LinkId id : fabric.links.ids()) {
    if (fabric.isOmitted(fabric.links[id]))
      continue;
    const PartListId parts = fabric.pinned.parts[id];
    for (const End &end : fabric.links[id].ends) {
      if (!isSet(end.cage))
        continue;
      CageTenants &cage = cages[end.cage];
      if (isSet(parts)) {
        cage.hasLockedParts = true;
        cage.cabledLanes |= lanesCabledBy(fabric, end, parts);
      } else {
        cage.hasPartsToChoose = true;
      }
    }
  }
  return cages;
}

/// Whether an omitted link could only object to what is installed: its port is
/// on an installed cable, or all its neighbours have their parts already.
bool hasNothingToChoose(const Fabric &fabric, const Link &omitted,
                        const Store<CageId, CageTenants> &cages) {
  bool isBesideLocked = false, isBesideNew = false;
  for (const End &end : omitted.ends) {
    if (!isSet(end.cage) || !isSet(end.port))
      continue;
    const CageTenants &cage = cages[end.cage];
    if ((cage.cabledLanes & fabric.ports[end.port].laneMask()) != 0)
      return true;
    isBesideLocked |= cage.hasLockedParts;
    isBesideNew |= cage.hasPartsToChoose;
  }
  return isBesideLocked && !isBesideNew;
}

} // namespace

void Pins::findMoved() {
  isMoved.resize(fabric.links.size());
  for (const auto &[id, side, port] : moving)
    if (fabric.links[id].end(side).port != port)
      isMoved.set(indexOf(id));
}

// Only an adapter's first port can change its name and stay where it is: `N1`
// of a card with one port is `N1-P1` of a card with two.
bool Pins::keepsNameOfEndA(LinkId id) const {
  const RowClaim claim = claims[id];
  const End &end = fabric.links[id].a();
  const Terminal &locked = lock.wiring[claim.row].ends[0];
  return !claim.isReversed &&
         (!isSet(end.adapter) || locked.port != locked.adapter ||
          lock.links[claim.row].spellsFirstPort[0] !=
              fabric.ports[end.port].name.empty());
}

void Pins::pinLabel(LinkId id) {
  const Link &link = fabric.links[id];
  const Symbol given = fabric.givenLabelOf(link);
  const RowClaim claim = claims[id];
  const LockedLink &row = lock.links[claim.row];
  if (!isSet(row.label) || (row.label == LockedLink::afterEndA &&
                            !isSet(given) && keepsNameOfEndA(id)))
    return;
  const std::string label = lock.labelOf(claim.row);
  if (isSet(given) && fabric.symbols[given] == label)
    return;
  if (const SourceRange clause = fabric.statementOf(link).labelRange;
      clause.isValid()) {
    DiagBuilder diag =
        reportLink(diags, fabric, link, diag::LockedLabelKept, clause,
                   "this link keeps its locked label `{}` instead of `{}`",
                   label, fabric.symbols[given]);
    noteLockRow(diag, fabric, id);
    diag.remedy(LockRelease::What::Label, label, "to relabel it");
  }
  fabric.giveLabel(id, fabric.symbols.intern(label));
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
  llvm::SmallVector<llvm::StringRef> names(lock.modulesOf(terms.modules[0]));
  for (size_t index = 0; index < each; index += 2)
    names.push_back(cables[index]);
  const auto right = lock.modulesOf(terms.modules[1]);
  llvm::append_range(names, llvm::reverse(right));
  if (claim.isReversed)
    std::reverse(names.begin(), names.end());

  PartList list;
  for (const llvm::StringRef name : names) {
    const Part *part = fabric.catalog.find(name);
    if (part && (part->kind == PartKind::Module || part->cable)) {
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
    diag.remedy(LockRelease::What::Parts, lock.labelOf(claim.row),
                recablingPurpose);
    return PartListId::None;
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

// Omitted links take part in the choice of media, so that an omission changes
// no other cable. But what is installed need not suit hardware that is not
// there: if S1 is locked on a 2 m splitter whose other leg is for an omitted
// S2, 30 m away, S2's link must not fail the splitter. Such a link loses a port
// here, and so is dropped. One that is patched stays, to keep its panel
// positions.
void Pins::unplaceOmittedNeighbours() {
  if (!omitsAnything(fabric))
    return;
  const Store<CageId, CageTenants> cages = tenantsOfCages(fabric);
  for (Link &link : fabric.links)
    if (fabric.isOmitted(link) &&
        !fabric.statementOf(link).throughRange.isValid() &&
        hasNothingToChoose(fabric, link, cages))
      link.ends[0].port = PortId::None;
}

// `dropUnplacedLinks` is about to renumber the links, so the tables that are
// read after it close up in the same way.
void Pins::forgetUnplacedLinks() {
  size_t kept = 0;
  for (const LinkId id : fabric.links.ids()) {
    if (!isPlaced(fabric.links[id]))
      continue;
    isMoved[kept] = isMoved.test(indexOf(id));
    claims[static_cast<LinkId>(kept++)] = claims[id];
  }
  claims.resize(kept);
}

void Pins::pinMedia() {
  const Stage stage("pinning media");
  findMoved();
  fabric.pinned.parts.resize(fabric.links.size(), PartListId::None);
  for (const LinkId id : fabric.links.ids()) {
    const Link &link = fabric.links[id];
    if (!claims[id] || fabric.isOmitted(link))
      continue;
    pinLabel(id);
    if (fabric.takesMedia(link))
      fabric.pinned.parts[id] = partsOf(id);
  }
  freeMovedParts();
  unplaceOmittedNeighbours();
  pinTrunks(fabric, lock, diags);
  if (!diags.hasErrors())
    pinPositions(fabric, lock, claims, diags);
  forgetUnplacedLinks();
}

} // namespace fabc::lower
