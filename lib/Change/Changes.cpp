#include "fabc/Change/Changes.h"

#include "BayTable.h"
#include "DetailChanges.h"
#include "Relabels.h"
#include "Renaming.h"
#include "SharedCords.h"
#include "WaiverChanges.h"

#include "fabc/Analysis/Compare.h"
#include "fabc/IR/RackPlace.h"
#include "fabc/Lock/Installed.h"
#include "fabc/Lock/LockedCards.h"
#include "fabc/Lock/LockedCords.h"
#include "fabc/Support/NaturalOrder.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace fabc {
namespace {

using namespace ir;
using Kind = LinkChange::Kind;
using SideEffect = LinkChange::SideEffect;
using ListItems = llvm::SmallVector<std::string, 1>;

ListItems sorted(ListItems items) {
  llvm::sort(items);
  return items;
}

std::string ownerOf(const LockedDevice &device) {
  return device.isExternal ? "external" : "ours";
}

class Comparer {
public:
  Comparer(const Version &older, const Version &newer, Renames which)
      : before(older), after(newer), old(older.lock), now(newer.lock),
        changes{.names = std::make_shared<diff::Renaming>(old, now, which)},
        names(*changes.names), upheavals(now.names.size(), SideEffect::None) {}

  Changes run() {
    compareDevices();
    markInstalledDevices();
    findRolledDevices();
    compareTrunks();
    const Matching matching = compareLinks();
    diff::markOtherCords(old, now, matching, changes);
    findSharedParts();
    diff::markOtherLegs(old, now, matching, changes);
    changes.waivers = diff::compareWaivers(before, after, matching, changes);
    countTouched();
    diff::findRelabels(before, after, matching, keptTrunks, changes);
    for (const LockedDevice &device : now.devices)
      if (upheavals[device.name] != SideEffect::None ||
          rolledIn.contains(device.name))
        changes.upheaved.push_back(device.name);
    return std::move(changes);
  }

private:
  void compareDevices() {
    const auto current = diff::devicesByName(now);
    Store<Symbol, bool> isKnown(now.names.size());
    for (const LockedDevice &was : old.devices) {
      const Symbol name = names.device(was.name);
      if (indexOf(name) < current.size() && current[name]) {
        isKnown[name] = true;
        compareDevice(was, *current[name]);
      } else {
        if (hasLineCards(was))
          compareCards(&was, nullptr);
        changes.devices.push_back({DeviceChange::Kind::Removed, &was, nullptr,
                                   "", old.names[was.part].str(), ""});
      }
    }
    for (const LockedDevice &device : now.devices)
      if (!isKnown[device.name]) {
        changes.devices.push_back({DeviceChange::Kind::Added, nullptr, &device,
                                   "", "", now.names[device.part].str()});
        if (hasLineCards(device))
          compareCards(nullptr, &device);
      }
  }

  void compareDevice(const LockedDevice &was, const LockedDevice &is) {
    using DeviceKind = DeviceChange::Kind;
    const auto differ = [&](DeviceKind kind, Symbol LockedDevice::*field) {
      if (names[was.*field] == is.*field)
        return false;
      const bool isList = kind == DeviceKind::Relocated;
      changes.devices.push_back(
          {kind, &was, &is, "",
           isList ? old.locationOf(was) : old.names[was.*field].str(),
           isList ? now.locationOf(is) : now.names[is.*field].str()});
      return !changes.devices.back().isOnPaper();
    };
    differ(DeviceKind::Renamed, &LockedDevice::name);
    differ(DeviceKind::Reassigned, &LockedDevice::role);
    if (was.isExternal != is.isExternal)
      changes.devices.push_back(
          {DeviceKind::Transferred, &was, &is, "", ownerOf(was), ownerOf(is)});
    if (differ(DeviceKind::Relocated, &LockedDevice::location))
      upheavals[is.name] = SideEffect::DeviceRelocated;
    if (differ(DeviceKind::Replaced, &LockedDevice::part))
      upheavals[is.name] = SideEffect::DeviceReplaced;
    if (names[was.cards] != is.cards)
      compareCards(&was, &is);
  }

