#include "fabc/IR/Route.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::ir {
namespace {

/// The height of the middle of a device above the floor.
int64_t micronsUpTo(const Mount &mount) {
  return (mount.unit - 1) * micronsPerUnit + mount.units * micronsPerUnit / 2;
}

Length roundedDistance(int64_t microns, int64_t otherMicrons) {
  return {(std::abs(microns - otherMicrons) + 999) / 1000};
}

void planInRack(const Floor &floor, const Mount &from, const Mount &to,
                Span &span) {
  const Rack &rack = floor.racks[from.rack];
  span.source = RouteSource::Rack;
  span.rise = roundedDistance(micronsUpTo(from), micronsUpTo(to));
  span.slack = floor.hallOf(rack).dress;
  if (from.ports != to.ports) {
    span.along = rack.depthOrUsual();
  } else if (from.unit == to.unit && from.half != to.half) {
    // Neighbours on one shelf need no way to the side of the rack and back.
    span.slack = {(span.slack.thousandths + 1) / 2};
  }
}

bool planThroughSides(const Floor &floor, const Mount &from, const Mount &to,
                      Span &span) {
  const Rack &first = floor.racks[from.rack], &second = floor.racks[to.rack];
  if ((first.openToEast != to.rack && second.openToEast != from.rack) ||
      !first.position || !second.position)
    return false;
  span.source = RouteSource::Sides;
  span.rise = roundedDistance(micronsUpTo(from), micronsUpTo(to));
  span.along = distance(first.position->x, second.position->x);
  span.slack = floor.hallOf(first).dress;
  const bool faceApart = first.facing != second.facing &&
                         first.facing != Facing::Unknown &&
                         second.facing != Facing::Unknown;
  if ((from.ports != to.ports) != faceApart)
    span.along += std::max(first.depthOrUsual(), second.depthOrUsual());
  return true;
}

bool planOverTrays(const Floor &floor, const Mount &from, const Mount &to,
                   Span &span) {
  const Rack &first = floor.racks[from.rack], &second = floor.racks[to.rack];
  const Hall &start = floor.hallOf(first), &end = floor.hallOf(second);
  const std::optional<Way> way = wayBetween(floor, first, second, span.isTrunk);
  if (!way || !start.trayHeight || !end.trayHeight)
    return false;
  span.source = RouteSource::Trays;
  span.rise =
      roundedDistance(micronsUpTo(from), start.trayHeight->thousandths * 1000);
  span.along = way->length;
  span.inPathways = way->inPathways;
  span.drop =
      roundedDistance(micronsUpTo(to), end.trayHeight->thousandths * 1000);
  span.slack = std::max(start.slack, end.slack);
  return true;
}

/// The span of a cable that has the length that its statement gives it.
Span givenSpan(const Statement &statement, DeviceId from, DeviceId to,
               Length length) {
  Span span;
  span.from = from;
  span.to = to;
  span.length = length;
  if (length)
    span.source = statement.hasLengthClause ? RouteSource::Measured
                                            : RouteSource::Enclosing;
  return span;
}

/// Nothing unless every cord and trunk has a route.
std::optional<Route> planRoute(const Fabric &fabric, LinkId id) {
  Route route;
  const auto addCord = [&](DeviceId from, DeviceId to) {
    const std::optional<Span> cord = planSpan(*fabric.floor, from, to);
    if (cord)
      route.spans.push_back(*cord);
    return cord.has_value();
  };
  DeviceId reached = fabric.links[id].a().device;
  for (const Patch &patch : patchesOf(fabric, id)) {
    if (patch.trunk == Patch::noWay || !addCord(reached, patch.panel))
      return std::nullopt;
    reached = patch.panel;
    if (patch.trunk == Patch::noTrunk)
      continue;
    Span trunk = spanOf(fabric, fabric.trunks[patch.trunk]);
    if (!trunk.length)
      return std::nullopt;
    if (trunk.from != patch.panel)
      trunk = reversed(trunk);
    route.spans.push_back(trunk);
    reached = trunk.to;
  }
  if (!addCord(reached, fabric.links[id].b().device))
    return std::nullopt;
  route.source =
      route.spans.size() > 1 ? RouteSource::Patched : route.spans[0].source;
  for (const Span &span : route.spans)
    route.length += span.length;
  return route;
}

std::string describeEnd(const Fabric &fabric, DeviceId device) {
  const Mount *mount = mountOf(fabric, device);
  if (!mount)
    return fmt::format("`{}`", fabric.nameOf(device));
  return fmt::format("`{}` ({} {})", fabric.nameOf(device),
                     rackWithHall(fabric, device), describeUnits(*mount));
}

void noteSpan(DiagBuilder &diag, const Fabric &fabric, const Span &span) {
  diag.detail("from {} to {}: {}", describeEnd(fabric, span.from),
              describeEnd(fabric, span.to), describeTerms(span));
  if (span.source == RouteSource::Trays)
    diag.detail("its tray path is {}", describePath(*fabric.floor, span));
}

bool isGiven(RouteSource source) { return source < RouteSource::Rack; }

} // namespace

llvm::StringRef spelling(RouteSource source) {
  static constexpr llvm::StringLiteral words[] = {
      "", "measured", "enclosing", "rack", "sides", "trays", "patched"};
  return words[static_cast<size_t>(source)];
}

Span reversed(Span span) {
  std::swap(span.from, span.to);
  if (span.source == RouteSource::Trays)
    std::swap(span.rise, span.drop);
  return span;
}

