// Places the ends of all links: locked and exact ports first, then ends limited
// to a cage, then the rest, each in source order.
#include "../Lock/Pins.h"
#include "../Steps.h"
#include "Moves.h"
#include "PortMessages.h"

#include "fabc/IR/Report.h"
#include "fabc/Support/Codes/Ports.h"
#include "fabc/Support/Stage.h"

namespace fabc::lower {
namespace {

using namespace ir;

class Allocator {
public:
  Allocator(Fabric &lowered, Pins *locked, DiagEngine &engine)
      : fabric(lowered), pins(locked), diags(engine), sets(lowered, engine),
        plans(lowered, sets), bookings(lowered) {}

  void run() {
    sets.checkPools();
    if (diags.hasErrors())
      return;
    reservePorts();
    planLinks();
    fabric.intent.linkRequests.release();
    if (diags.hasErrors())
      return;

    if (pins)
      pins->place(
          [&](LinkId id) -> const Plan & { return plans[linkPlans[id]]; },
          [&](LinkId id, PartListId parts) { replan(id, parts); }, sets,
          bookings);
    if (diags.hasErrors())
      return;

    // An exact port that a link in use also wants is not an omitted one's.
    placeExact(/*omitted=*/false);
    if (pins)
      pins->placeOmitted(bookings);
    placeExact(/*omitted=*/true);
    if (pins)
      pins->hold(sets, bookings);
    placeNext(Precision::Cage);
    placeNext(Precision::Any);
    reportShortages(fabric, bookings, diags, shortages);
    if (diags.hasErrors())
      return;
    applyMoves(fabric, sets, bookings, diags);
    shortenLonePorts();
    sets.recordPools();
    if (pins && !diags.hasErrors())
      pins->pinMedia();
    if (omitsAnything(fabric))
      dropUnplaced();
  }

private:
  void reservePorts() {
    for (const PortSelection &selection : fabric.intent.reservations) {
      const Endpoint owner{selection.device, selection.adapter};
      const PortSet &set = sets.setFor(owner, selection.ports, Side::A);
      const PortFault fault =
          set.position == 0 || set.fault
              ? set.fault
              : PortFault{
                    &diag::UnknownPort,
                    "a position is counted at a link's speed, so `reserve` "
                    "cannot take one",
                    "name the cage or port"};
      if (!fault) {
        bookings.reserve(owner, set);
        continue;
      }
      DiagBuilder diag =
          diags.report(*fault.code, selection.range, "{}", fault.message);
      noteIndices(diag.counting("device"), fabric, selection.frame);
      noteOwner(diag, fabric, owner);
      fault.elaborate(diag);
    }
  }

  /// Whether two ends are alike in all that a plan and `checkArrow` go by.
  bool areAlike(const End &end, const End &other) const {
    const Device &device = fabric.devices[end.device];
    const Device &peer = fabric.devices[other.device];
    if (device.part != peer.part || device.role != peer.role ||
        device.kind != peer.kind)
      return false;
    if (!isSet(end.adapter) || !isSet(other.adapter))
      return end.adapter == other.adapter;
    const Adapter &card = fabric.adapters[end.adapter];
    const Adapter &twin = fabric.adapters[other.adapter];
    return card.part == twin.part && card.role == twin.role &&
           card.builtIn == twin.builtIn;
  }

  void planLinks() {
    linkPlans.reserve(fabric.links.size());
    // The last link that was planned with no fault. Most repeat it.
    LinkId model = LinkId::None;
    for (const LinkId id : fabric.links.ids()) {
      Link &link = fabric.links[id];
      if (isSet(model)) {
        const Link &like = fabric.links[model];
        if (link.statement == like.statement && areAlike(link.a(), like.a()) &&
            areAlike(link.b(), like.b()) &&
            fabric.intent.requestsOf(id) == fabric.intent.requestsOf(model)) {
          assert(plans.planFor(id) == linkPlans[model]);
          linkPlans.add(linkPlans[model]);
          link.modes = like.modes;
          continue;
        }
      }
      if (planLink(id))
        model = id;
    }
  }

