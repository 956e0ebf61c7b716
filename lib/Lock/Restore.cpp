#include "fabc/Lock/Restore.h"

#include "fabc/Lock/LockedCards.h"
#include "fabc/Lock/LockedCords.h"

#include "llvm/ADT/DenseMap.h"

#include <set>

namespace fabc {
namespace {

using namespace ir;

/// Adds the devices and links of a lock, in its order, with ports that are just
/// names.
class Sketcher {
public:
  Sketcher(const Lock &source, Fabric &target)
      : lock(source), fabric(target),
        devices(source.names.size(), DeviceId::None) {
    site = fabric.sites.add({});
    for (const LockedDevice &device : lock.devices)
      addDevice(device);
    for (const Terms &terms : lock.terms) {
      Statement statement;
      statement.speed = terms.speed;
      const llvm::StringRef network = lock.names[terms.network];
      statement.network = fabric.findNetwork(network);
      if (!isSet(statement.network))
        statement.network =
            fabric.networks.add({fabric.symbols.save(network), {}, {}, {}});
      fabric.statements.add(statement);
    }
    for (const ConnectionId id : lock.wiring.ids())
      addLink(id);
  }

private:
  DeviceId addDevice(const LockedDevice &locked) {
    Device device;
    device.name = fabric.symbols.intern(lock.names[locked.name]);
    device.site = device.partSite = site;
    device.kind = locked.kind;
    device.isExternal = locked.isExternal;
    const llvm::StringRef role = lock.names[locked.role];
    device.role = fabric.findRole(role);
    if (!isSet(device.role))
      device.role =
          fabric.roles.add({fabric.symbols.save(role), {}, PartId::None, {}});
    return devices[locked.name] = fabric.addDevice(device);
  }

  PortId portOf(ConnectionId id, size_t side) {
    if (side != 0 || !lock.termsOf(id).isManagement)
      return fabric.namedPort(lock.names[lock.wiring[id].ends[side].port]);
    static const CageType management = [] {
      CageType type;
      type.isManagement = true;
      return type;
    }();
    Port port;
    port.name = fabric.symbols.save(lock.portOf(id, side));
    port.type = &management;
    port.nativePort = port.wholeCage = fabric.ports.nextId();
    return fabric.ports.add(port);
  }

  void addLink(ConnectionId id) {
    Link link;
    link.statement = static_cast<StatementId>(indexOf(lock.links[id].terms));
    for (size_t side = 0; side < 2; ++side) {
      const Symbol name = lock.wiring[id].ends[side].device;
      link.ends[side].device =
          isSet(devices[name]) ? devices[name] : addDevice({name});
      link.ends[side].port = portOf(id, side);
    }
    // A cable that is named after its one link fails with that link alone.
    if (lock.links[id].cableIds != LockedLink::afterEndA) {
      const auto names = withoutGaps(lock.cableIdsOf(id));
      for (auto [name, segment] :
           llvm::zip(names, fabric.addSegments(link, names.size()))) {
        const auto [cable, isNew] =
            cables.try_emplace(name, fabric.cables.nextId());
        if (isNew) {
          fabric.cables.add({});
          fabric.pinned.cableIds.add(fabric.symbols.intern(name));
        }
        segment.cable = cable->second;
      }
    }
    fabric.links.add(link);
  }

  const Lock &lock;
  Fabric &fabric;
  SiteId site = SiteId::None;
  Store<Symbol, DeviceId> devices;
  llvm::StringMap<CableId> cables;
};

/// Gives such a sketch its parts and adapters, and the ports of those parts.
class SketchFiller {
public:
  SketchFiller(const Lock &source, Fabric &target)
      : lock(source), fabric(target) {
    for (const auto &[index, row] : llvm::enumerate(lock.devices)) {
      const auto id = static_cast<DeviceId>(index);
      fabric.devices[id].part = partNamed(lock.names[row.part]);
      if (hasLineCards(row))
        fitLineCards(id, row);
      else
        for (const LockedCard &card : lock.cardsOf(row))
          fabric.adapters[adapterOf(id, card.name)].part = partNamed(card.part);
    }
    for (const Terms &terms : lock.terms)
      modes.add(!isSet(terms.protocol)
                    ? ModeId::None
                    : fabric.modes.add({lock.names[terms.protocol] ==
                                                spelling(Protocol::Ethernet)
                                            ? Protocol::Ethernet
                                            : Protocol::InfiniBand,
                                        terms.speed, 1}));
    for (const ConnectionId id : lock.wiring.ids())
      fillLink(id, fabric.links[static_cast<LinkId>(indexOf(id))]);
    renumberMixedCages();
  }