  /// Null for a version that lacks the device.
  void compareCards(const LockedDevice *was, const LockedDevice *is) {
    using CardKind = DeviceChange::Kind;
    std::map<std::string, std::array<LockedCard, 2>, NaturalOrder> cards;
    for (const LockedCard &card : old.cardsOf(was ? *was : LockedDevice()))
      cards[card.name][0] = card;
    for (const LockedCard &card : now.cardsOf(is ? *is : LockedDevice()))
      cards[card.name][1] = card;
    for (const auto &[name, versions] : cards) {
      const auto &[from, to] = versions;
      SideEffect effect = SideEffect::None;
      if (from.part != to.part) {
        const auto kind = from.part.empty() ? CardKind::Added
                          : to.part.empty() ? CardKind::Removed
                                            : CardKind::Replaced;
        changes.devices.push_back({kind, was, is, name, from.part, to.part});
        if (kind == CardKind::Replaced)
          effect = SideEffect::DeviceReplaced;
      } else if (was && is && from.slot != to.slot && !from.slot.empty() &&
                 !to.slot.empty() && names[was->part] == is->part) {
        changes.devices.push_back({CardKind::Relocated, was, is, name,
                                   "slot " + from.slot, "slot " + to.slot});
        effect = SideEffect::DeviceRelocated;
      }
      if (effect == SideEffect::None || !is)
        continue;
      if (hasLineCards(*is))
        replacedBays.add(is->name, name, effect);
      else if (const Symbol adapter = now.names.find(name); isSet(adapter))
        cardUpheavals[{is->name, adapter}] = effect;
    }
  }

  void markInstalledDevices() {
    const Lock *record = before.installed;
    llvm::StringMap<const LockedDevice *> rows;
    if (record && !changes.devices.empty())
      for (const LockedDevice &device : record->devices)
        rows[record->names[device.name]] = &device;
    const auto isRecorded = [&](const DeviceChange &change) {
      const LockedDevice *row = rows.lookup(old.names[change.before->name]);
      // A line card may be of a later phase than its chassis.
      return row &&
             (!change.isOfLineCard() || change.was.empty() ||
              llvm::any_of(record->cardsOf(*row), [&](const LockedCard &card) {
                return card.name == change.card;
              }));
    };
    for (DeviceChange &change : changes.devices)
      change.isInstalled = change.before && (!record || isRecorded(change));
  }

  void findRolledDevices() {
    if (llvm::none_of(changes.devices, [](const DeviceChange &change) {
          return change.after && change.after->kind == DeviceKind::Rack;
        }))
      return;
    for (const LockedDevice &device : now.devices)
      if (const Symbol rack = now.rackOf(device);
          isSet(rack) && upheavals[rack] != SideEffect::None) {
        if (upheavals[rack] == SideEffect::DeviceRelocated)
          rolledIn[device.name] = rack;
        else if (upheavals[device.name] == SideEffect::None)
          upheavals[device.name] = SideEffect::DeviceRelocated;
      }
  }

  void compareTrunks() {
    const LaidTrunks laid(before.installed ? *before.installed : old);
    const auto isInstalled = [&](const LockedTrunk *trunk) {
      return trunk && laid.has(old, *trunk);
    };
    using Place = std::pair<Symbol, uint32_t>;
    const auto keyOf = [](const LockedTrunk &trunk, Symbol first,
                          Symbol second) {
      const Place one(first, trunk.firstPositions[0]);
      const Place other(second, trunk.firstPositions[1]);
      return std::pair(std::min(one, other), std::max(one, other));
    };
    std::map<std::pair<Place, Place>, const LockedTrunk *> left;
    const auto oldKeyOf = [&](const LockedTrunk &trunk) {
      return keyOf(trunk, names.device(trunk.panels[0]),
                   names.device(trunk.panels[1]));
    };
    for (const LockedTrunk &trunk : old.trunks)
      left[oldKeyOf(trunk)] = &trunk;
    for (const LockedTrunk &is : now.trunks) {
      const LockedTrunk *was =
          std::exchange(left[keyOf(is, is.panels[0], is.panels[1])], nullptr);
      const bool keepsCable = was && names[was->part] == is.part;
      if (!keepsCable || was->positions != is.positions ||
          names[was->id] != is.id)
        changes.trunks.push_back({was, &is, isInstalled(was), keepsCable});
      if (keepsCable && isInstalled(was))
        keptTrunks.push_back({was, &is, true, true});
      if (isInstalled(was) &&
          (!keepsCable || is.positions < was->positions ||
           upheavalBetween({is.panels[0]}, {is.panels[1]}) != SideEffect::None))
        ++changes.cablesTouched;
    }
    for (const LockedTrunk &trunk : old.trunks)
      if (left[oldKeyOf(trunk)]) {
        changes.trunks.push_back({&trunk, nullptr, isInstalled(&trunk)});
        changes.cablesTouched += isInstalled(&trunk) ? 1 : 0;
      }
  }

