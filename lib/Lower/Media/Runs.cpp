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

/// A cable with fixed ends has one plug, whatever is in it.
unsigned connectorOf(const Pairing &pairing, Side side, unsigned channel) {
  return pairing.modules[0] ? pairing.lanesOf(at(side), channel).connector()
                            : 0;
}

} // namespace

Segment &Fitter::segmentOf(LinkId id, unsigned channels, unsigned channel,
                           size_t index) {
  Link &link = fabric.links[id];
  const Path *path = context.patching.pathOf(id);
  const size_t each =
      path ? context.patching.segmentOfCord(*path, path->steps) + 1 : 1;
  if (link.segmentCount == 0)
    for (auto [place, segment] :
         llvm::enumerate(fabric.addSegments(link, channels * each)))
      segment.channel = static_cast<uint8_t>(place / each);
  return fabric.segmentsToChange(link)[channel * each + index];
}

Obstacle Fitter::gather(const ChannelEnd &seed, CableRun &run) {
  run.clear();
  const Pairing &own = *seed.pairing;
  if (own.modules[0]) {
    const LaneSpan lanes = own.lanesOf(at(seed.side), seed.index);
    if (lanes.width >= lanes.perConnector) {
      run.push_back(seed);
      return {};
    }
  }
  llvm::SmallVector<LinkEnd, maxCageLanes> ends;
  groups.endsInCage(seed, ends);
  const unsigned connector = connectorOf(own, seed.side, seed.index);
  for (const LinkEnd end : ends) {
    Pairing *pairing = nullptr;
    if (const Obstacle obstacle = pairUp(end.link, pairing))
      return obstacle;
    for (unsigned index = 0; index < pairing->channels; ++index)
      if (connectorOf(*pairing, end.side, index) == connector)
        run.push_back({end, index, pairing});
  }
  const auto isPatched = [&](const ChannelEnd &channelEnd) {
    return context.patching.pathOf(channelEnd.link) != nullptr;
  };
  for (const ChannelEnd &channelEnd : run)
    if (isPatched(channelEnd) != isPatched(run.front()))
      return {Kind::PartlyPatched, channelEnd.link,  nullptr,
              channelEnd.side,     Obstacle::noCord, run.front().link};
  return {};
}

Obstacle Fitter::layRun(const ChannelEnd &seed) {
  Pairing &pairing = *seed.pairing;
  if (fabric.links[seed.link].segmentCount > 0 &&
      isSet(segmentOf(seed.link, pairing.channels, seed.index, 0).cable))
    return {};

  // The run is gathered at the end where a splitter would have its head.
  ChannelEnd head = seed;
  const bool isFibre = medium->module != nullptr;
  const Shape &shape = context.shapeOf(seed.link);
  if (shape.port(0).isOpen || shape.port(1).isOpen)
    head.side = shape.port(0).isOpen ? Side::B : Side::A;
  else if (!isFibre)
    head.side =
        sideAt(context.shapeOf(seed.link).fit(pairing, *medium, 0).headPort);
  else if (pairing.lanesOf(at(Side::B), seed.index).portsPerConnector() >
           pairing.lanesOf(at(Side::A), seed.index).portsPerConnector())
    head.side = Side::B;
  CableRun run;
  if (const Obstacle obstacle = gather(head, run))
    return obstacle;

  const LinkId lead = isFibre ? leadOf<ChannelEnd>(run).link : leader;
  Obstacle nearest{Kind::NoCord, lead};
  for (const Part *listed : context.choices.of(lead).cablesAt(0)) {
    if (isFibre ? !isCord(*listed) || listed->cable->isShuffle()
                : listed->family != medium->family)
      continue;
    const Obstacle obstacle = tryCable(run, lead, *listed);
    if (!obstacle)
      return {};
    nearest.keepNearer(obstacle);
  }
  if (!isFibre)
    return nearest;
  // A shuffle is for links that no simpler cable can join.
  const Obstacle obstacle = layShuffle(seed, lead);
  if (!obstacle)
    return {};
  nearest.keepNearer(obstacle);
  return nearest;
}

