// The link IR: flat arrays of small records, joined by ids.
#pragma once

#include "fabc/Catalog/Catalog.h"
#include "fabc/IR/Assets.h"
#include "fabc/IR/Frames.h"
#include "fabc/IR/Intent.h"
#include "fabc/IR/Named.h"
#include "fabc/IR/Omittable.h"
#include "fabc/IR/Records.h"
#include "fabc/IR/Symbols.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallString.h"

#include <map>

namespace fabc::ir {

struct Floor;

/// What the lock holds in place. Each table is empty with no lock.
struct Pinned {
  /// The start of the row of the lock that each link has claimed; invalid if it
  /// has none.
  Store<LinkId, SourceRange> rows;
  /// How many rows were claimed, by omitted links too.
  size_t claims = 0;
  /// The installed parts of links, written as a `via` of exact lengths; `None`
  /// for a link that is free. They overrule the `use` list of every link that
  /// shares them, and must agree with any `via`.
  Store<LinkId, PartListId> parts;
  /// `None` for a cable that is named after its place.
  Store<CableId, Symbol> cableIds;
};

struct Fabric {
  Catalog catalog;
  Symbols symbols;

  Named<RoleId, Role> roles;
  Named<NetworkId, Network> networks;
  /// Empty if the spec has none; every record is then in phase 0.
  Named<PhaseId, Phase> phases;
  Store<StatementId, Statement> statements;
  Store<PartListId, PartList> partLists;
  Store<WaiverId, Waiver> waivers;
  Store<SiteId, SourceRange> sites;
  Frames frames;

  Omittable<DeviceId, Device> devices;
  Omittable<AdapterId, Adapter> adapters;
  /// In the order of devices, and then of bays. None is in an omitted chassis.
  std::vector<LineCard> lineCards;
  Store<CageId, Cage> cages;
  /// A bit for each lane that `reserve` or `move` keeps empty. Empty if none
  /// is.
  Store<CageId, uint16_t> reservedLanes;
  llvm::DenseMap<CageId, CageConverters> converters;
  Store<PortId, Port> ports;
  Store<ModeId, PortMode> modes;
  /// In source order.
  Store<LinkId, Link> links;
  /// Those that the spec or the lock gives; `None` for the name of end A. It
  /// ends with the last link that has one.
  Store<LinkId, Symbol> labels;
  /// In millimetres. It ends with the last link whose route is not that of its
  /// statement.
  Store<LinkId, int32_t> routes;
  LinkFrames linkFrames;
  Store<CableId, Cable> cables;
  /// It may end early; see `phaseOf`.
  Store<CableId, PhaseId> cablePhases;
  /// Of the links that have several.
  Store<SegmentId, Segment> segments;
  /// Trunks are the first of `cables`, and each has an entry here.
  Store<CableId, TrunkCable> trunkCables;
  std::vector<Trunk> trunks;
  std::vector<Patch> patches;
  /// Where the patches of each link end. It ends with the last link that has
  /// any.
  Store<LinkId, uint32_t> patchEnds;
  /// Those of one link are together, channel by channel.
  std::vector<Passage> passages;
  /// The faults that each link has, and its waiver excuses. Empty if the spec
  /// has no waivers.
  Store<LinkId, FaultSet> waived;
  std::vector<MovedEnd> movedEnds;
  Pinned pinned;

  Intent intent;
  Assets assets;
  /// Racks, placements and trays; null if the spec has no racks.
  std::shared_ptr<Floor> floor;
  /// It is made of a lock, which holds too little to have a digest.
  bool isOfLock = false;

  //===--- Building -------------------------------------------------------===//

  /// Adds a device whose name is new.
  DeviceId addDevice(const Device &device);
  void giveLabel(LinkId link, Symbol label);
  void giveRoute(LinkId link, Length route);
  /// Patches are added in the order of their links.
  void addPatch(const Patch &patch);
  void reserveLanes(CageId cage, uint16_t lanes);
  CableId addCable(PartId part, const Endpoint &namesake) {
    const bool isAdapter = isSet(namesake.adapter);
    const size_t owner =
        isAdapter ? indexOf(namesake.adapter) : indexOf(namesake.device);
    return cables.add(
        {part, namesake.port, static_cast<uint32_t>(owner), isAdapter});
  }
  /// Gives a link that has none so many blank segments.
  llvm::MutableArrayRef<Segment> addSegments(Link &link, size_t count) {
    link.segmentCount = static_cast<uint8_t>(count);
    if (count > 1) {
      link.segments.first = segments.nextId();
      segments.resize(segments.size() + count);
    } else {
      link.segments = {};
    }
    return segmentsToChange(link);
  }
  llvm::MutableArrayRef<Segment> segmentsToChange(Link &link) {
    return {link.segmentCount > 1 ? &segments[link.segments.first]
                                  : &link.segments.only,
            link.segmentCount};
  }
  /// The port of that name on anything that has no part.
  PortId namedPort(llvm::StringRef name, bool isOnAdapter = false);
  /// Port `slot` of cage `cage` of `part`, when that is divided into `ways`.
  PortId partPort(PartId part, unsigned cage, unsigned ways, unsigned slot);

