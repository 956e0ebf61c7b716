// Which device and port of the design each thing in a survey is.
#include "Captures/Chips.h"
#include "PortIndex.h"
#include "VerifySteps.h"

#include "fabc/Formats/Sheet.h"
#include "fabc/Support/NaturalOrder.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <map>

namespace fabc::verification {
namespace {

using ir::AdapterId;
using ir::DeviceId;
using Scope = Capture::Scope;

/// Finds devices by name or host name: as spelt, else in any case, else with
/// the domain that only one side gives left off.
class DeviceIndex {
public:
  explicit DeviceIndex(const ir::Fabric &design) : fabric(design) {
    for (const DeviceId id : fabric.devices.ids()) {
      const ir::Device &device = fabric.devices[id];

      for (const ir::Symbol symbol : {device.name, device.hostname}) {
        const std::string plain = withPlainBlanks(fabric.symbols[symbol]),
                          name = llvm::StringRef(plain).lower();
        if (plain != fabric.symbols[symbol])
          blurred.insert(plain);
        if (!name.empty())
          add(byName, name, id);
        if (const size_t dot = name.find('.'); dot != std::string::npos)
          add(byFirstLabel, name.substr(0, dot), id);
      }
    }
  }

  DeviceId find(llvm::StringRef name) const {
    if (const DeviceId id = fabric.findDevice(name);
        fabric.devices.has(id) && !blurred.contains(name))
      return id;
    const std::string lower = withPlainBlanks(name.lower());
    for (llvm::StringRef rest = lower; !rest.empty();
         rest = rest.contains('.') ? rest.rsplit('.').first : "")
      if (const auto entry = byName.find(rest); entry != byName.end())
        return entry->second;
    const auto entry = byFirstLabel.find(lower);
    return entry == byFirstLabel.end() ? DeviceId::None : entry->second;
  }

  /// The one device that has a name with that start, if just one has.
  DeviceId findByStart(llvm::StringRef start) {
    if (inOrder.empty())
      for (const auto &entry : byName)
        inOrder.emplace(entry.first(), entry.second);
    // The cut may have come in its domain.
    if (const DeviceId whole = find(start); isSet(whole) && start.contains('.'))
      return whole;
    const std::string lower = start.lower();
    std::optional<DeviceId> found;
    for (auto entry = inOrder.lower_bound(lower);
         entry != inOrder.end() && entry->first.starts_with(lower); ++entry)
      if (std::exchange(found, entry->second).value_or(entry->second) !=
          entry->second)
        return DeviceId::None;
    return found.value_or(DeviceId::None);
  }

private:
  /// A name that two devices share is neither's.
  static void add(llvm::StringMap<DeviceId> &table, llvm::StringRef name,
                  DeviceId id) {
    const auto [entry, isNew] = table.try_emplace(name, id);
    if (entry->second != id)
      entry->second = DeviceId::None;
  }

  const ir::Fabric &fabric;
  llvm::StringMap<DeviceId> byName, byFirstLabel;
  std::map<llvm::StringRef, DeviceId> inOrder; ///< filled on first use
  /// What a sheet makes of the names that have stray blanks.
  llvm::StringSet<> blurred;
};

/// What a node is taken for.
struct Identity {
  DeviceId device = DeviceId::None;
  PortIndex::AdapterPart part;
  /// It has the name of an adapter that another node is.
  bool isNamesake = false;
};

class Identifier {
public:
  Identifier(ir::Fabric &design, const Survey &found)
      : fabric(design), survey(found), ports(design),
        claims(found.nodes.size()), names(found.names.size()),
        noName(ports.nameOf("")) {}