  Matching compareLinks() {
    wiring.reserve(old.wiring.size());
    for (const Connection &link : old.wiring)
      wiring.add({{names[link.ends[0]], names[link.ends[1]]}});
    Matching matching = matchWiring(wiring, now.wiring);
    if (before.fabric && after.fabric)
      changes.details = diff::findDetails(before, after, names, matching);
    const bool hasUpheavals = !cardUpheavals.empty() || !replacedBays.empty() ||
                              llvm::any_of(upheavals, [](SideEffect each) {
                                return each != SideEffect::None;
                              });
    for (const ConnectionId id : now.wiring.ids()) {
      LinkChange change;
      change.before = matching.leftOf[id];
      change.after = id;
      change.kind = isSet(change.before) ? classify(change) : Kind::Added;
      change.isInstalled =
          isSet(change.before) && before.isInstalled(change.before);
      if (hasUpheavals && change.isInstalled && change.kind > Kind::Moved)
        change.sideEffect = upheavalOf(id);
      if (change.kind != Kind::Unchanged ||
          change.sideEffect != SideEffect::None)
        changes.links.push_back(change);
    }
    for (const ConnectionId id : old.wiring.ids())
      if (!isSet(matching.rightOf[id]))
        changes.links.push_back({.kind = Kind::Removed,
                                 .isInstalled = before.isInstalled(id),
                                 .before = id});
    return matching;
  }

  /// Whether two lists have the same items, which a reversed arrow reorders.
  bool isSameList(Symbol was, Symbol is, bool isReversed) const {
    return names[was] == is ||
           (isReversed && sorted(old.itemsOf(was)) == sorted(now.itemsOf(is)));
  }

  bool hasSamePositions(const LinkChange &change) const {
    if (names[old.links[change.before].positions] ==
        now.links[change.after].positions)
      return true;
    std::array<llvm::SmallVector<std::tuple<Symbol, uint64_t, uint32_t>, 4>, 2>
        ways;
    for (const LockedJack &jack : old.jacksOf(change.before))
      ways[0].emplace_back(isSet(jack.panel) ? names.device(jack.panel)
                                             : jack.panel,
                           placeInPanel(jack), jack.trunkPosition);
    for (const LockedJack &jack : now.jacksOf(change.after))
      ways[1].emplace_back(jack.panel, placeInPanel(jack), jack.trunkPosition);
    for (auto &way : ways)
      if (change.isReversed)
        llvm::sort(way);
    return ways[0] == ways[1];
  }

  bool hasOtherModule(const LinkChange &change, size_t end) const {
    return names[old.termsOf(change.before).modules[change.endBefore(end)]] !=
           now.termsOf(change.after).modules[end];
  }