  /// The same port, with the vendor's names that it has in a mixed cage whose
  /// first half is divided as by `lowerWays`.
  PortId renumberedPort(PortId port, unsigned lowerWays);

  //===--- Looking up -----------------------------------------------------===//

  /// By full name; `None` if there is none. It may be an omitted device.
  DeviceId findDevice(Symbol name) const {
    return indexOf(name) < devicesByName.size() ? devicesByName[name]
                                                : DeviceId::None;
  }
  DeviceId findDevice(llvm::StringRef name) const {
    return findDevice(symbols.find(name));
  }
  /// Takes time in proportion to the device's adapters.
  AdapterId findAdapter(DeviceId device, llvm::StringRef name) const;
  /// Those that are there, as first named.
  llvm::SmallVector<AdapterId> adaptersOf(const Device &device) const;
  RoleId findRole(llvm::StringRef name) const;
  NetworkId findNetwork(llvm::StringRef name) const;
  PhaseId findPhase(llvm::StringRef name) const;

  /// Null for `None`.
  const Part *partOrNull(PartId part) const {
    return isSet(part) ? &catalog[part] : nullptr;
  }
  /// The link that a pass should start to fetch the cages of, when it is at
  /// `link`: those of end B are seldom near the last, so they miss the cache.
  const Link &linkAhead(LinkId link) const {
    constexpr size_t distance = 12;
    return links[static_cast<LinkId>(
        std::min(indexOf(link) + distance, links.size() - 1))];
  }
  void prefetchCageAhead(LinkId link) const {
    if (const CageId cage = linkAhead(link).b().cage; isSet(cage))
      __builtin_prefetch(&cages[cage]);
  }
  const Statement &statementOf(const Link &link) const {
    return statements[link.statement];
  }
  NetworkId networkOf(const Link &link) const {
    return statementOf(link).network;
  }
  /// Whether an end is on omitted hardware. After lowering, none is.
  bool isOmitted(const Link &link) const {
    return llvm::any_of(link.ends, [&](const End &end) {
      return isSet(end.adapter) ? adapters[end.adapter].isOmitted
                                : devices[end.device].isOmitted;
    });
  }
  /// Zero in a sketch that gives no speed.
  Speed speedOf(const Link &link) const {
    for (const ModeId mode : link.modes)
      if (isSet(mode))
        return modes[mode].speed;
    return statementOf(link).speed;
  }
  /// Nothing in a sketch outside any network.
  std::optional<Protocol> protocolOf(const Link &link) const;
  llvm::ArrayRef<Segment> segmentsOf(const Link &link) const {
    return {link.segmentCount > 1 ? &segments[link.segments.first]
                                  : &link.segments.only,
            link.segmentCount};
  }
  /// The cable at end A; `None` with no media.
  CableId firstCableOf(const Link &link) const {
    return link.segmentCount > 0 ? segmentsOf(link).front().cable
                                 : CableId::None;
  }
  /// The earliest of its links; of a trunk, the later of its panels.
  PhaseId phaseOf(CableId cable) const {
    return indexOf(cable) < cablePhases.size() ? cablePhases[cable]
                                               : PhaseId::First;
  }
  /// The place that a cable is named after. Some cables of a lock have none.
  Endpoint namesakeOf(CableId id) const {
    const Cable &cable = cables[id];
    if (!isSet(cable.port))
      return {};
    if (!cable.isOwnerAdapter)
      return {static_cast<DeviceId>(cable.owner), AdapterId::None, cable.port};
    const auto adapter = static_cast<AdapterId>(cable.owner);
    return {adapters[adapter].device, adapter, cable.port};
  }
  /// `None` for the name of end A. `link` is an element of `links`.
  Symbol givenLabelOf(const Link &link) const {
    const LinkId id = idOf(link);
    return indexOf(id) < labels.size() ? labels[id] : Symbol::None;
  }
  /// Zero if it has none.
  Length routeLengthOf(const Link &link) const {
    const LinkId id = idOf(link);
    return indexOf(id) < routes.size() ? Length{routes[id]}
                                       : statementOf(link).route;
  }
  /// Takes a search.
  FrameId frameOf(const Link &link) const { return linkFrames[idOf(link)]; }
  uint16_t reservedLanesOf(CageId cage) const {
    return indexOf(cage) < reservedLanes.size() ? reservedLanes[cage] : 0;
  }
  /// The optical module. `None` with no media, an assembly, a twisted pair or
  /// built-in optics.
  PartId moduleOf(const End &end) const {
    return isSet(end.cage) ? cages[end.cage].module : PartId::None;
  }
  /// Null for most cages, and for `None`.
  const CageConverters *convertersIn(CageId cage) const {
    if (converters.empty() || !isSet(cage))
      return nullptr;
    const auto found = converters.find(cage);
    return found == converters.end() ? nullptr : &found->second;
  }
  /// All the parts of the kind `module` in a cage, from the cage outwards.
  llvm::SmallVector<PartId, 2> fittingsOf(CageId cage) const;
  /// Their names, as every document has them: "QSA + SFP28-25G-SR". Empty if
  /// there are none, and for `None`.
  llvm::StringRef moduleNameOf(CageId cage) const {
    if (const CageConverters *held = convertersIn(cage))
      return held->names;
    return isSet(cage) && isSet(cages[cage].module)
               ? catalog[cages[cage].module].name
               : llvm::StringRef();
  }
  /// Omitted ones count too.
  bool hasExternalDevices() const {
    return llvm::any_of(devices.withOmitted(),
                        [](const Device &device) { return device.isExternal; });
  }
  /// Whether an end is on an external device or adapter with no part, which is
  /// taken to fit whatever is chosen for the other end.
  bool isOpen(const Endpoint &end) const {
    return devices[end.device].isExternal && !isSet(portOwnerOf(end));
  }
  /// Whether enough is known of its ends to choose its parts.
  bool takesMedia(const Link &link) const {
    return isSet(link.a().cage) ? isSet(link.b().cage) || isOpen(link.b())
                                : isSet(link.b().cage) && isOpen(link.a());
  }
  /// `link` is an element of `links`.
  LinkId idOf(const Link &link) const {
    assert(&link >= links.begin() && &link < links.end());
    return static_cast<LinkId>(&link - links.begin());
  }
  llvm::ArrayRef<LineCard> lineCardsOf(DeviceId device) const;
  const Bay &bayOf(const LineCard &card) const {
    return catalog[devices[card.device].part].bays[card.bay];
  }
  /// The index of the bay that an end is in; `CageSpec::noBay` for most.
  unsigned bayOf(const Endpoint &end) const {
    const Port &port = ports[end.port];
    return isSet(port.part) ? catalog[port.part].cages[port.cage].bay
                            : CageSpec::noBay;
  }
  /// The part whose cages an end is in: the card, else the device's. `None` in
  /// a sketch.
  PartId portOwnerOf(const Endpoint &end) const {
    if (isSet(end.adapter) && !adapters[end.adapter].isBuiltIn())
      return adapters[end.adapter].part;
    return devices[end.device].part;
  }
  /// Cage `index` of that part, on this device or card.
  CageId cageOf(const Endpoint &end, unsigned index) const {
    const bool onCard =
        isSet(end.adapter) && !adapters[end.adapter].isBuiltIn();
    const CageId first = onCard ? adapters[end.adapter].firstCage
                                : devices[end.device].firstCage;
    return static_cast<CageId>(indexOf(first) + index);
  }

