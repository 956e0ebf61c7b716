// Puts locked links on their ports.
#include "LockedPlans.h"
#include "Pins.h"
#include "Ports/PortMessages.h"

#include "fabc/IR/Report.h"
#include "fabc/Support/Codes/Lock.h"

namespace fabc::lower {
using namespace ir;
namespace {

/// A `move` statement for an end, less its target.
std::string moveOf(const Fabric &fabric, const End &end, llvm::StringRef port) {
  const auto named = [&](RoleId role, llvm::StringRef name) {
    return fmt::format("{} {}", fabric.roles[role].name, name);
  };
  std::string owner =
      named(fabric.devices[end.device].role, fabric.nameOf(end.device));
  llvm::StringRef adapter;
  if (isSet(end.adapter)) {
    adapter = fabric.nameOf(end.adapter);
    owner += ' ' + named(fabric.adapters[end.adapter].role, adapter);
  }
  return fmt::format("move {}.{} to", owner, ownPortName(adapter, port));
}

} // namespace

void Pins::reportClash(LinkId id, Side side, const Seat &seat,
                       const Candidates &candidates) {
  const Link &link = fabric.links[id];
  const End &end = link.end(side);
  const SourceRange where = fabric.statementOf(link).rangeOf(side);
  const auto adviseRelease = [&](DiagBuilder diag) {
    diag.remedy(LockRelease::What::Row, lock.labelOf(claims[id].row),
                "to allocate the link afresh");
  };
  if (!diags.wouldShow(diag::LockClash, where))
    return adviseRelease(diags.report(diag::LockClash, where, ""));
  const std::string port = lock.portOf(claims[id].row, claims[id].endOf(side));
  const PortSet &set = *candidates.set;
  std::string reason = "which is reserved";
  std::string target = "PORT";
  if (seat.fit == Seat::Fit::NoSuchPort) {
    reason = fmt::format("which {} lacks", set.part->name);
  } else if (seat.fit == Seat::Fit::OtherMode) {
    const PortMode &mode = fabric.modes[candidates.mode];
    reason = fmt::format("which cannot carry {} {} on {}", mode.speed,
                         describe(mode.protocol), counted(mode.lanes, "lane"));
  } else if (seat.fit == Seat::Fit::NotAsked && isSet(candidates.exact)) {
    const std::string asked =
        fabric.portNameOf({end.device, end.adapter, candidates.exact});
    reason = fmt::format("but the spec asks for `{}`", asked);
    target = ownPortName(isSet(end.adapter) ? fabric.nameOf(end.adapter) : "",
                         asked);
  } else if (seat.fit == Seat::Fit::NotAsked) {
    reason = fmt::format("which is not{}",
                         set.scope.empty() ? " a data port" : set.scope);
  }
  DiagBuilder diag = reportLink(diags, fabric, link, diag::LockClash, where,
                                "this end is locked at `{} {}`, {}",
                                fabric.nameOf(end.device), port, reason);
  noteLockRow(diag, fabric, id);
  if (seat.fit == Seat::Fit::Fine)
    noteReservations(diag, fabric, end);
  else if (seat.fit != Seat::Fit::NotAsked)
    noteOwner(diag, fabric, end);
  else if (set.pool)
    diag.note(set.pool->range, "the pool is here");
  if (seat.fit == Seat::Fit::Fine || seat.fit == Seat::Fit::NotAsked)
    diag.help("to replug the cable, add `{} {}`", moveOf(fabric, end, port),
              target);
  if (seat.fit == Seat::Fit::Fine && fabric.statementOf(link).count > 1)
    diag.help("if no port is free, give these two devices one link fewer");
  adviseRelease(diag);
}

bool Pins::checkSpeed(LinkId id) {
  const Link &link = fabric.links[id];
  const Speed locked = lock.termsOf(claims[id].row).speed;
  const Speed speed = fabric.speedOf(link);
  if (!locked || !speed || speed == locked)
    return true;
  DiagBuilder diag = reportLink(
      diags, fabric, link, diag::LockClash, fabric.statementOf(link).range,
      "this link is locked at {}, but the spec runs it at {}", locked, speed);
  noteLockRow(diag, fabric, id);
  noteSpeed(diag, fabric, link);
  // The link has no port yet, and so no label of its own.
  diag.remedy(LockRelease::What::Parts, lock.labelOf(claims[id].row),
              recablingPurpose);
  return false;
}

void Pins::placeEnd(LinkId id, Side side, const Seat &seat,
                    const Candidates &candidates, Bookings &bookings) {
  Link &link = fabric.links[id];
  End &end = link.end(side);
  if (!seat.suits())
    return reportClash(id, side, seat, candidates);
  const CageRequest request{candidates.mode, fabric.networkOf(link)};
  Hindrance hindrance = bookings.takeExact(end, seat.port, request,
                                           /*overReserved=*/seat.isMoving());
  // Where only a deleted `move` lets the link be, its row keeps saying so.
  const bool isExcused =
      isSet(seat.origin) &&
      (hindrance == Hindrance::Reserved || seat.fit == Seat::Fit::NotAsked);
  if (isExcused && hindrance == Hindrance::Reserved)
    hindrance =
        bookings.takeExact(end, seat.port, request, /*overReserved=*/true);
  if (hindrance == Hindrance::Reserved)
    reportClash(id, side, seat, candidates);
  else if (hindrance != Hindrance::None)
    reportHindrance(fabric, bookings, diags, link,
                    {end.device, end.adapter, seat.port}, hindrance,
                    fabric.statementOf(link).rangeOf(side));
  else if (seat.isMoving())
    moving.push_back({id, side, seat.movedPort});
  else if (isExcused)
    fabric.movedEnds.push_back(
        {{end.device, end.adapter, seat.port}, seat.origin, {}});
}

void Pins::place(PlanTable &plans, Store<LinkId, PlanId> &linkPlans,
                 PortSetTable &sets, Bookings &bookings) {
  Seats seats(fabric, lock, sets);
  claims = claimRows(
      fabric, lock,
      [&](LinkId id) -> const Plan & { return plans[linkPlans[id]]; }, seats,
      bookings, diags);
  LockedPlans lockedPlans(fabric, plans, seats);
  fabric.pinned.rows.resize(fabric.links.size());
  for (const LinkId id : fabric.links.ids()) {
    const RowClaim claim = claims[id];
    if (!claim)
      continue;
    Link &link = fabric.links[id];
    const uint32_t source = lock.links[claim.row].source;
    fabric.pinned.rows[id] = {lock.file, source, source + 1};
    ++fabric.pinned.claims;
    if (plans[linkPlans[id]].hasFault())
      continue;

    const bool isOmitted = fabric.isOmitted(link);
    const bool hasModes = isSet(link.modes[0]) && isSet(link.modes[1]);
    const SeatedPlan chosen = lockedPlans.choose(
        link, claim, linkPlans[id],
        hasModes && !isOmitted ? partsOf(id) : PartListId::None);
    const Plan &plan = plans[chosen.id];
    linkPlans[id] = chosen.id;
    link.modes = {plan.ends[0].mode, plan.ends[1].mode};
    if (!isOmitted && !checkSpeed(id))
      continue;
    for (const Side side : bothSides) {
      const Seat &seat = chosen.seats[static_cast<size_t>(side)];
      if (!isOmitted)
        placeEnd(id, side, seat, plan.candidatesAt(side), bookings);
      else if (seat.suits())
        omitted.push_back({id, side, seat.port});
    }
  }
}

void Pins::placeOmitted(Bookings &bookings) {
  for (const auto &[id, side, port] : omitted) {
    Link &link = fabric.links[id];
    bookings.takeExact(link.end(side), port,
                       {link.mode(side), fabric.networkOf(link)});
  }
}

void Pins::hold(PortSetTable &sets, Bookings &bookings) {
  const auto holdNamed = [&](const Endpoint &owner, llvm::StringRef name) {
    // The last reading of a name is the narrowest.
    if (const auto ports = sets.portsNamed(owner, name); !ports.empty())
      bookings.hold(owner, ports.back());
  };
  llvm::DenseSet<DeviceId> hasMoves;
  for (const Wanted &end : moving)
    hasMoves.insert(fabric.links[end.link].end(end.side).device);
  for (const Move &move : fabric.intent.moves)
    if (hasMoves.contains(move.source.device))
      for (const llvm::StringRef name :
           fabric.intent.requests[move.target].names)
        holdNamed({move.source.device, move.source.adapter}, name);

  for (const LinkId id : fabric.links.ids()) {
    const Link &link = fabric.links[id];
    if (!claims[id] || isSet(fabric.givenLabelOf(link)) ||
        lock.links[claims[id].row].label == LockedLink::afterEndA)
      continue;
    for (const End &end : link.ends) {
      llvm::StringRef port = lock.names[lock.links[claims[id].row].label];
      if (port.consume_front(fabric.nameOf(end.device)) &&
          port.consume_front("-"))
        holdNamed(end, ownPortName(
                           isSet(end.adapter) ? fabric.nameOf(end.adapter) : "",
                           port));
    }
  }
}

} // namespace fabc::lower