  std::set<std::string> unknownParts;

private:
  PartId partNamed(llvm::StringRef name) {
    const Part *part = name.empty() ? nullptr : fabric.catalog.find(name);
    if (!part && !name.empty())
      unknownParts.insert(name.str());
    return part ? part->id : PartId::None;
  }

  void fitLineCards(DeviceId id, const LockedDevice &row) {
    PartId &part = fabric.devices[id].part;
    if (!isSet(part) || fabric.catalog[part].bays.empty())
      return;
    llvm::SmallVector<Bay, 0> bays = fabric.catalog[part].bays;
    const std::vector<LockedCard> cards = lock.cardsOf(row);
    for (size_t bay = 0; bay < bays.size(); ++bay)
      for (const LockedCard &locked : cards)
        if (const Part *card = locked.name == bays[bay].name
                                   ? fabric.partOrNull(partNamed(locked.part))
                                   : nullptr;
            card && card->kind == PartKind::LineCard) {
          bays[bay].card = card->id;
          fabric.lineCards.push_back({id, static_cast<uint16_t>(bay)});
          break;
        }
    part = fabric.catalog.fitCards(fabric.catalog[part], bays).id;
  }

  /// A vendor numbers the ports of a cage's second half on from its first.
  void renumberMixedCages() {
    const auto canMix = [](const Port &port) {
      return port.type && port.type->mixedWays != 0;
    };
    if (llvm::none_of(fabric.ports, canMix))
      return;
    llvm::DenseMap<std::pair<DeviceId, PortId>, unsigned> lowerWays;
    for (const bool isUpper : {false, true})
      for (Link &link : fabric.links)
        for (End &end : link.ends) {
          const Port port = fabric.ports[end.port];
          if (!canMix(port) || port.isOnAdapter ||
              port.isInUpperHalf() != isUpper)
            continue;
          const unsigned ways =
              lowerWays.try_emplace({end.device, port.wholeCage}, port.ways)
                  .first->second;
          if (isUpper && ways != port.ways)
            end.port = fabric.renumberedPort(end.port, ways);
        }
  }

  AdapterId adapterOf(DeviceId host, llvm::StringRef name) {
    const Symbol symbol = fabric.symbols.intern(name);
    const auto [entry, isNew] =
        adapters.try_emplace({host, symbol}, AdapterId::None);
    if (!isNew)
      return entry->second;
    Device &device = fabric.devices[host];
    Adapter adapter{.device = host,
                    .next = device.firstAdapter,
                    .name = symbol,
                    .site = device.site,
                    .role = device.role};
    if (const Part *part = fabric.partOrNull(device.part))
      for (const auto &[index, builtIn] : llvm::enumerate(part->builtIns))
        if (builtIn.name == name)
          adapter.builtIn = index;
    return entry->second = device.firstAdapter = fabric.adapters.add(adapter);
  }

  /// A name such as `J01-1` is a port of every split: it is taken for that of
  /// the finest which can carry the speed, as lowering would.
  PortId findPort(Endpoint end, const Part &part, llvm::StringRef name,
                  Speed speed) {
    const Adapter *adapter =
        isSet(end.adapter) ? &fabric.adapters[end.adapter] : nullptr;
    const BuiltInAdapter *builtIn = adapter && adapter->isBuiltIn()
                                        ? &part.builtIns[adapter->builtIn]
                                        : nullptr;
    PortId best = PortId::None;
    std::pair<bool, unsigned> bestFit;
    for (const auto &[cage, spec] : llvm::enumerate(part.cages)) {
      if (builtIn && !llvm::is_contained(builtIn->cages, cage))
        continue;
      llvm::SmallVector<unsigned> layouts = {spec.type->ports};
      for (const Split &split : spec.type->splits)
        layouts.push_back(split.ways);
      for (const unsigned ways : layouts)
        for (unsigned slot = 0; slot < ways; ++slot) {
          end.port = fabric.partPort(part.id, cage, ways, slot);
          const Port &port = fabric.ports[end.port];
          if (port.isOnAdapter != (adapter != nullptr) ||
              (builtIn && builtIn->sharedPort.value_or(slot) != slot) ||
              fabric.portNameOf(end) != name)
            continue;
          const std::pair fit(llvm::any_of(spec.type->modes,
                                           [&](const PortMode &mode) {
                                             return mode.speed == speed &&
                                                    mode.lanes == port.lanes();
                                           }),
                              ways);
          if (fit > bestFit)
            std::tie(best, bestFit) = std::pair(end.port, fit);
        }
    }
    return best;
  }

