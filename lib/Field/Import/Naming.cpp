#include "Site.h"

#include "fabc/Support/DiagPrinter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <set>

namespace fabc::site {
namespace {

using Kind = SeenNode::Kind;

/// Leaves room for a suffix within the language's limit on names.
constexpr size_t maxNameBytes = 1000;

/// Splits "ST1-P2" into "ST1" and "P2", if it is clearly a port of an adapter.
bool splitAdapterPort(llvm::StringRef name, SiteEnd &end) {
  llvm::StringRef rest = name;
  const auto takeDigits = [&] {
    const size_t size = rest.size();
    rest = rest.drop_while(llvm::isDigit);
    return rest.size() < size;
  };
  if (llvm::none_of(std::array{"NIC", "N", "ST", "HCA-", "mlx4_", "mlx5_"},
                    [&](llvm::StringRef start) {
                      return rest.consume_front_insensitive(start);
                    }) ||
      !takeDigits())
    return false;
  const llvm::StringRef port = rest;
  if (!rest.empty() && (!rest.consume_front("-P") || rest.starts_with("0") ||
                        rest.size() > 2 || !takeDigits() || !rest.empty()))
    return false;
  end.adapter = name.drop_back(port.size());
  end.port = port.substr(1);
  return true;
}

class Namer {
public:
  explicit Namer(const Survey &found)
      : survey(found), owners(found.nodes.size()) {}

  Site run() {
    site.skipped = survey.skipped;
    site.notes = survey.notes;
    countNames();
    learnOwnLists();
    for (const Sighting &sighting : survey.sightings)
      addLink(sighting);
    if (!repeats.empty())
      site.notes.push_back(describeRepeats(survey, repeats));
    if (!unknownRoles.empty())
      site.notes.push_back(fmt::format("these roles mean no host or tier of "
                                       "switches, so the wiring decides: {}",
                                       listed(llvm::to_vector(unknownRoles))));
    numberAdapterPorts();
    nameForExports(site);
    return std::move(site);
  }

private:
  /// The device, and adapter if any, that a node is.
  struct Owner {
    size_t device = SIZE_MAX;
    std::string adapter;
  };

  bool isInfiniBand(const SeenNode &node) const {
    return survey.captures[node.capture].scope == Capture::Scope::Subnet;
  }
  bool isFromLldp(const SeenNode &node) const {
    return survey.captures[node.capture].scope == Capture::Scope::Neighbours;
  }
  std::string textOf(ir::Symbol symbol) const {
    return printable(survey.names[symbol]);
  }
  bool isTooLong(ir::Symbol name) const {
    return textOf(name).size() > maxNameBytes;
  }
  bool hasLongName(const Sighting &sighting) const {
    return isTooLong(sighting.label) ||
           llvm::any_of(sighting.ends, [&](const SeenEnd &end) {
             return isTooLong(survey.nodes[end.node].description) ||
                    isTooLong(end.port);
           });
  }
  /// What should tell an InfiniBand node from all others.
  std::string identityOf(const SeenNode &node) const {
    return survey.names[node.name].lower() + '\n' +
           survey.names[node.adapter].lower();
  }

  void countNames() {
    llvm::StringMap<uint64_t> guids;
    for (const SeenNode &node : survey.nodes) {
      if (!isSet(node.name))
        continue;
      const std::string name = survey.names[node.name].lower();
      spellings.try_emplace(name, node.name);
      if (node.kind == Kind::Switch)
        switchNames.insert(name);
      if (isInfiniBand(node) &&
          guids.try_emplace(identityOf(node), node.guid).first->second !=
              node.guid)
        sharedIdentities.insert(identityOf(node));
    }
  }

  /// A name made from the GUID, for a node whose own is missing or shared.
  std::string inventName(SeenNodeId id, llvm::StringRef start) const {
    const SeenNode &node = survey.nodes[id];
    const uint64_t guid = node.kind == Kind::Adapter && node.systemGuid
                              ? node.systemGuid
                              : node.guid;
    return guid ? fmt::format("{}-{:016x}", start, guid)
                : fmt::format("{}-unnamed-{}", start, indexOf(id) + 1);
  }

  /// Of a name that a table has cut short: the one name that starts so, else as
  /// much as there is, with the chassis id that tells its device from others.
  std::string wholeNameOf(const SeenNode &node) const {
    const std::string start = survey.names[node.startOfName].lower();
    const auto startsSo = [&](auto entry) {
      return entry != spellings.end() && entry->first.starts_with(start);
    };
    const auto first = spellings.lower_bound(start);
    if (startsSo(first) && !startsSo(std::next(first)))
      return textOf(first->second);
    return fmt::format("{}...{}", textOf(node.startOfName),
                       textOf(node.description));
  }

