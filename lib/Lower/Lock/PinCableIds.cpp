// Gives locked cables the ids that are on their labels.
//
// A cable is named after its place, such as `L1:J03`, unless it has an entry in
// `Pinned::cableIds`. So only a cable that is no longer where its id says needs
// one. After `move leaf L1.J03 to J09`, the cable in J09 *carries* `L1:J03`,
// and a new cable in J03 becomes `L1:J03/2`, since no two may have one id.
#include "Pins.h"

#include "llvm/ADT/StringMap.h"

namespace fabc::lower {
using namespace ir;
namespace {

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

class CableNamer {
public:
  CableNamer(Fabric &lowered, const Lock &locked)
      : fabric(lowered), lock(locked), keepsPlaceId(lowered.cables.size()),
        carriesId(lowered.cables.size()) {}

  /// Gives each cable of a locked link the id in its row, unless an earlier
  /// link has named that cable, or given that id to another to carry.
  /// `keepsEndA`: that end has the name that it has in the row.
  void nameAsLocked(const Link &link, RowClaim claim, bool keepsEndA);
  /// Once all links have been through the above, makes the ids unique and
  /// stores them.
  void finish();

private:
  bool isNamed(CableId cable) const {
    return keepsPlaceId.test(indexOf(cable)) || carriesId.test(indexOf(cable));
  }
  bool isNamedAfterEndA(CableId cable, const Link &link) const;
  void giveId(CableId cable, llvm::StringRef id);
  /// The id that a cable has by its place. The next call overwrites it.
  llvm::StringRef placeIdOf(CableId cable);
  void preferCablesInPlace();
  void suffixNewCables();

  Fabric &fabric;
  const Lock &lock;
  /// The cables whose locked id is that of their place, and those with another.
  llvm::BitVector keepsPlaceId, carriesId;
  llvm::StringMap<CableId> carriers; ///< by the id that each carries
  llvm::SmallString<64> placeId;
};

bool CableNamer::isNamedAfterEndA(CableId cable, const Link &link) const {
  const Endpoint place = fabric.namesakeOf(cable);
  return place.device == link.a().device && place.port == link.a().port &&
         place.adapter == link.a().adapter;
}

llvm::StringRef CableNamer::placeIdOf(CableId cable) {
  placeId.clear();
  fabric.appendCableId(placeId, cable);
  return placeId;
}

void CableNamer::giveId(CableId cable, llvm::StringRef id) {
  if (isNamed(cable))
    return;
  if (placeIdOf(cable) == id)
    keepsPlaceId.set(indexOf(cable));
  else if (carriers.try_emplace(id, cable).second)
    carriesId.set(indexOf(cable));
}

void CableNamer::nameAsLocked(const Link &link, RowClaim claim,
                              bool keepsEndA) {
  const llvm::ArrayRef<Segment> segments = fabric.segmentsOf(link);
  if (segments.empty() || (segments.size() == 1 && isNamed(segments[0].cable)))
    return;
  // Most cables are named after end A, in the lock and now. Seeing that takes
  // no strings, which counts with a million links.
  if (lock.links[claim.row].cableIds == LockedLink::afterEndA && keepsEndA &&
      isNamedAfterEndA(segments[0].cable, link)) {
    if (!isNamed(segments[0].cable))
      keepsPlaceId.set(indexOf(segments[0].cable));
    return;
  }
  auto ids = lock.cableIdsOf(claim.row);
  llvm::erase(ids, "");
  if (ids.size() != segments.size())
    return;
  ids = inOrderOfSegments(std::move(ids), segments.back().channel + 1U,
                          claim.isReversed);
  for (const auto &[segment, id] : llvm::zip(segments, ids))
    giveId(segment.cable, id);
}

// Two links of the splitter `L1:J03` both have that id in their rows. If one is
// moved to a splitter in J09, the id stays in J03, and the other cable is new.
void CableNamer::preferCablesInPlace() {
  for (const unsigned index : keepsPlaceId.set_bits()) {
    const auto rival = carriers.find(placeIdOf(static_cast<CableId>(index)));
    if (rival == carriers.end())
      continue;
    carriesId.reset(indexOf(rival->second));
    carriers.erase(rival);
  }
}

// A new cable whose place's id was carried off takes the first free suffix.
void CableNamer::suffixNewCables() {
  for (const CableId cable : fabric.cables.ids()) {
    if (isNamed(cable))
      continue;
    const llvm::StringRef taken = placeIdOf(cable);
    if (!carriers.contains(taken))
      continue;
    unsigned copy = 2;
    while (carriers.contains(fmt::format("{}/{}", taken, copy)))
      ++copy;
    carriers.try_emplace(fmt::format("{}/{}", taken, copy), cable);
  }
}

void CableNamer::finish() {
  if (carriers.empty())
    return;
  preferCablesInPlace();
  suffixNewCables();
  Store<CableId, Symbol> ids(fabric.cables.size(), Symbol::None);
  for (const auto &carrier : carriers)
    ids[carrier.second] = fabric.symbols.intern(carrier.getKey());
  fabric.pinned.cableIds = std::move(ids);
}

} // namespace

void Pins::keepCableIds() {
  CableNamer namer(fabric, lock);
  // The links that stayed go first: a splitter keeps its id when a link that
  // had another cable is moved onto it.
  for (const bool moved : {false, true})
    for (const LinkId id : fabric.links.ids())
      if (isMoved.test(indexOf(id)) == moved && claims[id] &&
          isSet(fabric.pinned.parts[id]))
        namer.nameAsLocked(fabric.links[id], claims[id],
                           !moved && keepsNameOfEndA(id));
  namer.finish();
}

} // namespace fabc::lower