  void fillLink(ConnectionId id, Link &link) {
    const LockedLink &row = lock.links[id];
    link.segmentCount = 0;
    link.modes.fill(modes[row.terms]);
    if (isSet(row.label) && row.label != LockedLink::afterEndA)
      fabric.giveLabel(fabric.idOf(link),
                       fabric.symbols.intern(lock.names[row.label]));
    for (const auto &[side, end] : llvm::enumerate(link.ends)) {
      const Terminal &locked = lock.wiring[id].ends[side];
      if (isSet(locked.adapter))
        end.adapter = adapterOf(end.device, lock.names[locked.adapter]);
      const PartId owner = fabric.portOwnerOf(end);
      const auto [known, isNew] = ports.try_emplace(
          {indexOf(owner), locked.adapter, locked.port,
           2 * indexOf(row.terms) + (row.spellsFirstPort[side] ? 1 : 0)},
          PortId::None);
      if (isNew) {
        const std::string name = lock.portOf(id, side);
        if (isSet(owner))
          known->second = findPort(end, fabric.catalog[owner], name,
                                   lock.termsOf(id).speed);
        if (llvm::StringRef own = name;
            !isSet(known->second) && isSet(end.adapter) &&
            own.consume_front(lock.names[locked.adapter]))
          known->second =
              fabric.namedPort(own.drop_front(own.empty() ? 0 : 1), true);
      }
      if (isSet(known->second))
        end.port = known->second;
    }
  }

  const Lock &lock;
  Fabric &fabric;
  Store<TermsId, ModeId> modes;
  llvm::DenseMap<std::pair<DeviceId, Symbol>, AdapterId> adapters;
  /// By part, adapter, port, and the terms with the spelling.
  llvm::DenseMap<std::tuple<size_t, Symbol, Symbol, size_t>, PortId> ports;
};

/// A serial number or a GUID is that of one piece of hardware, so it does not
/// hold for a part that the design replaces.
void copyIdentity(const Fabric &design, DeviceId from, Fabric &fabric,
                  DeviceId to) {
  const auto copyOf = [&](Asset asset) {
    for (llvm::StringRef *text :
         {&asset.serial, &asset.deviceNames, &asset.slot})
      *text = fabric.symbols.save(*text);
    return asset;
  };
  const Device &known = design.devices[from];
  if (isSet(known.hostname))
    fabric.devices[to].hostname =
        fabric.symbols.intern(design.symbols[known.hostname]);
  if (fabric.catalog.orderedAs(known.part) !=
      fabric.catalog.orderedAs(fabric.devices[to].part))
    return;
  if (design.assets.ofDevice.contains(from))
    fabric.assets.ofDevice[to] = copyOf(design.assets.ofDevice.at(from));
  for (const AdapterId card : design.adaptersOf(known))
    if (design.assets.ofAdapter.contains(card))
      if (const AdapterId own = fabric.findAdapter(to, design.nameOf(card));
          isSet(own) && fabric.adapters[own].part == design.adapters[card].part)
        fabric.assets.ofAdapter[own] = copyOf(design.assets.ofAdapter.at(card));
}

} // namespace

Fabric sketchOf(const Lock &lock) {
  Fabric fabric;
  fabric.isOfLock = true;
  const Sketcher sketcher(lock, fabric);
  return fabric;
}

RestoredFabric restoreFabric(const Lock &lock, Fabric design) {
  RestoredFabric restored{sketchOf(lock), {}};
  Fabric &fabric = restored.fabric;
  fabric.catalog = std::move(design.catalog);
  llvm::append_range(restored.unknownParts,
                     SketchFiller(lock, fabric).unknownParts);
  for (const DeviceId id : fabric.devices.ids())
    if (const DeviceId same = design.findDevice(fabric.nameOf(id)); isSet(same))
      copyIdentity(design, same, fabric, id);
  for (const FormerName &former : design.intent.formerNames)
    if (const DeviceId id = fabric.findDevice(former.name); isSet(id))
      copyIdentity(design, former.device, fabric, id);
  return restored;
}

} // namespace fabc
