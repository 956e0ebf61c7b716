// The metrics that one pass over the links gives.
#include "fabc/Analysis/Metrics.h"

#include "fabc/Analysis/Listings.h"
#include "fabc/Analysis/RackTotals.h"
#include "fabc/Support/Arithmetic.h"

namespace fabc {
namespace {

using namespace ir;

SourceRange siteOf(const Fabric &fabric, DeviceId device) {
  return fabric.sites[fabric.devices[device].site];
}

Measure ratioAt(const Nodes &nodes, const Node &node) {
  const LinkTally &down = node.downlinks, &up = node.uplinks;
  if (up.links == 0)
    return {Measure::Kind::Unbounded, {}, {}, {}};
  return Measure::of(
      nodes.hasSpeeds(node.network)
          ? Number::ratio(down.speed.thousandths, up.speed.thousandths)
          : Number::ratio(down.links, up.links));
}

} // namespace

std::string Measure::str() const {
  static constexpr llvm::StringLiteral words[] = {"n/a", "", "unknown",
                                                  "unbounded"};
  return kind == Kind::Known ? (isLowerBound ? "at least " : "") + value.str()
                             : words[static_cast<size_t>(kind)].str();
}

std::string Measure::brief() const {
  const llvm::StringRef unit = value.dimension == Dimension::Power   ? "kW"
                               : value.dimension == Dimension::Speed ? "T"
                                                                     : "";
  if (kind != Kind::Known || unit.empty() ||
      value.numerator < 1000 * value.denominator)
    return str();
  Measure scaled = *this;
  scaled.value = Number::ratio(value.numerator, 1000 * value.denominator);
  return scaled.str() + unit.str();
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
  bool hasUnseenUplinks = false;
  for (const NodeId id : nodes.listings().nodesOf(network, role)) {
    const Node &node = nodes.all[id];
    if (isSet(role) ? node.downlinks.links + node.uplinks.links == 0
                    : !node.isSwitchWithUplinks())
      continue;
    if (node.uplinks.links == 0 && fabric.devices[node.device].isExternal) {
      hasUnseenUplinks = true;
      continue;
    }
    const Measure ratio = ratioAt(nodes, node);
    if (ratio.exceeds(worst)) {
      worst = ratio;
      culprit = &node;
      alike = 0;
    } else if (!worst.exceeds(ratio)) {
      ++alike;
    }
  }
  if (!culprit && hasUnseenUplinks)
    return Measure::none("the uplinks of an external device are not known");
  if (!culprit)
    return Measure::none(
        isSet(role) ? fmt::format("no `{}` has links", fabric.roles[role].name)
                    : "no switch has uplinks");

  const auto amount = [&](const LinkTally &tally) {
    return nodes.hasSpeeds(culprit->network)
               ? fmt::format("{} ({})", counted(tally.links, "link"),
                             tally.speed)
               : counted(tally.links, "link");
  };
  worst.reason = fmt::format(
      "{} has {} arriving and {} {}{}", fabric.nameOf(culprit->device),
      amount(culprit->downlinks), amount(culprit->uplinks),
      culprit->leavesByPeers ? "to its peers" : "leaving",
      alike == 0 ? "" : fmt::format("; {} more alike", grouped(alike)));
  worst.range = siteOf(fabric, culprit->device);
  return worst;
}

Measure freePorts(const Nodes &nodes, RoleId role, const Pool *pool) {
  const Fabric &fabric = nodes.fabric;
  const FreePorts &free = nodes.listings().freePorts();
  std::optional<std::pair<unsigned, DeviceId>> fewest;
  const llvm::ArrayRef<DeviceId> devices = nodes.listings().devicesOf(role);
  for (const DeviceId id : devices) {
    if (fabric.devices[id].isExternal)
      continue;
    if (!isSet(fabric.devices[id].part))
      return Measure::none(fmt::format(
          "{} has no part, so its ports are without limit", fabric.nameOf(id)));
    const unsigned ports = free.count(id, pool);
    if (!fewest || ports < fewest->first)
      fewest = {ports, id};
  }
  if (!fewest && !devices.empty())
    return Measure::none("the free ports of an external device are not known");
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
    for (const LinkId id : nodes.listings().linksOf(network, role))
      if (const Link &link = fabric.links[id]; isSet(link.a().adapter))
        if (const NodeId leaf = nodes.at(link, Side::B);
            nodes.all[leaf].isSwitch)
          visit(link, leaf, fabric.adapters[link.a().adapter].name);
  };

  struct Rail {
    Symbol adapter = Symbol::None;
    uint32_t links = 0;
  };
  llvm::DenseMap<NodeId, Rail> rails;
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
  for (const LinkId id : nodes.listings().linksOf(network)) {
    const Link &link = fabric.links[id];
    // The longest of some would pass for the longest of all.
    if (!fabric.routeLengthOf(link))
      return Measure::none(
          fmt::format("the link {} has no length", fabric.labelOf(link)));
    if (!longest || fabric.routeLengthOf(link) > fabric.routeLengthOf(*longest))
      longest = &link;
  }
  if (!longest)
    return Measure::none("there are no links");
  return Measure::of(fabric.routeLengthOf(*longest).number(),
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