  Identities run(std::vector<std::string> &notes) {
    identifyNodes();
    findLaneCounters();
    for (const Identity &claim : claims)
      result.devices.add(claim.device);
    result.places.reserve(survey.sightings.size());
    for (const Sighting &sighting : survey.sightings)
      result.places.add(
          {placeOf(sighting.ends[0], false),
           placeOf(sighting.ends[1],
                   survey.captureOf(sighting).scope == Scope::Neighbours)});
    for (const PortReading &reading : survey.readings)
      result.readings.add(placeOf(reading.at, false));
    assumeOrder(notes);
    return std::move(result);
  }

private:
  const PortIndex::Name &nameOf(ir::Symbol symbol) {
    if (!isSet(symbol))
      return noName;
    if (!isSet(names[symbol].folded))
      names[symbol] = ports.nameOf(survey.names[symbol]);
    return names[symbol];
  }

  /// A GUID is surer than a name, and a name than a GUID worked out.
  void identifyNodes() {
    std::map<uint64_t, Identity> byGuid;
    for (const auto &[id, asset] : fabric.assets.ofDevice)
      if (asset.guid && fabric.devices.has(id))
        byGuid[asset.guid] = {id};
    for (const auto &[id, asset] : fabric.assets.ofAdapter)
      if (asset.guid && fabric.adapters.has(id))
        byGuid[asset.guid] = {fabric.adapters[id].device, {id}};
    const auto ofGuid = [&](uint64_t guid) {
      const auto entry = byGuid.find(guid);
      return entry == byGuid.end() ? Identity() : entry->second;
    };
    DeviceIndex devices(fabric);

    settle([&](const SeenNode &node, const Identity &) {
      Identity claim = ofGuid(node.guid);
      for (const uint64_t guid : node.chipGuids)
        if (!isSet(claim.device))
          claim = ofGuid(guid);
      return isSet(claim.device) || node.chipGuids.empty()
                 ? claim
                 : ofGuid(node.systemGuid);
    });
    settle([&](const SeenNode &node, Identity claim) {
      if (!isSet(claim.device) && isSet(node.name))
        claim.device = devices.find(survey.names[node.name]);
      // A sheet may have been made from a dump.
      if (const auto managed =
              capture::parseManagedName(survey.names[node.name]);
          managed && !isSet(claim.device))
        claim.device = devices.find(managed->ofChip());
      if (!isSet(claim.device) && isSet(node.description))
        claim.device = devices.find(survey.names[node.description]);
      // `import` names such a device in this way.
      if (!isSet(claim.device) && isSet(node.startOfName))
        claim.device =
            devices.find(fmt::format("{}...{}", survey.names[node.startOfName],
                                     survey.names[node.description]));
      if (!isSet(claim.device) && isSet(node.startOfName))
        claim.device = devices.findByStart(survey.names[node.startOfName]);
      if (isSet(claim.device) && isSet(node.adapter))
        claim.part = ports.findAdapter(claim.device, nameOf(node.adapter));
      return claim;
    });
    settle([&](const SeenNode &node, const Identity &claim) {
      const Identity likely = ofGuid(node.likelyGuid);
      return !isSet(claim.device) || claim.device == likely.device ? likely
                                                                   : Identity();
    });
  }

  /// Gives each open node what `propose` takes it for. On InfiniBand a switch
  /// or adapter is one node, so a claim fails if an earlier round granted it or
  /// another node makes it too.
  template <typename Propose> void settle(Propose propose) {
    using Key = std::tuple<CaptureId, DeviceId, AdapterId, unsigned>;
    const auto keyOf = [&](SeenNodeId id, const Identity &claim) {
      return Key(survey.nodes[id].capture, claim.device, claim.part.adapter,
                 claim.part.portsBefore);
    };
    const auto isWhole = [&](SeenNodeId id, const Identity &claim) {
      return isSet(claim.device) &&
             (isSet(claim.part.adapter) ||
              survey.nodes[id].kind != SeenNode::Kind::Adapter);
    };

    std::vector<std::pair<SeenNodeId, Identity>> proposals;
    for (const SeenNodeId id : survey.nodes.ids())
      if (!isWhole(id, claims[id]))
        if (const Identity claim = propose(survey.nodes[id], claims[id]);
            isSet(claim.device))
          proposals.emplace_back(id, claim);
    if (proposals.empty())
      return;

    llvm::DenseMap<Key, unsigned> claimants;
    for (const SeenNodeId id : survey.nodes.ids())
      if (isWhole(id, claims[id]))
        ++claimants[keyOf(id, claims[id])];
    for (const auto &[id, claim] : proposals)
      if (isWhole(id, claim))
        ++claimants[keyOf(id, claim)];
    for (const auto &[id, claim] : proposals) {
      const SeenNode &node = survey.nodes[id];
      if (!isWhole(id, claim) || claimants[keyOf(id, claim)] == 1 ||
          survey.captures[node.capture].scope != Scope::Subnet)
        claims[id] = claim;
      else if (node.kind == SeenNode::Kind::Adapter && isSet(node.name))
        claims[id] = {claim.device, {}, true};
    }
  }