  Kind classify(LinkChange &change) const {
    const Connection &from = wiring[change.before],
                     &to = now.wiring[change.after];
    const LockedLink &was = old.links[change.before],
                     &is = now.links[change.after];
    change.isReversed = from.ends[0].owner() != to.ends[0].owner();
    for (size_t end = 0; end < 2; ++end)
      change.hasMoved[end] = from.ends[change.endBefore(end)] != to.ends[end];
    const Terms &oldTerms = old.terms[was.terms], &terms = now.terms[is.terms];
    const bool changesProtocol = isSet(oldTerms.protocol) &&
                                 isSet(terms.protocol) &&
                                 names[oldTerms.protocol] != terms.protocol;
    change.changesSignal = changesProtocol || (oldTerms.speed && terms.speed &&
                                               oldTerms.speed != terms.speed);
    change.changesCables =
        !isSameList(oldTerms.cables, terms.cables, change.isReversed);
    change.changesPositions = !hasSamePositions(change);
    if (change.hasMoved[0] || change.hasMoved[1])
      return Kind::Moved;
    if (hasOtherModule(change, 0) || hasOtherModule(change, 1) ||
        change.changesCables)
      return Kind::Recabled;
    if (change.changesPositions)
      return Kind::Moved;
    if (oldTerms.speed != terms.speed ||
        names[oldTerms.network] != terms.network || changesProtocol)
      return Kind::Reconfigured;

    const bool keepsEndA =
        !change.isReversed &&
        !names.isRenamed(old.wiring[change.before].ends[0].device) &&
        was.spellsFirstPort[0] == is.spellsFirstPort[0];
    const auto isPlainlySame = [&](Symbol one, Symbol other) {
      return names[one] == other && (keepsEndA || one != LockedLink::afterEndA);
    };
    return (isPlainlySame(was.label, is.label) ||
            old.labelOf(change.before) == now.labelOf(change.after)) &&
                   (isPlainlySame(was.cableIds, is.cableIds) ||
                    sorted(old.cableIdsOf(change.before)) ==
                        sorted(now.cableIdsOf(change.after)))
               ? Kind::Unchanged
               : Kind::Relabelled;
  }

  SideEffect upheavalAt(const Terminal &end) const {
    if (const SideEffect *effect =
            replacedBays.find(end.device, now.names[end.port]))
      return *effect;
    return cardUpheavals.lookup_or({end.device, end.adapter},
                                   upheavals[end.device]);
  }

  /// Why a cable between these two must be unplugged. One that stays inside a
  /// rack goes where the rack goes.
  SideEffect upheavalBetween(const Terminal &one, const Terminal &other) const {
    for (const Terminal *end : {&one, &other})
      if (const SideEffect effect = upheavalAt(*end);
          effect != SideEffect::None)
        return effect;
    return rolledIn.lookup_or(one.device, Symbol::None) ==
                   rolledIn.lookup_or(other.device, Symbol::None)
               ? SideEffect::None
               : SideEffect::DeviceRelocated;
  }

  /// The ends of a link, with the panels of its first channel between them.
  llvm::SmallVector<Terminal, 2> stopsOf(ConnectionId id) const {
    llvm::SmallVector<Terminal, 2> stops = {now.wiring[id].ends[0]};
    const auto jacks = now.jacksOf(id);
    for (const LockedJack &jack :
         llvm::ArrayRef(jacks).take_front(now.cablesInChannel(id) - 1))
      if (isSet(jack.panel))
        stops.push_back({jack.panel});
    stops.push_back(now.wiring[id].ends[1]);
    return stops;
  }

  SideEffect upheavalOf(ConnectionId id) const {
    const auto stops = stopsOf(id);
    for (size_t step = 0; step + 1 < stops.size(); ++step)
      if (const SideEffect effect =
              upheavalBetween(stops[step], stops[step + 1]);
          effect != SideEffect::None)
        return effect;
    return SideEffect::None;
  }

  /// Whether a recabled link needs its new parts for its own sake.
  bool asksForItsParts(const LinkChange &change) const {
    const Link *was = before.linkOf(change.before),
               *is = after.linkOf(change.after);
    if (old.termsOf(change.before).speed != now.termsOf(change.after).speed)
      return true;
    if (!is)
      return false;
    const Fabric &fabric = *after.fabric;
    const Part *cable =
        fabric.catalog.find(old.names[old.termsOf(change.before).cables]);
    if (const Length route = fabric.routeLengthOf(*is);
        change.changesCables &&
        ((was && before.fabric->routeLengthOf(*was) != route) ||
         (cable && cable->length < route)))
      return true;
    return isSet(fabric.statementOf(*is).via) &&
           (hasOtherModule(change, 0) || hasOtherModule(change, 1) ||
            (cable && is->segmentCount > 0 &&
             cable->family !=
                 fabric.catalog[fabric.cables[fabric.firstCableOf(*is)].part]
                     .family));
  }

