#include "fabc/Catalog/PatchCord.h"

namespace fabc {
namespace {

bool isSplit(const CordSocket &socket) {
  return socket.lanes && socket.lanes->portsPerConnector() > 1;
}

/// A panel position holds one link, so the cord from a split port must be a
/// splitter, and no other cord may be one.
FitVerdict checkCordLanes(const Part &cord, const CordSocket &head,
                          const CordSocket &tail) {
  if (cord.cable->legs > 1 && !head.lanes)
    return Misfit(Fault::Split,
                  fmt::format("{} is a splitter, but only a cord from a split "
                              "port can be one",
                              cord.name));
  for (const CordSocket *socket : {&head, &tail}) {
    if (!socket->lanes)
      continue;
    const LaneSpan &lanes = *socket->lanes;
    const bool isParallel = socket->part->module->isParallel;
    if (FitVerdict verdict = checkLegs(cord, lanes, isParallel))
      return verdict;
    return checkLanePath(cord, lanes,
                         {0, lanes.count, lanes.width, lanes.width, lanes.rate},
                         isParallel);
  }
  return std::nullopt;
}

FitVerdict checkCordMating(const Part &cord, WhichEnd end,
                           const CordSocket &socket) {
  const Part &other = *socket.part;
  const Connector &own = endOf(*cord.cable, end).connector;
  if (other.module)
    return checkMating(own, cord.name, other.module->connector, other.name);
  return checkMating(own, cord.name, endOf(*other.cable, socket.end).connector,
                     fmt::format("the trunk {}", other.name));
}

} // namespace

CordFit fitCord(const Catalog &catalog, const Part &cord,
                const std::array<CordSocket, 2> &sockets, const Part &module) {
  const Part &family = catalog[cord.family];
  const auto fitWith = [&](bool isReversed) {
    const CordSocket &head = sockets[isReversed ? 1 : 0];
    const CordSocket &tail = sockets[isReversed ? 0 : 1];
    CordFit fit{checkCordLanes(family, head, tail), isReversed, sockets,
                &module};
    keepEarlier(
        fit.misfit,
        checkFibreMode(module, family, catalog[family.lengths.front()].grade));
    keepEarlier(fit.misfit, checkCordMating(family, WhichEnd::Head, head));
    keepEarlier(fit.misfit, checkCordMating(family, WhichEnd::Tail, tail));
    return fit;
  };
  const bool isSplitter = family.cable->legs > 1;
  const bool startsReversed =
      isSplit(sockets[1]) || (isSplitter && sockets[1].lanes);
  CordFit fit = fitWith(startsReversed);
  if (fit.misfit && !isSplitter)
    if (CordFit turned = fitWith(!startsReversed); !turned.misfit)
      fit = std::move(turned);
  return fit;
}

bool takesCord(const Catalog &catalog, const Part &module, const Part &cord) {
  const Grade grade = catalog[cord.lengths.front()].grade;
  return !checkCordInModule(module, cord, WhichEnd::Head, grade) ||
         !checkCordInModule(module, cord, WhichEnd::Tail, grade);
}

} // namespace fabc