  /// SONiC shows itself by its table, its `Ethernet0` or its `etp1`.
  void findLaneCounters() {
    for (const SeenNodeId id : survey.nodes.ids())
      if (survey.nodes[id].countsLanes && isSet(claims[id].device))
        laneCounters.insert(claims[id].device);
    for (const Sighting &sighting : survey.sightings)
      for (const SeenEnd &end : sighting.ends)
        for (const ir::Symbol symbol : {end.port, end.otherPort})
          if (const llvm::StringRef name = survey.names[symbol];
              (name.equals_insensitive("Ethernet0") ||
               name.starts_with_insensitive("etp")) &&
              isSet(claims[end.node].device))
            laneCounters.insert(claims[end.node].device);
  }

  /// Whether it is SONiC's name for a port of a device whose part, if any, does
  /// not know those names.
  bool isLaneName(DeviceId device, ir::Symbol symbol) const {
    llvm::StringRef name = survey.names[symbol];
    return name.consume_front_insensitive("Ethernet") &&
           llvm::all_of(name, llvm::isDigit) && laneCounters.contains(device) &&
           !runsSonic(fabric, fabric.devices[device].part);
  }

  /// Where one name could be either, software means its own, and a sheet the
  /// one that it spells exactly. With neither, it stands for no port.
  ir::Endpoint choose(const SeenNode &node, ir::Symbol symbol,
                      const ir::Endpoint &port, const ir::Endpoint &device) {
    if (keyOf(port) == keyOf(device) || !ports.hasDeviceName(device))
      return port;
    if (survey.captures[node.capture].scope != Scope::Sheet)
      return device;
    if (fabric.portNameOf(port) == survey.names[symbol])
      return port;
    return ports.isDeviceName(port.device, nameOf(symbol))
               ? device
               : ir::Endpoint{port.device};
  }

  /// One port's alias can be another's name, as `Ethernet65` can. A device
  /// lists its own ports by name, and gives its neighbours their aliases.
  std::optional<ir::Endpoint> findPortOrAlias(DeviceId device,
                                              ir::Symbol symbol,
                                              const PortIndex::Name &name,
                                              const SeenNode &node,
                                              bool isHeard) {
    const auto named = ports.findPort(device, name, node.highestPort);
    if (!ports.hasAliases(device))
      return named;
    if (const auto aliased = ports.findAlias(device, name, true);
        aliased &&
        (isHeard || !named ||
         fabric.ports[named->port].vendorName != survey.names[symbol]))
      return aliased;
    return named ? named : ports.findAlias(device, name, false);
  }

  /// `isHeard` is true of the name that a neighbour has been given over LLDP.
  std::optional<ir::Endpoint> findNamed(DeviceId device, ir::Symbol symbol,
                                        const SeenNode &node, bool isHeard) {
    if (!isSet(symbol))
      return std::nullopt;
    PortIndex::Name name = nameOf(symbol);
    if (isLaneName(device, symbol)) {
      if (isSet(fabric.devices[device].part))
        return std::nullopt;
      name.number = 0;
    }
    const auto port = findPortOrAlias(device, symbol, name, node, isHeard);
    const auto part = ports.findAdapter(device, name);
    if (!isSet(part.adapter) ||
        (port &&
         fabric.nameOf(part.adapter).equals_insensitive(survey.names[symbol])))
      return port;
    const ir::Endpoint named = ports.portOf(part.adapter, part.portsBefore + 1);
    return port ? choose(node, symbol, *port, named) : named;
  }

