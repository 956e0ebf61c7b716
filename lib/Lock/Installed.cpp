#include "fabc/Lock/Installed.h"

#include "fabc/IR/RackPlace.h"
#include "fabc/IR/Sockets.h"
#include "fabc/Lock/LockedCards.h"
#include "fabc/Support/NaturalOrder.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace fabc {
namespace {

using namespace ir;

bool isSamePlace(const Endpoint &left, const Endpoint &right) {
  return left.device == right.device && left.adapter == right.adapter &&
         left.port == right.port;
}

class Recorder {
public:
  Recorder(const Fabric &source, const Selection &selected, const Lock *old,
           Lock &target)
      : fabric(source), selection(selected), kept(old), lock(target),
        translated(source.symbols.size(), Symbol::None),
        partNames(source.catalog.idCount(), Symbol::None),
        isUsed(source.devices.idCount()) {
    for (const MovedEnd &moved : fabric.movedEnds)
      origins[{moved.now.device, moved.now.adapter, moved.now.port}] =
          moved.from;
    for (const FormerName &former : fabric.intent.formerNames)
      formerNames[former.device].push_back(former.name);
  }

  void run() {
    lock.wiring.reserve(fabric.links.size());
    lock.links.reserve(fabric.links.size());
    if (kept && !selection.isWhole())
      findKeptDevices();
    const Store<DeviceId, bool> isKept = isUsed;
    for (const LinkId id : fabric.links.ids())
      if (const Link &link = fabric.links[id];
          selection.has(fabric, link) ||
          (isKept[link.a().device] && isKept[link.b().device] &&
           fabric.pinned.rows[id].isValid()))
        addLink(id);
    for (const DeviceId id : fabric.devices.ids()) {
      isUsed[id] =
          isUsed[id] || isSelectedAlone(fabric.devices[id].phase) ||
          llvm::any_of(fabric.lineCardsOf(id), [&](const LineCard &card) {
            return isSelectedAlone(card.phase);
          });
      if (isUsed[id])
        addDevice(id);
    }
    for (const CableId id : fabric.trunkCables.ids())
      if (const TrunkCable &trunk = fabric.trunkCables[id];
          isUsed[trunk.panels[0]] && isUsed[trunk.panels[1]])
        lock.trunks.push_back(
            {{nameOf(trunk.panels[0]), nameOf(trunk.panels[1])},
             trunk.firstPositions,
             trunk.positions,
             nameOf(fabric.cables[id].part),
             lock.names.intern(fabric.cableIdOf(id)),
             static_cast<uint32_t>(indexOf(id))});
  }

private:
  /// The names of one port of every adapter of one name, or of devices.
  struct PortNames {
    Symbol port = Symbol::None, cage = Symbol::None;
    bool spellsFirstPort = false;
  };

  void findKeptDevices() {
    Store<Symbol, bool> isDevice(kept->names.size());
    llvm::DenseMap<Symbol, const LockedDevice *> chassis;
    for (const LockedDevice &device : kept->devices) {
      isDevice[device.name] = true;
      if (hasLineCards(device))
        chassis[device.name] = &device;
    }
    for (const Connection &link : kept->wiring)
      for (const Terminal &end : link.ends)
        isDevice[end.device] = true;
    const auto keep = [&](Symbol name, DeviceId id) {
      if (!isSet(name) || !isDevice[name] || !fabric.devices.has(id))
        return;
      isUsed[id] = true;
      if (const LockedDevice *row = chassis.lookup(name))
        keepLineCards(*row, id);
    };
    for (const Symbol name : isDevice.ids())
      keep(name, fabric.findDevice(kept->names[name]));
    for (const FormerName &former : fabric.intent.formerNames)
      keep(kept->names.find(former.name), former.device);
  }

