#include "fabc/Analysis/CableLegs.h"

#include "fabc/Analysis/Ownership.h"
#include "fabc/Catalog/Media.h"

#include <numeric>

namespace fabc {
namespace {

using ir::Side;

/// Segment `index` of a link.
struct LinkSegment {
  ir::LinkId link = ir::LinkId::None;
  uint32_t index = 0;
};

class LegFinder {
public:
  explicit LegFinder(const ir::Fabric &source)
      : fabric(source), starts(fabric.cables.size() + 1) {
    for (const ir::Link &link : fabric.links)
      for (const ir::Segment &segment : fabric.segmentsOf(link))
        ++starts[indexOf(segment.cable)];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    passages.resize(starts.back());
    for (const ir::LinkId id : llvm::reverse(fabric.links.ids()))
      for (const auto &[index, segment] :
           llvm::enumerate(fabric.segmentsOf(fabric.links[id])))
        passages[--starts[indexOf(segment.cable)]] = {
            id, static_cast<uint32_t>(index)};
  }

  /// Replaces `legs` with those of `cable`.
  void findLegs(ir::CableId cable, std::vector<CableLeg> &legs) const {
    const CableSpec &spec = *fabric.catalog[fabric.cables[cable].part].cable;
    const bool isTrunk = ir::isTrunk(fabric, cable);
    legs.assign(isTrunk ? spec.positions : spec.legs, CableLeg());
    const uint32_t start = starts[indexOf(cable)];
    const auto through = llvm::ArrayRef(passages).slice(
        start, starts[indexOf(cable) + 1] - start);
    for (const LinkSegment &passage : through)
      addPassage(legs[segmentOf(passage).leg], passage, legs.size() > 1);

    for (auto [index, leg] : llvm::enumerate(legs)) {
      leg.cable = cable;
      leg.leg = index;
      leg.legs = legs.size();
      if (isTrunk) {
        leg.sockets = {ir::trunkSocket(fabric, cable, 0, index),
                       ir::trunkSocket(fabric, cable, 1, index)};
      } else if (leg.links.empty() && !through.empty()) {
        leg.headSide = segmentOf(through.front()).headSide;
        leg.sockets[static_cast<size_t>(leg.headSide)] =
            ir::commonSocket(fabric, cable);
      }
    }
  }

private:
  const ir::Segment &segmentOf(const LinkSegment &passage) const {
    return fabric.segmentsOf(fabric.links[passage.link])[passage.index];
  }

  void addPassage(CableLeg &leg, const LinkSegment &passage,
                  bool hasOtherLegs) const {
    const ir::Link &link = fabric.links[passage.link];
    const ir::Segment &segment = segmentOf(passage);
    const auto socketTowards = [&](Side side) {
      return ir::socketOf(fabric, link, passage.index, side);
    };
    leg.links.push_back(passage.link);
    if (ir::isTrunk(fabric, segment.cable))
      return;
    if (leg.links.size() == 1) {
      leg.headSide = segment.headSide;
      leg.sockets = {socketTowards(Side::A), socketTowards(Side::B)};
      if (fabric.segmentsOf(link).back().channel > 0)
        leg.connector = segment.channel + 1;
      return;
    }
    for (const Side side : ir::bothSides) {
      // The links of one cable may be written in opposite directions.
      const Side facing =
          segment.headSide == leg.headSide ? side : opposite(side);
      ir::shareSocket(fabric, leg.sockets[static_cast<size_t>(side)],
                      socketTowards(facing),
                      /*isWholePlug=*/!hasOtherLegs || side != leg.headSide);
    }
  }

  const ir::Fabric &fabric;
  /// The passages of each cable, in the order of links.
  std::vector<uint32_t> starts;
  std::vector<LinkSegment> passages;
};

} // namespace

void forEachCableLeg(const ir::Fabric &fabric, const Selection &selection,
                     llvm::function_ref<void(const CableLeg &)> visit) {
  const Ownership owners = findOwnership(fabric);
  const LegFinder finder(fabric);
  std::vector<CableLeg> legs;
  for (const ir::CableId id : fabric.cables.ids()) {
    const ir::Cable &cable = fabric.cables[id];
    if (!isSet(cable.part) || !selection.has(cable.phase) ||
        !selection.has(owners.cables[id]))
      continue;
    finder.findLegs(id, legs);
    for (CableLeg &leg : legs) {
      leg.network = owners.cables[id];
      visit(leg);
    }
  }
}

void forEachCableByLink(
    const ir::Fabric &fabric,
    llvm::function_ref<void(llvm::ArrayRef<CableLeg>)> visit) {
  const Ownership owners = findOwnership(fabric);
  const LegFinder finder(fabric);
  Store<ir::CableId, bool> isVisited(fabric.cables.size());
  std::vector<CableLeg> legs;
  const auto visitOnce = [&](ir::CableId id) {
    if (std::exchange(isVisited[id], true) || !isSet(fabric.cables[id].part))
      return;
    finder.findLegs(id, legs);
    for (CableLeg &leg : legs)
      leg.network = owners.cables[id];
    visit(legs);
  };
  for (const ir::CableId trunk : fabric.trunkCables.ids())
    visitOnce(trunk);
  for (const ir::Link &link : fabric.links)
    for (const ir::Segment &segment : fabric.segmentsOf(link))
      visitOnce(segment.cable);
}

} // namespace fabc