  Place placeOf(const SeenEnd &seen, bool isHeard) {
    const Identity &claim = claims[seen.node];
    const SeenNode &node = survey.nodes[seen.node];
    if (!isSet(claim.device) || claim.isNamesake)
      return {{claim.device}, seen};

    ir::Symbol name = seen.port;
    if (node.kind == SeenNode::Kind::Adapter) {
      const unsigned number = std::max(nameOf(seen.port).number, 1U);
      if (isSet(claim.part.adapter))
        return {
            ports.portOf(claim.part.adapter, claim.part.portsBefore + number),
            seen};
      if (!isSet(node.adapter) || number != 1)
        return {{claim.device}, seen};
      name = node.adapter;
    }
    if (survey.captures[node.capture].numbersLegs)
      if (const auto port = ports.findLeg(claim.device, nameOf(name)))
        return {*port, seen};
    for (const ir::Symbol each : {name, seen.otherPort})
      if (const auto port = findNamed(claim.device, each, node, isHeard))
        return {*port, seen};
    if (!isSet(name))
      return {{claim.device}, seen};
    const ir::Device &device = fabric.devices[claim.device];
    const bool hasAllNames =
        isSet(device.part) && device.kind == ir::DeviceKind::Switch;
    if (!ports.knowsScheme(claim.device, nameOf(name)) ||
        (hasAllNames && isLaneName(claim.device, name)))
      return {{claim.device}, seen};
    if (hasAllNames)
      return {.at = {claim.device}, .seen = seen, .isNoPort = true};
    return {
        {claim.device, AdapterId::None, fabric.namedPort(survey.names[name])},
        seen};
  }

  //===--- Ports whose names the design does not give ---------------------===//

  /// Hosts that are alike, and the names of one scheme that were seen on them.
  struct Group {
    std::vector<Place *> places;
    std::vector<llvm::StringRef> seenNames;
    bool hasSecondPorts = false;
  };
  /// For each device, the ends that a name could stand for, in natural order.
  using Candidates = llvm::DenseMap<DeviceId, std::vector<ir::Endpoint>>;

  ir::Symbol softwareNameOf(const Place &place) const {
    const SeenNode &node = survey.nodes[place.seen.node];
    return node.kind == SeenNode::Kind::Adapter ? node.adapter
                                                : place.seen.port;
  }
  unsigned portNumberOf(const Place &place) {
    return survey.nodes[place.seen.node].kind == SeenNode::Kind::Adapter
               ? std::max(nameOf(place.seen.port).number, 1U)
               : 1;
  }

  /// Such a device's ports are known by what they are cabled to.
  bool hasOnlyOpenEnds(DeviceId device) const {
    return fabric.isOpen({device}) &&
           !isSet(fabric.devices[device].firstAdapter);
  }

  /// Names that are ordered together: those in files of one scope, either of
  /// management ports or of others.
  using Setting = std::pair<Scope, bool>;

  void assumeOrder(std::vector<std::string> &notes) {
    // A host, and a switch that it reaches by its management ports alone.
    llvm::DenseSet<std::pair<DeviceId, DeviceId>> isManagedBy;
    for (const ir::Link &link : fabric.links)
      if (fabric.ports[link.a().port].isManagement())
        isManagedBy.insert({link.a().device, link.b().device});
    if (!isManagedBy.empty())
      for (const ir::Link &link : fabric.links)
        if (!fabric.ports[link.a().port].isManagement())
          isManagedBy.erase({link.a().device, link.b().device});

    std::map<Setting, std::vector<Place *>> open;
    for (const SightingId id : survey.sightings.ids())
      for (const size_t side : {0, 1}) {
        Place &place = result.places[id][side];
        const Place &far = result.places[id][1 - side];
        // A port that leads out of the design says nothing of those in it.
        if (place.hasDevice() && !place.isExact() &&
            !claims[place.seen.node].isNamesake &&
            isSet(softwareNameOf(place)) &&
            fabric.devices[place.at.device].kind != ir::DeviceKind::Switch &&
            !hasOnlyOpenEnds(place.at.device) && far.hasDevice())
          open[{survey.captureOf(survey.sightings[id]).scope,
                isManagedBy.contains({place.at.device, far.at.device})}]
              .push_back(&place);
      }
    for (const auto &[setting, places] : open) {
      Candidates candidates = candidatesOf(setting, places);
      for (auto &[key, group] : groupsOf(places, candidates))
        assumeOrder(group, candidates, notes);
    }
  }

