// The metrics that one pass over the links gives.
#include "fabc/Analysis/Metrics.h"

#include "fabc/Analysis/RackTotals.h"
#include "fabc/Support/Arithmetic.h"

#include "llvm/ADT/StringSet.h"

namespace fabc {
namespace {

using namespace ir;

bool isIn(const Nodes &nodes, const Link &link, NetworkId network) {
  return nodes.includes(link) &&
         (!isSet(network) || nodes.fabric.networkOf(link) == network);
}

SourceRange siteOf(const Fabric &fabric, DeviceId device) {
  return fabric.sites[fabric.devices[device].site];
}

Measure ratioAt(const Nodes &nodes, const Node &node) {
  if (node.leaving == 0)
    return {Measure::Kind::Unbounded, {}, {}, {}};
  return Measure::of(nodes.hasSpeeds(node.network)
                         ? Number::ratio(node.arrivingSpeed.thousandths,
                                         node.leavingSpeed.thousandths)
                         : Number::ratio(node.arriving, node.leaving));
}

/// For each cage of a part, the lanes that count as data ports of the pool.
llvm::SmallVector<uint16_t, 0> lanesOffered(const Part &part,
                                            const Pool *pool) {
  llvm::StringSet<> members;
  if (pool)
    for (const NameAt &member : pool->members)
      members.insert(member.text);
  llvm::SmallVector<uint16_t, 0> offered;
  for (const CageSpec &cage : part.cages) {
    const unsigned width = cage.type->lanes / cage.type->ports;
    unsigned lanes = 0;
    for (unsigned port = 0; port < cage.type->ports; ++port)
      if (pool ? members.contains(cage.name) ||
                     members.contains(
                         fmt::format("{}-{:c}", cage.name, 'A' + port))
               : !cage.type->isManagement)
        lanes |= ((1U << width) - 1) << (port * width);
    offered.push_back(lanes);
  }
  return offered;
}

unsigned freeIn(const CageType &type, const Cage &cage, uint16_t taken,
                uint16_t offered) {
  if (cage.isDisabled)
    return 0;
  const unsigned ways = taken != 0 ? cage.ways : type.ports;
  const unsigned width = type.lanes / ways;
  const unsigned open = offered & ~taken & ~cage.reservedLanes;
  unsigned ports = 0;
  for (unsigned slot = 0; slot < ways; ++slot) {
    const unsigned lanes = ((1U << width) - 1) << (slot * width);
    ports += (open & lanes) == lanes ? 1 : 0;
  }
  return ports;
}

/// An empty cage counts only while the part's cap leaves room for its ports.
unsigned freeOn(const Fabric &fabric, DeviceId device,
                const Store<CageId, uint16_t> &taken,
                llvm::ArrayRef<uint16_t> offered) {
  const Part &part = fabric.catalog[fabric.devices[device].part];
  unsigned ports = 0, logicalPorts = 0;
  for (const bool isInUse : {true, false})
    for (const auto &[index, spec] : llvm::enumerate(part.cages)) {
      const CageId id = fabric.cageOf({device}, index);
      if ((taken[id] != 0) != isInUse)
        continue;
      const CageType &type = *spec.type;
      const unsigned free =
          freeIn(type, fabric.cages[id], taken[id], offered[index]);
      if (!type.isManagement && (isInUse || free != 0))
        logicalPorts += isInUse ? fabric.cages[id].ways : type.ports;
      if (isInUse || type.isManagement || part.maxLogicalPorts == 0 ||
          logicalPorts <= part.maxLogicalPorts)
        ports += free;
    }
  return ports;
}

} // namespace

std::string Measure::str() const {
  static constexpr llvm::StringLiteral words[] = {"n/a", "", "unknown",
                                                  "unbounded"};
  return kind == Kind::Known ? value.str()
                             : words[static_cast<size_t>(kind)].str();
}

bool Measure::exceeds(const Measure &other) const {
  if (kind != other.kind)
    return kind > other.kind;
  return kind == Kind::Known && compare(value, other.value) > 0;
}

Measure oversubscription(const Nodes &nodes, RoleId role, NetworkId network) {
  const Fabric &fabric = nodes.fabric;
  Measure worst;
  const Node *culprit = nullptr;
  size_t alike = 0;
  for (const Node &node : nodes.all) {
    const bool isMeant =
        isSet(role) ? fabric.devices[node.device].role == role
                    : node.isSwitch && node.leaving > node.leavingForPeers;
    if (!isMeant || node.arriving + node.leaving == 0 ||
        (isSet(network) && node.network != network))
      continue;
    const Measure ratio = ratioAt(nodes, node);
    if (ratio.exceeds(worst)) {
      worst = ratio;
      culprit = &node;
      alike = 0;
    } else if (!worst.exceeds(ratio)) {
      ++alike;
    }
  }
  if (!culprit)
    return Measure::none(
        isSet(role) ? fmt::format("no `{}` has links", fabric.roles[role].name)
                    : "no switch has uplinks");

  const auto amount = [&](uint32_t links, Speed speed) {
    return nodes.hasSpeeds(culprit->network)
               ? fmt::format("{} ({})", counted(links, "link"), speed)
               : counted(links, "link");
  };
  worst.reason = fmt::format(
      "{} has {} arriving and {} leaving{}", fabric.nameOf(culprit->device),
      amount(culprit->arriving, culprit->arrivingSpeed),
      amount(culprit->leaving, culprit->leavingSpeed),
      alike == 0 ? "" : fmt::format("; {} more alike", grouped(alike)));
  worst.range = siteOf(fabric, culprit->device);
  return worst;
}

Measure freePorts(const Nodes &nodes, RoleId role, const Pool *pool) {
  const Fabric &fabric = nodes.fabric;
  Store<CageId, uint16_t> taken(fabric.cages.size());
  for (const Link &link : fabric.links)
    for (const End &end : link.ends)
      if (nodes.includes(link) && isSet(end.cage))
        taken[end.cage] |= fabric.ports[end.port].laneMask();

  std::map<PartId, llvm::SmallVector<uint16_t, 0>> offers;
  std::optional<std::pair<unsigned, DeviceId>> fewest;
  for (const DeviceId id : fabric.devices.ids()) {
    const Device &device = fabric.devices[id];
    if (device.role != role || device.phase > nodes.through)
      continue;
    const Part *part = fabric.partOrNull(device.part);
    if (!part)
      return Measure::none(fmt::format(
          "{} has no part, so its ports are without limit", fabric.nameOf(id)));
    const auto [offer, isNew] = offers.try_emplace(device.part);
    if (isNew)
      offer->second = lanesOffered(*part, pool);
    const unsigned ports = freeOn(fabric, id, taken, offer->second);
    if (!fewest || ports < fewest->first)
      fewest = {ports, id};
  }
  if (!fewest)
    return Measure::none(
        fmt::format("no device has the role `{}`", fabric.roles[role].name));
  return Measure::of(Number::integer(fewest->first),
                     fmt::format("{} has {}", fabric.nameOf(fewest->second),
                                 counted(fewest->first, "free port")),
                     siteOf(fabric, fewest->second));
}

Measure misalignedLinks(const Nodes &nodes, RoleId role, NetworkId network) {
  const Fabric &fabric = nodes.fabric;
  const auto forEachRailLink = [&](const auto &visit) {
    for (const Link &link : fabric.links)
      if (isIn(nodes, link, network) && isSet(link.a().adapter) &&
          (!isSet(role) || fabric.devices[link.a().device].role == role))
        if (const NodeId leaf = nodes.at(link, Side::B);
            nodes.all[leaf].isSwitch)
          visit(link, leaf, fabric.adapters[link.a().adapter].name);
  };

  struct Rail {
    Symbol adapter = Symbol::None;
    uint32_t links = 0;
  };
  Store<NodeId, Rail> rails(nodes.all.size());
  llvm::DenseMap<std::pair<NodeId, Symbol>, uint32_t> votes;
  forEachRailLink([&](const Link &, NodeId leaf, Symbol adapter) {
    if (const uint32_t links = ++votes[{leaf, adapter}];
        links > rails[leaf].links)
      rails[leaf] = {adapter, links};
  });
  if (votes.empty())
    return Measure::none("no adapter is linked to a switch");

  Measure measure = Measure::of(Number::integer(0));
  forEachRailLink([&](const Link &link, NodeId leaf, Symbol adapter) {
    if (adapter == rails[leaf].adapter || measure.value.numerator++ != 0)
      return;
    measure.reason = fmt::format(
        "{} is on {}, whose rail is {}", fabric.describe(link.a()),
        fabric.nameOf(link.b().device), fabric.symbols[rails[leaf].adapter]);
    measure.range = fabric.statementOf(link).range;
  });
  return measure;
}

Measure longestRoute(const Nodes &nodes, NetworkId network) {
  const Fabric &fabric = nodes.fabric;
  const Link *longest = nullptr;
  for (const Link &link : fabric.links) {
    if (!isIn(nodes, link, network))
      continue;
    // The longest of some would pass for the longest of all.
    if (!link.route())
      return Measure::none(
          fmt::format("the link {} has no length", fabric.labelOf(link)));
    if (!longest || link.routeMm > longest->routeMm)
      longest = &link;
  }
  if (!longest)
    return Measure::none("there are no links");
  return Measure::of(longest->route().number(),
                     fmt::format("{} to {}", fabric.describe(longest->a()),
                                 fabric.describe(longest->b())),
                     fabric.statementOf(*longest).range);
}

Measure rackPower(const Fabric &fabric, PhaseId lastPhase) {
  Measure worst = Measure::none("the spec has no racks");
  for (const RackTotals &totals : totalRacks(fabric, {{}, lastPhase})) {
    const DeviceId rack = fabric.floor->racks[totals.rack].device;
    if (totals.power.isLowerBound())
      return Measure::none(fmt::format("the power of {} in {} is not known",
                                       counted(totals.power.unknown, "device"),
                                       fabric.nameOf(rack)));
    if (const Measure next = Measure::of(totals.power.used.number());
        next.exceeds(worst))
      worst = Measure::of(next.value, fmt::format("in {}", fabric.nameOf(rack)),
                          siteOf(fabric, rack));
  }
  return worst;
}

} // namespace fabc
