#include "Modes.h"

#include "fabc/Catalog/Media.h"

namespace fabc::lower {
namespace {

using Modes = llvm::SmallVector<PortMode, 8>;

const CableSpec *assemblyOf(llvm::ArrayRef<const Part *> via) {
  const CableSpec *cable = via.size() == 1 ? via.front()->cable : nullptr;
  return cable && cable->isAssembly() ? cable : nullptr;
}

/// InfiniBand before Ethernet, then the fastest, then the fewest lanes.
bool isPreferred(const PortMode &a, const PortMode &b) {
  return std::tuple(a.protocol, b.speed, a.lanes) <
         std::tuple(b.protocol, a.speed, b.lanes);
}

/// Both lists are sorted by preference.
std::optional<std::array<PortMode, 2>>
bestPair(const Modes &left, const Modes &right, unsigned preferredLanes) {
  std::optional<std::array<PortMode, 2>> best;
  const auto rank = [&](const PortMode &a, const PortMode &b) {
    return a.lanes != b.lanes ? 2 : (a.lanes == preferredLanes ? 0 : 1);
  };
  for (const PortMode &a : left) {
    if (best &&
        (a.protocol != (*best)[0].protocol || a.speed != (*best)[0].speed))
      break;
    for (const PortMode &b : right)
      if (a.protocol == b.protocol && a.speed == b.speed &&
          (!best || rank(a, b) < rank((*best)[0], (*best)[1])))
        best = {a, b};
  }
  return best;
}

/// Whether the plug of a module or assembly has the lanes and lane rate of a
/// mode. This only steers the choice of a mode: `PortPair` judges the result.
bool runsIn(const Part &part, const PortMode &mode) {
  if (part.module)
    return llvm::is_contained(part.module->hostLaneRates, mode.laneRate());
  const CableSpec *cable = part.cable;
  return !cable || !cable->isAssembly() ||
         (cable->protocols.has(mode.protocol) &&
          mode.lanes <= cable->lanesPerLeg &&
          llvm::is_contained(cable->laneRates, mode.laneRate()));
}

bool enters(const Plug &plug, const CageType *cage) {
  return cage &&
         (plug.form == cage->form ||
          llvm::is_contained(cage->accepts, plug.form)) &&
         (plug.top == cage->top || plug.top == Top::Any ||
          cage->top == Top::Any) &&
         plug.lanes <= cage->lanes;
}

} // namespace

Modes meeting(llvm::ArrayRef<PortMode> abilities, const Demand &demand) {
  Modes modes;
  for (const PortMode &mode : abilities)
    if (mode.protocol == demand.protocol.value_or(mode.protocol) &&
        (!demand.speed || mode.speed == demand.speed))
      modes.push_back(mode);
  llvm::sort(modes, isPreferred);
  return modes;
}

std::optional<std::array<PortMode, 2>>
chooseModes(const std::array<Abilities, 2> &ends, const Demand &demand) {
  // An end with no part does whatever the other does.
  const Modes left = meeting(ends[0] ? *ends[0] : *ends[1], demand);
  const Modes right = meeting(ends[1] ? *ends[1] : *ends[0], demand);

  // If an assembly suits no mode, checking the media says why.
  if (const CableSpec *cable = assemblyOf(demand.via)) {
    const auto carried = [&](Modes modes) {
      llvm::erase_if(modes, [&](const PortMode &mode) {
        return !runsIn(*demand.via.front(), mode);
      });
      return modes;
    };
    if (auto pair = bestPair(carried(left), carried(right), cable->lanesPerLeg))
      return pair;
  }
  const auto usual = bestPair(left, right, 0);
  if (!usual || demand.via.size() < 2 || !demand.via.front()->module ||
      !demand.via.back()->module)
    return usual;

  // At that speed, each module has its say in the lanes of its own end: behind
  // gearboxes, the two ends need not agree.
  const auto hosting = [&](Modes modes, const Part *part) {
    llvm::erase_if(modes, [&](const PortMode &mode) {
      return mode.protocol != usual->front().protocol ||
             mode.speed != usual->front().speed || !runsIn(*part, mode);
    });
    return modes;
  };
  const auto suited = bestPair(hosting(left, demand.via.front()),
                               hosting(right, demand.via.back()), 0);
  return suited ? suited : usual;
}

std::array<SplitHint, 2>
layoutsOf(llvm::ArrayRef<const Part *> via,
          const std::array<const CageType *, 2> &cages) {
  if (const CableSpec *cable = assemblyOf(via)) {
    if (cable->legs == 1)
      return {SplitHint{false, cable->head.plug.ports},
              SplitHint{false, cable->head.plug.ports}};
    // Where it could go either way round, the head is nearer the core.
    const bool headIsRight = enters(cable->head.plug, cages[1]) &&
                             (enters(cable->tail.plug, cages[0]) ||
                              !enters(cable->head.plug, cages[0]));
    const size_t head = headIsRight ? 1 : 0;
    std::array<SplitHint, 2> layouts = {SplitHint{false}, SplitHint{false}};
    if (cages[head] && cable->lanesPerLeg != 0)
      layouts[head].ways = cages[head]->lanes / cable->lanesPerLeg;
    return layouts;
  }

  const auto isCable = [](const Part *part) { return part->cable != nullptr; };
  const auto isSplitter = [](const Part *part) {
    return part->cable && part->cable->legs > 1;
  };
  if (llvm::none_of(via, isCable) || llvm::any_of(via, isSplitter))
    return {};
  // Straight cables give a cage a port for each connector of its module.
  const auto straight = [](const Part *end) {
    return SplitHint{false, end->module ? end->module->connectors : 0U};
  };
  return {straight(via.front()), straight(via.back())};
}

const Split *findSplit(const CageType &type, unsigned ways, Protocol protocol) {
  for (const Split &split : type.splits)
    if (split.ways == ways && split.protocols.has(protocol))
      return &split;
  return nullptr;
}

bool carries(const CageType &type, unsigned ways, const PortMode &mode) {
  return ways != 0 && mode.lanes * ways <= type.lanes &&
         llvm::is_contained(type.modes, mode) &&
         (ways == type.ports || findSplit(type, ways, mode.protocol));
}

unsigned waysFor(const CageType &type, const PortMode &mode, SplitHint layout) {
  if (layout.ways > type.ports && carries(type, layout.ways, mode))
    return layout.ways;
  if (layout.maySplit && type.lanes % mode.lanes == 0 &&
      carries(type, type.lanes / mode.lanes, mode))
    return type.lanes / mode.lanes;
  // Its native ports or, for a mode wider than those, as many as fit.
  unsigned ways = type.ports;
  while (ways != 0 && !carries(type, ways, mode))
    --ways;
  return ways;
}

} // namespace fabc::lower