Obstacle Fitter::checkRun(CableRun &run, LinkId lead, const Part &listed) {
  const bool isSplitter = listed.cable->isSplitter();
  Obstacle disorder;
  for (ChannelEnd &channelEnd : run) {
    channelEnd.fit = &context.shapeOf(channelEnd.link)
                          .fit(*channelEnd.pairing, listed, channelEnd.index);
    const FitVerdict &misfit = channelEnd.fit->misfit;
    // Lanes are often out of order only because the links go to different
    // places, which is the better thing to say.
    if (misfit && misfit->fault == Fault::LaneOrder) {
      disorder.keepNearer(misfitOf(channelEnd.link, listed, *misfit));
      continue;
    }
    if (!misfit &&
        (!isSplitter || channelEnd.fit->headPort == at(channelEnd.side)))
      continue;
    const bool isNamed =
        !hasSay(channelEnd.link, lead) ||
        llvm::any_of(
            context.choices.of(channelEnd.link).cablesAt(0),
            [&](const Part *own) { return own->family == listed.family; });
    if (!isNamed)
      return aboutCable(Kind::Conflict, channelEnd.link, listed, lead);
    if (misfit)
      return misfitOf(channelEnd.link, listed, *misfit,
                      channelEnd.fit->faultyPort);
    return aboutCable(Kind::Diverges, channelEnd.link, listed,
                      run.front().link);
  }
  if (const Obstacle obstacle = checkFarEnds(run, listed))
    return obstacle;
  for (const ChannelEnd &channelEnd : run)
    for (const LinkEnd end : {LinkEnd(channelEnd), channelEnd.far()})
      if (const Obstacle obstacle = checkUnmixed(end, listed, 0))
        return obstacle;
  return disorder;
}

Obstacle Fitter::tryCable(CableRun &run, LinkId lead, const Part &listed) {
  if (const Obstacle obstacle = checkRun(run, lead, listed))
    return obstacle;
  size_t index = 0;
  if (const Obstacle obstacle = chooseLength(run, lead, listed, index))
    return obstacle;

  // A straight cable is named after the A end of its first link.
  const ChannelEnd &first = run.front();
  ChannelEnd named = first;
  named.side = listed.cable->isSplitter() ? first.side : Side::A;
  const CableId cable =
      addCable(cableAt(named, *first.fit->lengths[index].part));
  const bool isHeadHere = first.fit->headPort == at(first.side);
  for (const ChannelEnd &channelEnd : run) {
    Segment &segment = segmentOf(channelEnd.link, channelEnd.pairing->channels,
                                 channelEnd.index, 0);
    segment.cable = cable;
    segment.leg = static_cast<uint16_t>(channelEnd.fit->leg);
    segment.headSide = isHeadHere ? channelEnd.side : opposite(channelEnd.side);
    plug(channelEnd, listed);
    plug(channelEnd.far(), listed);
  }
  return {};
}

// Each leg ends in one connector, which holds the links of that leg and no
// others.
Obstacle Fitter::checkFarEnds(const CableRun &run, const Part &listed) {
  if (run.size() == 1 && medium->module) {
    const ChannelEnd &only = run.front();
    const LaneSpan far =
        only.pairing->lanesOf(at(opposite(only.side)), only.index);
    if (far.width >= far.perConnector)
      return {};
  }
  const auto diverges = [&](const ChannelEnd &one, const ChannelEnd &other) {
    const bool isLater = one.link > other.link;
    return aboutCable(Kind::Diverges, isLater ? one.link : other.link, listed,
                      isLater ? other.link : one.link);
  };
  const auto isIn = [](const ChannelEnd &sought, const ChannelEnd &candidate) {
    return sought.link == candidate.link && sought.index == candidate.index;
  };
  CableRun facing;
  for (const ChannelEnd &channelEnd : run) {
    // Of an open end only the device is known.
    if (const End &far = context.endOf(channelEnd.far()); fabric.isOpen(far)) {
      for (const ChannelEnd &other : run)
        if (other.fit->leg == channelEnd.fit->leg &&
            context.endOf(other.far()).device != far.device)
          return diverges(channelEnd, other);
      continue;
    }
    if (const Obstacle obstacle = gather(
            {channelEnd.far(), channelEnd.index, channelEnd.pairing}, facing))
      return obstacle;
    for (const ChannelEnd &other : run)
      if (other.fit->leg == channelEnd.fit->leg &&
          llvm::none_of(facing, [&](const ChannelEnd &there) {
            return isIn(other, there);
          }))
        return diverges(channelEnd, other);
    for (const ChannelEnd &there : facing)
      if (llvm::none_of(run, [&](const ChannelEnd &other) {
            return isIn(other, there) && other.fit->leg == channelEnd.fit->leg;
          }))
        return diverges(channelEnd, there);
  }
  return {};
}

