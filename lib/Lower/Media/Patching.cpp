#include "Patching.h"

#include "fabc/IR/Lock.h"
#include "fabc/IR/Report.h"
#include "fabc/IR/Route.h"
#include "fabc/Support/Codes/Lock.h"
#include "fabc/Support/Codes/Media.h"

namespace fabc::lower::media {
using namespace ir;
namespace {

/// The one length that a list allows for a cord; zero if it allows several.
Length namedLength(const Catalog &catalog, const Choice &choice, size_t index) {
  Length named;
  for (const Part *listed : choice.cablesAt(index)) {
    if (!isCord(*listed))
      continue;
    const Length length = catalog[listed->lengths.front()].length;
    if (listed->lengths.size() > 1 || (named && named != length))
      return {};
    named = length;
  }
  return named;
}

} // namespace

bool Path::suits(const Pairing &pairing) const {
  const auto hasSameLanes = [&](size_t end) {
    const LaneSpan &likely = modules[end]->lanes, &chosen = pairing.lanes[end];
    return likely.first == chosen.first && likely.count == chosen.count &&
           likely.perConnector == chosen.perConnector;
  };
  return channels == pairing.channels &&
         (!fanStep || (hasModules() && hasSameLanes(0) && hasSameLanes(1)));
}

bool FibreOffer::suits(const ModuleSpec &module) const {
  return takesAny ||
         llvm::any_of(llvm::seq(llvm::bit_width(grades)), [&](int grade) {
           return (grades >> grade & 1U) != 0 &&
                  reachOn(module, static_cast<Grade>(grade));
         });
}

llvm::SmallVector<FibreOffer, 2> Patching::fibresOn(LinkId link) {
  llvm::SmallVector<FibreOffer, 2> offers;
  for (const Patch &patch : patchesOf(fabric, link)) {
    FibreOffer &offer = offers.emplace_back();
    const auto add = [&](const Part &part) {
      offer.grades |= 1U << static_cast<unsigned>(part.grade);
    };
    for (const uint32_t index : ways.at(patch.panel)) {
      const Passageway &way = ways[index];
      if (way.trunk != Patch::noTrunk) {
        if (isSet(way.firstCable))
          add(fabric.catalog[fabric.cables[way.firstCable].part]);
      } else if (const Part &panel = *ways.partOf(way.panels[0]);
                 panel.panel->hasFibre) {
        add(panel);
      } else {
        offer.takesAny = true;
      }
    }
  }
  return offers;
}

/// Whether both panels of a way are there when `link` is installed.
bool Patching::checkPresence(const Link &link, const Passageway &way) {
  if (fabric.isOmitted(link))
    return !isOmitted(fabric, way.panels);
  const SourceRange where = fabric.statementOf(link).throughRange;
  if (isOmitted(fabric, way.panels) && way.trunk == Patch::noTrunk) {
    reportLink(diags, fabric, link, diag::UnusablePanel, where,
               "this link needs the panel `{}`, which is omitted",
               fabric.nameOf(way.panels[0]));
    return false;
  }
  if (isOmitted(fabric, way.panels)) {
    reportLink(diags, fabric, link, diag::UnusablePanel, where,
               "this link needs the trunk {} -> {}, but one of those panels "
               "is omitted",
               fabric.nameOf(way.panels[0]), fabric.nameOf(way.panels[1]))
        .note(fabric.statements[fabric.trunks[way.trunk].statement].range,
              "the trunk is laid here");
    return false;
  }
  const PhaseId phase = std::max(fabric.devices[link.a().device].phase,
                                 fabric.devices[link.b().device].phase);
  for (const DeviceId panel : way.panels)
    if (const PhaseId late = fabric.devices[panel].phase; late > phase) {
      reportLink(diags, fabric, link, diag::UnusablePanel, where,
                 "this link comes in phase `{}`, but the panel `{}` that it "
                 "passes only in phase `{}`",
                 fabric.nameOf(phase), fabric.nameOf(panel),
                 fabric.nameOf(late))
          .note(fabric.phases[late].range, "that phase starts here")
          .help("bring the panel forward, or send the link through another");
      return false;
    }
  return true;
}

bool Patching::findFanStep(Path &path) {
  const Link &link = fabric.links[path.link];
  const SourceRange where = fabric.statementOf(link).throughRange;
  for (unsigned step = 0; step < path.steps; ++step) {
    const DeviceId panel = patchOf({&path, 0, step}).panel;
    const llvm::ArrayRef<uint32_t> own = ways.at(panel);
    // Trunks between plain panels never fan, however many there are.
    if (own.empty() || !ways.hasFans())
      continue;
    const size_t fanning = llvm::count_if(
        own, [&](uint32_t way) { return ways[way].crossing->fans; });
    if (fanning == 0)
      continue;
    if (fanning < own.size()) {
      reportLink(diags, fabric, link, diag::UnusablePanel, where,
                 "some trunks of `{}` lead to a panel that deals out their "
                 "lanes, and some do not",
                 fabric.nameOf(panel))
          .help("end each kind of trunk at a panel of its own");
      return false;
    }
    if (path.fanStep) {
      reportLink(diags, fabric, link, diag::UnusablePanel, where,
                 "the lanes of this link's connectors are dealt out at both "
                 "`{}` and `{}`, but that can be done only once",
                 fabric.nameOf(patchOf({&path, 0, *path.fanStep}).panel),
                 fabric.nameOf(panel))
          .help(
              "join two cassettes that face each other with a trunk, and name "
              "the first in `through`");
      return false;
    }
    path.fanStep = step;
  }
  return true;
}

void Patching::findPaths(llvm::function_ref<LikelyEnds(LinkId)> endsOf) {
  paths.reserve(fabric.patches.size());
  fabric.passages.reserve(fabric.patches.size());
  pathIndices.resize(fabric.patchEnds.size(), noIndex);
  for (const auto &[index, patch] : llvm::enumerate(fabric.patches)) {
    if (paths.empty() || paths.back().link != patch.link) {
      pathIndices[patch.link] = paths.size();
      const LikelyEnds ends = endsOf(patch.link);
      paths.push_back({patch.link, 0, ends.channels,
                       static_cast<uint32_t>(index), 0, 0, ends.modules});
    }
    ++paths.back().steps;
  }
  for (Path &path : paths) {
    const Link &link = fabric.links[path.link];
    // A link counts its segments in a byte.
    const size_t limit =
        std::min<size_t>(maxSteps, (UINT8_MAX / path.channels - 1) / 2);
    if (path.steps > limit)
      reportLink(diags, fabric, link, diag::UnusablePanel,
                 fabric.statementOf(link).throughRange,
                 "this link passes through {} trunks, but the limit is {}",
                 path.steps, limit);
    path.isBroken = path.steps > limit || !findFanStep(path);
    if (path.isBroken) {
      path.channels = 0;
      continue;
    }
    path.firstPassage = fabric.passages.size();
    fabric.passages.resize(path.firstPassage +
                           size_t{path.channels} * path.steps);
  }
}

void Patching::reportLockClash(const Stop &stop) {
  const Link &link = fabric.links[stop.path->link];
  stop.path->isBroken = true;
  if (fabric.isOmitted(link))
    return;
  const PanelJack &jack = patchOf(stop).locked[stop.channel][0];
  reportLockedWay(
      diags, fabric, stop.path->link,
      spellJack(fabric.nameOf(jack.panel), jack.position, jack.isRear, 0));
}

void Patching::keepLocked(const Stop &stop) {
  Patch &patch = patchOf(stop);
  if (stop.channel >= patch.locked.size() ||
      !isSet(patch.locked[stop.channel][0].panel) || stop.path->isBroken)
    return;
  const std::optional<WayPlace> found = ways.locate(patch.locked[stop.channel]);
  const bool isSlotFree = found && ways.lock(*found);
  if (found && stop.path->fanStep && stop.path->hasModules()) {
    if (lockShared(stop, *found, isSlotFree))
      return;
  } else if (isSlotFree || (found && stop.path->fanStep)) {
    return place(stop, *found);
  }
  // Hardware that is not there takes the next free position instead.
  if (fabric.isOmitted(fabric.links[stop.path->link]))
    patch.locked[stop.channel] = noJacks;
  else
    reportLockClash(stop);
}

std::optional<WayPlace> Patching::take(const Stop &stop) {
  Path &path = *stop.path;
  const DeviceId panel = patchOf(stop).panel;
  std::optional<Ferrule> ferrule;
  if (path.modules[0])
    ferrule = path.modules[0]->module->module->connector.ferrule;
  // Past a fan, the link has the connector of its other end.
  if (path.fanStep && stop.step > *path.fanStep && path.modules[1])
    ferrule = path.modules[1]->module->module->connector.ferrule;
  const std::optional<WayPlace> found = ways.take(panel, ferrule);
  if (!found && !std::exchange(path.isBroken, true) &&
      !fabric.isOmitted(fabric.links[path.link]))
    unserved.emplace_back(path.link, panel);
  return found;
}

void Patching::place(const Stop &stop, const WayPlace &place) {
  Path &path = *stop.path;
  const Passageway &way = ways[place.way];
  fabric.passages[stop.index()] = ways.passageAt(place);
  if (stop.channel == 0) {
    patchOf(stop).trunk = way.trunk;
    patchOf(stop).passage = static_cast<uint32_t>(stop.index());
  }
  path.isBroken = path.isBroken || way.isBroken ||
                  !checkPresence(fabric.links[path.link], way);
}

void Patching::placeNext(const Stop &stop) {
  const Path &path = *stop.path;
  if (!path.fanStep) {
    if (const std::optional<WayPlace> found = take(stop))
      place(stop, *found);
  } else if (!path.hasModules()) {
    // With no lanes to go by it takes no position, but needs a way for its
    // route.
    const DeviceId panel = patchOf(stop).panel;
    if (const llvm::ArrayRef<uint32_t> own = ways.at(panel); own.empty())
      take(stop);
    else
      place(stop,
            {own.front(), ways[own.front()].panels[0] == panel ? 0U : 1U});
  } else if (stop.step != *path.fanStep) {
    placeShared(stop);
  } else if (!path.isBroken) {
    placeFan(stop);
  }
}

void Patching::takePositions(llvm::function_ref<LikelyEnds(LinkId)> endsOf) {
  findPaths(endsOf);
  const auto forEachStop = [&](const auto &visit) {
    for (Path &path : paths)
      for (unsigned channel = 0; channel < path.channels; ++channel)
        for (unsigned step = 0; step < path.steps; ++step)
          visit(Stop{&path, channel, step});
  };
  forEachStop([&](const Stop &stop) { keepLocked(stop); });
  indexPlugs();
  forEachStop([&](const Stop &stop) {
    if (!isPlaced(stop))
      placeNext(stop);
  });
  // Faults wait until all demand is known, so as to say how much is needed.
  for (const auto &[link, panel] : unserved)
    ways.reportFull(fabric.links[link], panel);
}

bool Patching::checkPassage(const Link &link, const Passage &passage) {
  const SourceRange where = fabric.statementOf(link).throughRange;
  for (const PanelJack &jack : passage.jacks)
    if (!ways.partOf(jack.panel)) {
      reportLink(diags, fabric, link, diag::UnusablePanel, where,
                 "the panel `{}` has no part, so the channel through it "
                 "cannot be checked",
                 fabric.nameOf(jack.panel))
          .help("give it one with `role {} = PART`",
                fabric.roles[fabric.devices[jack.panel].role].name);
      return false;
    }
  if (!passage.hasTrunk() || isSet(passage.segment.cable))
    return true;
  reportLink(diags, fabric, link, diag::UnusablePanel, where,
             "the trunk from `{}` has no part, so the channel through it "
             "cannot be checked",
             fabric.nameOf(passage.jacks[0].panel))
      .note(fabric.statements[fabric.trunks[passage.trunk].statement].range,
            "the trunk is laid here")
      .help("name its part with `via`");
  return false;
}

bool Patching::measureCords(Path &path, const Choice &choice) {
  const Link &link = fabric.links[path.link];
  const Statement &statement = fabric.statementOf(link);
  llvm::SmallVector<Length> named;
  for (size_t index = 0; index <= path.steps; ++index)
    named.push_back(namedLength(fabric.catalog, choice, index));
  const llvm::ArrayRef<Passage> way = passagesOf(path, 0);
  const CordRoutes routes = cordRoutes(fabric, path.link, way, named);
  if (routes.lengths.empty()) {
    DiagBuilder diag = reportLink(
        diags, fabric, link, diag::NoRoomForCords, statement.throughRange,
        "the route is {}, and its trunks take {}, which leaves nothing for the "
        "patch cords",
        fabric.routeLengthOf(link), fabric.routeLengthOf(link) - routes.left);
    diag.note(statement.lengthRange, "the link's length is set here");
    for (const Passage &passage : way)
      if (passage.hasTrunk())
        noteRoute(diag, fabric, fabric.trunks[passage.trunk]);
    diag.help(
        "a patched link's `length` is its whole route, from port to port");
    return false;
  }
  if (routes.assumed && llvm::any_of(choice.cables, [](const Part *cable) {
        return isCord(*cable);
      }))
    reportLink(
        diags, fabric, link, diag::CordLengthAssumed, statement.throughRange,
        "{}, so patch cords of unknown length are taken to need {} each",
        routes.left == fabric.routeLengthOf(link)
            ? fmt::format("the whole route is {}", routes.left)
            : fmt::format("the trunks leave {} of the route", routes.left),
        routes.assumed)
        .help("in `via`, name the length of every cord but one; or name one "
              "length for all in `use`; or take the route from a floor plan");
  path.firstCord = cords.size();
  llvm::append_range(cords, routes.lengths);
  return true;
}

bool Patching::admit(LinkId id, const Choice &choice) {
  Path &path = paths[pathIndices[id]];
  const Link &link = fabric.links[id];
  if (path.isBroken)
    return false;
  if (path.fanStep)
    for (const End &end : link.ends)
      if (fabric.isOpen(end)) {
        reportLink(
            diags, fabric, link, diag::UnusablePanel,
            fabric.statementOf(link).throughRange,
            "a panel on the way deals out lanes, but nothing is known of "
            "the ports of `{}`",
            fabric.nameOf(end.device))
            .help(
                "give it a part with `role {} = PART`; it is still not bought",
                fabric.roles[fabric.devices[end.device].role].name);
        return false;
      }
  const llvm::ArrayRef<Passage> first = passagesOf(path, 0);
  for (unsigned channel = 0; channel < path.channels; ++channel)
    for (const auto &[passage, twin] :
         llvm::zip(passagesOf(path, channel), first)) {
      if (!checkPassage(link, passage))
        return false;
      if (passage.jacks[1].panel == twin.jacks[1].panel)
        continue;
      reportLink(diags, fabric, link, diag::UnusablePanel,
                 fabric.statementOf(link).throughRange,
                 "the fibres of this link go in at `{}` and come out at both "
                 "`{}` and `{}`",
                 fabric.nameOf(twin.jacks[0].panel),
                 fabric.nameOf(twin.jacks[1].panel),
                 fabric.nameOf(passage.jacks[1].panel))
          .help("give each trunk a `count` that is a multiple of {}",
                path.channels);
      return false;
    }
  return measureCords(path, choice);
}

void reportLockedWay(DiagEngine &diags, const Fabric &fabric, LinkId id,
                     llvm::StringRef jack) {
  const Link &link = fabric.links[id];
  const Statement &statement = fabric.statementOf(link);
  DiagBuilder diag = reportLink(
      diags, fabric, link, diag::LockClash,
      statement.throughRange.isValid() ? statement.throughRange
                                       : statement.range,
      "this link is locked through `{}`, which is not a way that the spec "
      "gives it",
      jack);
  noteLockRow(diag, fabric, id);
  diag.remedy(LockRelease::What::Positions, fabric.labelOf(link),
              "to patch it afresh on the same ports");
}

} // namespace fabc::lower::media
