// How ports are named.
#include "fabc/Catalog/VendorNames.h"
#include "fabc/IR/Fabric.h"

namespace fabc::ir {
namespace {

/// A cage in one of its layouts, and whose it is.
struct CageLayout {
  const CageSpec &cage;
  unsigned ways;
  bool isOnAdapter = false;
  /// Several built-in adapters have a port each in it.
  bool isShared = false;
  /// Its place among its adapter's cages, and how many those are.
  size_t ordinal = 0, adapterCages = 0;
};

CageLayout layoutOf(const Part &part, unsigned cage, unsigned ways) {
  CageLayout layout{part.cages[cage], ways};
  if (part.kind == PartKind::Adapter)
    return {layout.cage, ways, true, false, cage, part.cages.size()};
  for (const BuiltInAdapter &adapter : part.builtIns) {
    const auto *found = llvm::find(adapter.cages, cage);
    if (found != adapter.cages.end())
      return {layout.cage,
              ways,
              true,
              adapter.sharedPort.has_value(),
              static_cast<size_t>(found - adapter.cages.begin()),
              adapter.cages.size()};
  }
  return layout;
}

std::string devicePortName(const CageLayout &layout, unsigned slot) {
  const unsigned native = layout.cage.type->ports;
  if (layout.ways == 1)
    return layout.cage.name.str();
  if (native == 1 || layout.ways % native != 0)
    return fmt::format("{}-{}", layout.cage.name, slot + 1);
  const unsigned perPort = layout.ways / native;
  const auto letter = static_cast<char>('A' + slot / perPort);
  if (perPort == 1)
    return fmt::format("{}-{}", layout.cage.name, letter);
  return fmt::format("{}-{}{}", layout.cage.name, letter, slot % perPort + 1);
}

std::string adapterPortName(const CageLayout &layout, unsigned slot) {
  if (layout.isShared || (layout.adapterCages == 1 && layout.ways == 1))
    return {};
  if (layout.adapterCages == 1)
    return fmt::format("P{}", slot + 1);
  if (layout.ways == 1)
    return fmt::format("P{}", layout.ordinal + 1);
  return fmt::format("P{}-{}", layout.ordinal + 1, slot + 1);
}

PortId offset(PortId first, unsigned slot) {
  return static_cast<PortId>(indexOf(first) + slot);
}

} // namespace

PortId Fabric::namedPort(llvm::StringRef name, bool isOnAdapter) {
  auto [entry, isNew] =
      namedPorts[isOnAdapter ? 1 : 0].try_emplace(name, ports.nextId());
  if (isNew) {
    Port port;
    port.name = entry->getKey();
    port.isOnAdapter = isOnAdapter;
    port.nativePort = port.wholeCage = entry->second;
    if (isOnAdapter && name.empty())
      port.number = 1;
    else if ((isOnAdapter && !name.consume_front("P")) ||
             name.getAsInteger(10, port.number))
      port.number = 0;
    ports.add(port);
  }
  return entry->second;
}

std::string switchPortName(const Part &part, unsigned cage, unsigned ways,
                           unsigned slot) {
  return devicePortName(layoutOf(part, cage, ways), slot);
}

PortId Fabric::partPort(PartId part, unsigned cage, unsigned ways,
                        unsigned slot) {
  if (auto known = partPorts.find({part, cage, ways}); known != partPorts.end())
    return offset(known->second, slot);

  const CageLayout layout = layoutOf(catalog[part], cage, ways);
  const unsigned native = layout.cage.type->ports;
  const PortId whole = ways > 1 ? partPort(part, cage, 1, 0) : PortId::None;
  const PortId firstNative =
      ways > native ? partPort(part, cage, native, 0) : PortId::None;

  const PortId first = ports.nextId();
  partPorts.try_emplace(std::tuple(part, cage, ways), first);
  for (unsigned index = 0; index < ways; ++index) {
    const VendorPort vendor = vendorPort(catalog[part], cage, ways, index);
    Port port;
    // A cage that adapters share belongs to none of them.
    port.isOnAdapter = layout.isOnAdapter && !(layout.isShared && ways == 1);
    port.name = symbols.save(port.isOnAdapter ? adapterPortName(layout, index)
                                              : devicePortName(layout, index));
    port.vendorName = symbols.save(vendor.name);
    port.vendorAlias = symbols.save(vendor.alias);
    port.part = part;
    port.type = layout.cage.type;
    port.cage = cage;
    port.ways = ways;
    port.slot = index;
    port.number = vendor.number;
    port.splitReadyNumber = vendor.splitReadyNumber;
    port.nativePort = isSet(firstNative)
                          ? offset(firstNative, index * native / ways)
                          : ports.nextId();
    port.wholeCage = isSet(whole) ? whole : ports.nextId();
    ports.add(port);
  }
  return offset(first, slot);
}

PortId Fabric::renumberedPort(PortId id, unsigned lowerWays) {
  const auto [known, isNew] =
      renumberedPorts.try_emplace({id, lowerWays}, ports.nextId());
  if (isNew) {
    Port port = ports[id];
    // A vendor numbers the ports of the second half on from the first.
    const unsigned portsBefore = port.isInUpperHalf()
                                     ? lowerWays / 2 + port.slot - port.ways / 2
                                     : port.slot;
    const VendorPort vendor = vendorPort(catalog[port.part], port.cage,
                                         port.ways, port.slot, portsBefore);
    port.vendorName = symbols.save(vendor.name);
    port.vendorAlias = symbols.save(vendor.alias);
    if (port.nativePort == id)
      port.nativePort = known->second;
    ports.add(port);
  }
  return known->second;
}

} // namespace fabc::ir
