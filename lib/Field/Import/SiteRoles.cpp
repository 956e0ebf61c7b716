// The roles and parts of the devices that a survey has found.
#include "Site.h"

#include "fabc/Support/NaturalOrder.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::site {
namespace {

using Kind = SeenNode::Kind;

/// Hops from the nearest host; 0 for a host, and for what no host reaches.
std::vector<unsigned> distancesOf(const Site &site) {
  std::vector<std::vector<size_t>> peers(site.devices.size());
  for (const auto &[ends, sighting, isInfiniBand] : site.links) {
    peers[ends[0].device].push_back(ends[1].device);
    peers[ends[1].device].push_back(ends[0].device);
  }
  std::vector<unsigned> distances(site.devices.size());
  std::vector<size_t> queue;
  for (const auto &[index, device] : llvm::enumerate(site.devices))
    if (device.kind == Kind::Host)
      queue.push_back(index);
  for (size_t next = 0; next < queue.size(); ++next)
    for (const size_t peer : peers[queue[next]])
      if (distances[peer] == 0 && site.devices[peer].kind != Kind::Host) {
        distances[peer] = distances[queue[next]] + 1;
        queue.push_back(peer);
      }
  return distances;
}

SiteRole roleOf(Kind kind, unsigned distance) {
  if (kind == Kind::Host)
    return SiteRole::Server;
  if (distance == 0)
    return kind == Kind::Switch ? SiteRole::Leaf : SiteRole::Node;
  if (distance == 1)
    return SiteRole::Leaf;
  return distance == 2 ? SiteRole::Spine : SiteRole::Core;
}

/// The unsplit ports of a part, by their InfiniBand numbers.
using Numbering = std::map<std::string, ir::PortId>;

Numbering numberingOf(const Part &part, ir::Fabric &parts) {
  Numbering numbering;
  for (const auto &[index, cage] : llvm::enumerate(part.cages))
    for (unsigned slot = 0; slot < cage.type->ports; ++slot)
      if (const ir::PortId port =
              parts.partPort(part.id, index, cage.type->ports, slot);
          parts.ports[port].number)
        numbering[std::to_string(parts.ports[port].number)] = port;
  return numbering;
}

/// Whether a spec would run the port at that speed on all its lanes, as it was
/// seen to run. Given the choice, it takes fewer and splits the port.
bool runsAt(const ir::Port &port, Speed speed, llvm::StringRef rate) {
  if (llvm::any_of(port.type->modes, [&](const PortMode &mode) {
        return mode.speed == speed && mode.lanes < port.lanes();
      }))
    return false;
  return rate.starts_with(fmt::format("{}x", port.lanes())) &&
         llvm::is_contained(port.type->modes,
                            PortMode{Protocol::InfiniBand, speed,
                                     static_cast<uint8_t>(port.lanes())});
}

} // namespace

bool takeRoleWord(llvm::StringRef word, SiteDevice &device) {
  // In this order, so that a "super-spine" is no spine and a "GPU leaf" no
  // host.
  constexpr std::pair<llvm::StringLiteral, SiteRole> meanings[] = {
      {"superspine", SiteRole::Core}, {"core", SiteRole::Core},
      {"spine", SiteRole::Spine},     {"leaf", SiteRole::Leaf},
      {"switch", SiteRole::Node},     {"server", SiteRole::Server},
      {"host", SiteRole::Server},     {"compute", SiteRole::Server},
      {"storage", SiteRole::Server},  {"gpu", SiteRole::Server},
      {"hca", SiteRole::Server}};
  std::string letters = word.lower();
  llvm::erase_if(letters, std::not_fn(llvm::isAlpha));
  if (letters == "tor" || letters == "torswitch" || letters == "access")
    letters = "leaf";
  for (const auto &[mark, role] : meanings)
    if (llvm::StringRef(letters).contains(mark)) {
      device.kind = role == SiteRole::Server ? Kind::Host : Kind::Switch;
      if (role != SiteRole::Node)
        device.statedRole = role;
      return true;
    }
  return false;
}

void assignRoles(Site &site) {
  for (const auto &[device, distance] :
       llvm::zip(site.devices, distancesOf(site)))
    device.role = device.statedRole.value_or(roleOf(device.kind, distance));

  auto order = llvm::to_vector(llvm::seq(site.devices.size()));
  llvm::sort(order, [&](size_t left, size_t right) {
    const SiteDevice &a = site.devices[left], &b = site.devices[right];
    return a.role != b.role ? a.role < b.role
                            : isNaturallyBefore(a.name, b.name);
  });
  std::vector<SiteDevice> sorted;
  std::vector<size_t> ranks(order.size());
  for (const size_t index : order) {
    ranks[index] = sorted.size();
    sorted.push_back(std::move(site.devices[index]));
  }
  site.devices = std::move(sorted);

  for (SiteLink &link : site.links) {
    auto &[a, b] = link.ends;
    a.device = ranks[a.device];
    b.device = ranks[b.device];
    // Between equals, a sheet's own direction stands.
    if (a.device > b.device &&
        (link.isInfiniBand ||
         site.devices[a.device].role != site.devices[b.device].role))
      std::swap(a, b);
  }
  llvm::stable_sort(
      site.links, [](const SiteLink &left, const SiteLink &right) {
        const SiteEnd &a = left.ends[1], &b = right.ends[1];
        if (a.device != b.device)
          return a.device < b.device;
        return a.adapter != b.adapter ? isNaturallyBefore(a.adapter, b.adapter)
                                      : isNaturallyBefore(a.port, b.port);
      });
}

void assignParts(Site &site, const Survey &survey, ir::Fabric &parts) {
  std::map<ir::Symbol, const Part *> byModel;
  std::map<const Part *, Numbering> numberings;
  for (SiteDevice &device : site.devices) {
    const SeenNode &node = survey.nodes[device.node];
    if (node.kind != Kind::Switch || !isSet(node.model))
      continue;
    const auto [entry, isNew] = byModel.try_emplace(node.model);
    if (isNew &&
        (entry->second = parts.catalog.findByModel(survey.names[node.model])))
      numberings[entry->second] = numberingOf(*entry->second, parts);
    // Twice the ports is the split-ready profile, which numbers them otherwise.
    if (entry->second &&
        node.highestPort <= numberings[entry->second].size() * 3 / 2)
      device.part = entry->second;
  }

  std::map<std::pair<size_t, unsigned>, Speed> cageSpeeds;
  const auto fits = [&](const SiteEnd &end, const Sighting &sighting) {
    const Numbering &numbering = numberings[site.devices[end.device].part];
    const auto number = numbering.find(end.port);
    if (number == numbering.end())
      return false;
    const ir::Port &port = parts.ports[number->second];
    return runsAt(port, sighting.speed, survey.names[sighting.rate]) &&
           cageSpeeds.try_emplace({end.device, port.cage}, sighting.speed)
                   .first->second == sighting.speed;
  };
  for (const SiteLink &link : site.links)
    for (const SiteEnd &end : link.ends)
      if (site.devices[end.device].part && !fits(end, *link.sighting))
        site.devices[end.device].part = nullptr;

  for (SiteLink &link : site.links)
    for (SiteEnd &end : link.ends)
      if (const Part *part = site.devices[end.device].part)
        end.port = parts.ports[numberings[part][end.port]].name;
}

} // namespace fabc::site