std::optional<Span> planSpan(const Floor &floor, DeviceId from, DeviceId to,
                             bool isTrunk) {
  const Mount *first = floor.mountOf(from), *second = floor.mountOf(to);
  if (!first || !second)
    return std::nullopt;
  Span span;
  span.from = from;
  span.to = to;
  span.isTrunk = isTrunk;
  if (first->rack == second->rack)
    planInRack(floor, *first, *second, span);
  else if (!planThroughSides(floor, *first, *second, span) &&
           !planOverTrays(floor, *first, *second, span))
    return std::nullopt;
  span.length = span.rise + span.along + span.drop + span.slack;
  return span;
}

llvm::ArrayRef<Patch> patchesOf(const Fabric &fabric, LinkId link) {
  if (indexOf(link) >= fabric.patchEnds.size())
    return {};
  const uint32_t *end = &fabric.patchEnds[link];
  return llvm::ArrayRef(fabric.patches)
      .take_front(*end)
      .drop_front(indexOf(link) == 0 ? 0 : *std::prev(end));
}

llvm::ArrayRef<Passage> passagesOf(const Fabric &fabric, LinkId link,
                                   unsigned channel) {
  const llvm::ArrayRef<Patch> patches = patchesOf(fabric, link);
  if (patches.empty() || fabric.links[link].segmentCount == 0)
    return {};
  return llvm::ArrayRef(fabric.passages)
      .slice(patches.front().passage + channel * patches.size(),
             patches.size());
}

Route routeOf(const Fabric &fabric, LinkId id) {
  const Link &link = fabric.links[id];
  const Statement &statement = fabric.statementOf(link);
  if (fabric.floor && !statement.hasLengthClause)
    if (std::optional<Route> planned = planRoute(fabric, id))
      return std::move(*planned);
  const Span span = givenSpan(statement, link.a().device, link.b().device,
                              fabric.routeLengthOf(link));
  return {span.source, span.length, {span}};
}

Span spanOf(const Fabric &fabric, const Trunk &trunk) {
  const Statement &statement = fabric.statements[trunk.statement];
  const auto [from, to] = trunk.panels;
  Span span = givenSpan(statement, from, to, trunk.route);
  if (fabric.floor && !statement.hasLengthClause)
    span = planSpan(*fabric.floor, from, to, /*isTrunk=*/true).value_or(span);
  span.isTrunk = true;
  return span;
}

TrayPath pathOf(const Floor &floor, const Span &span) {
  if (span.source != RouteSource::Trays)
    return {};
  return pathBetween(floor, *floor.rackOf(span.from), *floor.rackOf(span.to),
                     span.isTrunk);
}

std::string describeTerms(const Span &span) {
  switch (span.source) {
  case RouteSource::Measured:
    return fmt::format("{}, measured", span.length);
  case RouteSource::Enclosing:
    return fmt::format("{}, from the enclosing `length`", span.length);
  case RouteSource::Rack:
    return fmt::format("rise {}{} + dress {} = {}", span.rise,
                       span.along ? " + front to rear " + span.along.str() : "",
                       span.slack, span.length);
  case RouteSource::Sides:
    return fmt::format("rise {} + through the sides {} + dress {} = {}",
                       span.rise, span.along, span.slack, span.length);
  case RouteSource::Trays:
    return fmt::format("rise {} + tray {}{} + drop {} + slack {} = {}",
                       span.rise, span.along - span.inPathways,
                       span.inPathways ? " + pathway " + span.inPathways.str()
                                       : "",
                       span.drop, span.slack, span.length);
  case RouteSource::None:
  case RouteSource::Patched:
    break;
  }
  return "no length";
}

std::string describePath(const Floor &floor, const Span &span) {
  std::string text;
  llvm::ListSeparator separator(" > ");
  for (const TrayLeg &leg : pathOf(floor, span)) {
    llvm::StringRef hall = floor.halls[leg.hall].name;
    for (const Point &point : leg.points) {
      text += fmt::format("{}{}{}{}", llvm::StringRef(separator), hall,
                          hall.empty() ? "" : " ", describePoint(point));
      hall = {};
    }
  }
  return text;
}

void noteRoute(DiagBuilder &diag, const Fabric &fabric, LinkId link) {
  if (!diag)
    return;
  const Route route = routeOf(fabric, link);
  if (isGiven(route.source)) {
    diag.note(fabric.statementOf(fabric.links[link]).lengthRange,
              "the route is set to {} here", route.length);
    return;
  }
  for (const Span &span : route.spans)
    noteSpan(diag, fabric, span);
  const Span *overTrays = llvm::find_if(route.spans, [](const Span &span) {
    return span.source == RouteSource::Trays;
  });
  if (overTrays == route.spans.end())
    return;
  const Floor &floor = *fabric.floor;
  diag.note(floor.hallOf(*floor.rackOf(overTrays->from)).trayRange,
            "the trays are laid here");
  if (const PathwayId first = pathOf(floor, *overTrays).front().onward;
      isSet(first))
    diag.note(floor.pathways[first].range,
              "it leaves its hall by this pathway");
}

void noteRoute(DiagBuilder &diag, const Fabric &fabric, const Trunk &trunk) {
  const Span span = spanOf(fabric, trunk);
  if (isGiven(span.source))
    diag.note(fabric.statements[trunk.statement].lengthRange,
              "the trunk's length is set here");
  else
    noteSpan(diag, fabric, span);
}

} // namespace fabc::ir
