// The cable of each run: the links of one connector, with no panel on the way.
#include "Fitter.h"

namespace fabc::lower::media {
using namespace ir;
using Kind = Obstacle::Kind;
namespace {

Obstacle aboutCable(Kind kind, LinkId link, const Part &cable,
                    LinkId other = LinkId::None) {
  return {kind, link, &cable, std::nullopt, 0, other};
}

Obstacle misfitOf(LinkId link, const Part &cable, const Misfit &misfit,
                  std::optional<Side> side = std::nullopt) {
  return {Kind::Misfit, link, &cable, side, 0, LinkId::None, &misfit};
}

/// A cable with fixed ends has one plug, whatever is in it.
unsigned connectorOf(const Pairing &pairing, Side side, unsigned strand) {
  return pairing.modules[0] ? pairing.lanesOf(side, strand).connector() : 0;
}

} // namespace

Hop &Fitter::hopOf(LinkId id, unsigned strands, unsigned strand, size_t index) {
  Link &link = fabric.links[id];
  const Path *path = context.patching.pathOf(id);
  const size_t each = path ? 2 * path->trunks + 1 : 1;
  if (link.hopCount == 0) {
    link.firstHop = fabric.hops.nextId();
    link.hopCount = static_cast<uint8_t>(strands * each);
    for (size_t hop = 0; hop < link.hopCount; ++hop)
      fabric.hops.add(
          {CableId::None, 0, Side::A, static_cast<uint8_t>(hop / each)});
  }
  return fabric
      .hops[static_cast<HopId>(indexOf(link.firstHop) + strand * each + index)];
}

Obstacle Fitter::gather(const Strand &seed, Run &run) {
  run.clear();
  const Pairing &own = *seed.pairing;
  if (own.modules[0]) {
    const LaneSpan lanes = own.lanesOf(seed.side, seed.index);
    if (lanes.width >= lanes.perConnector) {
      run.push_back(seed);
      return {};
    }
  }
  llvm::SmallVector<LinkEnd, maxCageLanes> ends;
  clusters.endsInCage(seed, ends);
  const unsigned connector = connectorOf(own, seed.side, seed.index);
  for (const LinkEnd end : ends) {
    Pairing *pairing = nullptr;
    if (const Obstacle obstacle = pairUp(end.link, pairing))
      return obstacle;
    for (unsigned index = 0; index < pairing->strands; ++index)
      if (connectorOf(*pairing, end.side, index) == connector)
        run.push_back({end, index, pairing});
  }
  const auto isPatched = [&](const Strand &strand) {
    return context.patching.pathOf(strand.link) != nullptr;
  };
  for (const Strand &strand : run)
    if (isPatched(strand) != isPatched(run.front()))
      return {Kind::PartlyPatched, strand.link,      nullptr,
              strand.side,         Obstacle::noCord, run.front().link};
  return {};
}

Obstacle Fitter::layRun(const Strand &seed) {
  Pairing &pairing = *seed.pairing;
  if (fabric.links[seed.link].hopCount > 0 &&
      isSet(hopOf(seed.link, pairing.strands, seed.index, 0).cable))
    return {};

  // The run is gathered at the end where a splitter would have its head.
  Strand head = seed;
  const bool isFibre = medium->module != nullptr;
  if (!isFibre)
    head.side = context.combinations
                    .fit(context.shapeOf(seed.link), pairing, *medium, 0)
                    .head;
  else if (pairing.lanesOf(Side::B, seed.index).portsPerConnector() >
           pairing.lanesOf(Side::A, seed.index).portsPerConnector())
    head.side = Side::B;
  Run run;
  if (const Obstacle obstacle = gather(head, run))
    return obstacle;

  const LinkId lead = isFibre ? leadOf<Strand>(run).link : leader;
  Obstacle nearest{Kind::NoCord, lead};
  for (const Part *listed : context.choices.of(lead).cablesAt(0)) {
    if (isFibre ? !isCord(*listed) : listed->family != medium->family)
      continue;
    const Obstacle obstacle = tryCable(run, lead, *listed);
    if (!obstacle)
      return {};
    nearest.keepNearer(obstacle);
  }
  return nearest;
}

Obstacle Fitter::checkRun(Run &run, LinkId lead, const Part &listed) {
  const bool isSplitter = listed.cable->legs > 1;
  Obstacle disorder;
  for (Strand &strand : run) {
    strand.fit = &context.combinations.fit(
        context.shapeOf(strand.link), *strand.pairing, listed, strand.index);
    const Verdict &misfit = strand.fit->misfit;
    // Lanes are often out of order only because the links go to different
    // places, which is the better thing to say.
    if (misfit && misfit->fault == Fault::LaneOrder) {
      disorder.keepNearer(misfitOf(strand.link, listed, *misfit));
      continue;
    }
    if (!misfit && (!isSplitter || strand.fit->head == strand.side))
      continue;
    const bool isNamed =
        !hasSay(strand.link, lead) ||
        llvm::any_of(
            context.choices.of(strand.link).cablesAt(0),
            [&](const Part *own) { return own->family == listed.family; });
    if (!isNamed)
      return aboutCable(Kind::Conflict, strand.link, listed, lead);
    if (misfit)
      return misfitOf(strand.link, listed, *misfit, strand.fit->faultySide);
    return aboutCable(Kind::Diverges, strand.link, listed, run.front().link);
  }
  if (const Obstacle obstacle = checkFarEnds(run, listed))
    return obstacle;
  for (const Strand &strand : run)
    for (const LinkEnd end : {LinkEnd(strand), strand.far()})
      if (const Obstacle obstacle = checkUnmixed(end, listed, 0))
        return obstacle;
  return disorder;
}

Obstacle Fitter::tryCable(Run &run, LinkId lead, const Part &listed) {
  if (const Obstacle obstacle = checkRun(run, lead, listed))
    return obstacle;
  size_t index = 0;
  if (const Obstacle obstacle = chooseLength(run, lead, listed, index))
    return obstacle;

  // A straight cable is named after the A end of its first link.
  const Strand &first = run.front();
  Strand named = first;
  named.side = listed.cable->legs > 1 ? first.side : Side::A;
  const CableId cable =
      fabric.cables.add({first.fit->lengths[index].part->id, plugAt(named)});
  const bool isHeadHere = first.fit->head == first.side;
  for (const Strand &strand : run) {
    Hop &hop = hopOf(strand.link, strand.pairing->strands, strand.index, 0);
    hop.cable = cable;
    hop.leg = static_cast<uint16_t>(strand.fit->leg);
    hop.headSide = isHeadHere ? strand.side : opposite(strand.side);
    plug(strand, listed);
    plug(strand.far(), listed);
  }
  return {};
}

// Each leg ends in one connector, which holds the links of that leg and no
// others.
Obstacle Fitter::checkFarEnds(const Run &run, const Part &listed) {
  if (run.size() == 1 && medium->module) {
    const Strand &only = run.front();
    const LaneSpan far = only.pairing->lanesOf(opposite(only.side), only.index);
    if (far.width >= far.perConnector)
      return {};
  }
  const auto diverges = [&](const Strand &one, const Strand &other) {
    const bool isLater = one.link > other.link;
    return aboutCable(Kind::Diverges, isLater ? one.link : other.link, listed,
                      isLater ? other.link : one.link);
  };
  const auto isIn = [](const Strand &sought, const Strand &candidate) {
    return sought.link == candidate.link && sought.index == candidate.index;
  };
  Run facing;
  for (const Strand &strand : run) {
    if (const Obstacle obstacle =
            gather({strand.far(), strand.index, strand.pairing}, facing))
      return obstacle;
    for (const Strand &other : run)
      if (other.fit->leg == strand.fit->leg &&
          llvm::none_of(
              facing, [&](const Strand &there) { return isIn(other, there); }))
        return diverges(strand, other);
    for (const Strand &there : facing)
      if (llvm::none_of(run, [&](const Strand &other) {
            return isIn(other, there) && other.fit->leg == strand.fit->leg;
          }))
        return diverges(strand, there);
  }
  return {};
}

Obstacle Fitter::chooseLength(const Run &run, LinkId lead, const Part &listed,
                              size_t &index) const {
  Obstacle obstacle = aboutCable(Kind::TooShort, lead, listed);
  for (const Strand &strand : run)
    if (const Length route = fabric.links[strand.link].route();
        route > obstacle.route) {
      obstacle.route = route;
      obstacle.link = strand.link;
    }
  const Length route = obstacle.route;
  const LinkId longest = obstacle.link;

  const auto &lengths = run.front().fit->lengths;
  const auto *sold = llvm::partition_point(
      lengths, [&](const CableFit::Sold &each) { return each.length < route; });
  for (; sold != lengths.end(); ++sold) {
    if (!covers(listed, *sold->part))
      continue;
    const auto *objector = llvm::find_if(run, [&](const Strand &strand) {
      return hasSay(strand.link, lead) &&
             !context.choices.of(strand.link).allowsCable(0, *sold->part);
    });
    if (objector != run.end()) {
      if (obstacle.kind == Kind::TooShort)
        obstacle =
            aboutCable(Kind::Conflict, objector->link, *sold->part, lead);
      continue;
    }
    index = sold - lengths.begin();
    for (const Strand &strand : run)
      if (const Misfit *misfit = strand.fit->lengths[index].misfit.get()) {
        obstacle = misfitOf(strand.link, *sold->part, *misfit);
        obstacle.route = route;
        obstacle.other = longest == strand.link ? LinkId::None : longest;
        return obstacle;
      }
    return {};
  }
  return obstacle;
}

Obstacle Fitter::checkUnmixed(LinkEnd end, const Part &cable,
                              size_t cord) const {
  const Plugged present = plugged[context.endOf(end).cage];
  if (present !=
      (cable.cable->legs > 1 ? Plugged::Straight : Plugged::Splitter))
    return {};
  return {Kind::Mixed, end.link, &cable, end.side, static_cast<int8_t>(cord)};
}

void Fitter::plug(LinkEnd end, const Part &cable) {
  Plugged &state = plugged[context.endOf(end).cage];
  if (!isCord(cable))
    state = Plugged::Direct;
  else
    state = cable.cable->legs > 1 ? Plugged::Splitter : Plugged::Straight;
}

Endpoint Fitter::plugAt(const Strand &strand) {
  Endpoint place = context.endOf(strand);
  const Port &port = fabric.ports[place.port];
  const Part *module = strand.pairing->modules[at(strand.side)];
  const unsigned connectors = module ? module->module->connectors : 1;
  if (connectors == 1)
    place.port = port.wholeCage;
  else if (connectors != port.ways)
    place.port = fabric.partPort(
        port.part, port.cage, connectors,
        connectorOf(*strand.pairing, strand.side, strand.index));
  return place;
}

} // namespace fabc::lower::media
