// The patch cords of a link that passes through panels.
#include "Fitter.h"

namespace fabc::lower::media {
using namespace ir;
using Kind = Obstacle::Kind;
namespace {

/// Cords that mate are tried in every combination, for one whose polarity is
/// right. Real lists give a handful; this bounds the others.
constexpr unsigned maxCombinations = 1024;

/// The end of its link that a cord plugs into; nothing between two panels.
std::optional<Side> sideOf(const Path &path, size_t cord) {
  if (cord == 0)
    return Side::A;
  return cord == path.trunks ? std::optional(Side::B) : std::nullopt;
}

size_t cordAt(const Path &path, Side side) {
  return side == Side::A ? 0 : path.trunks;
}

} // namespace

std::array<CordSocket, 2> Fitter::socketsOf(const ChannelEnd &channelEnd,
                                            const Path &path,
                                            size_t index) const {
  const llvm::ArrayRef<Passage> way =
      context.patching.passagesOf(path, channelEnd.index);
  const auto inModule = [&](Side side) {
    return CordSocket{channelEnd.pairing->modules[at(side)], WhichEnd::Head,
                      channelEnd.pairing->lanesOf(at(side), channelEnd.index)};
  };
  const auto inTrunk = [&](const Passage &passage, Side facing) {
    return CordSocket{
        &fabric.catalog[fabric.cables[passage.segment.cable].part],
        passage.segment.headSide == facing ? WhichEnd::Head : WhichEnd::Tail,
        std::nullopt};
  };
  return {index == 0 ? inModule(Side::A) : inTrunk(way[index - 1], Side::B),
          index == path.trunks ? inModule(Side::B)
                               : inTrunk(way[index], Side::A)};
}

/// The channels that share a cord: several, if it leaves a split port.
Obstacle Fitter::gatherCord(const ChannelEnd &channelEnd, const Path &path,
                            size_t index, CableRun &run) {
  if (const std::optional<Side> side = sideOf(path, index))
    return gather(
        {{channelEnd.link, *side}, channelEnd.index, channelEnd.pairing}, run);
  run.assign(1, channelEnd);
  return {};
}

Obstacle Fitter::findCords(const ChannelEnd &channelEnd, const Path &path,
                           size_t index, Cords &cords) {
  CableRun run;
  if (const Obstacle obstacle = gatherCord(channelEnd, path, index, run))
    return obstacle;
  const auto indexIn = [&](const ChannelEnd &member) {
    return run.size() == 1
               ? index
               : cordAt(*context.patching.pathOf(member.link), member.side);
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

  // An earlier link of the same splitter may have chosen it already.
  llvm::SmallVector<const Part *> listed(
      context.choices.of(lead.link).cablesAt(indexIn(lead)));
  const CableId laid =
      segmentOf(channelEnd.link, path.channels, channelEnd.index, 2 * index)
          .cable;
  if (isSet(laid))
    listed = {&fabric.catalog[fabric.cables[laid].part]};

  const std::array<CordSocket, 2> sockets = socketsOf(channelEnd, path, index);
  const std::optional<Side> side = sideOf(path, index);
  Obstacle nearest{Kind::NoCord, lead.link};
  const auto tryCord = [&](const Part &part) {
    const CordFit &fit = context.combinations.fit(
        part, sockets, *channelEnd.pairing->modules[0]);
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
    if (side)
      if (const Obstacle mixed =
              checkUnmixed({channelEnd.link, *side}, part, index))
        return mixed;
    const Part *sold = shortestCovering(fabric.catalog, part, routeOf(longest));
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
    cords.push_back({sold, fit.isReversed});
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
                             llvm::ArrayRef<Cords> cords, Channel &channel) {
  channel.modules = channelEnd.pairing->modules;
  channel.elements.emplace_back();
  for (const Passage &passage :
       context.patching.passagesOf(path, channelEnd.index)) {
    const auto panel = [&](size_t end) {
      return Channel::Element{
          &fabric.catalog[fabric.devices[passage.panels[end]].part]};
    };
    const Part &trunk =
        fabric.catalog[fabric.cables[passage.segment.cable].part];
    channel.elements.append({panel(0),
                             {&trunk, passage.segment.headSide == Side::B},
                             panel(1),
                             {}});
  }

  Obstacle nearest;
  for (unsigned attempt = 0; attempt < maxCombinations; ++attempt) {
    size_t digits = attempt;
    for (size_t index = cords.size(); index-- > 0;) {
      channel.elements[4 * index] = cords[index][digits % cords[index].size()];
      digits /= cords[index].size();
    }
    if (digits > 0)
      break;
    const ChannelFit &fit = context.combinations.fit(channel);
    if (!fit.fault)
      return {};
    const size_t element = fit.fault->element;
    nearest.keepNearer(
        {Kind::Misfit, channelEnd.link, channel.elements[element].part,
         std::nullopt,
         element % 4 == 0 ? static_cast<int8_t>(element / 4) : Obstacle::noCord,
         LinkId::None, &fit.fault->misfit, &fit});
  }
  return nearest;
}

void Fitter::addCord(const ChannelEnd &channelEnd, const Path &path,
                     size_t index, const Channel::Element &cord) {
  if (isSet(
          segmentOf(channelEnd.link, path.channels, channelEnd.index, 2 * index)
              .cable))
    return;
  CableRun run;
  gatherCord(channelEnd, path, index, run);
  const bool isSplitter = cord.part->cable->legs > 1;

  Endpoint name;
  if (index == 0 || isSplitter) {
    name = plugAt(run.front());
  } else {
    const Passage &before =
        context.patching.passagesOf(path, channelEnd.index)[index - 1];
    name = {before.panels[1], AdapterId::None,
            fabric.namedPort(std::to_string(before.positions[1]))};
  }
  const CableId cable = fabric.cables.add({cord.part->id, name});

  const bool atModule = sideOf(path, index).has_value();
  for (const ChannelEnd &member : run) {
    const Path &own = *context.patching.pathOf(member.link);
    Segment &segment =
        segmentOf(member.link, own.channels, member.index,
                  2 * (atModule ? cordAt(own, member.side) : index));
    segment.cable = cable;
    segment.headSide = cord.isReversed ? Side::B : Side::A;
    if (isSplitter) {
      segment.headSide = member.side;
      segment.leg = static_cast<uint16_t>(
          legOf(*cord.part->cable,
                member.pairing->lanesOf(at(member.side), member.index)));
    }
    if (atModule)
      plug(member, *cord.part);
  }
}

Obstacle Fitter::layPatched(const ChannelEnd &channelEnd, const Path &path) {
  llvm::SmallVector<Cords, 3> cords(path.trunks + 1);
  for (size_t index = 0; index < cords.size(); ++index)
    if (const Obstacle obstacle =
            findCords(channelEnd, path, index, cords[index]))
      return obstacle;
  Channel channel;
  if (const Obstacle obstacle = chooseCords(channelEnd, path, cords, channel))
    return obstacle;

  for (size_t index = 0; index < cords.size(); ++index)
    addCord(channelEnd, path, index, channel.elements[4 * index]);
  for (const auto &[index, passage] :
       llvm::enumerate(context.patching.passagesOf(path, channelEnd.index))) {
    Segment &segment = segmentOf(channelEnd.link, path.channels,
                                 channelEnd.index, 2 * index + 1);
    segment = passage.segment;
    segment.channel = static_cast<uint8_t>(channelEnd.index);
  }
  return {};
}

} // namespace fabc::lower::media
