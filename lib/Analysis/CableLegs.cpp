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
    legs.assign(isTrunk(cable) ? spec.positions : spec.legs, CableLeg());
    const uint32_t start = starts[indexOf(cable)];
    const auto through = llvm::ArrayRef(passages).slice(
        start, starts[indexOf(cable) + 1] - start);
    for (const LinkSegment &passage : through)
      addPassage(legs[segmentOf(passage).leg], passage);

    for (auto [index, leg] : llvm::enumerate(legs)) {
      leg.cable = cable;
      leg.leg = index;
      leg.legs = legs.size();
      if (isTrunk(cable)) {
        leg.sockets = {trunkSocket(cable, 0, index),
                       trunkSocket(cable, 1, index)};
        leg.sockets[0].isRear = leg.sockets[1].isRear = true;
      } else if (!through.empty()) {
        const LinkSegment &first = through.front();
        const Side side = segmentOf(first).headSide;
        if (leg.links.empty())
          leg.headSide = side;
        if (legs.size() > 1)
          leg.sockets[static_cast<size_t>(leg.headSide)] =
              commonEnd(cable, socketOf(first, side));
      }
    }
  }

private:
  bool isTrunk(ir::CableId cable) const {
    return indexOf(cable) < fabric.trunkCables.size();
  }

  const ir::Segment &segmentOf(const LinkSegment &passage) const {
    return fabric.segmentsOf(fabric.links[passage.link])[passage.index];
  }

  Socket trunkSocket(ir::CableId cable, size_t end, unsigned leg) const {
    const ir::TrunkCable &trunk = fabric.trunkCables[cable];
    if (leg >= trunk.positions)
      return {};
    return {{trunk.panels[end]}, trunk.firstPositions[end] + leg};
  }

  /// A splitter is named after the whole of what its common end fills.
  Socket commonEnd(ir::CableId cable, const Socket &ofOneLink) const {
    return ofOneLink.position > 0 ? ofOneLink
                                  : Socket{fabric.cables[cable].namedAfter};
  }

  /// Where a cord is plugged in, towards one end of a link that it carries.
  Socket socketOf(const LinkSegment &passage, Side side) const {
    const ir::Link &link = fabric.links[passage.link];
    const llvm::ArrayRef<ir::Segment> segments = fabric.segmentsOf(link);
    const uint32_t beyond = passage.index + (side == Side::A ? -1 : 1);
    if (beyond >= segments.size() ||
        segments[beyond].channel != segments[passage.index].channel)
      return {link.end(side)};
    const ir::Segment &trunk = segments[beyond];
    if (!isTrunk(trunk.cable))
      return {};
    return trunkSocket(trunk.cable, trunk.headSide == side ? 1 : 0, trunk.leg);
  }

  void addPassage(CableLeg &leg, const LinkSegment &passage) const {
    const ir::Segment &segment = segmentOf(passage);
    leg.links.push_back(passage.link);
    if (isTrunk(segment.cable))
      return;
    if (leg.links.size() == 1) {
      leg.headSide = segment.headSide;
      leg.sockets = {socketOf(passage, Side::A), socketOf(passage, Side::B)};
      if (fabric.segmentsOf(fabric.links[passage.link]).back().channel > 0)
        leg.connector = segment.channel + 1;
      return;
    }
    for (const Side side : ir::bothSides) {
      const Side facing =
          segment.headSide == leg.headSide ? side : opposite(side);
      widen(leg.sockets[static_cast<size_t>(side)].place.port,
            socketOf(passage, facing).place.port);
    }
  }

  /// Makes `port` one that holds `other` too.
  void widen(ir::PortId &port, ir::PortId other) const {
    if (!isSet(port) || !isSet(other))
      return;
    const ir::Port &own = fabric.ports[port];
    port = own.nativePort == fabric.ports[other].nativePort ? own.nativePort
                                                            : own.wholeCage;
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

void appendSocketName(llvm::SmallVectorImpl<char> &out,
                      const ir::Fabric &fabric, const Socket &socket) {
  if (socket.position > 0)
    ((socket.isRear ? "R" : "") + llvm::Twine(socket.position)).toVector(out);
  else if (isSet(socket.place.port))
    fabric.appendPortName(out, socket.place);
}

} // namespace fabc