  void keepLineCards(const LockedDevice &row, DeviceId id) {
    for (const LockedCard &locked : kept->cardsOf(row))
      for (const LineCard &card : fabric.lineCardsOf(id))
        if (fabric.bayOf(card).name == locked.name)
          usedBays.insert({id, card.bay});
  }

  /// Whether hardware of that phase is included, though no link needs it.
  bool isSelectedAlone(PhaseId phase) const {
    return selection.has(phase) && !isSet(selection.network);
  }

  Symbol translate(Symbol name) {
    if (!isSet(name))
      return name;
    Symbol &known = translated[name];
    if (!isSet(known))
      known = lock.names.intern(fabric.symbols[name]);
    return known;
  }
  Symbol nameOf(DeviceId device) {
    return translate(fabric.devices[device].name);
  }
  Symbol nameOf(PartId part) {
    if (isSet(part) && !isSet(partNames[part]))
      partNames[part] = lock.names.intern(fabric.catalog[part].name);
    return isSet(part) ? partNames[part] : Symbol::None;
  }
  Symbol takeList() {
    const Symbol name = list.empty() ? Symbol::None : lock.names.intern(list);
    list.clear();
    return name;
  }

  const PortNames &namesOf(const End &end, Symbol adapter) {
    const auto [entry, isNew] = portNames.try_emplace(
        uint64_t{indexOf(end.port)} << 32 | indexOf(adapter));
    PortNames &names = entry->second;
    if (!isNew)
      return names;
    const std::string port = fabric.portNameOf(end);
    names.port = terminalOf(lock.names, {}, fabric.symbols[adapter], port).port;
    names.spellsFirstPort = lock.names[names.port] != port;
    if (isSet(end.cage))
      names.cage = lock.names.intern(fabric.portNameOf(
          {end.device, end.adapter, fabric.ports[end.port].wholeCage}));
    return names;
  }

  /// Puts an item for each cable in `list`, and an empty one between two cords
  /// that meet in a panel.
  void listCables(llvm::ArrayRef<Segment> segments,
                  llvm::function_ref<llvm::StringRef(CableId)> itemOf) {
    const Segment *last = nullptr;
    for (const Segment &segment : segments) {
      if (last && last->channel == segment.channel &&
          !isTrunk(fabric, last->cable) && !isTrunk(fabric, segment.cable))
        appendItem(list, {});
      appendItem(list, itemOf(segment.cable));
      last = &segment;
    }
  }

  TermsId termsOf(const Link &link) {
    const llvm::ArrayRef<Segment> segments = fabric.segmentsOf(link);
    const Key key{fabric.networkOf(link),
                  fabric.speedOf(link),
                  {segments.empty() ? PartId::None : fabric.moduleOf(link.a()),
                   segments.empty() ? PartId::None : fabric.moduleOf(link.b()),
                   segments.empty() ? PartId::None
                                    : fabric.cables[segments[0].cable].part},
                  fabric.ports[link.a().port].isManagement(),
                  fabric.protocolOf(link),
                  {fabric.convertersIn(link.a().cage),
                   fabric.convertersIn(link.b().cage)}};
    if (segments.size() <= 1 && isSet(lastTerms) && key == lastKey)
      return lastTerms;
    listCables(segments, [&](CableId cable) {
      return fabric.catalog[fabric.cables[cable].part].name;
    });
    const auto modulesAt = [&](size_t end) {
      return key.converters[end] && !segments.empty()
                 ? lock.names.intern(fabric.moduleNameOf(link.ends[end].cage))
                 : nameOf(key.parts[end]);
    };
    const TermsId terms =
        lock.intern({lock.names.intern(fabric.nameOf(key.network)),
                     key.speed,
                     {modulesAt(0), modulesAt(1)},
                     takeList(),
                     key.isManagement,
                     key.protocol ? lock.names.intern(spelling(*key.protocol))
                                  : Symbol::None});
    lastKey = key;
    lastTerms = segments.size() <= 1 ? terms : TermsId::None;
    return terms;
  }

