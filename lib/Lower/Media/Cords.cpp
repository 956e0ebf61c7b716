// The patch cords of a link that passes through panels.
#include "Fitter.h"

#include "fabc/IR/Sockets.h"

namespace fabc::lower::media {
using namespace ir;
using Kind = Obstacle::Kind;
namespace {

/// Cords that mate are tried in every combination, for one whose polarity is
/// right. Real lists give a handful; this bounds the others.
constexpr unsigned maxCombinations = 1024;

/// The end of its link whose plug a cord carries, with all the links in that;
/// nothing if it is the link's own.
std::optional<Side> sideOf(const Path &path, size_t cord) {
  if (path.fanStep)
    return cord <= *path.fanStep ? Side::A : Side::B;
  if (cord == 0)
    return Side::A;
  return cord == path.steps ? std::optional(Side::B) : std::nullopt;
}

bool isAtModule(const Path &path, size_t cord) {
  return cord == 0 || cord == path.steps;
}

/// The cord that is so many from one end; also the reverse.
size_t cordFrom(const Path &path, Side side, size_t distance) {
  return side == Side::A ? distance : path.steps - distance;
}

/// Where a cord's end that points away from that side is plugged in.
const PanelJack &jackAfter(llvm::ArrayRef<Passage> way, Side side,
                           size_t cord) {
  return side == Side::A ? way[cord].jacks[0] : way[cord - 1].jacks[1];
}

} // namespace

CordSocket Fitter::socketIn(const Passage &passage, size_t face) const {
  const PanelJack &jack = passage.jacks[face];
  const Part &panel = fabric.catalog[fabric.devices[jack.panel].part];
  if (panel.panel->hasFibre)
    return {
        &panel,
        panel.panel->connectorAt(jack.isRear ? WhichEnd::Tail : WhichEnd::Head),
        std::nullopt};
  if (!passage.hasTrunk())
    return {&panel, std::nullopt, std::nullopt};
  const Part &trunk = fabric.catalog[fabric.cables[passage.segment.cable].part];
  const bool isHead = at(passage.segment.headSide) == face;
  return {&trunk, (isHead ? trunk.cable->head : trunk.cable->tail).connector,
          std::nullopt};
}

std::array<CordSocket, 2> Fitter::socketsOf(const ChannelEnd &channelEnd,
                                            const Path &path,
                                            size_t index) const {
  const llvm::ArrayRef<Passage> way =
      context.patching.passagesOf(path, channelEnd.index);
  const auto inModule = [&](size_t end) {
    const Part *module = channelEnd.pairing->modules[end];
    CordSocket socket{module, std::nullopt, std::nullopt};
    if (context.shapeOf(channelEnd.link).port(end).isOpen)
      return socket;
    socket.connector = module->module->connector;
    if (!path.fanStep)
      socket.lanes = channelEnd.pairing->lanesOf(end, channelEnd.index);
    return socket;
  };
  return {index == 0 ? inModule(0) : socketIn(way[index - 1], 1),
          index == path.steps ? inModule(1) : socketIn(way[index], 0)};
}

size_t Fitter::cordOf(const ChannelEnd &member, const Path &path,
                      size_t index) const {
  const std::optional<Side> side = sideOf(path, index);
  return side ? cordFrom(*context.patching.pathOf(member.link), member.side,
                         cordFrom(path, *side, index))
              : index;
}

/// The channels that share a cord: several, if it leaves a split port.
Obstacle Fitter::gatherCord(const ChannelEnd &channelEnd, const Path &path,
                            size_t index, CableRun &run) {
  const std::optional<Side> side = sideOf(path, index);
  if (!side) {
    run.assign(1, channelEnd);
    return {};
  }
  if (const Obstacle obstacle = gather(
          {{channelEnd.link, *side}, channelEnd.index, channelEnd.pairing},
          run))
    return obstacle;

  // A straight cord takes them all to one position, and a splitter none.
  const Patching &patching = context.patching;
  for (const ChannelEnd &member : run) {
    const Path &own = *patching.pathOf(member.link);
    if (!path.fanStep && !own.fanStep)
      continue;
    const size_t cord = cordOf(member, path, index);
    if (!path.fanStep || !own.fanStep || cord > own.steps ||
        sideOf(own, cord) != member.side ||
        jackAfter(patching.passagesOf(own, member.index), member.side, cord) !=
            jackAfter(patching.passagesOf(path, channelEnd.index), *side,
                      index))
      return {Kind::Scatters,   std::max(member.link, channelEnd.link),
              nullptr,          std::nullopt,
              Obstacle::noCord, std::min(member.link, channelEnd.link)};
  }
  return {};
}

Obstacle Fitter::findCords(const ChannelEnd &channelEnd, const Path &path,
                           size_t index, Cords &cords) {
  CableRun run;
  if (const Obstacle obstacle = gatherCord(channelEnd, path, index, run))
    return obstacle;
  const auto indexIn = [&](const ChannelEnd &member) {
    return cordOf(member, path, index);
  };
  const auto about = [&](Kind kind, const ChannelEnd &member,
                         const Part *part) {
    return Obstacle{kind, member.link, part, std::nullopt,
                    static_cast<int8_t>(indexIn(member))};
  };
  const auto routeOf = [&](const ChannelEnd &member) {
    return context.patching.cordsOf(
        *context.patching.pathOf(member.link))[indexIn(member)];
  };
  const ChannelEnd &lead = leadOf<ChannelEnd>(run);
  const ChannelEnd &longest = *llvm::max_element(
      run, [&](const ChannelEnd &left, const ChannelEnd &right) {
        return routeOf(left) < routeOf(right);
      });

  // An earlier link of the same cord may have chosen it already.
  llvm::SmallVector<const Part *> listed(
      context.choices.of(lead.link).cablesAt(indexIn(lead)));
  const Segment laid =
      segmentOf(channelEnd.link, path.channels, channelEnd.index,
                context.patching.segmentOfCord(path, index));
  if (isSet(laid.cable))
    listed = {&fabric.catalog[fabric.cables[laid.cable].part]};

  const std::array<CordSocket, 2> sockets = socketsOf(channelEnd, path, index);
  const std::optional<Side> side = sideOf(path, index);
  Obstacle nearest{Kind::NoCord, lead.link};
  const auto tryCord = [&](const Part &part) {
    const CordFit &fit =
        context.combinations.fit(part, sockets, *channelEnd.pairing->modules[0],
                                 context.shapeOf(channelEnd.link).waived());
    if (fit.misfit)
      return Obstacle{Kind::Misfit,
                      channelEnd.link,
                      &part,
                      std::nullopt,
                      static_cast<int8_t>(index),
                      LinkId::None,
                      &*fit.misfit,
                      nullptr,
                      {},
                      &fit};
    if (side && isAtModule(path, index))
      if (const Obstacle mixed =
              checkUnmixed({channelEnd.link, *side}, part, index))
        return mixed;
    const Part *sold = shortestCovering(
        fabric.catalog, part,
        context.routeToCover(longest.link, routeOf(longest), part));
    if (!sold) {
      Obstacle obstacle = about(Kind::TooShort, longest, &part);
      obstacle.route = routeOf(longest);
      return obstacle;
    }
    for (const ChannelEnd &member : run)
      if (hasSay(member.link, lead.link) &&
          !context.choices.of(member.link)
               .allowsCable(indexIn(member), *sold)) {
        Obstacle obstacle = about(Kind::Conflict, member, sold);
        obstacle.other = lead.link;
        return obstacle;
      }
    const CordSocket &head = sockets[fit.isReversed ? 1 : 0];
    const auto leg = static_cast<uint16_t>(
        part.cable->isSplitter() && head.lanes ? legOf(*part.cable, *head.lanes)
                                               : 0);
    cords.push_back({sold, fit.isReversed, {0, leg}});
    // Between couplers or open ends, only the whole channel shows which way
    // round it goes.
    if (part.cable->isStraight() && !isSet(laid.cable) &&
        !sockets[0].connector && !sockets[1].connector)
      cords.push_back({sold, !fit.isReversed});
    if (isSet(laid.cable) && part.cable->isStraight())
      cords.back().isReversed = laid.headSide == Side::B;
    return Obstacle();
  };
  for (const Part *part : listed)
    if (isCord(*part))
      nearest.keepNearer(tryCord(*part));
  return cords.empty() ? nearest : Obstacle();
}

// The last cord changes fastest, so each is the earliest listed that can be
// part of a working channel, given those before it.
Obstacle Fitter::chooseCords(const ChannelEnd &channelEnd, const Path &path,
                             llvm::ArrayRef<Cords> cords, Cords &chosen) {
  const Shape &shape = context.shapeOf(channelEnd.link);
  Channel channel{channelEnd.pairing->modules,
                  {channelEnd.pairing->lanesOf(0, channelEnd.index),
                   channelEnd.pairing->lanesOf(1, channelEnd.index)},
                  {shape.port(0).isOpen, shape.port(1).isOpen},
                  {Channel::Element()}};
  llvm::SmallVector<size_t, 3> places = {0};
  for (const Passage &passage :
       context.patching.passagesOf(path, channelEnd.index)) {
    appendPassage(fabric, passage, channel);
    places.push_back(channel.elements.size());
    channel.elements.emplace_back();
  }

  Obstacle nearest;
  chosen.resize(cords.size());
  for (unsigned attempt = 0; attempt < maxCombinations; ++attempt) {
    size_t digits = attempt;
    for (size_t index = cords.size(); index-- > 0;) {
      channel.elements[places[index]] = chosen[index] =
          cords[index][digits % cords[index].size()];
      digits /= cords[index].size();
    }
    if (digits > 0)
      break;
    const ChannelFit &fit = context.combinations.fit(channel, shape.waived());
    if (!fit.fault)
      return {};
    const size_t element = fit.fault->element;
    nearest.keepNearer({Kind::Misfit, channelEnd.link,
                        channel.elements[element].part, std::nullopt,
                        llvm::is_contained(places, element)
                            ? static_cast<int8_t>(channel.cordsBefore(element))
                            : Obstacle::noCord,
                        LinkId::None, &fit.fault->misfit, &fit});
  }
  return nearest;
}

void Fitter::addCord(const ChannelEnd &channelEnd, const Path &path,
                     size_t index, const Channel::Element &cord) {
  const Patching &patching = context.patching;
  if (isSet(segmentOf(channelEnd.link, path.channels, channelEnd.index,
                      patching.segmentOfCord(path, index))
                .cable))
    return;
  CableRun run;
  gatherCord(channelEnd, path, index, run);
  const bool isSplitter = cord.part->cable->isSplitter();

  const CableId cable = addCable(
      index == 0 || isSplitter
          ? cableAt(run.front(), *cord.part)
          : LaidCable{.part = cord.part->id,
                      .link = channelEnd.link,
                      .passage =
                          size_t{channelEnd.index} * path.steps + index - 1});

  const Side side = sideOf(path, index).value_or(channelEnd.side);
  for (const ChannelEnd &member : run) {
    const Path &own = *patching.pathOf(member.link);
    Segment &segment =
        segmentOf(member.link, own.channels, member.index,
                  patching.segmentOfCord(own, cordOf(member, path, index)));
    segment.cable = cable;
    // The links of one cord may be written in opposite directions.
    segment.headSide =
        cord.isReversed == (member.side == side) ? Side::B : Side::A;
    if (isSplitter)
      segment.leg = static_cast<uint16_t>(
          legOf(*cord.part->cable,
                member.pairing->lanesOf(at(member.side), member.index)));
    if (isAtModule(path, index))
      plug(member, *cord.part);
  }
}

Obstacle Fitter::layPatched(const ChannelEnd &channelEnd, const Path &path) {
  llvm::SmallVector<Cords, 3> cords(path.steps + 1);
  for (size_t index = 0; index < cords.size(); ++index)
    if (const Obstacle obstacle =
            findCords(channelEnd, path, index, cords[index]))
      return obstacle;
  Cords chosen;
  if (const Obstacle obstacle = chooseCords(channelEnd, path, cords, chosen))
    return obstacle;

  for (size_t index = 0; index < cords.size(); ++index)
    addCord(channelEnd, path, index, chosen[index]);
  passTrunks(path, channelEnd.index);
  return {};
}

void Fitter::passTrunks(const Path &path, unsigned channel) {
  for (const auto &[index, passage] :
       llvm::enumerate(context.patching.passagesOf(path, channel))) {
    if (!passage.hasTrunk())
      continue;
    Segment &segment =
        segmentOf(path.link, path.channels, channel,
                  context.patching.segmentOfCord(path, index) + 1);
    segment = passage.segment;
    segment.channel = static_cast<uint8_t>(channel);
  }
}

} // namespace fabc::lower::media
