#include "Moves.h"

#include "PortMessages.h"

#include "fabc/IR/Report.h"
#include "fabc/Support/Codes/Ports.h"

#include "llvm/ADT/DenseSet.h"

namespace fabc::lower {
namespace {

using namespace ir;

class Mover {
public:
  Mover(Fabric &lowered, PortSetTable &setTable, Bookings &booked,
        DiagEngine &engine)
      : fabric(lowered), sets(setTable), bookings(booked), diags(engine) {
    llvm::DenseSet<DeviceId> moved;
    for (const Move &move : fabric.intent.moves)
      moved.insert(move.source.device);
    for (const LinkId link : fabric.links.ids())
      for (const Side side : bothSides)
        if (const End &end = fabric.links[link].end(side);
            isSet(end.port) && moved.contains(end.device))
          ends[{end.device, end.adapter, end.port}] = {link, side};
  }

  void apply(const Move &move) {
    const Endpoint owner{move.source.device, move.source.adapter};
    const auto from = portsNamed(move, move.source.ports, move.source.range);
    const auto to = portsNamed(move, move.target, move.targetRange);
    if (from.ports.empty() || to.ports.empty())
      return;
    for (const PortId port : from.ports) {
      const auto entry = ends.find({owner.device, owner.adapter, port});
      if (entry == ends.end() ||
          fabric.isOmitted(fabric.links[entry->second.first]))
        continue;
      const auto [link, side] = entry->second;
      if (moveEnd(fabric.links[link], side, to, move)) {
        ends.erase(entry);
        ends[{owner.device, owner.adapter, fabric.links[link].end(side).port}] =
            {link, side};
        recordMove(fabric.links[link].end(side), port, move);
        left[{owner.device, owner.adapter, port}] = move.source.range;
      }
      return;
    }
    report(move, move.source.range, "`{}` has no link to move",
           fabric.describe({owner.device, owner.adapter, from.ports.front()}))
        .help("`fabc emit schedule` shows which ports are in use");
  }

private:
  using Place = std::tuple<DeviceId, AdapterId, PortId>;

  template <typename... Args>
  DiagBuilder report(const Move &move, SourceRange where,
                     fmt::format_string<Args...> format, Args &&...args) {
    DiagBuilder diag =
        diags.report(diag::BadMove, where, format, std::forward<Args>(args)...);
    noteIndices(diag.counting("move"), fabric, move.source.frame);
    return diag;
  }

  void recordMove(const Endpoint &now, PortId from, const Move &move) {
    std::vector<MovedEnd> &moved = fabric.movedEnds;
    // A link that moves again keeps its first port as its origin.
    const auto earlier = records.find({now.device, now.adapter, from});
    const size_t index =
        earlier == records.end() ? moved.size() : earlier->second;
    if (index == moved.size())
      moved.push_back({now, from, {}});
    moved[index].now = now;
    moved[index].range = move.source.range.through(move.targetRange);
    records[{now.device, now.adapter, now.port}] = index;
  }

  /// A set with the readings of one port's name; none after a fault.
  PortSet portsNamed(const Move &move, RequestId request, SourceRange where) {
    PortSet set = sets.setFor({move.source.device, move.source.adapter},
                              request, Side::A);
    if (set.fault) {
      DiagBuilder diag =
          diags.report(*set.fault.code, where, "{}", set.fault.message);
      set.fault.elaborate(diag);
      return {};
    }
    // A cage's name is also that of its only port.
    const bool isOneName = !set.pool && set.position == 0 &&
                           !fabric.intent.requests[request].isSet;
    if (isOneName && set.ports.empty())
      set.ports.push_back(
          fabric.partPort(set.part->id, set.members.front().cage, 1, 0));
    if (isOneName && (!set.part || !isTwinCage(set)))
      return set;
    report(move, where, "`move` takes one port to one port")
        .help("name the port, as in `move leaf L1.J03-A to J16-B`");
    return {};
  }

  /// Whether the set is a whole cage that cannot run as one port.
  static bool isTwinCage(const PortSet &set) {
    if (set.members.empty())
      return false;
    const CageType &type = *set.part->cages[set.members.front().cage].type;
    return type.ports > 1 && llvm::none_of(type.splits, [](const Split &split) {
             return split.ways == 1;
           });
  }

  /// Hardware that is not there gives up its port, as it does to an exact end.
  void evictOmitted(const Place &place) {
    const auto entry = ends.find(place);
    if (entry == ends.end())
      return;
    const auto [link, side] = entry->second;
    if (!fabric.isOmitted(fabric.links[link]))
      return;
    bookings.release(fabric.links[link].end(side));
    ends.erase(entry);
  }

  bool moveEnd(Link &link, Side side, const PortSet &to, const Move &move) {
    End end = link.end(side);
    PortId target = to.ports.front();
    if (to.part) {
      const PortMode &mode = fabric.modes[link.mode(side)];
      target =
          chooseReading(fabric, to, mode, {true, fabric.ports[end.port].ways});
      if (!isSet(target)) {
        report(move, move.targetRange,
               "`{}` cannot carry this link, which is {} {} on {}",
               fabric.describe({end.device, end.adapter, to.ports.front()}),
               mode.speed, describe(mode.protocol),
               counted(mode.lanes, "lane"));
        return false;
      }
    }

    const Endpoint wanted{end.device, end.adapter, target};
    if (const auto dead = left.find({end.device, end.adapter, target});
        dead != left.end()) {
      report(move, move.targetRange, "`{}` must stay unused",
             fabric.describe(wanted))
          .note(dead->second, "a link is moved off it here");
      return false;
    }
    evictOmitted({end.device, end.adapter, target});
    const Hindrance hindrance = bookings.takeExact(
        end, target, {link.mode(side), fabric.networkOf(link)},
        /*overReserved=*/true);
    if (hindrance != Hindrance::None) {
      reportHindrance(fabric, bookings, diags, link, wanted, hindrance,
                      move.targetRange);
      return false;
    }
    if (side == Side::A)
      fabric.giveLabel(fabric.idOf(link),
                       fabric.symbols.intern(fabric.labelOf(link)));
    // The port that it leaves is not free for anything else.
    if (const End &source = link.end(side); isSet(source.cage))
      fabric.reserveLanes(source.cage, fabric.ports[source.port].laneMask());
    link.end(side) = end;
    return true;
  }

  Fabric &fabric;
  PortSetTable &sets;
  Bookings &bookings;
  DiagEngine &diags;
  /// The ends on devices that have moves.
  llvm::DenseMap<Place, std::pair<LinkId, Side>> ends;
  /// The ports that links have left, and the statements that moved them.
  llvm::DenseMap<Place, SourceRange> left;
  /// The entry of `Fabric::movedEnds` for each port that a link was moved to.
  llvm::DenseMap<Place, size_t> records;
};

} // namespace

void applyMoves(Fabric &fabric, PortSetTable &sets, Bookings &bookings,
                DiagEngine &diags) {
  if (fabric.intent.moves.empty())
    return;
  Mover mover(fabric, sets, bookings, diags);
  for (const Move &move : fabric.intent.moves)
    mover.apply(move);
}

} // namespace fabc::lower
