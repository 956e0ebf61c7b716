// Modules and cables for one kind of link, by their physical attributes.
#include "SizingSteps.h"

#include "fabc/Catalog/Channel.h"

namespace fabc::sizing {
namespace {

/// A side, with its cages divided and running in one mode.
struct Ports {
  Equipment side;
  unsigned ways = 1;
  PortMode mode;

  PortUse at(unsigned slot) const {
    return {side.cages.front().type, ways, slot, mode};
  }
  /// Whether `check` finds no misfit in any of the ports.
  template <typename Check> bool allPass(Check check) const {
    const CageType *last = nullptr;
    for (const CageSpec &cage : side.cages) {
      for (unsigned slot = 0; slot < ways && cage.type != last; ++slot)
        if (check(PortUse{cage.type, ways, slot, mode}))
          return false;
      last = cage.type;
    }
    return true;
  }
};

/// A split that disables a neighbour gains nothing, and is passed over.
bool divides(const Equipment &side, unsigned ways, Protocol protocol) {
  return llvm::all_of(side.cages, [&](const CageSpec &cage) {
    return ways == cage.type->ports ||
           llvm::any_of(cage.type->splits, [&](const Split &split) {
             return split.ways == ways && split.disables == 0 &&
                    split.protocols.has(protocol);
           });
  });
}

/// The most ports first, then the fewest lanes.
std::vector<Ports> arrangements(const Equipment &side, const LinkDemand &demand,
                                bool maySplit) {
  const CageType &type = *side.cages.front().type;
  const uint32_t cap = side.owner->maxLogicalPorts;
  std::vector<Ports> found;
  for (const PortMode &mode : type.modes) {
    if (mode.protocol != demand.protocol || mode.speed != demand.speed)
      continue;
    const unsigned most = type.lanes / mode.lanes;
    const unsigned native = std::min<unsigned>(most, type.ports);
    if (maySplit && most > native && divides(side, most, mode.protocol) &&
        (cap == 0 || most * side.cages.size() <= cap))
      found.push_back({side, most, mode});
    if (divides(side, native, mode.protocol))
      found.push_back({side, native, mode});
  }
  llvm::stable_sort(found, [](const Ports &a, const Ports &b) {
    return std::tie(b.ways, a.mode.lanes) < std::tie(a.ways, b.mode.lanes);
  });
  return found;
}

class CablingSearch {
public:
  CablingSearch(const Catalog &parts, const Ports &leftPorts,
                const Ports &rightPorts, Length route)
      : catalog(parts), left(leftPorts), right(rightPorts) {
    for (const Part &part : catalog.all())
      if (part.cable && part.family == part.id)
        if (const auto *sold = llvm::find_if(
                part.lengths,
                [&](PartId id) { return catalog[id].length >= route; });
            sold != part.lengths.end())
          cables.push_back(&catalog[*sold]);
  }

  std::optional<Cabling> run() {
    for (const Part *cable : cables)
      if (joinsDirectly(*cable))
        consider({&catalog[cable->family]});
    const std::vector<const Part *> atRight = modulesFor(right);
    for (const Part *near : modulesFor(left))
      for (const Part *far : atRight)
        if (!checkInteroperation(*near, left.at(0), *far, right.at(0)))
          for (const Part *cable : cables)
            if (joinsModules(*cable, *near, *far))
              consider({near, &catalog[cable->family], far});
    return best;
  }

private:
  using Parts = llvm::SmallVector<const Part *, 3>;

  std::vector<const Part *> modulesFor(const Ports &ports) const {
    std::vector<const Part *> modules;
    for (const Part &part : catalog.all())
      if (part.module && ports.allPass([&](const PortUse &port) {
            return checkModuleInPort(part, port);
          }))
        modules.push_back(&part);
    return modules;
  }

  /// The two ports of a cage on the left lead to different switches, so no one
  /// plug can serve them.
  bool joinsDirectly(const Part &cable) const {
    const auto fits = [&](const Ports &ports, WhichEnd end) {
      return ports.allPass([&](const PortUse &port) {
        return checkCableInPort(cable, end, port);
      });
    };
    return left.ways == 1 && cable.cable->legs == right.ways &&
           left.mode.lanes == right.mode.lanes && fits(right, WhichEnd::Head) &&
           fits(left, WhichEnd::Tail);
  }

  bool joinsModules(const Part &cable, const Part &near,
                    const Part &far) const {
    if (cable.cable->kind != CableKind::Fibre)
      return false;
    const LaneSpan head = lanesInModule(*far.module, right.at(0));
    const LaneSpan tail = lanesInModule(*near.module, left.at(0));
    const bool isParallel = far.module->isParallel;
    return cable.cable->legs == head.portsPerConnector() &&
           tail.portsPerConnector() == 1 && head.connectors() == 1 &&
           tail.connectors() == 1 && !checkLegs(cable, head, isParallel) &&
           !checkLanePath(cable, head, tail, isParallel) &&
           !checkChannel({{&far, &near}, {Channel::Element{&cable}}});
  }

  /// Lower is better.
  auto rankOf(const Parts &parts) const {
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
    return std::tuple(unqualified, parts.size(),
                      parts[parts.size() / 2]->cable->kind, reach, lanes,
                      twoProtocols);
  }

  void consider(const Parts &parts) {
    if (!best || rankOf(parts) < rankOf(best->parts))
      best = Cabling{parts, right.mode.speed, right.ways};
  }

  const Catalog &catalog;
  const Ports &left, &right;
  /// Of each family, the shortest length that covers the route.
  std::vector<const Part *> cables;
  std::optional<Cabling> best;
};

} // namespace

std::optional<Cabling> chooseCabling(const Catalog &catalog,
                                     const Equipment &left,
                                     const Equipment &right,
                                     const LinkDemand &demand) {
  for (const Ports &far : arrangements(right, demand, demand.maySplit))
    for (const Ports &near : arrangements(left, demand, false))
      if (auto cabling = CablingSearch(catalog, near, far, demand.length).run())
        return cabling;
  return std::nullopt;
}

} // namespace fabc::sizing
