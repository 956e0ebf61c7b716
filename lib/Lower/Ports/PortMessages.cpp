#include "PortMessages.h"

#include "fabc/IR/Report.h"
#include "fabc/Support/Codes/Ports.h"

#include "llvm/ADT/MapVector.h"

namespace fabc::lower {
namespace {

using namespace ir;

bool sameOwner(const Endpoint &a, const Endpoint &b) {
  return a.device == b.device && a.adapter == b.adapter;
}

struct Holder {
  const Link *link = nullptr;
  Side side = Side::A;
};

/// The first end that has a port and meets the test. It searches every link, so
/// it is only for a diagnostic that will be shown.
Holder findHolder(const Fabric &fabric,
                  llvm::function_ref<bool(const End &)> test) {
  for (const Link &link : fabric.links)
    for (const Side side : bothSides)
      if (isSet(link.end(side).port) && test(link.end(side)))
        return {&link, side};
  return {};
}

void noteHolder(DiagBuilder &diag, const Fabric &fabric, Holder holder) {
  if (!holder.link)
    return;
  const std::string indices = fabric.describe(fabric.frameOf(*holder.link));
  diag.note(fabric.statementOf(*holder.link).rangeOf(holder.side),
            "`{}` is linked to `{}` here{}{}",
            fabric.describe(holder.link->end(holder.side)),
            fabric.describe(holder.link->end(opposite(holder.side))),
            indices.empty() ? "" : ", where ", indices);
  if (noteLockRow(diag, fabric, *holder.link))
    diag.help("a locked link leaves its port only by `move`");
}

/// The end that is in the way of `wanted`.
Holder findBlocker(const Fabric &fabric, const Endpoint &wanted,
                   Hindrance hindrance) {
  const Port &port = fabric.ports[wanted.port];
  return findHolder(fabric, [&](const End &end) {
    if (!port.type)
      return sameOwner(end, wanted) && end.port == wanted.port;
    const Port &held = fabric.ports[end.port];
    if (!held.type || fabric.cageOf(end, 0) != fabric.cageOf(wanted, 0))
      return false;
    const auto disables = [](const Port &splitter, const Port &other) {
      return llvm::any_of(splitter.type->splits, [&](const Split &split) {
        return split.ways == splitter.ways && split.disables != 0 &&
               splitter.cage + split.disables == other.cage;
      });
    };
    if (hindrance == Hindrance::Disabled)
      return disables(held, port);
    if (hindrance == Hindrance::NeighbourInUse)
      return disables(port, held);
    return held.cage == port.cage && (hindrance != Hindrance::Taken ||
                                      (held.laneMask() & port.laneMask()) != 0);
  });
}

const DiagCode &codeOf(Hindrance hindrance) {
  switch (hindrance) {
  case Hindrance::Taken:
    return diag::PortReused;
  case Hindrance::OtherSplit:
  case Hindrance::OtherProtocol:
    return diag::CageConflict;
  case Hindrance::LogicalPortCap:
  case Hindrance::GroupCap:
    return diag::LogicalPortCap;
  case Hindrance::SharedSpeed:
    return diag::SharedSpeed;
  default:
    return diag::PortUnavailable;
  }
}

struct Wording {
  std::string message, help;
};

/// "J01 and J04", "J01 to J04".
std::string describeGroup(const Part &part, const CageGroup &group) {
  const size_t size = group.cages.size();
  if (size > 2 && group.cages.back() - group.cages.front() + 1U == size)
    return fmt::format("{} to {}", part.cages[group.cages.front()].name,
                       part.cages[group.cages.back()].name);
  std::vector<std::string> names;
  for (const uint16_t cage : group.cages)
    names.push_back(part.cages[cage].name.str());
  return listed(names);
}

Wording wordingOfGroup(const Fabric &fabric, const Bookings &bookings,
                       const Endpoint &wanted, ModeId mode) {
  const Port &port = fabric.ports[wanted.port];
  const Part &part = fabric.catalog[port.part];
  const Cage &cage = fabric.cages[fabric.cageOf(wanted, port.cage)];
  const int more =
      cage.ways == 0
          ? port.ways
          : (port.ways -
             static_cast<int>(cage.waysOfHalf(port.isInUpperHalf()))) /
                2;
  const Bookings::GroupHindrance found = bookings.findGroupHindrance(
      wanted, {.cage = port.cage, .firstPort = wanted.port}, more, mode);
  const std::string group = describeGroup(part, *found.group);
  if (found.hindrance == Hindrance::GroupCap)
    return {fmt::format("`{}` would take the group of cages {} to {} logical "
                        "ports, but {} runs at most {} there",
                        fabric.describe(wanted), group, found.ports, part.name,
                        found.group->maxPorts),
            "split the cages of the group fewer ways, or use one of another "
            "group"};
  const size_t rival = indexOf(found.rival) - indexOf(fabric.cageOf(wanted, 0));
  return {fmt::format("`{}` would run at {} a lane, but the group of cages {} "
                      "shares one speed, and `{}` runs at {}",
                      fabric.describe(wanted), fabric.modes[mode].laneRate(),
                      group, part.cages[rival].name,
                      fabric.modes[bookings.modeIn(found.rival)].laneRate()),
          "use a cage of another group"};
}

Wording wordingOf(const Fabric &fabric, const Bookings &bookings,
                  const Endpoint &wanted, Hindrance hindrance, Holder holder) {
  const Port &port = fabric.ports[wanted.port];
  const std::string name = fabric.describe(wanted);
  const End *held = holder.link ? &holder.link->end(holder.side) : nullptr;
  const std::string other = held ? fabric.portNameOf(*held) : "another port";
  const std::string cage =
      fabric.describe({wanted.device, wanted.adapter, port.wholeCage});
  switch (hindrance) {
  case Hindrance::Taken:
    if (held && held->port != wanted.port)
      return {fmt::format("`{}` shares lanes with `{}`, which has a link", name,
                          other),
              "a port is used whole or split, never both"};
    return {fmt::format("`{}` has more than one link", name),
            "name a port that is free; a link that names none takes the next "
            "free one"};
  case Hindrance::Reserved:
    return {fmt::format("`{}` is reserved", name),
            "name another port, or take it out of the `reserve` statement"};
  case Hindrance::Disabled:
    return {fmt::format("`{}` is disabled by the split of `{}`", name, other),
            "this split takes the lanes of the neighbouring cage too"};
  case Hindrance::NeighbourInUse:
    return {
        fmt::format("splitting `{}` into {} would disable `{}`, which has a "
                    "link",
                    cage, port.ways, other),
        "this split takes the lanes of the neighbouring cage too"};
  case Hindrance::OtherSplit:
    return {
        fmt::format("`{}` divides the cage `{}` into {}, but `{}` divides it "
                    "into {}",
                    name, cage, counted(port.ways, "port"), other,
                    fabric.cages[fabric.cageOf(wanted, port.cage)].waysOfHalf(
                        port.isInUpperHalf())),
        port.type->mixedWays != 0
            ? "this cage mixes only some splits, one in each half; use another"
            : "the ports of a cage are all straight or all split alike; use "
              "another cage"};
  case Hindrance::OtherProtocol:
    return {fmt::format("`{}` and `{}` share the cage `{}`, but differ in "
                        "protocol",
                        name, other, cage),
            "a module runs one protocol on all its ports"};
  default:
    return {
        fmt::format("`{}` would take `{}` to {} logical ports, but {} runs at "
                    "most {}",
                    name, fabric.nameOf(wanted.device),
                    bookings.logicalPorts(wanted.device) + port.ways,
                    fabric.catalog[port.part].name,
                    fabric.catalog[port.part].maxLogicalPorts),
        "split fewer cages, or add a switch"};
  }
}

/// What has become of the candidate ports of one device or adapter.
struct PortTally {
  size_t all = 0, taken = 0, reserved = 0, disabled = 0, otherMode = 0,
         overCap = 0, besideOthers = 0, overGroupCap = 0, otherSpeed = 0;
  /// The first groups that cost those last two.
  const CageGroup *fullGroup = nullptr, *speedGroup = nullptr;

