// The bandwidth into the top tier of a tree.
#include "SwitchGraph.h"

#include "fabc/Analysis/Listings.h"

namespace fabc {
namespace {

using namespace ir;

class TopTier {
public:
  TopTier(const Nodes &measured, NetworkId id)
      : nodes(measured), fabric(measured.fabric), network(id),
        members(measured.listings().nodesOf(id)) {}

  bool hasSwitches() const {
    return llvm::any_of(members,
                        [&](NodeId id) { return nodes.all[id].isSwitch; });
  }

  Measure measure() {
    if (!hasSwitches())
      return Measure::none(fmt::format("the network `{}` has no switch",
                                       fabric.nameOf(network)));
    if (std::string fault = findTop(); !fault.empty())
      return Measure::none(fmt::format("the network `{}` is no tree: {}",
                                       fabric.nameOf(network), fault));
    LinkTally arriving;
    const Link *speedless = nullptr;
    for (const LinkId id : nodes.listings().linksOf(network)) {
      const Link &link = fabric.links[id];
      if (!entersTop(link))
        continue;
      arriving.add(fabric.speedOf(link));
      if (!speedless && !fabric.speedOf(link))
        speedless = &link;
    }
    if (!speedless)
      return Measure::of(arriving.speed.number(),
                         fmt::format("{} into {}",
                                     counted(arriving.links, "link"),
                                     counted(topCount, "switch", "switches")));
    std::string gap =
        fmt::format("the link {} has no speed", fabric.labelOf(*speedless));
    return arriving.speed
               ? Measure::atLeast(arriving.speed.number(), std::move(gap),
                                  fabric.statementOf(*speedless).range)
               : Measure::none(std::move(gap));
  }

private:
  struct Place {
    uint32_t tier = 1; ///< by the longest path of uplinks that reaches it
    uint32_t linksFromBelow = 0;
    bool isTop = false;
  };

  uint32_t placeAt(const Link &link, Side side) const {
    return nodes.listings().placeOf(nodes.at(link, side), network);
  }
  const Node &nodeAt(size_t place) const { return nodes.all[members[place]]; }
  llvm::StringRef nameAt(size_t place) const {
    return fabric.nameOf(nodeAt(place).device);
  }

  /// Returns why there is no top tier; empty if there is one.
  std::string findTop() {
    places.resize(members.size());
    std::vector<std::pair<uint32_t, uint32_t>> uplinks;
    for (const LinkId id : nodes.listings().linksOf(network)) {
      const Link &link = fabric.links[id];
      if (!nodes.joinsSwitches(link) || !nodes.isUplink(link, Side::A))
        continue;
      const uint32_t a = placeAt(link, Side::A), b = placeAt(link, Side::B);
      if (nodes.isUplink(link, Side::B))
        return fmt::format("{} and {} are joined as peers", nameAt(a),
                           nameAt(b));
      // A switch that hangs from a peer does not raise that peer's tier.
      if (!nodeAt(a).leavesByPeers) {
        uplinks.emplace_back(a, b);
        ++places[b].linksFromBelow;
      }
    }
    const Grouped<uint32_t> above(places.size(), [&](const auto &add) {
      for (const auto &[lower, upper] : uplinks)
        add(lower, upper);
    });

    std::vector<uint32_t> order;
    for (uint32_t place = 0; place < places.size(); ++place)
      if (places[place].linksFromBelow == 0)
        order.push_back(place);
    for (size_t next = 0; next < order.size(); ++next)
      for (const uint32_t upper : above[order[next]]) {
        Place &place = places[upper];
        place.tier = std::max(place.tier, places[order[next]].tier + 1);
        if (--place.linksFromBelow == 0)
          order.push_back(upper);
      }
    if (order.size() < places.size())
      return "its uplinks go round in a circle";

    std::optional<uint32_t> first;
    for (const uint32_t place : order) {
      const Node &node = nodeAt(place);
      if (!node.isSwitch || node.leavesByPeers || !above[place].empty())
        continue;
      first = first.value_or(place);
      topTier = places[place].tier;
      if (topTier != places[*first].tier)
        return fmt::format("{} has no uplinks, but is in a lower tier than {}",
                           nameAt(*first), nameAt(place));
      places[place].isTop = true;
      ++topCount;
    }
    return {};
  }

  /// From the switches below or, if there is only one tier, from the hosts.
  bool entersTop(const Link &link) const {
    const uint32_t a = placeAt(link, Side::A), b = placeAt(link, Side::B);
    if (topTier == 1)
      return (places[a].isTop && !nodeAt(b).isSwitch) ||
             (places[b].isTop && !nodeAt(a).isSwitch);
    return places[b].isTop && nodes.joinsSwitches(link) &&
           nodes.isUplink(link, Side::A) && !nodeAt(a).leavesByPeers;
  }

  const Nodes &nodes;
  const Fabric &fabric;
  const NetworkId network;
  const llvm::ArrayRef<NodeId> members;
  std::vector<Place> places; ///< as in `members`
  uint32_t topTier = 0, topCount = 0;
};

} // namespace

Measure topBandwidth(const Nodes &nodes, NetworkId network) {
  if (isSet(network))
    return TopTier(nodes, network).measure();
  Measure least = Measure::none("no network has a switch");
  for (const NetworkId each : nodes.fabric.networks.ids()) {
    TopTier top(nodes, each);
    if (!top.hasSwitches())
      continue;
    // The least of some would pass for the least of all.
    Measure next = top.measure();
    if (next.kind == Measure::Kind::None)
      return next;
    if (least.kind == Measure::Kind::None || least.exceeds(next) ||
        (least.isLowerBound && !next.exceeds(least)))
      least = std::move(next);
  }
  return least;
}

} // namespace fabc
