#include "PowerTotals.h"

#include "PowerDraws.h"

#include "fabc/Analysis/LineCards.h"
#include "fabc/Analysis/Listings.h"
#include "fabc/Analysis/Ownership.h"

namespace fabc {

using namespace ir;

namespace {

NetworkId ownerOf(const Fabric &fabric, const Ownership &owners,
                  const PowerDraw &draw) {
  if (isSet(draw.place.cage))
    return owners.cages[draw.place.cage];
  if (draw.link)
    return fabric.networkOf(*draw.link);
  return draw.lineCard ? owners.lineCards[placeOfCard(fabric, *draw.lineCard)]
                       : owners.devices[draw.place.device];
}

} // namespace

PowerTotals::PowerTotals(const Nodes &measured)
    : nodes(measured), fabric(measured.fabric),
      networks(std::max<size_t>(fabric.networks.size(), 1)),
      roles(fabric.roles.size()), borrowed(networks.size()) {
  using Kind = PowerDraw::Kind;
  std::optional<Ownership> owners;
  if (networks.size() > 1)
    owners = findOwnership(fabric);

  const auto count = [&](const PowerDraw &draw) {
    const Device &device = fabric.devices[draw.place.device];
    if (device.isExternal)
      return;
    if (draw.addsToDevice())
      add(roles[device.role], draw, draw.kind != Kind::Device);
    if (isSet(draw.place.adapter) && !draw.isInCardFigure)
      add(roles[fabric.adapters[draw.place.adapter].role], draw,
          draw.kind != Kind::Card);
    // No figure of a host or its cards is in the sum, so none covers a plug.
    const bool isPlug = draw.kind >= Kind::Plug;
    if (nodes.forwarding.has(draw.place.device) ? draw.addsToDevice()
                                                : isPlug) {
      add(whole, draw, isPlug);
      add(networks[owners ? ownerOf(fabric, *owners, draw) : NetworkId::First],
          draw, isPlug);
    }
  };
  for (const DeviceId id : nodes.listings().devicesOf(RoleId::None))
    count(ownDrawOf(fabric, id));
  // An adapter that is no card has no figure of its own.
  for (const AdapterId id : fabric.adapters.ids()) {
    const Adapter &adapter = fabric.adapters[id];
    const Device &host = fabric.devices[adapter.device];
    if (isSet(adapter.part) || host.isExternal || host.phase > nodes.through)
      continue;
    PowerDraw draw;
    draw.kind = Kind::Card;
    draw.place = {{adapter.device, id}};
    add(roles[adapter.role], draw, false);
  }
  forEachFittedDraw(fabric, {{}, nodes.through}, count);

  if (owners)
    for (const Node &node : nodes.all)
      borrowed[node.network] += node.isSwitch &&
                                !fabric.devices[node.device].isExternal &&
                                owners->devices[node.device] != node.network;
}

void PowerTotals::add(Sum &sum, const PowerDraw &draw, bool isFitting) const {
  (isFitting ? sum.fittings : sum.devices) += draw.power;
  sum.hasAny = true;
  if (draw.isKnown || !sum.gap.empty())
    return;
  if (draw.link) {
    sum.gap =
        fmt::format("the link {} has no media", fabric.labelOf(*draw.link));
    sum.gapRange = fabric.statementOf(*draw.link).range;
    return;
  }
  const End &place = draw.place;
  const llvm::StringRef device = fabric.nameOf(place.device);
  if (isSet(draw.part))
    sum.gap = fmt::format("the most that {} draws is not known",
                          fabric.catalog[draw.part].name);
  else if (!isSet(place.adapter))
    sum.gap = fmt::format("{} has no part", device);
  else
    sum.gap = fmt::format("{} {} {}", device, fabric.nameOf(place.adapter),
                          fabric.adapters[place.adapter].isBuiltIn()
                              ? "is built in, and has no figure of its own"
                              : "has no part");
  sum.gapRange = fabric.sites[fabric.devices[place.device].site];
}

Measure PowerTotals::measureOf(const Sum &sum, std::string reason) {
  const Power total = sum.devices + sum.fittings;
  if (sum.gap.empty())
    return Measure::of(total.number(), std::move(reason));
  return total ? Measure::atLeast(total.number(), sum.gap, sum.gapRange)
               : Measure::none(sum.gap);
}

Measure PowerTotals::ofNetwork(NetworkId network) const {
  if (!whole.hasAny && nodes.all.empty())
    return Measure::none("there are no switches and no links");
  const Sum &sum = isSet(network) ? networks[network] : whole;
  Measure measure = measureOf(
      sum, fmt::format("{} for switches and {} for modules and active cables",
                       sum.devices, sum.fittings));
  if (isSet(network) && borrowed[network] > 0)
    measure.reason += fmt::format(
        "; {} with an earlier network",
        counted(borrowed[network], "switch counts", "switches count"));
  return measure;
}

Measure PowerTotals::ofRole(RoleId role) const {
  const Sum &sum = roles[role];
  const llvm::StringRef name = fabric.roles[role].name;
  if (!sum.hasAny)
    return Measure::none(count(nodes, role, NetworkId::None) == 0
                             ? fmt::format("there is no `{}`", name)
                             : fmt::format("every `{}` is external", name));
  return measureOf(
      sum, sum.fittings
               ? fmt::format("{} of it for what is plugged in", sum.fittings)
               : "");
}

Measure networkPower(const Nodes &nodes, NetworkId network) {
  return nodes.listings().power().ofNetwork(network);
}

std::vector<RoleId> poweredRoles(const Nodes &nodes) {
  std::vector<RoleId> roles;
  for (const RoleId role : nodes.fabric.roles.ids())
    if (const auto devices = nodes.listings().devicesOf(role);
        devices.empty()
            ? !nodes.listings().adaptersOf(role).empty()
            : nodes.fabric.devices[devices[0]].kind <= DeviceKind::Either)
      roles.push_back(role);
  return roles;
}

Measure rolePower(const Nodes &nodes, RoleId role) {
  return nodes.listings().power().ofRole(role);
}

} // namespace fabc