Obstacle Fitter::chooseLength(const CableRun &run, LinkId lead,
                              const Part &listed, size_t &index) const {
  Obstacle obstacle = aboutCable(Kind::TooShort, lead, listed);
  for (const ChannelEnd &channelEnd : run)
    if (const Length route = context.routeToCover(
            channelEnd.link,
            fabric.routeLengthOf(fabric.links[channelEnd.link]), listed);
        route > obstacle.route) {
      obstacle.route = route;
      obstacle.link = channelEnd.link;
    }
  const Length route = obstacle.route;
  const LinkId longest = obstacle.link;

  const auto &lengths = run.front().fit->lengths;
  const auto *sold = llvm::partition_point(
      lengths, [&](const CableFit::Sold &each) { return each.length < route; });
  for (; sold != lengths.end(); ++sold) {
    if (!covers(listed, *sold->part))
      continue;
    const auto *objector =
        llvm::find_if(run, [&](const ChannelEnd &channelEnd) {
          return hasSay(channelEnd.link, lead) &&
                 !context.choices.of(channelEnd.link)
                      .allowsCable(0, *sold->part);
        });
    if (objector != run.end()) {
      if (obstacle.kind == Kind::TooShort)
        obstacle =
            aboutCable(Kind::Conflict, objector->link, *sold->part, lead);
      continue;
    }
    index = sold - lengths.begin();
    for (const ChannelEnd &channelEnd : run)
      if (const Misfit *misfit = channelEnd.fit->lengths[index].misfit.get()) {
        obstacle = misfitOf(channelEnd.link, *sold->part, *misfit);
        obstacle.route = route;
        obstacle.other = longest == channelEnd.link ? LinkId::None : longest;
        return obstacle;
      }
    return {};
  }
  return obstacle;
}

Obstacle Fitter::checkUnmixed(LinkEnd end, const Part &cable,
                              size_t cord) const {
  const CageId cage = context.endOf(end).cage;
  if (plugged[cage] !=
          (cable.cable->isSplitter() ? Plugged::Straight : Plugged::Splitter) ||
      fabric.cages[cage].upperWays != 0 ||
      context.shapeOf(end.link).waived().has(Fault::Mixed))
    return {};
  return {Kind::Mixed, end.link, &cable, end.side, static_cast<int8_t>(cord)};
}

void Fitter::plug(LinkEnd end, const Part &cable) {
  Plugged &state = plugged[context.endOf(end).cage];
  if (!isCord(cable))
    state = Plugged::Direct;
  else
    state = cable.cable->isSplitter() ? Plugged::Splitter : Plugged::Straight;
}

Fitter::LaidCable Fitter::cableAt(const ChannelEnd &channelEnd,
                                  const Part &part) {
  const auto &[link, side] = static_cast<const LinkEnd &>(channelEnd);
  const Part *module = channelEnd.pairing->modules[at(side)];
  if (!module)
    return {part.id, link, side};
  return {part.id, link, side, module->module->connectors,
          connectorOf(*channelEnd.pairing, side, channelEnd.index)};
}

CableId Fitter::addCable(const LaidCable &cable) {
  groupCables.push_back(cable);
  return fabric.addCable(cable.part, namesakeOf(cable));
}

Endpoint Fitter::namesakeOf(const LaidCable &cable) {
  if (cable.passage) {
    const Patching &patching = context.patching;
    const PanelJack &jack =
        patching.passagesOf(*patching.pathOf(cable.link))[*cable.passage]
            .jacks[1];
    return {jack.panel, AdapterId::None, fabric.namedPort(spellPosition(jack))};
  }
  Endpoint place = context.endOf({cable.link, cable.side});
  const Port &port = fabric.ports[place.port];
  if (!port.type)
    return place;
  if (cable.connectors == 1)
    place.port = port.wholeCage;
  else if (cable.connectors != port.ways)
    place.port = fabric.partPort(port.part, port.cage, cable.connectors,
                                 cable.connector);
  return place;
}

} // namespace fabc::lower::media