  Symbol cableIdsOf(const Link &link) {
    const llvm::ArrayRef<Segment> segments = fabric.segmentsOf(link);
    if (segments.size() == 1 &&
        isSamePlace(fabric.namesakeOf(segments[0].cable), link.a()) &&
        (indexOf(segments[0].cable) >= fabric.pinned.cableIds.size() ||
         !isSet(fabric.pinned.cableIds[segments[0].cable])))
      return LockedLink::afterEndA;
    listCables(segments, [&](CableId cable) {
      item.clear();
      fabric.appendCableId(item, cable);
      return item.str();
    });
    return takeList();
  }

  Symbol positionsOf(const Link &link) {
    forEachJack(fabric, link, [&](const PanelJack &jack, uint32_t rear) {
      isUsed[jack.panel] = true;
      appendItem(list, spellJack(fabric.nameOf(jack.panel), jack.position,
                                 jack.isRear, rear));
    });
    return takeList();
  }

  void addLink(LinkId id) {
    const Link &link = fabric.links[id];
    Connection connection;
    LockedLink row;
    for (size_t side = 0; side < 2; ++side) {
      const End &end = link.ends[side];
      const Symbol adapter =
          isSet(end.adapter) ? fabric.adapters[end.adapter].name : Symbol::None;
      const PortNames names = namesOf(end, adapter);
      connection.ends[side] = {nameOf(end.device), translate(adapter),
                               names.port};
      row.cages[side] = names.cage;
      row.spellsFirstPort[side] = names.spellsFirstPort;
      isUsed[end.device] = true;
      if (!fabric.lineCards.empty() && !selection.isWhole())
        usedBays.insert({end.device, fabric.bayOf(end)});
      if (!origins.empty())
        noteOrigin(end, side);
    }
    row.terms = termsOf(link);
    const Symbol label = fabric.givenLabelOf(link);
    row.label = isSet(label) ? translate(label) : LockedLink::afterEndA;
    row.cableIds = cableIdsOf(link);
    if (link.segmentCount > 1)
      row.positions = positionsOf(link);
    row.source = static_cast<uint32_t>(indexOf(id));
    lock.wiring.add(connection);
    lock.links.add(row);
  }

  void noteOrigin(const End &end, size_t side) {
    const auto origin = origins.find({end.device, end.adapter, end.port});
    if (origin == origins.end())
      return;
    auto &from = lock.movedFrom
                     .try_emplace(lock.wiring.nextId(),
                                  std::array{Symbol::None, Symbol::None})
                     .first->second;
    from[side] = lock.names.intern(
        fabric.portNameOf({end.device, end.adapter, origin->second}));
  }

  Symbol lineCardsOf(DeviceId id) {
    llvm::SmallVector<const Bay *, 16> bays;
    for (const LineCard &card : fabric.lineCardsOf(id))
      if (isSelectedAlone(card.phase) || usedBays.contains({id, card.bay}))
        bays.push_back(&fabric.bayOf(card));
    llvm::sort(bays, [](const Bay *left, const Bay *right) {
      return isNaturallyBefore(left->name, right->name);
    });
    for (const Bay *bay : bays)
      appendCard(list, bay->name, fabric.catalog[bay->card].name, {});
    return takeList();
  }

  Symbol cardsOf(DeviceId host) {
    const Device &device = fabric.devices[host];
    if (device.kind == DeviceKind::Switch)
      return lineCardsOf(host);
    cards.clear();
    for (const AdapterId id : fabric.adaptersOf(device))
      if (const Adapter &card = fabric.adapters[id];
          isSet(card.part) || card.slot != Adapter::none)
        cards.push_back({card.name, card.part, device.part, card.slot});
    if (cards.empty())
      return Symbol::None;
    if (cards == lastCards)
      return lastCardList;
    lastCards = cards;
    llvm::sort(cards, [&](const Card &left, const Card &right) {
      return isNaturallyBefore(fabric.symbols[left.name],
                               fabric.symbols[right.name]);
    });
    for (const Card &card : cards)
      appendCard(list, fabric.symbols[card.name],
                 isSet(card.part) ? fabric.catalog[card.part].name : "",
                 card.slot == Adapter::none
                     ? ""
                     : fabric.catalog[card.host].slots[card.slot].name);
    return lastCardList = takeList();
  }

