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

/// Widens the socket of one link's end to the connector that holds its lanes.
void widenToPlug(const ir::Fabric &fabric, ir::Socket &socket) {
  if (!isSet(socket.cage)) {
    // Only its links can name a plug in a device that has no part.
    if (socket.ends.size() > 1)
      socket.place.port = ir::PortId::None;
    return;
  }
  const ir::Port &port = fabric.ports[socket.ends.front().port];
  const Part *optics =
      isSet(socket.module) ? &fabric.catalog[socket.module] : port.type->optics;
  const unsigned connectors = optics ? optics->module->connectors : 1;
  socket.place.port = port.wholeCage;
  if (connectors == 1)
    return;
  if (!port.isOnAdapter && port.type->ports == connectors &&
      port.ways >= connectors)
    socket.place.port = port.nativePort;
  else
    socket.connector =
        port.firstLane() * connectors / optics->module->plug.lanes + 1;
}

/// Puts the unused strands of a shuffle where their plugs are.
void placeUnusedStrands(const ir::Fabric &fabric,
                        llvm::MutableArrayRef<CableLeg> strands) {
  if (llvm::none_of(strands,
                    [](const CableLeg &leg) { return leg.links.empty(); }))
    return;
  for (ShufflePlug &plug : plugsOfShuffle(fabric, strands)) {
    plug.socket.ends.clear();
    for (const CableLeg *member : plug.strands)
      if (CableLeg &strand = strands[member->leg]; strand.links.empty())
        strand.sockets[static_cast<size_t>(strand.sideOf(plug.end))] =
            plug.socket;
  }
}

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
    legs.assign(isTrunk ? spec.positions : spec.strands(), CableLeg());
    const uint32_t start = starts[indexOf(cable)];
    const auto through = llvm::ArrayRef(passages).slice(
        start, starts[indexOf(cable) + 1] - start);
    for (const LinkSegment &passage : through)
      addPassage(legs[segmentOf(passage).leg], passage, spec);

    for (auto [index, leg] : llvm::enumerate(legs)) {
      leg.cable = cable;
      leg.leg = index;
      leg.legs = legs.size();
      leg.heads = spec.heads;
      if (isTrunk) {
        leg.sockets = {ir::trunkSocket(fabric, cable, 0, index),
                       ir::trunkSocket(fabric, cable, 1, index)};
      } else if (leg.links.empty() && !through.empty()) {
        leg.headSide = segmentOf(through.front()).headSide;
        if (spec.isSplitter())
          leg.sockets[static_cast<size_t>(leg.headSide)] =
              commonEndOf(cable, through.front());
      }
    }
    if (spec.isShuffle())
      placeUnusedStrands(fabric, legs);
  }

private:
  const ir::Segment &segmentOf(const LinkSegment &passage) const {
    return fabric.segmentsOf(fabric.links[passage.link])[passage.index];
  }

  /// `passage` is any through the splitter.
  ir::Socket commonEndOf(ir::CableId splitter,
                         const LinkSegment &passage) const {
    ir::Socket socket =
        ir::socketOf(fabric, fabric.links[passage.link], passage.index,
                     segmentOf(passage).headSide);
    if (isSet(socket.cage))
      return ir::commonSocket(fabric, splitter);
    socket.ends.clear();
    return socket;
  }

  void addPassage(CableLeg &leg, const LinkSegment &passage,
                  const CableSpec &spec) const {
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
                      /*isWholePlug=*/
                      (side == leg.headSide ? spec.legs : spec.heads) == 1);
    }
  }

  const ir::Fabric &fabric;
  /// The passages of each cable, in the order of links.
  std::vector<uint32_t> starts;
  std::vector<LinkSegment> passages;
};

} // namespace

llvm::SmallVector<ShufflePlug, 0>
plugsOfShuffle(const ir::Fabric &fabric, llvm::ArrayRef<CableLeg> strands) {
  const unsigned heads = strands.front().heads;
  llvm::SmallVector<ShufflePlug, 0> plugs(heads + strands.size() / heads);
  for (const CableLeg &strand : strands)
    for (const WhichEnd end : {WhichEnd::Head, WhichEnd::Tail}) {
      const unsigned index = strand.plugAt(end);
      ShufflePlug &plug = plugs[end == WhichEnd::Head ? index : heads + index];
      plug.end = end;
      plug.index = index;
      plug.strands.push_back(&strand);
      if (strand.links.empty())
        continue;
      const ir::Socket &share = strand.socket(strand.sideOf(end));
      if (plug.socket.isPluggedIn())
        llvm::append_range(plug.socket.ends, share.ends);
      else
        plug.socket = share;
    }
  for (ShufflePlug &plug : plugs)
    widenToPlug(fabric, plug.socket);
  return plugs;
}

void forEachCableLeg(const ir::Fabric &fabric, const Selection &selection,
                     llvm::function_ref<void(const CableLeg &)> visit) {
  const Ownership owners = findOwnership(fabric);
  const LegFinder finder(fabric);
  std::vector<CableLeg> legs;
  for (const ir::CableId id : fabric.cables.ids()) {
    const ir::Cable &cable = fabric.cables[id];
    if (!isSet(cable.part) || !selection.has(fabric.phaseOf(id)) ||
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