  size_t lost() const {
    return reserved + disabled + otherMode + overCap + besideOthers +
           overGroupCap + otherSpeed;
  }
};

PortTally takeCensus(const Fabric &fabric, const Bookings &bookings,
                     const Endpoint &owner, const Shortage &shortage) {
  const Candidates &candidates = *shortage.candidates;
  PortTally census;
  if (!candidates.set->part) {
    census.all = candidates.set->ports.size();
    for (const Link &link : fabric.links)
      for (const End &end : link.ends)
        if (sameOwner(end, owner) &&
            llvm::is_contained(candidates.set->ports, end.port))
          ++census.taken;
    census.reserved = census.all - census.taken;
  }
  for (const Opening &opening : candidates.openings) {
    const CageId id = fabric.cageOf(owner, opening.cage);
    const Hindrance hindrance =
        bookings.hindranceTo(owner, opening, shortage.request);
    if (hindrance == Hindrance::GroupCap || hindrance == Hindrance::SharedSpeed)
      if (const CageGroup *&first = hindrance == Hindrance::GroupCap
                                        ? census.fullGroup
                                        : census.speedGroup;
          !first)
        first = bookings
                    .findGroupHindrance(owner, opening, opening.ways,
                                        shortage.request.mode)
                    .group;
    for (unsigned slot = 0; slot < opening.ways; ++slot) {
      if (!opening.allows(slot))
        continue;
      ++census.all;
      const uint16_t lanes = opening.lanesOf(slot);
      if ((bookings.takenLanes(id) & lanes) != 0 &&
          hindrance != Hindrance::OtherSplit)
        ++census.taken;
      else if ((fabric.reservedLanesOf(id) & lanes) != 0)
        ++census.reserved;
      else if (hindrance == Hindrance::Disabled ||
               hindrance == Hindrance::NeighbourInUse)
        ++census.disabled;
      else if (hindrance == Hindrance::LogicalPortCap)
        ++census.overCap;
      else if (hindrance == Hindrance::GroupCap)
        ++census.overGroupCap;
      else if (hindrance == Hindrance::SharedSpeed)
        ++census.otherSpeed;
      else if (hindrance != Hindrance::None ||
               (fabric.cages[id].ways != 0 &&
                !bookings.holds(id, shortage.request)))
        ++census.otherMode;
      else
        ++census.besideOthers;
    }
  }
  return census;
}

void explainLosses(DiagBuilder &diag, const PortTally &census,
                   const Shortage &shortage, const Part *part) {
  const auto explain = [&](size_t ports, const std::string &reason) {
    if (ports != 0)
      diag.detail("{} of {} {} {}", ports, counted(census.all, "port"),
                  ports == 1 ? "is" : "are", reason);
  };
  explain(census.reserved, "reserved");
  explain(census.disabled, "lost to splits that disable a neighbouring cage");
  explain(census.otherMode, "in cages that hold another mode or network");
  explain(census.overCap, fmt::format("past the cap of {} logical ports",
                                      part ? part->maxLogicalPorts : 0));
  if (census.fullGroup)
    explain(census.overGroupCap,
            fmt::format("past the cap of a group of cages: {} run at most {} "
                        "logical ports together",
                        describeGroup(*part, *census.fullGroup),
                        census.fullGroup->maxPorts));
  if (census.speedGroup)
    explain(census.otherSpeed,
            fmt::format("in groups of cages that share another speed, such as "
                        "{}",
                        describeGroup(*part, *census.speedGroup)));
  if (shortage.request.wantsEmptyCage)
    explain(census.besideOthers,
            "free but beside a port in use, and a `count` that fills whole "
            "cages takes only empty ones");
}

/// Points at the other statements that take the candidate ports.
void noteTakers(DiagBuilder &diag, const Fabric &fabric, const Endpoint &owner,
                const Candidates &candidates, SourceRange reported) {
  constexpr size_t mostShown = 4;
  llvm::MapVector<SourceRange, size_t, std::map<SourceRange, unsigned>> takers;
  for (const Link &link : fabric.links) {
    for (const Side side : bothSides) {
      const End &end = link.end(side);
      if (sameOwner(end, owner) && isSet(end.port) &&
          (!candidates.set->part ||
           llvm::any_of(candidates.openings, [&](const Opening &opening) {
             return opening.cage == fabric.ports[end.port].cage;
           })))
        ++takers[fabric.statementOf(link).rangeOf(side)];
    }
  }
  takers.erase(reported);
  for (const auto &[range, ports] : takers.getArrayRef().take_front(mostShown))
    diag.note(range, "this takes {} of them", ports);
}

void reportShortage(const Fabric &fabric, const Bookings &bookings,
                    DiagEngine &diags, const Shortage &shortage,
                    llvm::ArrayRef<Shortage> all) {
  const Link &link = fabric.links[shortage.link];
  const End &owner = link.end(shortage.side);
  const SourceRange where = fabric.statementOf(link).rangeOf(shortage.side);
  if (!diags.wouldShow(diag::PortsExhausted, where)) {
    diags.report(diag::PortsExhausted, where, "");
    return;
  }

  const PortSet &set = *shortage.candidates->set;
  const PortTally census = takeCensus(fabric, bookings, owner, shortage);
  const size_t unplaced = llvm::count_if(all, [&](const Shortage &other) {
    const PortSet &otherSet = *other.candidates->set;
    return otherSet.scope == set.scope &&
           sameOwner(fabric.links[other.link].end(other.side), owner);
  });
  DiagBuilder diag =
      reportLink(diags, fabric, link, diag::PortsExhausted, where,
                 "`{}` needs {}{}, but has {}{}", fabric.describe(owner),
                 counted(census.taken + unplaced, "port"), set.scope,
                 census.lost() == 0 ? "" : "room for ",
                 grouped(census.all - census.lost()));
  explainLosses(diag, census, shortage, set.part);
  noteTakers(diag, fabric, owner, *shortage.candidates, where);
  if (set.pool)
    diag.note(set.pool->range, "the pool is here");
  else
    noteOwner(diag, fabric, owner);
  if (census.reserved != 0)
    noteReservations(diag, fabric, owner);

  if (set.pool)
    diag.help("widen the pool, or spread the links over more devices");
  else if (set.part && llvm::any_of(set.part->bays, [](const Bay &bay) {
             return !isSet(bay.card);
           }))
    diag.help("raise the `count` of its cards, or spread the links over more "
              "devices");
  else if (isSet(owner.adapter))
    diag.help("every element on the left is linked to every element on the "
              "right; for one link each, interpolate an index, as in `L<N>`");
  else
    diag.help("spread the links over more devices");
}

/// `nic N[1..8] -> leaf L[1..8]` asks each adapter for eight links, where one
/// to its own leaf was meant.
bool adviseOnAllToAll(DiagBuilder &diag, const Fabric &fabric, const Link &link,
                      Holder holder) {
  if (!holder.link || holder.side != Side::A ||
      fabric.statementOf(*holder.link).range !=
          fabric.statementOf(link).range ||
      holder.link->b().device == link.b().device ||
      !isSet(fabric.frameOf(link)) || !isSet(fabric.frameOf(*holder.link)))
    return false;
  const Frame right = fabric.frames[fabric.frameOf(link)];
  if (!isSet(right.parent) ||
      fabric.frames[fabric.frameOf(*holder.link)].parent != right.parent)
    return false;
  const auto nameOf = [&](const Frame &frame) {
    return fabric.symbols[frame.name()];
  };
  diag.help("an arrow links each end on its left to all on its right; to pair "
            "them off, write `{}<{}>` in place of the right range",
            nameOf(right), nameOf(fabric.frames[right.parent]));
  return true;
}

} // namespace

void noteReservations(DiagBuilder &diag, const Fabric &fabric,
                      const Endpoint &owner) {
  SourceRange last;
  for (const PortSelection &kept : fabric.intent.reservations)
    if (sameOwner({kept.device, kept.adapter}, owner) &&
        std::exchange(last, kept.range) != kept.range)
      diag.note(kept.range, "ports of `{}` are reserved here",
                fabric.nameOf(owner.device));
}

void reportHindrance(const Fabric &fabric, const Bookings &bookings,
                     DiagEngine &diags, const Link &link,
                     const Endpoint &wanted, Hindrance hindrance,
                     SourceRange where) {
  const DiagCode &code = codeOf(hindrance);
  if (!diags.wouldShow(code, where)) {
    diags.report(code, where, "");
    return;
  }
  const bool isOfGroup =
      hindrance == Hindrance::GroupCap || hindrance == Hindrance::SharedSpeed;
  const bool hasBlocker = hindrance != Hindrance::Reserved &&
                          hindrance != Hindrance::LogicalPortCap && !isOfGroup;
  const Holder holder =
      hasBlocker ? findBlocker(fabric, wanted, hindrance) : Holder();
  const Wording wording =
      isOfGroup
          ? wordingOfGroup(
                fabric, bookings, wanted,
                link.mode(sameOwner(link.a(), wanted) ? Side::A : Side::B))
          : wordingOf(fabric, bookings, wanted, hindrance, holder);
  DiagBuilder diag =
      reportLink(diags, fabric, link, code, where, "{}", wording.message);
  noteHolder(diag, fabric, holder);
  if (hindrance == Hindrance::Reserved)
    noteReservations(diag, fabric, wanted);
  if (!adviseOnAllToAll(diag, fabric, link, holder))
    diag.help("{}", wording.help);
}

void reportShortages(const Fabric &fabric, const Bookings &bookings,
                     DiagEngine &diags, llvm::ArrayRef<Shortage> shortages) {
  for (const Shortage &shortage : shortages)
    reportShortage(fabric, bookings, diags, shortage, shortages);
}

} // namespace fabc::lower
