// Each thing is hashed by names and values, never by ids, and the hashes are
// added up, so the order of things does not count. Users compare digests across
// releases: a change to what is hashed makes all their printouts look stale.
#include "fabc/Analysis/DesignDigest.h"

#include "fabc/Analysis/Totals.h"
#include "fabc/Analysis/Waivers.h"
#include "fabc/Catalog/Media.h"
#include "fabc/IR/Route.h"
#include "fabc/IR/Sockets.h"
#include "fabc/IR/Spelling.h"

#include "llvm/Support/xxhash.h"

namespace fabc {
namespace {

using namespace ir;

/// The hash of a sequence of values.
class Fingerprint {
public:
  template <typename... Values> explicit Fingerprint(const Values &...values) {
    add(values...);
  }
  template <typename... Values> void add(const Values &...values) {
    (mix(bitsOf(values)), ...);
  }
  /// Well enough mixed to be a term of a sum.
  uint64_t value() const { return stirred(stirred(state)); }

private:
  static uint64_t stirred(uint64_t bits) {
    bits *= 0x9e37'79b9'7f4a'7c15;
    return bits ^ (bits >> 32U);
  }
  void mix(uint64_t bits) { state = stirred(state ^ bits) + 1; }

  template <typename T>
    requires std::is_integral_v<T> || (std::is_enum_v<T> && !TypedId<T>)
  static uint64_t bitsOf(T value) {
    return static_cast<uint64_t>(value);
  }
  template <Dimension D> static uint64_t bitsOf(Quantity<D> quantity) {
    return quantity.thousandths;
  }
  template <typename T> static uint64_t bitsOf(const std::optional<T> &value) {
    return value ? Fingerprint(*value).value() : 0;
  }
  static uint64_t bitsOf(Point point) {
    return Fingerprint(point.x, point.y).value();
  }
  static uint64_t bitsOf(const TraySize &size) {
    return Fingerprint(size.width, size.depth, size.fill).value();
  }
  static uint64_t bitsOf(llvm::StringRef text) {
    return llvm::xxh3_64bits(text);
  }

  uint64_t state = 1;
};

template <typename... Values> uint64_t fingerprintOf(const Values &...values) {
  return Fingerprint(values...).value();
}

class DesignSum {
public:
  explicit DesignSum(const Fabric &source) : fabric(source) {}

  uint64_t total() {
    hashNames();
    addHardware();
    if (fabric.floor)
      addFloor(*fabric.floor);
    addCables();
    for (const LinkId link : fabric.links.ids())
      addLink(link);
    // This brings in accessories and spares.
    for (const PartTotal &line : totalParts(fabric, {}))
      sum +=
          fingerprintOf("order", of(line.part->id), line.installed, line.spare);
    return sum;
  }

private:
  /// For what millions of records refer to.
  void hashNames() {
    for (const Device &device : fabric.devices.withOmitted())
      devices.add(fingerprintOf(fabric.symbols[device.name]));
    for (const Port &port : fabric.ports)
      ports.add(fingerprintOf(port.name, port.vendorName));
    for (const Network &network : fabric.networks)
      networks.add(fingerprintOf(network.name));
    for (const Phase &phase : fabric.phases)
      phases.add(fingerprintOf(phase.name, phases.size()));
    adapters.resize(fabric.adapters.idCount());
    parts.resize(fabric.catalog.idCount());
  }

  uint64_t of(PhaseId phase) const {
    return phases.empty() ? 0 : phases[phase];
  }

  uint64_t of(PartId id) {
    if (!isSet(id))
      return 0;
    if (parts[id] == 0)
      parts[id] = hashPart(fabric.catalog[fabric.catalog[id].orderedAs]);
    return parts[id];
  }

  /// What a crew's documents say of a part, beyond its description.
  static uint64_t hashPart(const Part &part) {
    Fingerprint hash(part.name, part.orderNumber, part.length);
    if (part.cable)
      hash.add(part.cable->polarity, part.cable->bendRadius,
               part.cable->strands(), part.cable->positions);
    if (part.panel)
      hash.add(part.panel->polarity, part.panel->pattern);
    return hash.value();
  }

  void addHardware() {
    for (const DeviceId id : fabric.devices.ids()) {
      const Device &device = fabric.devices[id];
      sum += fingerprintOf("device", devices[id], of(device.part), device.kind,
                           fabric.roles[device.role].name, of(device.phase),
                           device.isExternal);
    }
    for (const AdapterId id : fabric.adapters.ids()) {
      const Adapter &adapter = fabric.adapters[id];
      Fingerprint hash(devices[adapter.device], fabric.nameOf(id),
                       of(adapter.part));
      if (const Part *host =
              fabric.partOrNull(fabric.devices[adapter.device].part);
          host && adapter.slot != Adapter::none)
        hash.add(host->slots[adapter.slot].name);
      sum += adapters[id] = hash.value();
    }
    for (const LineCard &card : fabric.lineCards) {
      const Bay &bay = fabric.bayOf(card);
      sum += fingerprintOf("line card", devices[card.device], bay.name,
                           of(bay.card), of(card.phase));
    }
  }