  bool planLink(LinkId id) {
    linkPlans.add(plans.planFor(id));
    const Plan &plan = plans[linkPlans[id]];
    Link &link = fabric.links[id];
    if (!checkArrow(id))
      return false;
    for (const Side side : bothSides) {
      const Candidates &offer = plan.offer(side);
      link.modes[static_cast<size_t>(side)] = offer.mode;
      isWanted[static_cast<size_t>(offer.set->precision)] = true;
      // An omitted link that finds no port is no error.
      if (offer.fault && !(offer.fault.code == &diag::PortsExhausted &&
                           fabric.isOmitted(link)))
        reportFault(link, side, offer.fault);
    }
    return !plan.offer(Side::A).fault && !plan.offer(Side::B).fault;
  }

  void replan(LinkId id, PartListId installed) {
    const PlanId plan = plans.planWith(linkPlans[id], installed);
    if (std::exchange(linkPlans[id], plan) != plan)
      fabric.links[id].modes = {plans[plan].offers[0].mode,
                                plans[plan].offers[1].mode};
  }

  void reportFault(const Link &link, Side side, const PortFault &fault) {
    DiagBuilder diag =
        reportLink(diags, fabric, link, *fault.code,
                   fabric.statementOf(link).rangeOf(side), "{}", fault.message);
    if (fault.note.empty())
      noteOwner(diag, fabric, link.end(side));
    if (fault.code == &diag::SpeedUnsupported ||
        fault.code == &diag::ProtocolUnsupported)
      noteSpeed(diag, fabric, link);
    fault.elaborate(diag);
  }

  bool checkArrow(LinkId id) {
    const Link &link = fabric.links[id];
    const Device &from = fabric.devices[link.a().device];
    const Device &to = fabric.devices[link.b().device];
    if (from.kind == DeviceKind::Switch && to.kind == DeviceKind::Host) {
      reportLink(diags, fabric, link, diag::ArrowFromSwitch,
                 fabric.statementOf(link).range,
                 "this arrow points from a switch to a host")
          .help("an arrow points towards the core; swap the ends");
      return false;
    }
    if (from.role != to.role || fabric.roles[from.role].pools.empty())
      return true;
    const Role &role = fabric.roles[from.role];
    for (const Side side : bothSides) {
      if (isSet(fabric.intent.requestsOf(id)[static_cast<size_t>(side)]) ||
          isSet(link.end(side).adapter))
        continue;
      reportLink(diags, fabric, link, diag::PoolNeeded,
                 fabric.statementOf(link).rangeOf(side),
                 "between two of the role `{}` neither is up, so this end must "
                 "name a pool or port",
                 role.name)
          .note(role.range, "the role has pools")
          .help("name one after a dot, as in `.{}`", role.pools.back().name);
      return false;
    }
    return true;
  }

  void placeExact(bool omitted) {
    if (!isWanted[static_cast<size_t>(Precision::Exact)])
      return;
    for (const LinkId id : fabric.links.ids()) {
      Link &link = fabric.links[id];
      for (const Side side : bothSides) {
        const Candidates &offer = plans[linkPlans[id]].offer(side);
        End &end = link.end(side);
        if (!isSet(offer.exact) || isSet(end.port) ||
            fabric.isOmitted(link) != omitted)
          continue;
        const Hindrance obstacle = bookings.takeExact(
            end, offer.exact, {offer.mode, fabric.networkOf(link)});
        if (obstacle != Hindrance::None && !omitted)
          reportObstacle(fabric, bookings, diags, link,
                         {end.device, end.adapter, offer.exact}, obstacle,
                         fabric.statementOf(link).rangeOf(side));
      }
    }
  }

