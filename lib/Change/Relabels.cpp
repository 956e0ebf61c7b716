// A label gives its link and its cable's id, and for each end of that cable the
// device, the port, the vendor's name for it and the place in the racks. At the
// common end of a splitter it gives those of every leg, and at a plug of a
// shuffle those of every strand.
#include "Relabels.h"

#include "BayTable.h"
#include "Renaming.h"

#include "fabc/Catalog/Media.h"
#include "fabc/Catalog/VendorNames.h"
#include "fabc/IR/RackPlace.h"
#include "fabc/Lock/LockedCords.h"

namespace fabc::diff {
namespace {

using namespace ir;
using Kind = LinkChange::Kind;

class RelabelFinder {
public:
  RelabelFinder(const Version &older, const Version &newer, Changes &found)
      : before(older), after(newer), old(older.lock), now(newer.lock),
        changes(found), names(*found.names), reasons(now.names.size()),
        isRelocated(now.names.size()),
        oldParts(now.names.size(), Symbol::None) {
    const auto rows = devicesByName(now);
    const LockedHalls oldHalls(old), newHalls(now);
    for (const LockedDevice &was : old.devices) {
      const Symbol name = names.device(was.name);
      if (indexOf(name) >= rows.size() || !rows[name])
        continue;
      const LockedDevice &is = *rows[name];
      if (isSet(was.part) && isSet(is.part) && names[was.part] != is.part)
        oldParts[name] = was.part;
      const bool isPlaced = isSet(was.location) && isSet(is.location);
      const llvm::StringRef oldHall = oldHalls.hallOf(was),
                            newHall = newHalls.hallOf(is);
      const bool changesHall =
          !oldHall.empty() && !newHall.empty() && oldHall != newHall;
      isRelocated[name] =
          isPlaced && (names[was.location] != is.location || changesHall);
      if (names.isRenamed(was.name))
        reasons[name] = "device-renamed";
      else if (isPlaced && (changesHall ||
                            old.names[was.location] != now.names[is.location]))
        reasons[name] = isRelocated[name] ? "device-relocated" : "rack-renamed";
    }
    for (const DeviceChange &change : changes.devices)
      if (change.kind == DeviceChange::Kind::Replaced && change.isOfLineCard())
        oldCards.add(change.after->name, change.card, change.was);
  }

  void addTrunk(const TrunkChange &trunk) {
    const bool isResized = trunk.before->positions != trunk.after->positions;
    if (isResized || (names[trunk.before->id] == trunk.after->id &&
                      llvm::any_of(trunk.after->panels, [&](Symbol panel) {
                        return !reasons[panel].empty();
                      })))
      changes.relabelledTrunks.push_back(trunk);
  }

  void addLinks(const Matching &matching) {
    Store<ConnectionId, bool> isSettled(now.wiring.size());
    uint32_t next = 0;
    for (const ConnectionId id : now.wiring.ids()) {
      const bool isListed =
          next < changes.links.size() && changes.links[next].after == id;
      const uint32_t cause = isListed ? next++ : Relabel::noLink;
      const ConnectionId was = matching.leftOf[id];
      if (!isSet(was) || !before.isInstalled(was)) {
        isSettled[id] = true;
        if (!isSet(was))
          noteCords(now, id, cause, /*isReprinted=*/false);
      } else if (const llvm::StringRef reason = reasonOf(
                     was, id, isListed ? &changes.links[cause] : nullptr);
                 !reason.empty()) {
        isSettled[id] = true;
        const bool awaitsWork =
            isListed &&
            !reasonOf(was, id, &changes.links[cause], /*seesNames=*/false)
                 .empty();
        changes.relabels.push_back(
            {was, id, reason, awaitsWork ? cause : Relabel::noLink});
        noteCords(old, was, cause, /*isReprinted=*/false);
        noteCords(now, id, cause, /*isReprinted=*/true);
      } else if (isListed && changes.links[cause].changesCables) {
        isSettled[id] = true;
      }
    }
    for (; next < changes.links.size(); ++next)
      if (changes.links[next].isInstalled)
        noteCords(old, changes.links[next].before, next, /*isReprinted=*/false);
    if (sharedCords.empty())
      return;
    std::vector<ConnectionId> neighbours;
    for (const ConnectionId id : now.wiring.ids())
      if (!isSettled[id] && now.links[id].cableIds != LockedLink::afterEndA &&
          joinCords(id))
        neighbours.push_back(id);
    for (const ConnectionId id : neighbours)
      addNeighbour(matching.leftOf[id], id);
  }

private:
  /// A cord that loses, gains or changes a link.
  struct SharedCord {
    uint32_t cause = Relabel::noLink;
    bool isReprinted = false;
    /// The devices that all its links have. A shuffle may have none.
    std::optional<llvm::SmallVector<Symbol, 2>> hubs;