  Symbol locationOf(DeviceId id) {
    if (const Mount *mount = mountOf(fabric, id)) {
      appendItem(list, rackNameOf(fabric, id));
      appendItem(list, describeUnits(*mount));
    } else if (fabric.floor && isSet(fabric.floor->rackIds[id])) {
      const Rack &rack = fabric.floor->racks[fabric.floor->rackIds[id]];
      if (rack.position)
        appendItem(list, spellRackPlace(*rack.position,
                                        fabric.floor->hallOf(rack).name));
    }
    return takeList();
  }

  void addDevice(DeviceId id) {
    const Device &device = fabric.devices[id];
    lock.devices.push_back({nameOf(id),
                            lock.names.intern(fabric.roles[device.role].name),
                            nameOf(device.part), cardsOf(id), locationOf(id),
                            device.kind, static_cast<uint32_t>(indexOf(id)),
                            formerNamesOf(id), device.isExternal});
  }

  Symbol formerNamesOf(DeviceId id) {
    for (const llvm::StringRef name : formerNames.lookup(id))
      appendItem(list, name);
    return takeList();
  }

  struct Card {
    Symbol name;
    PartId part, host;
    uint16_t slot;
    bool operator==(const Card &) const = default;
  };

  /// The terms of a link of at most one segment.
  struct Key {
    NetworkId network = NetworkId::None;
    Speed speed;
    std::array<PartId, 3> parts = {PartId::None, PartId::None, PartId::None};
    bool isManagement = false;
    std::optional<Protocol> protocol;
    std::array<const CageConverters *, 2> converters = {};
    bool operator==(const Key &) const = default;
  };

  const Fabric &fabric;
  const Selection &selection;
  const Lock *kept;
  Lock &lock;
  Store<Symbol, Symbol> translated;
  Store<PartId, Symbol> partNames;
  Store<DeviceId, bool> isUsed;
  /// Those that an included link ends in, or that are kept.
  llvm::DenseSet<std::pair<DeviceId, unsigned>> usedBays;
  llvm::DenseMap<uint64_t, PortNames> portNames;
  llvm::DenseMap<std::tuple<DeviceId, AdapterId, PortId>, PortId> origins;
  llvm::DenseMap<DeviceId, llvm::SmallVector<llvm::StringRef, 1>> formerNames;
  llvm::SmallString<128> list, item;
  Key lastKey;
  TermsId lastTerms = TermsId::None;
  std::vector<Card> cards, lastCards;
  Symbol lastCardList = Symbol::None;
};

} // namespace

std::unique_ptr<Lock> lockOf(const Fabric &fabric, const Selection &selection,
                             const Lock *kept) {
  auto lock = std::make_unique<Lock>();
  Recorder(fabric, selection, kept, *lock).run();
  if (isSet(selection.lastPhase) &&
      indexOf(selection.lastPhase) + 1 < fabric.phases.size())
    lock->through = lock->names.intern(fabric.nameOf(selection.lastPhase));
  return lock;
}

LaidTrunks::LaidTrunks(const Lock &installed) {
  for (const LockedTrunk &trunk : installed.trunks)
    for (const size_t end : {0, 1})
      starts.emplace(installed.names[trunk.panels[end]],
                     trunk.firstPositions[end]);
}

Selection phasesOf(const Lock &lock, const Fabric &fabric) {
  Selection selection;
  if (isSet(lock.through))
    selection.lastPhase = fabric.findPhase(lock.names[lock.through]);
  return selection;
}

} // namespace fabc
