// The choice of a media group's medium, and of each cage's module.
#include "Fitter.h"

#include "llvm/ADT/DenseSet.h"

namespace fabc::lower::media {
using namespace ir;
using Kind = Obstacle::Kind;

Fitter::Fitter(MediaContext &context, const MediaGroups &groups)
    : context(context), fabric(context.fabric), groups(groups),
      plugged(fabric.cages.size(), Plugged::Nothing),
      soldLengths(listSoldLengths(fabric)) {}

bool Fitter::tryMedia(llvm::ArrayRef<LinkId> links) {
  cablesBefore = fabric.cables.size();
  segmentsBefore = fabric.segments.size();
  groupCables.clear();
  leader = links.front();
  const Choice *choice = &context.choices.of(leader);
  for (const LinkId link : links.drop_front())
    if (const Choice &own = context.choices.of(link); own.kind > choice->kind) {
      leader = link;
      choice = &own;
    }

  attempts.clear();
  for (const Part *candidate : choice->media) {
    medium = candidate;
    const Obstacle obstacle = fitAll(links);
    if (!obstacle) {
      logDecision(context, links, leader, *medium, attempts);
      return true;
    }
    attempts.push_back({medium, obstacle});
    undo(links);
  }
  for (const auto &[index, candidate] : llvm::enumerate(choice->media)) {
    medium = candidate;
    unsigned triesLeft = mostTries;
    const bool isFitted = medium->module && searchModules(links, triesLeft);
    barred.clear();
    if (isFitted) {
      logDecision(context, links, leader, *medium,
                  llvm::ArrayRef(attempts).take_front(index));
      return true;
    }
  }
  return false;
}

// A cage takes the first listed module that fits it, which may be one that the
// far end or the listed cords cannot work with. So each choice is doubted in
// turn, the latest first.
bool Fitter::searchModules(llvm::ArrayRef<LinkId> links, unsigned &triesLeft) {
  if (triesLeft == 0)
    return false;
  --triesLeft;
  if (!fitAll(links))
    return true;
  undo(links);
  const llvm::SmallVector<Seating, 4> doubted = seated;
  for (const Seating &seating : llvm::reverse(doubted)) {
    barred.push_back(seating);
    if (searchModules(links, triesLeft))
      return true;
    barred.pop_back();
  }
  return false;
}

void Fitter::fitGroup(llvm::ArrayRef<LinkId> links) {
  if (tryGroup(links))
    return;
  if (attempts.size() > 1)
    return reportAttempts(context, attempts, leader, links.size());

  // With nothing else to try, each link's own fault is worth telling. Links
  // that share a cage can each come upon the fault of one of them. A module
  // that does not fit fails all the links that its statement has in the cage.
  medium = attempts.empty() ? nullptr : attempts.front().medium;
  llvm::DenseSet<std::pair<LinkId, Kind>> reported;
  bool hasBrokenPattern = false;
  for (const LinkId link : links) {
    const Obstacle obstacle =
        medium ? fitLink(link) : Obstacle{Kind::NoModule, link};
    if (!obstacle)
      continue;
    // Each link of a shuffle comes upon the one breach, from its own side.
    if (obstacle.misfit && obstacle.misfit->fault == Fault::Pattern &&
        std::exchange(hasBrokenPattern, true))
      continue;
    const bool isAlike =
        !isSet(obstacle.other) &&
        fabric.links[link].statement == fabric.links[obstacle.link].statement;
    if (reported.insert({isAlike ? link : obstacle.link, obstacle.kind}).second)
      reportObstacle(context, obstacle);
  }
}

Obstacle Fitter::fitAll(llvm::ArrayRef<LinkId> links) {
  seated.clear();
  if (barred.empty() && fitAllPlainly(links))
    return {};
  for (const LinkId link : links)
    if (const Obstacle obstacle = fitLink(link))
      return obstacle;
  return {};
}

bool Fitter::fitAllPlainly(llvm::ArrayRef<LinkId> links) {
  if (!medium || !medium->module)
    return false;
  for (const auto &[index, link] : llvm::enumerate(links))
    if (!fitPlainly(context, link, context.shapeOf(link),
                    context.choices.of(link), *medium)) {
      undo(links.take_front(index + 1));
      return false;
    }
  for (const LinkId id : links) {
    const Link &link = fabric.links[id];
    groupCables.push_back(
        {fabric.cables[fabric.firstCableOf(link)].part, id, Side::A,
         fabric.catalog[fabric.moduleOf(link.a())].module->connectors});
  }
  return true;
}

void Fitter::undo(llvm::ArrayRef<LinkId> links) {
  for (const LinkId link : links) {
    context.unfit(link);
    for (const End &end : fabric.links[link].ends)
      plugged[end.cage] = Plugged::Nothing;
  }
  fabric.cables.resize(cablesBefore);
  fabric.segments.resize(segmentsBefore);
  groupCables.clear();
}

Obstacle Fitter::fitLink(LinkId link) {
  const Path *path = context.patching.pathOf(link);
  Pairing *pairing = nullptr;
  if (const Obstacle obstacle = pairUp(link, pairing))
    return obstacle;
  for (unsigned index = 0; index < pairing->channels; ++index) {
    const ChannelEnd channelEnd{{link, Side::A}, index, pairing};
    if (const Obstacle obstacle =
            path ? layPatched(channelEnd, *path) : layRun(channelEnd))
      return obstacle;
  }
  return {};
}

Obstacle Fitter::pairUp(LinkId id, Pairing *&pairing) {
  const Choice &choice = context.choices.of(id);
  const bool needsModules = medium->module != nullptr;
  if (choice.isExact() && choice.modules.empty() == needsModules)
    return {Kind::Conflict, id, medium, std::nullopt, 0, leader};
  const Path *path = context.patching.pathOf(id);
  if (path && !needsModules)
    return {Kind::NeedsFibre, id, medium};

  Modules modules = {};
  Shape &shape = context.shapeOf(id);
  if (needsModules) {
    for (const Side side : bothSides) {
      if (shape.port(at(side)).isOpen)
        continue;
      const Cage &cage = fabric.cages[fabric.links[id].end(side).cage];
      if (!isSet(cage.module))
        if (const Obstacle obstacle = seatModule({id, side}))
          return obstacle;
      modules[at(side)] = &fabric.catalog[cage.module];
    }
    for (const Side side : bothSides)
      if (!modules[at(side)])
        modules[at(side)] = choice.isExact()
                                ? choice.modulesAt(side).front().module
                                : modules[at(opposite(side))];
  }
  pairing = &shape.pair(modules);

  if (pairing->misfit) {
    Obstacle obstacle{Kind::Misfit, id, medium, std::nullopt, 0};
    obstacle.misfit = &*pairing->misfit;
    if (!needsModules)
      return obstacle;
    // The odd one out is the module that the fibre does not suit either.
    const auto *cord = llvm::find_if(
        choice.cables, [](const Part *cable) { return isCord(*cable); });
    const bool blamesA =
        cord != choice.cables.end() &&
        checkFibreMode(*modules[0], **cord,
                       fabric.catalog[(*cord)->lengths.front()].grade);
    obstacle.side = blamesA ? Side::A : Side::B;
    obstacle.part = modules[at(*obstacle.side)];
    obstacle.cord = Obstacle::noCord;
    return obstacle;
  }
  if (path && !path->suits(*pairing))
    return {Kind::Channels, id, modules[0], Side::A};
  return {};
}

Obstacle Fitter::checkModule(llvm::ArrayRef<LinkEnd> ends, LinkEnd lead,
                             const Part &module) {
  for (const LinkEnd end : ends) {
    const ModuleFit &fit = context.shapeOf(end.link).fit(at(end.side), module);
    const bool isAllowed =
        !hasSay(end.link, lead.link) ||
        context.choices.of(end.link).allowsModule(end.side, module);
    if (!isAllowed && !fit.misfit)
      return {Kind::Conflict, end.link,         &module,
              end.side,       Obstacle::noCord, lead.link};
    if (fit.misfit) {
      // A part that this link never named is the fault of the one that did.
      const LinkEnd blamed = isAllowed ? end : lead;
      return {Kind::Misfit,     blamed.link,  &module,     blamed.side,
              Obstacle::noCord, LinkId::None, &*fit.misfit};
    }
  }
  return {};
}

bool Fitter::reaches(llvm::ArrayRef<LinkEnd> ends,
                     const Choice::Option &offer) const {
  return llvm::all_of(ends, [&](LinkEnd end) {
    const Path *path = context.patching.pathOf(end.link);
    if (!path)
      return fabric.routeLengthOf(fabric.links[end.link]) <= offer.longest;

    // As sold, with the first listed cord that is long enough.
    Length total;
    Grade worst = Grade::OS2;
    for (const Passage &passage : context.patching.passagesOf(*path, 0)) {
      if (!passage.hasTrunk()) {
        const Part &panel =
            fabric.catalog[fabric.devices[passage.jacks[0].panel].part];
        worst = panel.panel->hasFibre ? std::min(worst, panel.grade) : worst;
        continue;
      }
      const Part &trunk =
          fabric.catalog[fabric.cables[passage.segment.cable].part];
      total += trunk.length;
      worst = std::min(worst, trunk.grade);
    }
    for (const auto &[index, route] :
         llvm::enumerate(context.patching.cordsOf(*path)))
      for (const Part *listed : context.choices.of(end.link).cablesAt(index))
        if (const Part *cord = shortestCovering(fabric.catalog, *listed, route);
            cord && isCord(*cord) &&
            isSingleMode(cord->grade) == isSingleMode(*offer.module->module)) {
          total += cord->length;
          worst = std::min(worst, cord->grade);
          break;
        }
    const Reach *reach = reachOn(*offer.module->module, worst);
    return reach && total <= reach->length;
  });
}

// If no module that fits also reaches, the one that goes furthest is seated all
// the same, so that the channel's check can say by how much it falls short.
Obstacle Fitter::seatModule(LinkEnd end) {
  llvm::SmallVector<LinkEnd, maxCageLanes> ends;
  groups.endsInCage(end, ends);
  const LinkEnd lead = leadOf<LinkEnd>(ends);
  const Choice &choice = context.choices.of(lead.link);

  Obstacle nearest{Kind::NoModule, lead.link, medium, lead.side};
  const Choice::Option *best = nullptr;
  const Port &port = fabric.ports[context.endOf(lead).port];
  const auto seatingOf = [&](const Choice::Option &offer) {
    return Seating(offer.module, port.type, port.ways);
  };
  for (const Choice::Option &offer : choice.modulesAt(lead.side)) {
    if (!choice.isExact() &&
        (!haveSameSignal(*offer.module->module, *medium->module) ||
         llvm::is_contained(barred, seatingOf(offer)) ||
         (offer.module != port.type->optics &&
          (port.type->optics || offer.module->module->isBuiltIn))))
      continue;
    if (const Obstacle obstacle = checkModule(ends, lead, *offer.module)) {
      nearest.keepNearer(obstacle);
      continue;
    }
    const bool isEnough = reaches(ends, offer);
    if (isEnough || !best || offer.longest > best->longest)
      best = &offer;
    if (isEnough)
      break;
  }
  if (!best && choice.isExact() && choice.modules.empty())
    return {Kind::Conflict, lead.link, medium, std::nullopt, 0, leader};
  if (!best)
    return nearest;
  if (!choice.isExact() && !llvm::is_contained(seated, seatingOf(*best)))
    seated.push_back(seatingOf(*best));
  fabric.cages[context.endOf(end).cage].module = best->module->id;
  return {};
}

} // namespace fabc::lower::media