  //===--- Names ----------------------------------------------------------===//

  llvm::StringRef nameOf(DeviceId device) const {
    return symbols[devices[device].name];
  }
  llvm::StringRef nameOf(AdapterId adapter) const {
    return symbols[adapters[adapter].name];
  }
  /// A fabric with no links may have no networks; its parts are still bought
  /// with `default`.
  llvm::StringRef nameOf(NetworkId network) const {
    return networks.empty() ? defaultNetworkName : networks[network].name;
  }
  /// Empty if the spec has no phases.
  llvm::StringRef nameOf(PhaseId phase) const {
    return phases.empty() ? llvm::StringRef() : phases[phase].name;
  }

  /// What the host's software calls each port of an adapter, as far as that is
  /// known: from the site, else from the catalog.
  llvm::SmallVector<llvm::StringRef, 2> deviceNamesOf(AdapterId adapter) const;
  /// The one of those that is this port's; empty if none is.
  llvm::StringRef deviceNameOf(const Endpoint &end) const;
  /// The network interfaces that the catalog gives to a built-in port.
  llvm::SmallVector<llvm::StringRef, 2> interfacesOf(const Endpoint &end) const;

  /// Appends "J01-A", "N1" or "ST1-P1".
  void appendPortName(llvm::SmallVectorImpl<char> &out,
                      const Endpoint &end) const;
  void appendLabel(llvm::SmallVectorImpl<char> &out, const Link &link) const;
  /// Appends "L1:J05".
  void appendCableId(llvm::SmallVectorImpl<char> &out, CableId cable) const;

  std::string portNameOf(const Endpoint &end) const;
  /// The InfiniBand number of the unsplit port and, of a split one, its leg:
  /// "3/2". Empty if it has no number.
  std::string legNumberOf(const Port &port) const;
  std::string labelOf(const Link &link) const;
  std::string cableIdOf(CableId cable) const;
  /// "L1-1 J01-A" or "G1-S01 N1"; with no port yet, the device and adapter.
  std::string describe(const Endpoint &end) const;
  /// "G = 3, S = 17"; empty for `None`.
  std::string describe(FrameId frame) const;

private:
  Store<Symbol, DeviceId> devicesByName;
  std::array<llvm::StringMap<PortId>, 2> namedPorts;
  /// The first of the `ways` ports of a (part, cage, ways).
  llvm::DenseMap<std::tuple<PartId, unsigned, unsigned>, PortId> partPorts;
  std::map<std::pair<PortId, unsigned>, PortId> renumberedPorts;
};

/// What port `slot` of a switch's cage is called when that is divided into
/// `ways`, whether or not a link has it.
std::string switchPortName(const Part &part, unsigned cage, unsigned ways,
                           unsigned slot);

} // namespace fabc::ir
