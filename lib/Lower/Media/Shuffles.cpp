// Shuffle cables, each of which serves several plugs at both its ends.
#include "Fitter.h"

namespace fabc::lower::media {
using namespace ir;
using Kind = Obstacle::Kind;
namespace {

bool isShuffle(const Part *part) { return part->cable->isShuffle(); }

} // namespace

/// All that `seed` reaches through shared plugs, each seen from the same end of
/// the cable, and each after one with which it shares a plug.
Obstacle Fitter::gatherShuffle(const ChannelEnd &seed, CableRun &all) {
  all.assign(1, seed);
  CableRun run;
  for (size_t next = 0; next < all.size() && next <= mostStrands; ++next)
    for (const bool isFar : {false, true}) {
      ChannelEnd from = all[next];
      if (isFar)
        from.side = opposite(from.side);
      if (const Obstacle obstacle = gather(from, run))
        return obstacle;
      for (ChannelEnd &member : run) {
        if (isFar)
          member.side = opposite(member.side);
        if (llvm::none_of(all, [&](const ChannelEnd &known) {
              return known.link == member.link && known.index == member.index;
            }))
          all.push_back(member);
      }
    }
  return {};
}

Obstacle Fitter::layShuffle(const ChannelEnd &seed, LinkId runLead) {
  if (llvm::none_of(context.choices.of(runLead).cables, isShuffle) &&
      llvm::none_of(context.choices.of(leader).cables, isShuffle))
    return {Kind::NoCord, runLead};
  CableRun all;
  if (const Obstacle obstacle = gatherShuffle(seed, all))
    return obstacle;
  const LinkId lead = leadOf<ChannelEnd>(all).link;
  Obstacle nearest{Kind::NoCord, lead};
  for (const Part *listed : context.choices.of(lead).cablesAt(0)) {
    if (!isShuffle(listed))
      continue;
    const Obstacle obstacle = tryShuffle(all, lead, *listed);
    if (!obstacle)
      return {};
    nearest.keepNearer(obstacle);
  }
  return nearest;
}

Obstacle Fitter::tryShuffle(CableRun &all, LinkId lead, const Part &listed) {
  for (ChannelEnd &member : all) {
    member.fit = &context.shapeOf(member.link)
                      .fit(*member.pairing, listed, member.index);
    // The pattern says more of lanes that are out of order.
    if (const FitVerdict &misfit = member.fit->misfit;
        misfit && misfit->fault != Fault::LaneOrder)
      return misfitOf(member.link, listed, *misfit, member.fit->faultyPort);
  }

  const bool isHeadHere = all.front().fit->headPort == at(all.front().side);
  llvm::SmallVector<Strand, 16> strands;
  for (const ChannelEnd &member : all) {
    Strand &strand = strands.emplace_back(
        Strand{member.link, member.index,
               isHeadHere ? member.side : opposite(member.side)});
    for (size_t end = 0; end < 2; ++end) {
      const Side side = strand.sideAt(end);
      strand.lanes[end] = member.pairing->lanesOf(at(side), member.index);
      strand.plugs[end] = {fabric.links[member.link].end(side).cage,
                           strand.lanes[end].connector()};
    }
  }
  const CableSpec &spec = *listed.cable;
  if (const std::optional<PatternBreach> breach =
          seatStrands(spec.map, strands)) {
    Obstacle obstacle =
        misfitOf(strands[breach->strand].link, listed,
                 context.misfits.emplace_back(describeBreach(
                     fabric, spec.map, listed.name, strands, *breach)));
    if (breach->other)
      obstacle.other = strands[*breach->other].link;
    return obstacle;
  }

  size_t index = 0;
  if (const Obstacle obstacle = chooseLength(all, lead, listed, index))
    return obstacle;
  const ChannelEnd &first = all.front();
  const CableId cable =
      addCable(cableAt(first, *first.fit->lengths[index].part));
  for (const auto &[member, strand] : llvm::zip_equal(all, strands)) {
    Segment &segment =
        segmentOf(member.link, member.pairing->channels, member.index, 0);
    segment.cable = cable;
    segment.leg = strand.connectors[0] * spec.legs + strand.connectors[1];
    segment.headSide = strand.headSide;
  }
  return {};
}

} // namespace fabc::lower::media
