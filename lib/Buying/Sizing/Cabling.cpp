// The best modules and cable for one kind of link, of those that join its
// ports.
#include "SizingSteps.h"

#include "fabc/Catalog/Join.h"

#include <deque>

namespace fabc::sizing {
namespace {

/// A side, with its cages divided and running in one mode.
struct Ports {
  Equipment side;
  unsigned ways = 1;
  PortMode mode;

  bool isFullySplit() const {
    return ways == mostPortsIn(*side.cages.front().type, mode);
  }

  /// Each port of each type of cage.
  std::vector<PortUse> uses() const {
    std::vector<PortUse> all;
    for (const CageSpec &cage : side.cages)
      if (llvm::none_of(
              all, [&](const PortUse &use) { return use.cage == cage.type; }))
        for (unsigned slot = 0; slot < ways; ++slot)
          all.push_back({cage.type, ways, slot, mode});
    return all;
  }
};

/// How many of a side's cages must allow a split for it to be made.
enum class Splitting : uint8_t { Never, IfAllCan, IfAnyCan };

/// The most ports first, then the fewest lanes.
std::vector<Ports> arrangements(const Equipment &side, const LinkDemand &demand,
                                Splitting splitting) {
  const CageType &type = *side.cages.front().type;
  const auto divides = [&](unsigned ways, bool all) {
    return divisibleCages(side, ways, demand.protocol).size() >=
           (all ? side.cages.size() : 1);
  };
  std::vector<Ports> found;
  for (const PortMode &mode : type.modes) {
    if (mode.protocol != demand.protocol || mode.speed != demand.speed)
      continue;
    const unsigned most = type.lanes / mode.lanes;
    const unsigned native = std::min<unsigned>(most, type.ports);
    if (splitting != Splitting::Never && most > native &&
        divides(most, splitting == Splitting::IfAllCan))
      found.push_back({side, most, mode});
    if (divides(native, /*all=*/true))
      found.push_back({side, native, mode});
  }
  llvm::stable_sort(found, [](const Ports &a, const Ports &b) {
    return std::tie(b.ways, a.mode.lanes) < std::tie(a.ways, b.mode.lanes);
  });
  return found;
}

class CablingSearch {
public:
  CablingSearch(const Catalog &catalog, const Assortment &parts,
                const Ports &leftPorts, const Ports &rightPorts,
                const LinkDemand &demand)
      : assortment(parts), left(leftPorts), right(rightPorts),
        route(demand.length), holdsPlanes(demand.planesPerCage > 1) {
    const std::vector<PortUse> heads = right.uses(), tails = left.uses();
    for (size_t index = 0; index < std::max(heads.size(), tails.size());
         ++index)
      pairs.emplace_back(catalog, std::array{heads[index % heads.size()],
                                             tails[index % tails.size()]});
    for (const Part *part : assortment.parts)
      if (part->cable)
        families.push_back(part);
  }

  std::optional<Cabling> run() {
    if (!opticsAt(leftPort) && !opticsAt(rightPort))
      tryCables({}, left.ways, right.ways);
    const std::vector<const Part *> atRight = modulesAt(rightPort);
    for (const Part *near : modulesAt(leftPort))
      for (const Part *far : atRight)
        tryFibres(*near, *far);
    return best;
  }

private:
  using Parts = llvm::SmallVector<const Part *, 3>;

  /// Which port of a pair is on which side.
  static constexpr size_t rightPort = 0, leftPort = 1;

  const Part *opticsAt(size_t port) const {
    return pairs.front().port(port).cage->optics;
  }

  std::vector<const Part *> modulesAt(size_t port) {
    if (const Part *optics = opticsAt(port))
      return {optics};
    std::vector<const Part *> modules;
    for (const Part *part : assortment.parts)
      if (part->module && !pairs.front().fit(port, *part).misfit)
        modules.push_back(part);
    return modules;
  }