  std::string deviceNameOf(SeenNodeId id) const {
    const SeenNode &node = survey.nodes[id];
    const llvm::StringRef name = survey.names[node.name];
    if (!isInfiniBand(node)) {
      const llvm::StringRef chassis = survey.names[node.description];
      if (isSet(node.startOfName))
        return wholeNameOf(node);
      if (name.empty())
        return llvm::any_of(chassis, llvm::isDigit) ? printable(chassis)
                                                    : inventName(id, "node");
      // LLDP names one device with its domain here, and without it there.
      const llvm::StringRef label = name.split('.').first;
      const bool isShortened =
          isFromLldp(node) && spellings.contains(label.lower());
      return printable(isShortened ? label : name);
    }
    if (name.empty())
      return inventName(id, node.kind == Kind::Switch ? "switch" : "host");
    if (sharedIdentities.contains(identityOf(node)) ||
        (node.kind == Kind::Adapter && switchNames.contains(name.lower())))
      return inventName(id, printable(name));
    return printable(name);
  }

  const Owner &ownerOf(SeenNodeId id) {
    Owner &owner = owners[id];
    if (owner.device != SIZE_MAX)
      return owner;
    const SeenNode &node = survey.nodes[id];
    if (const auto known = byGuid.find(node.guid); known != byGuid.end())
      return owner = owners[known->second];

    const std::string name = deviceNameOf(id);
    const auto [entry, isNew] =
        byName.try_emplace(llvm::StringRef(name).lower(), site.devices.size());
    if (isNew)
      site.devices.push_back({.name = name, .node = id});
    owner.device = entry->second;
    SiteDevice &device = site.devices[owner.device];
    if (isFromLldp(node) && isSet(node.model))
      device.heardModel = node.model;
    if (device.kind != Kind::Switch && node.kind != Kind::Unknown)
      device.kind = node.kind == Kind::Switch ? Kind::Switch : Kind::Host;

    if (isSet(node.role) && !device.statedRole &&
        !takeRoleWord(survey.names[node.role], device))
      unknownRoles.insert(fmt::format("`{}`", textOf(node.role)));

    if (node.kind == Kind::Adapter) {
      // With a GUID, it needs no name to be found by.
      if (!node.guid || isExportable(textOf(node.adapter), /*isAdapter=*/true))
        owner.adapter = textOf(node.adapter);
      for (unsigned number = 1;
           owner.adapter.empty() ||
           (node.guid && device.guids.contains(owner.adapter));
           ++number)
        owner.adapter = fmt::format("N{}", number);
    }
    if (node.guid) {
      device.guids[owner.adapter] = node.guid;
      byGuid[node.guid] = id;
    }
    return owner;
  }

  std::string portKeyOf(SeenNodeId node, ir::Symbol port) {
    return fmt::format("{}\n{}", ownerOf(node).device,
                       foldPortName(survey.names[port]));
  }

  /// A device with no neighbours is a device all the same.
  void learnOwnLists() {
    for (const SeenNodeId id : survey.nodes.ids())
      if (const SeenNode &node = survey.nodes[id];
          node.isListed && isFromLldp(node) && !isTooLong(node.description))
        ownerOf(id);
    for (const Sighting &sighting : survey.sightings)
      if (const auto &[own, far] = sighting.ends;
          isFromLldp(survey.nodes[own.node]) && !hasLongName(sighting)) {
        ownPorts.insert(portKeyOf(own.node, own.port));
        listedPairs.emplace(ownerOf(own.node).device, ownerOf(far.node).device);
      }
  }

  /// A port may have one name in its own device's list and another in its
  /// neighbour's, which then has the first as the description.
  ir::Symbol portOf(const SeenEnd &seen) {
    if (isSet(seen.otherPort) && !isTooLong(seen.otherPort) &&
        !ownPorts.contains(portKeyOf(seen.node, seen.port)) &&
        ownPorts.contains(portKeyOf(seen.node, seen.otherPort)))
      return seen.otherPort;
    return seen.port;
  }

  /// Whether the far device has already listed its cables to this one, and
  /// under names that do not show which of them this is.
  bool mayBeListedAlready(const Sighting &sighting) {
    const auto &[own, far] = sighting.ends;
    const size_t near = ownerOf(own.node).device,
                 other = ownerOf(far.node).device;
    return isFromLldp(survey.nodes[own.node]) && other < near &&
           listedPairs.contains({other, near}) &&
           !ownPorts.contains(portKeyOf(far.node, portOf(far)));
  }

