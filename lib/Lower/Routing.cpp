// Gives links and trunks their routes from the floor plan.
#include "Steps.h"

#include "fabc/IR/Report.h"
#include "fabc/IR/Route.h"
#include "fabc/Support/Codes/Floor.h"
#include "fabc/Support/Stage.h"

namespace fabc::lower {
namespace {

using namespace ir;

/// Says why the plan has no route for a cable of `statement`.
class RouteExplainer {
public:
  RouteExplainer(const Fabric &routed, DiagEngine &engine)
      : fabric(routed), floor(*routed.floor), diags(engine) {}

  /// The result is false if there is nothing to say, or it is not shown.
  DiagBuilder report(const Statement &statement, DeviceId from, DeviceId to) {
    const Rack *first = floor.rackOf(from), *second = floor.rackOf(to);
    if (!floor.isPlan())
      return first && second && first->position && second->position
                 ? reportNoFloor(*first)
                 : DiagBuilder(nullptr);
    if (!first || !second)
      return reportUnplaced(statement, first ? to : from);
    return reportNoTrays(statement, *first, *second);
  }

private:
  DiagBuilder reportNoFloor(const Rack &rack) {
    if (!firstPosition.isValid())
      firstPosition = rack.positionRange;
    return diags
        .report(diag::NoTrays, firstPosition,
                "the positions of racks give no cable its length, since the "
                "spec has no `floor` statement")
        .help("lay trays over the rows: `floor tray 3m slack 2m cross 0m`");
  }

  DiagBuilder reportUnplaced(const Statement &statement, DeviceId device) {
    const llvm::StringRef name = fabric.nameOf(device);
    return diags
        .report(diag::UnplacedEnd, statement.range,
                "`{}` is in no rack, so the floor plan has no route to it",
                name)
        .note(floor.range, "the floor plan starts here")
        .note(statement.lengthRange,
              "with a floor plan, this `length` statement does not count")
        .help("place it with `set {} {} in RACK u N`, or add a clause such as "
              "`length 10m`",
              fabric.roles[fabric.devices[device].role].name, name);
  }

  DiagBuilder reportNoTrays(const Statement &statement, const Rack &first,
                            const Rack &second) {
    DiagBuilder diag = diags.report(
        diag::NoRoute, statement.range, "no tray leads from `{}` to `{}`",
        fabric.nameOf(first.device), fabric.nameOf(second.device));
    const Hall &start = floor.hallOf(first), &end = floor.hallOf(second);
    if (!first.position || !second.position) {
      const DeviceId lost = (first.position ? second : first).device;
      diag.note(fabric.sites[fabric.devices[lost].site], "`{}` has no position",
                fabric.nameOf(lost))
          .help("give it one, such as `at 0.6m, 0m`");
    } else if (!start.trayHeight || !end.trayHeight) {
      const Hall &bare = start.trayHeight ? end : start;
      if (bare.name.empty())
        diag.note(floor.range, "the floor has no trays");
      else
        diag.note(bare.range, "the floor of hall `{}` has no trays", bare.name);
      diag.help("give their height, such as `tray 3m`");
    } else if (first.hall != second.hall) {
      explainHalls(diag, first, second);
    } else {
      diag.note(start.trayRange,
                "their rows are at y = {} and {}, and these trays only run "
                "along rows",
                first.position->y, second.position->y)
          .help("join the rows with a cross tray: `floor cross {}`",
                first.position->x);
    }
    return diag;
  }

  void explainHalls(DiagBuilder &diag, const Rack &first,
                    const Rack &second) const {
    if (!diag)
      return;
    const llvm::StringRef start = floor.hallOf(first).name,
                          end = floor.hallOf(second).name;
    for (const TrayLeg &leg :
         pathBetween(floor, first, second, /*isTrunk=*/true))
      if (isSet(leg.onward) && floor.pathways[leg.onward].carriesOnlyTrunks) {
        diag.note(floor.pathways[leg.onward].range,
                  "each way from hall `{}` to hall `{}` has a pathway that "
                  "carries only trunks, such as this",
                  start, end)
            .help("lay a trunk between panels, and send the link `through` "
                  "them");
        return;
      }
    for (const Rack *rack : {&first, &second})
      if (const Hall &hall = floor.hallOf(*rack);
          !hall.pathwayEnds.empty() && hall.crossTrays.empty() &&
          llvm::none_of(hall.pathwayEnds, [&](PathwayEndIndex index) {
            return floor.pathwayEnd(index).point.y == floor.rows[rack->row].y;
          })) {
        diag.note(hall.trayRange,
                  "no pathway ends on the row of `{}`, and the trays of hall "
                  "`{}` only run along rows",
                  fabric.nameOf(rack->device), hall.name)
            .help("join the rows with a cross tray: `floor cross 0m`");
        return;
      }
    diag.detail("no pathways and trays join hall `{}` to hall `{}`", start, end)
        .help("add `pathway {} at X, Y to {} at X, Y length L`", start, end);
  }