    void join(std::array<Symbol, 2> devices) {
      if (!hubs)
        hubs.emplace(devices.begin(), devices.end());
      llvm::erase_if(
          *hubs, [&](Symbol hub) { return !llvm::is_contained(devices, hub); });
    }
  };

  std::array<Symbol, 2> devicesOf(const Lock &lock, ConnectionId id) const {
    const auto nameOf = [&](size_t end) {
      const Symbol name = lock.wiring[id].ends[end].device;
      return &lock == &now ? name : names.device(name);
    };
    return {nameOf(0), nameOf(1)};
  }

  void noteCords(const Lock &lock, ConnectionId id, uint32_t cause,
                 bool isReprinted) {
    if (lock.links[id].cableIds == LockedLink::afterEndA)
      return;
    for (const std::string &name : lock.cordIdsOf(id)) {
      SharedCord &cord = sharedCords[name];
      cord.cause = std::min(cord.cause, cause);
      cord.isReprinted |= isReprinted;
      cord.join(devicesOf(lock, id));
    }
  }

  /// Whether a link that stays as it is has a cord that another changes.
  bool joinCords(ConnectionId id) {
    bool isShared = false;
    for (const std::string &name : now.cordIdsOf(id))
      if (const auto cord = sharedCords.find(name); cord != sharedCords.end()) {
        cord->second.join(devicesOf(now, id));
        isShared = true;
      }
    return isShared;
  }

  /// A lock has only the names of parts, so it is told by its links alone.
  bool isShuffle(const SharedCord &cord, ConnectionId id) const {
    const Link *link = after.linkOf(id);
    if (!link || link->segmentCount == 0)
      return cord.hubs && cord.hubs->empty();
    const Fabric &fabric = *after.fabric;
    const Cable &cable = fabric.cables[fabric.firstCableOf(*link)];
    return fabric.catalog[cable.part].cable->isShuffle();
  }

  /// One link stands for a splitter whose other legs change. A shuffle has no
  /// common end, so all its links are listed.
  void addNeighbour(ConnectionId was, ConnectionId is) {
    for (const std::string &name : now.cordIdsOf(is))
      if (const auto cord = sharedCords.find(name);
          cord != sharedCords.end() &&
          (!std::exchange(cord->second.isReprinted, true) ||
           isShuffle(cord->second, is))) {
        changes.relabels.push_back(
            {was, is, "shared-cable", cord->second.cause});
        return;
      }
  }

  /// Compares the two line cards bare, since their bay is the same.
  bool hasOtherInterfaceOn(llvm::StringRef oldCard, const Port &port) const {
    const Catalog &catalog = after.fabric->catalog;
    const Part &chassis = catalog[port.part];
    const CageSpec &cage = chassis.cages[port.cage];
    const Bay &bay = chassis.bays[cage.bay];
    const auto nameOn = [&](const Part *card) -> std::optional<std::string> {
      for (size_t index = 0; card && index < card->cages.size(); ++index)
        if (card->cages[index].name == cage.name.substr(bay.name.size() + 1))
          return vendorPort(*card, index, port.ways, port.slot).name;
      return std::nullopt;
    };
    const std::optional<std::string> was = nameOn(catalog.find(oldCard));
    return !was || (!was->empty() && was != nameOn(&catalog[bay.card]));
  }

  /// True too if it cannot be told: a lock has no names of interfaces.
  bool hasOtherInterface(ConnectionId was, size_t oldEnd, ConnectionId is,
                         size_t end) const {
    const Symbol oldPart = oldParts[now.wiring[is].ends[end].device];
    const Link *from = before.linkOf(was), *to = after.linkOf(is);
    const std::string *oldCard =
        oldCards.find(now.wiring[is].ends[end].device,
                      now.names[now.wiring[is].ends[end].port]);
    if (!to || (!from && !isSet(oldPart) && !oldCard))
      return isSet(oldPart) || oldCard;
    const Fabric &fabric = *after.fabric;
    const Port &port = fabric.ports[to->ends[end].port];
    if (from) {
      const llvm::StringRef name =
          before.fabric->ports[from->ends[oldEnd].port].vendorName;
      return !name.empty() && name != port.vendorName;
    }
    if (!isSet(oldPart))
      return hasOtherInterfaceOn(*oldCard, port);
    const Part *part = fabric.catalog.find(old.names[oldPart]);
    if (!part || !isSet(port.part))
      return true;
    for (const auto &[index, cage] : llvm::enumerate(part->cages))
      if (cage.name == fabric.catalog[port.part].cages[port.cage].name) {
        const std::string name =
            vendorPort(*part, index, port.ways, port.slot).name;
        return !name.empty() && name != port.vendorName;
      }
    return !port.vendorName.empty();
  }