  /// The networks in which files of that scope show a link of these hosts.
  Store<ir::NetworkId, bool> networksShown(Scope scope,
                                           const Candidates &hosts) const {
    Store<DeviceId, bool> isSeen(fabric.devices.idCount()),
        isListed(fabric.devices.idCount());
    for (const SeenNodeId id : survey.nodes.ids())
      if (const SeenNode &node = survey.nodes[id];
          isSet(claims[id].device) &&
          survey.captures[node.capture].scope == scope) {
        isSeen[claims[id].device] = true;
        isListed[claims[id].device] |=
            node.isListed || scope != Scope::Neighbours;
      }
    Store<ir::NetworkId, bool> isShown(fabric.networks.size());
    for (const ir::Link &link : fabric.links) {
      const DeviceId a = link.a().device, b = link.b().device;
      isShown[fabric.networkOf(link)] |=
          isSeen[a] && isSeen[b] && (isListed[a] || isListed[b]) &&
          (hosts.contains(a) || hosts.contains(b));
    }
    return isShown;
  }

  /// Whether the design has the name that such a file would give the port.
  bool isNamedIn(Scope scope, const ir::Endpoint &end) const {
    if (scope == Scope::Subnet)
      return ports.hasDeviceName(end);
    const llvm::StringRef name = fabric.deviceNameOf(end);
    return scope == Scope::Neighbours && !name.empty() &&
           !name.starts_with("mlx");
  }

  /// The ends of these hosts in the networks that the files show.
  Candidates candidatesOf(Setting setting, llvm::ArrayRef<Place *> places) {
    const auto [scope, isManagement] = setting;
    Candidates candidates;
    for (const Place *place : places)
      candidates[place->at.device];
    const Store<ir::NetworkId, bool> isShown = networksShown(scope, candidates);
    for (const ir::Link &link : fabric.links)
      if (isShown[fabric.networkOf(link)] &&
          canShow(scope, fabric.protocolOf(link)))
        for (const ir::End &end : link.ends)
          if (const auto entry = candidates.find(end.device);
              entry != candidates.end() && !isNamedIn(scope, end) &&
              fabric.ports[end.port].isManagement() == isManagement)
            entry->second.push_back(end);
    for (auto &[device, ends] : candidates)
      llvm::sort(ends,
                 [&](const ir::Endpoint &left, const ir::Endpoint &right) {
                   return isNaturallyBefore(fabric.portNameOf(left),
                                            fabric.portNameOf(right));
                 });
    return candidates;
  }

  using GroupKey = std::tuple<ir::RoleId, std::string, llvm::StringRef>;
  std::map<GroupKey, Group> groupsOf(llvm::ArrayRef<Place *> places,
                                     Candidates &candidates) {
    std::map<GroupKey, Group> groups;
    llvm::DenseMap<std::pair<DeviceId, ir::Symbol>, Group *> known;
    for (Place *place : places) {
      const DeviceId device = place->at.device;
      const PortIndex::Name name = nameOf(softwareNameOf(*place));
      Group *&group = known[{device, name.scheme}];
      if (!group) {
        std::string layout;
        for (const ir::Endpoint &end : candidates[device])
          layout += fabric.portNameOf(end) + '\n';
        group = &groups[{fabric.devices[device].role, layout,
                         ports.textOf(name.scheme)}];
      }
      group->places.push_back(place);
      group->seenNames.push_back(ports.textOf(name.folded));
      group->hasSecondPorts |= portNumberOf(*place) > 1;
    }
    for (auto &[key, group] : groups) {
      // Interned, so equal names have one address.
      llvm::sort(group.seenNames, [](llvm::StringRef a, llvm::StringRef b) {
        return a.data() != b.data() && isNaturallyBefore(a, b);
      });
      group.seenNames.erase(llvm::unique(group.seenNames),
                            group.seenNames.end());
    }
    return groups;
  }