  /// Whether the parts serve whichever ports a link is given.
  bool joinsAll(const Modules &modules, const Part &cable, size_t headPort) {
    return llvm::all_of(pairs, [&](PortPair &pair) {
      const Join join = pair.join(modules, cable, route);
      return join && join.fit->headPort == headPort;
    });
  }

  void tryFibres(const Part &near, const Part &far) {
    const Modules modules = {&far, &near};
    const Pairing *pairing = pairs.front().seat(modules);
    if (pairing && (pairing->channels == 1 || assortment.isThorough))
      tryCables(modules, pairing->lanes[leftPort].portsPerConnector(),
                pairing->lanes[rightPort].portsPerConnector());
  }

  /// The ports that share a plug all lead to different devices. So for each of
  /// them the cable needs a plug at its other end: it is straight, a splitter
  /// or a shuffle. On the left, only the planes of an adapter may share one.
  void tryCables(const Modules &modules, unsigned inLeftPlug,
                 unsigned inRightPlug) {
    if (inLeftPlug > 1 && !holdsPlanes)
      return;
    // Only a straight fibre keeps lowering from splitting a cage all the way.
    if (assortment.isThorough && modules[leftPort] &&
        inLeftPlug * inRightPlug > 1 &&
        !(left.isFullySplit() && right.isFullySplit()))
      return;
    const size_t headPort = inLeftPlug > inRightPlug ? leftPort : rightPort;
    for (const Part *cable : families) {
      if (cable->cable->legs != std::max(inLeftPlug, inRightPlug) ||
          cable->cable->heads != std::min(inLeftPlug, inRightPlug))
        continue;
      const Parts parts = modules[leftPort] ? Parts{modules[leftPort], cable,
                                                    modules[rightPort]}
                                            : Parts{cable};
      if ((!best || rankOf(parts) < rankOf(best->parts)) &&
          joinsAll(modules, *cable, headPort))
        best =
            Cabling{parts, right.mode.speed, right.ways, right.mode.laneRate()};
    }
  }

  /// Lower is better.
  using Rank = std::tuple<int, size_t, CableKind, Length, int, int>;
  Rank rankOf(const Parts &parts) const {
    int unqualified =
        checkQualified(*left.side.owner, *parts.front()).has_value() +
        checkQualified(*right.side.owner, *parts.back()).has_value();
    int lanes = 0, twoProtocols = 0;
    Length reach;
    for (const Part *part : parts) {
      if (!part->module) {
        unqualified += checkQualified(*right.side.owner, *part).has_value();
        continue;
      }
      const ModuleSpec &module = *part->module;
      lanes += module.plug.lanes;
      twoProtocols += module.protocols.ethernet && module.protocols.infiniBand;
      if (!module.reaches.empty())
        reach += module.reaches.back().length;
    }
    return {unqualified, parts.size(), parts[parts.size() / 2]->cable->kind,
            reach,       lanes,        twoProtocols};
  }

  const Assortment &assortment;
  const Ports &left, &right;
  Length route;
  bool holdsPlanes;
  /// Each port of either side is in one of these. A cable has a way from every
  /// plug to every other, so it does not matter which port is paired with
  /// which.
  std::deque<PortPair> pairs;
  std::vector<const Part *> families;
  std::optional<Cabling> best;
};

} // namespace

std::optional<Cabling> chooseCabling(const Catalog &catalog,
                                     const Assortment &assortment,
                                     const Equipment &left,
                                     const Equipment &right,
                                     const LinkDemand &demand) {
  const Splitting ofSwitch =
      assortment.isThorough ? Splitting::IfAnyCan : Splitting::IfAllCan;
  const std::vector<Ports> atLeft = arrangements(
      left, demand,
      demand.planesPerCage > 1 ? Splitting::IfAllCan : Splitting::Never);
  for (const Ports &far : arrangements(
           right, demand, demand.maySplit ? ofSwitch : Splitting::Never))
    for (const Ports &near : atLeft)
      if (near.ways >= demand.planesPerCage)
        if (auto cabling =
                CablingSearch(catalog, assortment, near, far, demand).run())
          return cabling;
  return std::nullopt;
}

} // namespace fabc::sizing