  static bool fillsCages(const Candidates &offer, uint32_t count) {
    if (count == 1 || offer.openings.empty())
      return false;
    const Opening &first = offer.openings.front();
    return first.ways > 1 && count % first.ways == 0 && first.isWhole();
  }

  void placeNext(Precision precision) {
    if (!isWanted[static_cast<size_t>(precision)])
      return;
    // The end placed last on each side, within one `count`.
    std::array<End, 2> previous;
    for (const LinkId id : fabric.links.ids()) {
      Link &link = fabric.links[id];
      const Statement &statement = fabric.statementOf(link);
      const Plan &plan = plans[linkPlans[id]];
      bookings.prepare(fabric.linkAhead(id).b());
      if (link.startsCount)
        previous.fill(End());
      for (const Side side : bothSides) {
        const Candidates &offer = plan.offer(side);
        End &end = link.end(side);
        if (offer.set->precision != precision || offer.fault)
          continue;
        End &last = previous[static_cast<size_t>(side)];
        if (isSet(end.port)) {
          last = end;
          continue;
        }
        const CageRequest claim{offer.mode, statement.network,
                                fillsCages(offer, statement.count)};
        if ((claim.wantsEmptyCage && bookings.takeBeside(end, last, claim)) ||
            bookings.takeNext(end, offer, claim))
          last = end;
        else if (!fabric.isOmitted(link))
          reportNoPort({id, side, &offer, claim});
      }
    }
  }

  [[gnu::cold]] void reportNoPort(const Shortage &shortage) {
    const Candidates &offer = *shortage.offer;
    const Link &link = fabric.links[shortage.link];
    const End &end = link.end(shortage.side);
    // A cage named for its only port is as good as an exact port, and so is an
    // adapter's own port in a cage that it shares.
    const bool isOnePort =
        offer.openings.size() == 1 &&
        (offer.set->isShared || (offer.set->precision == Precision::Cage &&
                                 offer.openings.front().ways == 1));
    if (isOnePort) {
      const Opening &opening = offer.openings.front();
      const PortId port =
          opening.port(llvm::countr_zero(opening.lanes) / opening.lanesPerPort);
      End probe = end;
      reportObstacle(fabric, bookings, diags, link,
                     {end.device, end.adapter, port},
                     bookings.takeExact(probe, port, shortage.claim),
                     fabric.statementOf(link).rangeOf(shortage.side));
      return;
    }
    shortages.push_back(shortage);
  }

  /// The one port of an adapter with no part is `N1`, not `N1-P1`.
  void shortenLonePorts() {
    if (llvm::all_of(fabric.adapters.withOmitted(), [](const Adapter &adapter) {
          return isSet(adapter.part) || adapter.isBuiltIn();
        }))
      return;
    Store<AdapterId, uint8_t> linkCounts(fabric.adapters.idCount());
    for (const Link &link : fabric.links)
      for (const End &end : link.ends)
        if (isSet(end.adapter))
          linkCounts[end.adapter] = std::min(linkCounts[end.adapter] + 1, 2);
    const PortId first = fabric.namedPort("P1", true);
    const PortId lone = fabric.namedPort("", true);
    for (Link &link : fabric.links)
      for (End &end : link.ends)
        if (end.port == first && linkCounts[end.adapter] == 1)
          end.port = lone;
  }

  void dropUnplaced() {
    dropLinks(fabric, [](const Link &link) {
      return !isSet(link.a().port) || !isSet(link.b().port);
    });
  }

  Fabric &fabric;
  Pins *pins;
  DiagEngine &diags;
  PortSetTable sets;
  PlanTable plans;
  Bookings bookings;
  Store<LinkId, PlanId> linkPlans;
  /// Whether any end has each Precision.
  std::array<bool, 3> isWanted{};
  std::vector<Shortage> shortages;
};

} // namespace

void allocatePorts(Fabric &fabric, Pins *pins, DiagEngine &diags) {
  const Stage stage("allocating ports");
  Allocator(fabric, pins, diags).run();
}

} // namespace fabc::lower