  const Fabric &fabric;
  const Floor &floor;
  DiagEngine &diags;
  SourceRange firstPosition;
};

/// False if the route is within the limit, which only many pathways can pass.
DiagBuilder reportIfTooLong(DiagEngine &diags, SourceRange range,
                            Length route) {
  if (route.thousandths <= maxThousandths)
    return DiagBuilder(nullptr);
  return diags.report(diag::NoRoute, range,
                      "the route is {}, but the limit is {}", route,
                      Length{maxThousandths});
}

void setRoute(Fabric &fabric, DiagEngine &diags, const Link &link,
              SourceRange range, Length route) {
  if (DiagBuilder diag = reportIfTooLong(diags, range, route))
    noteLink(diag, fabric, link);
  fabric.giveRoute(fabric.idOf(link),
                   {std::min(route.thousandths, maxThousandths)});
}

void routeTrunks(Fabric &fabric, DiagEngine &diags, RouteExplainer &explainer) {
  for (Trunk &trunk : fabric.trunks) {
    const Statement &statement = fabric.statements[trunk.statement];
    const auto [from, to] = trunk.panels;
    if (statement.hasLengthClause)
      continue;
    if (const std::optional<Span> span =
            planSpan(*fabric.floor, from, to, /*isTrunk=*/true)) {
      trunk.route = span->length;
      reportIfTooLong(diags, statement.range, trunk.route);
    } else if (!fabric.devices[from].isOmitted &&
               !fabric.devices[to].isOmitted) {
      DiagBuilder diag = explainer.report(statement, from, to);
      diag.counting("trunk").detail("on the trunk {} -> {}",
                                    fabric.nameOf(from), fabric.nameOf(to));
      noteIndices(diag, fabric, trunk.frame);
    }
  }
}

void explain(RouteExplainer &explainer, const Fabric &fabric, const Link &link,
             DeviceId from, DeviceId to) {
  if (fabric.isOmitted(link))
    return;
  DiagBuilder diag = explainer.report(fabric.statementOf(link), from, to);
  noteLink(diag, fabric, link);
}

/// Reports the first cord of a patched link that has no route.
void explainCords(RouteExplainer &explainer, const Fabric &fabric, LinkId id) {
  const Link &link = fabric.links[id];
  DeviceId from = link.a().device, to = link.b().device;
  for (const Patch &patch : patchesOf(fabric, id)) {
    if (patch.trunk == Patch::noWay)
      return;
    if (!planSpan(*fabric.floor, from, patch.panel)) {
      to = patch.panel;
      break;
    }
    from = patch.panel;
    if (patch.trunk == Patch::noTrunk)
      continue;
    const auto [head, tail] = fabric.trunks[patch.trunk].panels;
    from = head == patch.panel ? tail : head;
  }
  if (!planSpan(*fabric.floor, from, to))
    explain(explainer, fabric, link, from, to);
}

} // namespace

void planRoutes(Fabric &fabric, DiagEngine &diags) {
  const Stage stage("planning routes");
  if (!fabric.floor)
    return;
  RouteExplainer explainer(fabric, diags);
  routeTrunks(fabric, diags, explainer);
  for (Link &link : fabric.links) {
    const Statement &statement = fabric.statementOf(link);
    if (statement.hasLengthClause || statement.throughRange.isValid())
      continue;
    const DeviceId from = link.a().device, to = link.b().device;
    if (const std::optional<Span> span = planSpan(*fabric.floor, from, to))
      setRoute(fabric, diags, link, statement.range, span->length);
    else
      explain(explainer, fabric, link, from, to);
  }
}

bool planPatchedRoutes(Fabric &fabric, DiagEngine &diags) {
  if (!fabric.floor)
    return true;
  RouteExplainer explainer(fabric, diags);
  LinkId last = LinkId::None;
  for (const Patch &patch : fabric.patches) {
    Link &link = fabric.links[patch.link];
    if (std::exchange(last, patch.link) == patch.link ||
        fabric.statementOf(link).hasLengthClause)
      continue;
    const Route route = routeOf(fabric, patch.link);
    if (route.source != RouteSource::Patched)
      explainCords(explainer, fabric, patch.link);
    else
      setRoute(fabric, diags, link, fabric.statementOf(link).throughRange,
               route.length);
  }
  return !diags.hasErrors();
}

} // namespace fabc::lower