  /// For each name, the index of its end. Names stand for the ends in order if
  /// they are as many, or else for the adapters; with some down on every host,
  /// mlx5_0 stands for the first.
  static std::vector<size_t> orderOf(const Group &group,
                                     llvm::ArrayRef<ir::Endpoint> ends) {
    std::vector<size_t> units;
    for (size_t index = 0; index < ends.size(); ++index)
      if (!group.hasSecondPorts || index == 0 || !isSet(ends[index].adapter) ||
          ends[index].adapter != ends[index - 1].adapter)
        units.push_back(index);
    if (units.size() == group.seenNames.size())
      return units;
    std::vector<size_t> order;
    for (llvm::StringRef name : group.seenNames) {
      size_t number = 0;
      if (!name.consume_front("mlx5_") || name.getAsInteger(10, number) ||
          number >= units.size())
        return {};
      order.push_back(units[number]);
    }
    return order;
  }

  /// Whether there is a choice among built-in adapters whose names the catalog
  /// has. Their order is seldom that of their names.
  bool isKnownToCatalog(llvm::ArrayRef<ir::Endpoint> ends) const {
    return ends.size() > 1 && llvm::any_of(ends, [&](const ir::Endpoint &end) {
             return isSet(end.adapter) &&
                    fabric.adapters[end.adapter].isBuiltIn() &&
                    (!fabric.deviceNamesOf(end.adapter).empty() ||
                     !fabric.interfacesOf(end).empty());
           });
  }

  void assumeOrder(const Group &group, Candidates &candidates,
                   std::vector<std::string> &notes) {
    const DeviceId first = group.places.front()->at.device;
    const std::vector<size_t> order = orderOf(group, candidates[first]);
    if (order.empty() || isKnownToCatalog(candidates[first]))
      return;
    std::vector<std::string> pairs(order.size());
    for (Place *place : group.places) {
      const ir::Symbol name = softwareNameOf(*place);
      const size_t rank =
          llvm::lower_bound(group.seenNames, ports.textOf(nameOf(name).folded),
                            isNaturallyBefore) -
          group.seenNames.begin();
      const ir::Endpoint &end = candidates[place->at.device][order[rank]];
      const bool isAdapter = group.hasSecondPorts && isSet(end.adapter);
      place->isGuess = candidates[first].size() > 1;
      if (isAdapter)
        place->at = ports.portOf(end.adapter, portNumberOf(*place));
      else if (portNumberOf(*place) == 1)
        place->at = end;
      if (pairs[rank].empty())
        pairs[rank] = fmt::format("{} is {}", survey.names[name],
                                  isAdapter ? fabric.nameOf(end.adapter).str()
                                            : fabric.portNameOf(end));
    }
    // With one port there is nothing to confuse.
    if (candidates[first].size() > 1)
      notes.push_back(fmt::format(
          "on {} and hosts like it, their order suggests that {}; if that is "
          "wrong, give each adapter its `device` name or `guid`",
          fabric.nameOf(first), listed(pairs, "and", 16)));
  }

  ir::Fabric &fabric;
  const Survey &survey;
  PortIndex ports;
  Store<SeenNodeId, Identity> claims;
  llvm::DenseSet<DeviceId> laneCounters;
  Store<ir::Symbol, PortIndex::Name> names;
  const PortIndex::Name noName;
  Identities result;
};

} // namespace

Identities identify(ir::Fabric &fabric, const Survey &survey,
                    std::vector<std::string> &notes) {
  return Identifier(fabric, survey).run(notes);
}

} // namespace fabc::verification
