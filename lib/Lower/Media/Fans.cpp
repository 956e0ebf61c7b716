// The positions of links whose lanes a panel deals out: a shuffle box, or a
// cassette that breaks out parallel optics.
//
// Links that share a plug at either end take one unit of that panel together,
// at the connectors that its map gives them. At every other step, the links of
// a plug share one position.
#include "Patching.h"

#include "fabc/IR/Report.h"
#include "fabc/Support/Codes/Media.h"

namespace fabc::lower::media {
using namespace ir;
namespace {

WayPlace seenFrom(Side side, WayPlace place) {
  place.entry ^= at(side);
  return place;
}

bool isSameUnit(const WayPlace &left, const WayPlace &right) {
  return left.way == right.way && left.unit == right.unit &&
         left.entry == right.entry;
}

bool isSamePlace(const WayPlace &left, const WayPlace &right) {
  return isSameUnit(left, right) &&
         left.track.connectors == right.track.connectors;
}

} // namespace

ConnectorKey Patching::plugOf(const Path &path, Side side,
                              unsigned channel) const {
  return {fabric.links[path.link].end(side).cage,
          path.lanesOf(side, channel).connector()};
}

Strand Patching::strandOf(const Path &path, unsigned channel,
                          Side headSide) const {
  Strand strand{path.link, channel, headSide};
  for (size_t end = 0; end < 2; ++end) {
    strand.plugs[end] = plugOf(path, strand.sideAt(end), channel);
    strand.lanes[end] = path.lanesOf(strand.sideAt(end), channel);
    // Wavelengths on one pair of fibres go wherever its one lane does.
    if (!path.modules[at(strand.sideAt(end))]->module->module->isParallel)
      strand.lanes[end] = {0, 1, 1, 1, strand.lanes[end].rate};
  }
  return strand;
}

Patching::Stop Patching::fanStopOf(const Strand &strand) {
  Path &path = paths[pathIndices[strand.link]];
  return {&path, strand.channel, path.fanStep.value_or(0)};
}

void Patching::indexPlugs() {
  for (const Path &path : llvm::reverse(paths)) {
    if (!path.fanStep || !path.hasModules() || path.isBroken)
      continue;
    firstPlugEnds.resize(fabric.cages.size(), noIndex);
    for (unsigned channel = path.channels; channel-- > 0;)
      for (const Side side : llvm::reverse(bothSides)) {
        const auto [cage, connector] = plugOf(path, side, channel);
        const auto own = static_cast<uint32_t>(plugEnds.size());
        plugEnds.push_back({path.link, std::exchange(firstPlugEnds[cage], own),
                            static_cast<uint8_t>(channel),
                            static_cast<uint8_t>(connector), side});
      }
  }
}

template <typename Visit>
void Patching::forEachInPlug(ConnectorKey plug, Visit visit) {
  for (uint32_t index = firstPlugEnds[plug.first]; index != noIndex;
       index = plugEnds[index].next)
    if (PlugEnd &end = plugEnds[index];
        isSet(end.link) && end.connector == plug.second)
      visit(end);
}

std::pair<Patching::PlugStep, Side>
Patching::sharingOf(const Stop &stop) const {
  const Path &path = *stop.path;
  const Side side = stop.step < path.fanStep ? Side::A : Side::B;
  return {{plugOf(path, side, stop.channel),
           side == Side::A ? stop.step : path.steps - 1 - stop.step},
          side};
}

/// Whether neither jack of a place has the cord of another plug.
bool Patching::areJacksFree(const Stop &stop, const WayPlace &place) const {
  const Passage passage = ways.passageAt(place);
  return llvm::all_of(bothSides, [&](Side side) {
    const PanelJack &jack = passage.jacks[at(side)];
    const auto held = fanJacks.find({jack.panel, jack.position, jack.isRear});
    return held == fanJacks.end() ||
           held->second == plugOf(*stop.path, side, stop.channel);
  });
}

void Patching::claimJacks(const Stop &stop, const WayPlace &place) {
  if (lockedFans.empty())
    return;
  const Passage passage = ways.passageAt(place);
  for (const Side side : bothSides) {
    const PanelJack &jack = passage.jacks[at(side)];
    fanJacks.try_emplace({jack.panel, jack.position, jack.isRear},
                         plugOf(*stop.path, side, stop.channel));
  }
}

bool Patching::lockShared(const Stop &stop, const WayPlace &locked,
                          bool isSlotFree) {
  if (stop.step == stop.path->fanStep) {
    lockedFans[stop.index()] = locked;
    if (!fabric.isOmitted(fabric.links[stop.path->link]))
      claimJacks(stop, locked);
    return true;
  }
  const auto [key, side] = sharingOf(stop);
  if (isSlotFree)
    sharedPlaces.try_emplace(key, seenFrom(side, locked));
  const auto shared = sharedPlaces.find(key);
  if (shared == sharedPlaces.end() ||
      !isSamePlace(shared->second, seenFrom(side, locked)))
    return false;
  place(stop, locked);
  return true;
}

void Patching::placeShared(const Stop &stop) {
  const auto [key, side] = sharingOf(stop);
  if (const auto shared = sharedPlaces.find(key); shared != sharedPlaces.end())
    if (const WayPlace own = seenFrom(side, shared->second);
        ways[own.way].panels[own.entry] == patchOf(stop).panel)
      return place(stop, own);
  if (const std::optional<WayPlace> found = take(stop)) {
    sharedPlaces.try_emplace(key, seenFrom(side, *found));
    place(stop, *found);
  }
}

/// All that `seed` reaches through shared plugs, with their heads on its side.
llvm::SmallVector<Strand, 16> Patching::gatherStrands(const Strand &seed) {
  llvm::SmallVector<Strand, 16> all = {seed};
  for (size_t next = 0; next < all.size() && next <= mostStrands; ++next)
    for (size_t end = 0; end < 2; ++end)
      forEachInPlug(all[next].plugs[end], [&](const PlugEnd &member) {
        if (llvm::none_of(all, [&](const Strand &known) {
              return known.link == member.link &&
                     known.channel == member.channel;
            }))
          all.push_back(
              strandOf(*pathOf(member.link), member.channel,
                       end == 0 ? member.side : opposite(member.side)));
      });
  return all;
}

/// Whether each strand names the panel of that way at which it would go in.
bool Patching::checkSameWay(llvm::ArrayRef<Strand> strands,
                            const WayPlace &unit) {
  for (const Strand &strand : strands) {
    const DeviceId named = patchOf(fanStopOf(strand)).panel;
    const DeviceId needed = ways[unit.way].panels[at(strand.headSide)];
    if (named == needed)
      continue;
    const Link &link = fabric.links[strand.link];
    const Link &first = fabric.links[strands.front().link];
    reportLink(diags, fabric, link, diag::RunDiverges,
               fabric.statementOf(link).throughRange,
               "this link goes through `{}`, but shares plugs with links that "
               "go through `{}`",
               fabric.nameOf(named), fabric.nameOf(needed))
        .note(fabric.statementOf(first).range, "one of those is {} -> {}",
              fabric.describe(first.a()), fabric.describe(first.b()))
        .help("send all the links of a plug through one panel");
    return false;
  }
  return true;
}

/// A lock has no rows for omitted links, so they may be on other ports than
/// when their neighbours were installed. This leaves them out, and places the
/// rest. False if there are none.
bool Patching::placeWithoutOmitted(const Stop &stop,
                                   llvm::ArrayRef<Strand> strands) {
  const auto isOmitted = [&](const Strand &strand) {
    return fabric.isOmitted(fabric.links[strand.link]);
  };
  if (lockedFans.empty() || llvm::none_of(strands, isOmitted))
    return false;
  for (const Strand &strand : llvm::make_filter_range(strands, isOmitted)) {
    fanStopOf(strand).path->isBroken = true;
    for (const ConnectorKey &plug : strand.plugs)
      forEachInPlug(plug, [&](PlugEnd &member) {
        if (fabric.isOmitted(fabric.links[member.link]))
          member.link = LinkId::None;
      });
  }
  if (!stop.path->isBroken)
    placeFan(stop);
  return true;
}

void Patching::placeFan(const Stop &stop) {
  auto strands = gatherStrands(strandOf(*stop.path, stop.channel, Side::A));
  const auto giveUp = [&] {
    for (const Strand &strand : strands)
      fanStopOf(strand).path->isBroken = true;
  };
  // A locked link fixes the unit, and the connectors of all the others.
  const Strand *locked = llvm::find_if(strands, [&](const Strand &strand) {
    return lockedFans.contains(fanStopOf(strand).index());
  });
  const bool isLocked = locked != strands.end();
  const auto goesElsewhere = [&](const Strand &strand) {
    return strand.headSide == Side::A &&
           patchOf(fanStopOf(strand)).panel != patchOf(stop).panel;
  };
  if (llvm::any_of(strands, goesElsewhere) &&
      placeWithoutOmitted(stop, strands))
    return;
  const Stop lead = isLocked ? fanStopOf(*locked) : stop;
  const std::optional<WayPlace> unit =
      isLocked ? lockedFans.at(lead.index()) : take(stop);
  if (!unit)
    return giveUp();
  if (isLocked || unit->entry != 0)
    strands =
        gatherStrands(strandOf(*lead.path, lead.channel, sideAt(unit->entry)));
  const Passageway &way = ways[unit->way];
  if (way.isBroken || !checkSameWay(strands, *unit))
    return giveUp();

  const Crossing &crossing = *way.crossing;
  if (const std::optional<PatternBreach> breach = seatStrands(
          crossing.map, strands,
          isLocked ? std::optional<unsigned>(unit->track.connectors[0])
                   : std::nullopt)) {
    if (placeWithoutOmitted(stop, strands))
      return;
    const Link &link = fabric.links[strands[breach->strand].link];
    const Misfit misfit = describeBreach(
        fabric, crossing.map,
        way.trunk == Patch::noTrunk
            ? fmt::format("`{}` ({})", fabric.nameOf(way.panels[0]),
                          ways.partOf(way.panels[0])->name)
            : fmt::format("the panels `{}` and `{}`",
                          fabric.nameOf(way.panels[0]),
                          fabric.nameOf(way.panels[1])),
        strands, *breach);
    DiagBuilder diag =
        reportLink(diags, fabric, link, diag::ShufflePattern,
                   fabric.statementOf(link).throughRange, "{}", misfit.reason);
    for (const std::string &detail : misfit.details)
      diag.detail("{}", detail);
    noteOwner(diag, fabric, {way.panels[0]});
    if (isLocked)
      noteLockRow(diag, fabric, lead.path->link);
    diag.help("{}", misfit.remedy);
    return giveUp();
  }

  const auto placeOf = [&](const Strand &strand) {
    const Fibre first =
        fibreAt(strand.connectors[0], strand.lanes[0].offset() + 1);
    return WayPlace{unit->way,
                    at(strand.headSide),
                    unit->unit,
                    {strand.connectors,
                     crossing.toRear.follow(WhichEnd::Head, first).connector}};
  };
  const auto clashes = [&](const Strand &strand) {
    const Stop own = fanStopOf(strand);
    const auto kept = lockedFans.find(own.index());
    return !areJacksFree(own, placeOf(strand)) ||
           (kept != lockedFans.end() &&
            !isSamePlace(kept->second, placeOf(strand)));
  };
  if (isLocked && llvm::any_of(strands, clashes) &&
      placeWithoutOmitted(stop, strands))
    return;
  for (const Strand &strand : strands) {
    const Stop own = fanStopOf(strand);
    place(own, placeOf(strand));
    if (isLocked && clashes(strand))
      reportLockClash(lockedFans.contains(own.index()) ? own : lead);
    claimJacks(own, placeOf(strand));
  }
}

} // namespace fabc::lower::media