  void addTrays(const Floor &floor) {
    for (const Hall &hall : floor.halls) {
      sum += fingerprintOf("trays", hall.name, hall.trayHeight,
                           hall.rowTraySize, hall.crossTraySize);
      for (const RowId row : hall.rows)
        sum += fingerprintOf("row", hall.name, floor.rows[row].y);
      for (const Length x : hall.crossTrays)
        sum += fingerprintOf("cross tray", hall.name, x);
    }
    // Their order decides between ways of equal length.
    Fingerprint pathways("pathways");
    for (const Pathway &pathway : floor.pathways) {
      uint64_t ends = 0;
      for (const TrayStop &end : pathway.ends)
        ends += fingerprintOf(floor.halls[end.hall].name, end.point);
      pathways.add(ends, pathway.length, pathway.carriesOnlyTrunks,
                   pathway.size);
    }
    sum += pathways.value();
  }

  /// A route's path follows from the places of its racks and of the trays.
  void addFloor(const Floor &floor) {
    addTrays(floor);
    for (const Rack &rack : floor.racks) {
      if (!fabric.devices.has(rack.device))
        continue;
      const uint64_t name = devices[rack.device];
      sum += fingerprintOf("rack", name, floor.hallOf(rack).name, rack.position,
                           rack.facing, isSet(rack.openToEast));
      for (const Blank &blank : rack.blanks)
        for (const int unit :
             llvm::seq<int>(blank.unit, blank.unit + blank.units))
          sum += fingerprintOf("blank", name, unit);
      for (const DeviceId device : rack.devices) {
        const Mount &mount = floor.mounts[device];
        sum += fingerprintOf("mount", name, devices[device], mount.unit,
                             mount.units, mount.half, mount.ports,
                             mount.isReversed);
      }
    }
  }

  /// A lock keeps as text the names that are otherwise made of others, so it is
  /// the text that counts.
  template <typename Spell> uint64_t hashSpelling(Spell spell) {
    text.clear();
    spell([&](llvm::StringRef piece) { text += piece; });
    return llvm::xxh3_64bits(text.str());
  }

  void addCables() {
    cables.reserve(fabric.cables.size());
    for (const CableId id : fabric.cables.ids()) {
      const Cable &cable = fabric.cables[id];
      Fingerprint hash(
          hashSpelling([&](auto put) { spellCableId(fabric, id, put); }),
          of(cable.part), of(fabric.phaseOf(id)));
      if (isTrunk(fabric, id)) {
        const TrunkCable &trunk = fabric.trunkCables[id];
        hash.add(devices[trunk.panels[0]], trunk.firstPositions[0],
                 devices[trunk.panels[1]], trunk.firstPositions[1],
                 trunk.positions, trunk.route);
      }
      sum += cables[cables.add(hash.value())];
    }
  }

  uint64_t hashEnd(const End &end) {
    Fingerprint hash(isSet(end.adapter) ? adapters[end.adapter]
                                        : devices[end.device],
                     ports[end.port], of(fabric.moduleOf(end)));
    if (const CageConverters *held = fabric.convertersIn(end.cage))
      for (const PartId converter : held->parts)
        hash.add(of(converter));
    return hash.value();
  }

  void addLink(LinkId id) {
    fabric.prefetchCageAhead(id);
    const Link &link = fabric.links[id];
    const Statement &statement = fabric.statementOf(link);
    Fingerprint hash(
        hashSpelling([&](auto put) { spellLabel(fabric, link, put); }),
        hashEnd(link.a()), hashEnd(link.b()), networks[statement.network],
        of(link.phase), fabric.speedOf(link),
        fabric.routeLengthOf(link).thousandths);
    for (const Segment &segment : fabric.segmentsOf(link))
      hash.add(cables[segment.cable], segment.leg, segment.headSide);
    if (!patchesOf(fabric, id).empty())
      addPanels(id, hash);
    if (isSet(statement.waiver))
      for (const llvm::StringRef code : waivedCodesOf(fabric, id))
        sum += fingerprintOf(hash.value(), code,
                             fabric.waivers[statement.waiver].reason);
    sum += hash.value();
  }

  void addPanels(LinkId link, Fingerprint &hash) const {
    for (const Patch &patch : patchesOf(fabric, link))
      hash.add(devices[patch.panel]);
    forEachJack(
        fabric, fabric.links[link], [&](const PanelJack &jack, uint32_t rear) {
          hash.add(devices[jack.panel], jack.position, jack.isRear, rear);
        });
  }

  const Fabric &fabric;
  uint64_t sum = 0;
  Store<DeviceId, uint64_t> devices;
  Store<AdapterId, uint64_t> adapters;
  Store<PortId, uint64_t> ports;
  Store<NetworkId, uint64_t> networks;
  Store<PhaseId, uint64_t> phases;
  Store<PartId, uint64_t> parts; ///< 0 until it is asked for
  Store<CableId, uint64_t> cables;
  llvm::SmallString<64> text;
};

constexpr llvm::StringLiteral digestShape = "LL00-LL00";

/// What may stand at a place of the shape.
llvm::StringRef signsAt(char place) {
  // With no vowel, it spells no word, month or exponent. B, D, N and V are left
  // out as they sound like P, T and M, and Q as it looks like 0.
  if (place == 'L')
    return "CFGHJKLMPRSTWXYZ";
  return place == '0' ? "0123456789" : "-";
}

} // namespace

std::string designDigest(const Fabric &fabric) {
  uint64_t rest = fingerprintOf(DesignSum(fabric).total());
  std::string digest;
  for (const char place : digestShape) {
    const llvm::StringRef signs = signsAt(place);
    digest += signs[rest % signs.size()];
    rest /= signs.size();
  }
  return digest;
}

bool isDesignDigest(llvm::StringRef text) {
  return llvm::equal(digestShape, text, [](char place, char sign) {
    return signsAt(place).contains(sign);
  });
}

} // namespace fabc