  /// Marks the recabled links whose parts change for the sake of a neighbour.
  void findSharedParts() {
    std::vector<LinkChange *> passive;
    std::vector<const LinkChange *> active;
    for (LinkChange &change : changes.links)
      if (change.kind < Kind::Recabled ||
          (change.kind == Kind::Recabled && asksForItsParts(change)))
        active.push_back(&change);
      else if (change.kind == Kind::Recabled && change.isInstalled &&
               change.sideEffect == SideEffect::None)
        passive.push_back(&change);
    if (passive.empty() || active.empty())
      return;

    llvm::DenseSet<std::pair<Symbol, Symbol>> cages;
    llvm::StringSet<> cables;
    for (const LinkChange *change : active)
      for (size_t end = 0; end < 2; ++end) {
        if (isSet(change->before))
          cages.insert({wiring[change->before].ends[end].device,
                        names[old.links[change->before].cages[end]]});
        if (isSet(change->after))
          cages.insert({now.wiring[change->after].ends[end].device,
                        now.links[change->after].cages[end]});
        const ConnectionId id = end == 0 ? change->before : change->after;
        if (isSet(id))
          cables.insert_range(
              withoutGaps((end == 0 ? old : now).cableIdsOf(id)));
      }
    for (LinkChange *change : passive) {
      for (size_t end = 0; end < 2; ++end)
        if (hasOtherModule(*change, end) &&
            cages.contains({now.wiring[change->after].ends[end].device,
                            now.links[change->after].cages[end]}))
          change->sideEffect = SideEffect::SharedModule;
      if (change->changesCables &&
          llvm::any_of(now.cableIdsOf(change->after),
                       [&](llvm::StringRef id) { return cables.contains(id); }))
        change->sideEffect = SideEffect::SharedCable;
    }
  }

  /// Narrows the cables of a patched link to the cords that change.
  void keepTouchedCords(const LinkChange &change, ListItems &ids) const {
    const size_t each = old.cablesInChannel(change.before);
    const ListItems was = old.itemsOf(old.termsOf(change.before).cables);
    ListItems is;
    llvm::SmallVector<Terminal, 2> stops;
    if (isSet(change.after) && !change.isReversed && !change.changesPositions) {
      is = now.itemsOf(now.termsOf(change.after).cables);
      stops = stopsOf(change.after);
    }
    const auto touchesEnd = [&](size_t end) {
      return change.hasMoved[end] || hasOtherModule(change, end);
    };
    ListItems touched;
    for (size_t index = 0; index < ids.size(); ++index) {
      const size_t step = index % each;
      if (step % 2 == 0 &&
          (is.size() != was.size() || stops.size() != each + 1 ||
           is[index] != was[index] || (step == 0 && touchesEnd(0)) ||
           (step + 1 == each && touchesEnd(1)) ||
           upheavalBetween(stops[step], stops[step + 1]) != SideEffect::None))
        touched.push_back(ids[index]);
    }
    ids = std::move(touched);
  }

  void countTouched() {
    llvm::StringSet<llvm::BumpPtrAllocator> touched;
    for (const LinkChange &change : changes.links) {
      if (!change.isUnplugged())
        continue;
      ListItems ids = old.cableIdsOf(change.before);
      if (ids.empty())
        ++changes.cablesTouched;
      else if (isSet(old.links[change.before].positions))
        keepTouchedCords(change, ids);
      touched.insert_range(ids);
    }
    changes.cablesTouched += touched.size();
  }

  const Version &before, &after;
  const Lock &old, &now;
  Changes changes;
  const diff::Renaming &names;
  std::vector<TrunkChange> keptTrunks;
  /// The old links, in the new names.
  Wiring wiring;
  /// What becomes of the links of each device, by its new name.
  Store<Symbol, SideEffect> upheavals;
  llvm::DenseMap<std::pair<Symbol, Symbol>, SideEffect> cardUpheavals;
  diff::BayTable<SideEffect> replacedBays;
  /// The rack of each device whose rack goes to another place on the floor.
  llvm::DenseMap<Symbol, Symbol> rolledIn;
};

} // namespace

