#include "fabc/IR/Ways.h"

#include <queue>

namespace fabc::ir {
namespace {

/// A way in one hall. A corner may be at an end, or at the other corner.
struct HallWay {
  Length length;
  std::array<Point, 2> corners;
};

/// Keeps the way by two corners if it is the first, or shorter than `best`.
void tryCorners(Point start, Point first, Point second, Point end,
                std::optional<HallWay> &best) {
  const auto between = [](Point one, Point other) {
    return distance(one.x, other.x) + distance(one.y, other.y);
  };
  const Length length =
      between(start, first) + between(first, second) + between(second, end);
  if (!best || length < best->length)
    best = {length, {first, second}};
}

[[gnu::always_inline]] inline std::optional<HallWay>
wayInHall(const Floor &floor, const TrayStop &from, const TrayStop &to) {
  const Point start = from.point, end = to.point;
  std::optional<HallWay> best;
  const auto tryCross = [&](std::optional<Length> x) {
    if (x)
      tryCorners(start, {*x, start.y}, {*x, end.y}, end, best);
  };
  if (from.isOnRow && to.isOnRow && start.y == end.y) {
    tryCross(start.x);
  } else if (from.isOnRow && to.isOnRow) {
    // No cross tray is better than one of the two beside the western end.
    const NearCrosses &near = (start.x <= end.x ? from : to).crosses;
    tryCross(near.west);
    tryCross(near.east);
  } else if (from.isOnRow || to.isOnRow || start.x == end.x) {
    tryCross(from.isOnRow ? end.x : start.x);
  } else {
    // Likewise no row is better than one of the two beside the southern end.
    const Hall &hall = floor.halls[from.hall];
    const size_t north = floor.rowsSouthOf(hall, std::min(start.y, end.y));
    for (size_t row = north == 0 ? 0 : north - 1;
         row <= north && row < hall.rows.size(); ++row) {
      const Length y = floor.rows[hall.rows[row]].y;
      tryCorners(start, {start.x, y}, {end.x, y}, end, best);
    }
  }
  return best;
}

bool isUnderTray(const Floor &floor, const Rack &rack) {
  return rack.position && floor.hallOf(rack).trayHeight;
}

TrayStop stopAbove(const Rack &rack) {
  return {rack.hall, rack.position.value_or(Point()), true, rack.crosses};
}

size_t endCount(const Floor &floor) { return 2 * floor.pathways.size(); }

/// From each end of a pathway, the steps over trays to the others in its hall.
using HallSteps = std::vector<std::vector<std::pair<PathwayEndIndex, Length>>>;

HallSteps findHallSteps(const Floor &floor) {
  HallSteps steps(endCount(floor));
  for (const Hall &hall : floor.halls)
    for (const PathwayEndIndex from : hall.pathwayEnds)
      for (const PathwayEndIndex to : hall.pathwayEnds)
        if (const std::optional<HallWay> way =
                wayInHall(floor, floor.pathwayEnd(from), floor.pathwayEnd(to)))
          steps[from].emplace_back(to, way->length);
  return steps;
}

/// Dijkstra's search, into one row of a table of hops.
void findHops(const Floor &floor, const HallSteps &steps, PathwayEndIndex start,
              bool isTrunk, llvm::MutableArrayRef<PathwayHop> hops) {
  using Reached = std::pair<Length, PathwayEndIndex>;
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> frontier;
  const auto reach = [&](PathwayEndIndex end, const PathwayHop &hop) {
    if (hops[end].length >= Length() && hops[end].length <= hop.length)
      return;
    hops[end] = hop;
    frontier.emplace(hop.length, end);
  };
  reach(start, {{}, {}, start});
  while (!frontier.empty()) {
    const auto [length, end] = frontier.top();
    frontier.pop();
    if (length != hops[end].length)
      continue;
    const Length inPathways = hops[end].inPathways;
    const Pathway &pathway = floor.pathways[static_cast<PathwayId>(end / 2)];
    if (isTrunk || !pathway.carriesOnlyTrunks)
      reach(end ^ 1,
            {length + pathway.length, inPathways + pathway.length, end});
    for (const auto &[next, step] : steps[end])
      reach(next, {length + step, inPathways, end});
  }
}

llvm::ArrayRef<PathwayHop> hopsFrom(const Floor &floor, PathwayEndIndex start,
                                    bool isTrunk) {
  return llvm::ArrayRef(floor.hops[isTrunk])
      .slice(start * endCount(floor), endCount(floor));
}

/// A way between halls, and the first and last ends of pathways on it.
struct SiteWay {
  Way way;
  PathwayEndIndex exit = 0, entry = 0;
};

/// Ties fall one way, whichever end is named first and whichever hall's block.
bool isSearchedBackward(const Floor &floor, const Rack &from, const Rack &to) {
  return from.hall != to.hall &&
         floor.hallOf(to).name < floor.hallOf(from).name;
}

std::optional<SiteWay> wayBetweenHalls(const Floor &floor, const TrayStop &from,
                                       const TrayStop &to, bool isTrunk) {
  llvm::SmallVector<std::pair<PathwayEndIndex, Length>, 8> entries;
  for (const PathwayEndIndex entry : floor.halls[to.hall].pathwayEnds)
    if (const auto last = wayInHall(floor, floor.pathwayEnd(entry), to))
      entries.emplace_back(entry, last->length);

  std::optional<SiteWay> best;
  for (const PathwayEndIndex exit : floor.halls[from.hall].pathwayEnds) {
    const auto first = wayInHall(floor, from, floor.pathwayEnd(exit));
    if (!first)
      continue;
    const llvm::ArrayRef<PathwayHop> hops = hopsFrom(floor, exit, isTrunk);
    for (const auto &[entry, last] : entries) {
      const PathwayHop &hop = hops[entry];
      const Length length = first->length + hop.length + last;
      if (hop.length >= Length() && (!best || length < best->way.length))
        best = {{length, hop.inPathways}, exit, entry};
    }
  }
  return best;
}

/// The stops must be joined.
TrayLeg legBetween(const Floor &floor, const TrayStop &from,
                   const TrayStop &to) {
  const HallWay way = wayInHall(floor, from, to).value_or(HallWay());
  TrayLeg leg{from.hall,
              {from.point, way.corners[0], way.corners[1], to.point}};
  leg.points.erase(llvm::unique(leg.points), leg.points.end());
  return leg;
}

} // namespace

std::string describePoint(Point point) {
  return fmt::format("({}, {})", point.x.decimal(), point.y.decimal());
}

std::string describePathway(const Floor &floor, const Pathway &pathway) {
  std::array<std::string, 2> ends;
  for (auto [text, end] : llvm::zip(ends, pathway.ends))
    text = fmt::format("{} {}", floor.halls[end.hall].name,
                       describePoint(end.point));
  llvm::sort(ends);
  return fmt::format("{} to {}, {}{}", ends[0], ends[1], pathway.length,
                     pathway.carriesOnlyTrunks ? ", trunks only" : "");
}

NearCrosses crossesNear(const Hall &hall, Length x) {
  const std::vector<Length> &crosses = hall.crossTrays;
  NearCrosses near;
  if (const auto east = llvm::lower_bound(crosses, x); east != crosses.end())
    near.east = *east;
  if (const auto past = llvm::upper_bound(crosses, x); past != crosses.begin())
    near.west = *std::prev(past);
  return near;
}

void joinHalls(Floor &floor) {
  const HallSteps steps = findHallSteps(floor);
  const size_t ends = endCount(floor);
  for (const bool isTrunk : {false, true}) {
    std::vector<PathwayHop> &hops = floor.hops[isTrunk];
    hops.assign(ends * ends, PathwayHop());
    for (size_t start = 0; start < ends; ++start)
      findHops(floor, steps, static_cast<PathwayEndIndex>(start), isTrunk,
               llvm::MutableArrayRef(hops).slice(start * ends, ends));
  }
}

std::optional<Way> wayBetween(const Floor &floor, const Rack &from,
                              const Rack &to, bool isTrunk) {
  if (!isUnderTray(floor, from) || !isUnderTray(floor, to))
    return std::nullopt;
  const bool isBackward = isSearchedBackward(floor, from, to);
  const TrayStop start = stopAbove(isBackward ? to : from),
                 end = stopAbove(isBackward ? from : to);
  if (from.hall == to.hall) {
    const std::optional<HallWay> way = wayInHall(floor, start, end);
    return way ? std::optional(Way{way->length, {}}) : std::nullopt;
  }
  const std::optional<SiteWay> site =
      wayBetweenHalls(floor, start, end, isTrunk);
  return site ? std::optional(site->way) : std::nullopt;
}

TrayPath pathBetween(const Floor &floor, const Rack &from, const Rack &to,
                     bool isTrunk) {
  if (!isUnderTray(floor, from) || !isUnderTray(floor, to))
    return {};
  const TrayStop start = stopAbove(from), end = stopAbove(to);
  if (from.hall == to.hall)
    return wayInHall(floor, start, end)
               ? TrayPath{legBetween(floor, start, end)}
               : TrayPath();

  const bool isBackward = isSearchedBackward(floor, from, to);
  const std::optional<SiteWay> site = wayBetweenHalls(
      floor, isBackward ? end : start, isBackward ? start : end, isTrunk);
  if (!site)
    return {};
  // The ends by which it leaves each hall. Hops lead back from the later hall.
  llvm::SmallVector<PathwayEndIndex, 4> exits;
  const llvm::ArrayRef<PathwayHop> hops = hopsFrom(floor, site->exit, isTrunk);
  for (PathwayEndIndex at = site->entry; at != site->exit;
       at = hops[at].lastButOne)
    if (hops[at].lastButOne == (at ^ 1))
      exits.push_back(isBackward ? at : hops[at].lastButOne);
  if (!isBackward)
    std::reverse(exits.begin(), exits.end());

  TrayPath path;
  const TrayStop *reached = &start;
  for (const PathwayEndIndex exit : exits) {
    path.push_back(legBetween(floor, *reached, floor.pathwayEnd(exit)));
    path.back().onward = static_cast<PathwayId>(exit / 2);
    reached = &floor.pathwayEnd(exit ^ 1);
  }
  path.push_back(legBetween(floor, *reached, end));
  return path;
}

} // namespace fabc::ir