  llvm::StringRef reasonAtDevice(Symbol device, bool seesNames) const {
    return seesNames || isRelocated[device] ? reasons[device] : "";
  }

  /// Empty if what a label says of that end stays true.
  llvm::StringRef reasonAtEnd(ConnectionId was, bool isReversed,
                              ConnectionId is, size_t end,
                              bool seesNames) const {
    const size_t oldEnd = isReversed ? 1 - end : end;
    const Terminal &own = now.wiring[is].ends[end];
    if (names[old.wiring[was].ends[oldEnd].port] != own.port)
      return "moved";
    if (const llvm::StringRef reason = reasonAtDevice(own.device, seesNames);
        !reason.empty())
      return reason;
    return old.links[was].spellsFirstPort[oldEnd] !=
                       now.links[is].spellsFirstPort[end] ||
                   hasOtherInterface(was, oldEnd, is, end)
               ? "port-renamed"
               : "";
  }

  bool hasOtherMarks(ConnectionId was, ConnectionId is) const {
    auto oldIds = old.cordIdsOf(was), ids = now.cordIdsOf(is);
    llvm::sort(oldIds);
    llvm::sort(ids);
    return oldIds != ids || old.labelOf(was) != now.labelOf(is);
  }

  /// The first reason of a cord of the first channel that stays. A new cord
  /// comes with its own labels. Without `seesNames`, a rename is no reason.
  llvm::StringRef reasonOf(ConnectionId was, ConnectionId is,
                           const LinkChange *change,
                           bool seesNames = true) const {
    if (change && change->kind == Kind::Relabelled)
      return "relabelled";
    const bool isReversed = names[old.wiring[was].ends[0]].owner() !=
                            now.wiring[is].ends[0].owner();
    const size_t each = now.cablesInChannel(is);
    auto oldJacks = old.jacksOf(was), jacks = now.jacksOf(is);
    oldJacks.resize(old.cablesInChannel(was) - 1);
    jacks.resize(each - 1);
    if (oldJacks.size() != jacks.size())
      return {};
    llvm::SmallVector<std::string, 1> oldCables, cables;
    if (change && change->changesCables) {
      oldCables = old.itemsOf(old.termsOf(was).cables);
      cables = now.itemsOf(now.termsOf(is).cables);
      oldCables.resize(each);
      cables.resize(each);
    }
    if (isReversed) {
      std::reverse(oldJacks.begin(), oldJacks.end());
      std::reverse(oldCables.begin(), oldCables.end());
    }
    const auto reasonAt = [&](size_t stop) -> llvm::StringRef {
      if (stop == 0 || stop == each)
        return reasonAtEnd(was, isReversed, is, stop == 0 ? 0 : 1, seesNames);
      const LockedJack &from = oldJacks[stop - 1], &to = jacks[stop - 1];
      if (!isSet(from.panel) || !isSet(to.panel))
        return {};
      return names.device(from.panel) != to.panel ||
                     placeInPanel(from) != placeInPanel(to)
                 ? "moved"
                 : reasonAtDevice(to.panel, seesNames);
    };
    bool keepsCord = false;
    for (size_t cord = 0; cord < each; cord += 2) {
      if (!cables.empty() && cables[cord] != oldCables[cord])
        continue;
      keepsCord = true;
      for (const size_t stop : {cord, cord + 1})
        if (const llvm::StringRef reason = reasonAt(stop); !reason.empty())
          return reason;
    }
    if (!keepsCord || !change || change->kind == Kind::Unchanged)
      return {};
    if (change->kind == Kind::Moved && !change->hasMoved[0] &&
        !change->hasMoved[1])
      return "moved";
    return hasOtherMarks(was, is) ? "relabelled" : "";
  }

  const Version &before, &after;
  const Lock &old, &now;
  Changes &changes;
  const Renaming &names;
  /// By the new name of a device: why its name or place reads otherwise, and
  /// its old part if it is replaced.
  Store<Symbol, llvm::StringRef> reasons;
  Store<Symbol, bool> isRelocated;
  Store<Symbol, Symbol> oldParts;
  BayTable<std::string> oldCards; ///< of the line cards that are replaced
  llvm::StringMap<SharedCord> sharedCords;
};

} // namespace

void findRelabels(const Version &before, const Version &after,
                  const Matching &matching,
                  llvm::ArrayRef<TrunkChange> keptTrunks, Changes &changes) {
  if (changes.empty())
    return;
  RelabelFinder finder(before, after, changes);
  finder.addLinks(matching);
  for (const TrunkChange &trunk : keptTrunks)
    finder.addTrunk(trunk);
}

} // namespace fabc::diff