  SiteEnd endOf(SeenEnd seen) {
    seen.port = portOf(seen);
    const Owner &owner = ownerOf(seen.node);
    SiteEnd end{owner.device, owner.adapter, exportablePort(textOf(seen.port))};
    SiteDevice &device = site.devices[owner.device];
    if (!end.adapter.empty())
      end.port = "P" + end.port;
    else if (device.kind != Kind::Switch &&
             splitAdapterPort(survey.names[seen.port], end))
      device.kind = Kind::Host;
    return end;
  }

  static std::string keyOf(const SiteEnd &end) {
    return fmt::format("{}\n{}\n{}", end.device,
                       llvm::StringRef(end.adapter).lower(),
                       foldPortName(end.port.empty() ? "P1" : end.port));
  }

  std::string describe(const SiteEnd &end) const {
    return fmt::format("{} {}{}{}", site.devices[end.device].name, end.adapter,
                       end.adapter.empty() || end.port.empty() ? "" : "-",
                       end.port);
  }

  void addLink(const Sighting &sighting) {
    const auto skip = [&](std::string reason, llvm::StringRef help = {}) {
      site.skipped.push_back({sighting.range, std::move(reason), help});
      site.skippedLinks.insert(
          static_cast<SightingId>(&sighting - survey.sightings.begin()));
    };
    if (hasLongName(sighting))
      return skip("it has a name of more than 1,000 bytes");
    if (survey.nodes[sighting.ends[1].node].isUnreached)
      return skip("its port is up, but the tool did not reach the peer");
    if (sighting.recorded != Sighting::Recorded::Seen)
      return skip("the record does not show it as wired correctly");

    SiteLink link{{endOf(sighting.ends[0]), endOf(sighting.ends[1])},
                  &sighting,
                  isInfiniBand(survey.nodes[sighting.ends[0].node])};
    link.ends[1].isHeard = portOf(sighting.ends[1]) == sighting.ends[1].port &&
                           isFromLldp(survey.nodes[sighting.ends[1].node]);
    const auto &[a, b] = link.ends;
    if (a.device == b.device)
      return skip(fmt::format("a spec cannot link {} to {} on the same device",
                              describe(a), describe(b)),
                  survey.captureOf(sighting).scope == Capture::Scope::Sheet
                      ? "if the device has compute trays, make each a device: "
                        "`--column a_device=Host+Tray,...`"
                      : "");

    const std::string keyA = keyOf(a), keyB = keyOf(b);
    const size_t atA = linkAt.lookup(keyA), atB = linkAt.lookup(keyB);
    if (atA != atB)
      return skip(
          fmt::format("{} has another link already", describe(atA ? a : b)));
    if (atA) {
      if (isRepeat(survey, *site.links[atA - 1].sighting, sighting))
        repeats.push_back(
            {site.links[atA - 1].sighting->range, sighting.range});
      return;
    }
    if (mayBeListedAlready(sighting))
      return skip(fmt::format("{} lists its own links to {} under other port "
                              "names, and this may be one of them",
                              site.devices[b.device].name,
                              site.devices[a.device].name));
    site.links.push_back(std::move(link));
    linkAt[keyA] = linkAt[keyB] = site.links.size();
  }

  /// A spec names an adapter's port only if it has others.
  void numberAdapterPorts() {
    std::set<std::pair<size_t, std::string>> withSeveral;
    for (const SiteLink &link : site.links)
      for (const SiteEnd &end : link.ends)
        if (!end.adapter.empty() && !end.port.empty() && end.port != "P1")
          withSeveral.emplace(end.device, end.adapter);
    for (SiteLink &link : site.links)
      for (SiteEnd &end : link.ends) {
        if (end.adapter.empty())
          continue;
        const bool hasSeveral = withSeveral.contains({end.device, end.adapter});
        if (hasSeveral && end.port.empty())
          end.port = "P1";
        else if (!hasSeveral && link.isInfiniBand)
          end.port.clear();
      }
  }

  const Survey &survey;
  Site site;
  Store<SeenNodeId, Owner> owners;
  /// Each name in lower case, and as it is first written.
  std::map<std::string, ir::Symbol> spellings;
  llvm::StringSet<> switchNames, sharedIdentities;
  llvm::StringMap<size_t> byName;
  std::map<uint64_t, SeenNodeId> byGuid;
  /// For each port in use, its link's index plus one.
  llvm::StringMap<size_t> linkAt;
  /// From LLDP: the ports in each device's own list, and each device with one
  /// that it lists.
  llvm::StringSet<> ownPorts;
  std::set<std::pair<size_t, size_t>> listedPairs;
  std::vector<Repeat> repeats;
  std::set<std::string> unknownRoles;
};

} // namespace

Site nameSite(const Survey &survey) { return Namer(survey).run(); }

} // namespace fabc::site