Changes findChanges(const Version &before, const Version &after,
                    Renames which) {
  return Comparer(before, after, which).run();
}

llvm::SmallVector<bool, 0> findCounterparts(const Lock &lock,
                                            const Lock &other) {
  llvm::SmallVector<bool, 0> hasOne(lock.wiring.size(), true);
  for (const LinkChange &change : findChanges({other}, {lock}).links)
    if (change.kind == Kind::Added)
      hasOne[indexOf(change.after)] = false;
  return hasOne;
}

llvm::StringRef spelling(LinkChange::Kind kind) {
  static constexpr std::array words = {"added",    "removed",      "moved",
                                       "recabled", "reconfigured", "relabelled",
                                       "unchanged"};
  return words[static_cast<size_t>(kind)];
}

llvm::StringRef spelling(LinkChange::SideEffect effect) {
  static constexpr std::array words = {"", "device-replaced",
                                       "device-relocated", "shared-module",
                                       "shared-cable"};
  return words[static_cast<size_t>(effect)];
}

llvm::StringRef spelling(DeviceChange::Kind kind) {
  static constexpr std::array words = {"added",      "removed",   "renamed",
                                       "replaced",   "relocated", "reassigned",
                                       "transferred"};
  return words[static_cast<size_t>(kind)];
}

llvm::StringRef spelling(DetailChange::Subject subject) {
  static constexpr std::array words = {"device", "card", "link", "fabric",
                                       "part"};
  return words[static_cast<size_t>(subject)];
}

bool DeviceChange::isOnPaper() const {
  if (kind != Kind::Replaced && kind != Kind::Relocated)
    return false;
  return was.empty() || now.empty() ||
         (kind == Kind::Relocated && after->kind == ir::DeviceKind::Rack &&
          ir::differInSayingHall(was, now));
}

bool DeviceChange::isOfLineCard() const {
  return !card.empty() &&
         ((before && hasLineCards(*before)) || (after && hasLineCards(*after)));
}

size_t Changes::count(LinkChange::Kind kind) const {
  return llvm::count_if(
      links, [&](const LinkChange &change) { return change.kind == kind; });
}

size_t Changes::count(DeviceChange::Kind kind, bool ofCards) const {
  return llvm::count_if(devices, [&](const DeviceChange &change) {
    return change.kind == kind && change.card.empty() != ofCards;
  });
}

size_t Changes::countSideEffects() const {
  return llvm::count_if(links, [](const LinkChange &change) {
    return change.sideEffect != SideEffect::None;
  });
}

std::string Changes::describe() const {
  std::vector<std::string> clauses;
  const auto say = [&](size_t number, llvm::StringRef noun,
                       llvm::StringRef verb) {
    if (number > 0)
      clauses.push_back(fmt::format("{} {}", counted(number, noun), verb));
  };
  for (const Kind kind :
       llvm::enum_seq(Kind::Added, Kind::Unchanged,
                      llvm::force_iteration_on_noniterable_enum))
    say(count(kind), "link", spelling(kind));
  for (const bool ofCards : {false, true})
    for (const DeviceChange::Kind kind : llvm::enum_seq_inclusive(
             DeviceChange::Kind::Added, DeviceChange::Kind::Transferred,
             llvm::force_iteration_on_noniterable_enum))
      say(count(kind, ofCards), ofCards ? "card" : "device", spelling(kind));
  say(trunks.size(), "trunk cable", "changed");
  std::map<std::pair<DetailChange::Subject, llvm::StringRef>, size_t> counts;
  for (const DetailChange &change : details)
    ++counts[{change.subject, change.detail}];
  for (const auto &[key, number] : counts)
    if (const std::string what = "another " + key.second.str();
        key.first == DetailChange::Subject::Fabric)
      clauses.push_back(what);
    else
      say(number, spelling(key.first), "with " + what);
  return llvm::join(clauses, ", ");
}

} // namespace fabc
