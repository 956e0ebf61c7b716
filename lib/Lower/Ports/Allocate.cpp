// Places the ends of all links: locked and exact ports first, then ends limited
// to a cage, then the rest, each in source order.
//
// A worked example, which test/Lower/Ports/worked-example.test holds:
//
//   import nvidia
//   role leaf = MQM9700-NS2F; role spine = MQM9700-NS2F
//   leaf L1 -> spine P1 count 3 speed 200G
//   leaf L1.J01-B -> spine P2
//
// The switch has 32 cages of 8 lanes, each with two ports unless it is split.
//
// 1. What follows the dot of an end becomes a `PortSet` (PortSets.h). For `L1`
//    that is all of J01 to J32, with `Precision::Any`. For `L1.J01-B` it is one
//    port, with `Precision::Exact`.
// 2. A link's two sets, network, speed and `via` give its `Plan` (Plans.h), so
//    these four links have two. A plan first picks modes (Modes.h): 2 x 100G
//    for the first statement, and for the second the fastest, 4 x 100G.
// 3. Then it lists each end's `Candidates`. At 200G those are 32 `Opening`s:
//    each cage, divided 4 ways with 2 lanes to a port. For `L1.J01-B` there are
//    no openings, only that `exact` port.
// 4. `Bookings` (Bookings.h) gives out ports, the exact ones first. The last
//    link takes lanes 5-8 of L1's J01, which is thereby divided 2 ways.
// 5. The other ends take the next free port of their openings. L1's J01 has the
//    `Hindrance` `OtherSplit` to a 200G link, so its lanes 1-4 stay empty:
//
//      L1 J02-A1 -> P1 J01-A1    lanes 1-2
//      L1 J02-A2 -> P1 J01-A2    lanes 3-4
//      L1 J02-B1 -> P1 J01-B1    lanes 5-6
//      L1 J01-B  -> P2 J01-A
//
// 6. Last, `move` statements take links to other ports (Moves.h); here none
//    does.
#include "../Lock/Pins.h"
#include "../Steps.h"
#include "Moves.h"
#include "PortMessages.h"
#include "Spreader.h"

#include "fabc/IR/Report.h"
#include "fabc/Support/Codes/Ports.h"
#include "fabc/Support/Parallel.h"
#include "fabc/Support/Stage.h"

namespace fabc::lower {
namespace {

using namespace ir;

/// Where a fabric that is worth two cores is halved, between two `count`s; else
/// 0.
size_t middleOf(const Fabric &fabric) {
  constexpr size_t leastLinks = 100'000;
  if (fabric.links.size() < leastLinks)
    return 0;
  size_t middle = fabric.links.size() / 2;
  while (!fabric.links[static_cast<LinkId>(middle)].startsCount)
    --middle;
  return middle;
}

/// One more than the highest device that the first so many links reach.
size_t devicesBefore(const Fabric &fabric, size_t links) {
  size_t devices = 0;
  for (const Link &link : llvm::ArrayRef(fabric.links.begin(), links))
    for (const End &end : link.ends)
      devices = std::max<size_t>(devices, indexOf(end.device) + 1);
  return devices;
}

class Allocator {
public:
  Allocator(Fabric &lowered, Pins *locked, DiagEngine &engine)
      : fabric(lowered), pins(locked), diags(engine), sets(lowered, engine),
        plans(lowered, sets), middle(middleOf(lowered)),
        bookings(lowered, devicesBefore(lowered, middle)) {}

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
      pins->place(plans, linkPlans, sets, bookings);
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
      const Candidates &candidates = plan.candidatesAt(side);
      link.modes[static_cast<size_t>(side)] = candidates.mode;
      isWanted[static_cast<size_t>(candidates.set->precision)] = true;
      // An omitted link that finds no port is no error.
      if (candidates.fault &&
          !(candidates.fault.code == &diag::PortsExhausted &&
            fabric.isOmitted(link)))
        reportFault(link, side, candidates.fault);
    }
    return !plan.hasFault();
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
          .help("name one after a dot, as in `.{}`", role.pools.back().name)
          .help("or give the role no pools, as the built-in templates expect");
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
        const Candidates &candidates = plans[linkPlans[id]].candidatesAt(side);
        End &end = link.end(side);
        if (!isSet(candidates.exact) || isSet(end.port) ||
            fabric.isOmitted(link) != omitted)
          continue;
        const Hindrance hindrance = bookings.takeExact(
            end, candidates.exact, {candidates.mode, fabric.networkOf(link)});
        if (hindrance != Hindrance::None && !omitted)
          reportHindrance(fabric, bookings, diags, link,
                          {end.device, end.adapter, candidates.exact},
                          hindrance, fabric.statementOf(link).rangeOf(side));
      }
    }
  }

  static bool fillsCages(const Candidates &candidates, uint32_t count) {
    if (count == 1 || candidates.openings.empty() || !candidates.byBay.empty())
      return false;
    const Opening &first = candidates.openings.front();
    return first.ways > 1 && count % first.ways == 0 && first.isWhole();
  }

  /// Places the ends that one half of the links has on its own devices, up to
  /// the first that needs more than the next free port of a part. True if there
  /// is no such end.
  bool placeHalf(Precision precision, size_t half) {
    for (const size_t index : half == 0
                                  ? llvm::seq(size_t{0}, middle)
                                  : llvm::seq(middle, fabric.links.size())) {
      const auto id = static_cast<LinkId>(index);
      Link &link = fabric.links[id];
      const Statement &statement = fabric.statementOf(link);
      const Plan &plan = plans[linkPlans[id]];
      if (const End &ahead = fabric.linkAhead(id).b();
          bookings.halfOf(ahead.device) == half)
        bookings.prepare(ahead);
      for (const Side side : bothSides) {
        End &end = link.end(side);
        const Candidates &candidates = plan.candidatesAt(side);
        if (bookings.halfOf(end.device) != half ||
            candidates.set->precision != precision || candidates.fault)
          continue;
        if (!candidates.set->part || !candidates.byBay.empty() ||
            fillsCages(candidates, statement.count))
          return false;
        if (!isSet(end.port) &&
            !bookings.takeNext(end, candidates,
                               {candidates.mode, statement.network}))
          return false;
      }
    }
    return true;
  }

  /// Returns how many of the first links are left with no end to place. Each
  /// core has links of its own: two that write to the same ones are slower than
  /// one.
  size_t placeHalvesSideBySide(Precision precision) {
    if (middle == 0)
      return 0;
    std::array<bool, 2> isDone{};
    forEachJob(isDone.size(),
               [&](size_t half) { isDone[half] = placeHalf(precision, half); });
    return isDone[0] ? middle : 0;
  }

  void placeNext(Precision precision) {
    if (!isWanted[static_cast<size_t>(precision)])
      return;
    // The end placed last on each side, within one `count`.
    std::array<End, 2> previous;
    spreader.reset();
    for (const size_t index :
         llvm::seq(placeHalvesSideBySide(precision), fabric.links.size())) {
      const auto id = static_cast<LinkId>(index);
      Link &link = fabric.links[id];
      const Statement &statement = fabric.statementOf(link);
      const Plan &plan = plans[linkPlans[id]];
      bookings.prepare(fabric.linkAhead(id).b());
      if (link.startsCount)
        previous.fill(End());
      const auto place = [&](Side side) __attribute__((always_inline)) {
        const Candidates &candidates = plan.candidatesAt(side);
        End &end = link.end(side);
        if (candidates.set->precision != precision || candidates.fault)
          return;
        End &last = previous[static_cast<size_t>(side)];
        if (isSet(end.port)) {
          last = end;
          if (!candidates.byBay.empty())
            spreaderAt(precision).count(link, side);
          return;
        }
        const CageRequest request{candidates.mode, statement.network,
                                  fillsCages(candidates, statement.count)};
        if (candidates.byBay.empty()
                ? (request.wantsEmptyCage &&
                   bookings.takeBeside(end, last, request)) ||
                      bookings.takeNext(end, candidates, request)
                : spreaderAt(precision).take(link, side, candidates, request))
          last = end;
        else if (!fabric.isOmitted(link) &&
                 !takeLeftover(end, candidates, request))
          reportNoPort({id, side, &candidates, request});
      };
      place(Side::A);
      place(Side::B);
    }
  }

  /// It starts from the ends of the passes before that one.
  [[gnu::noinline]] Spreader &spreaderAt(Precision pass) {
    if (spreader)
      return *spreader;
    Spreader &fresh = spreader.emplace(fabric, bookings);
    for (const LinkId id : fabric.links.ids())
      for (const Side side : bothSides)
        if (const Precision own =
                plans[linkPlans[id]].candidatesAt(side).set->precision;
            own != pass && own != Precision::Any &&
            isSet(fabric.links[id].end(side).port))
          fresh.count(fabric.links[id], side);
    return fresh;
  }

  /// A `count` that would fill whole cages wants empty ones. But locked links
  /// cannot close up to make them, so it may take the ports beside those. The
  /// last resort of any link is a mixed split.
  [[gnu::cold]] bool takeLeftover(End &end, const Candidates &candidates,
                                  CageRequest request) {
    return (pins && std::exchange(request.wantsEmptyCage, false) &&
            bookings.takeNext(end, candidates, request)) ||
           bookings.takeInMixedCage(end, candidates, request);
  }

  [[gnu::cold]] void reportNoPort(const Shortage &shortage) {
    const Candidates &candidates = *shortage.candidates;
    const Link &link = fabric.links[shortage.link];
    const End &end = link.end(shortage.side);
    // A cage named for its only port is as good as an exact port, and so is an
    // adapter's own port in a cage that it shares.
    const bool isOnePort = candidates.openings.size() == 1 &&
                           (candidates.set->isShared ||
                            (candidates.set->precision == Precision::Cage &&
                             candidates.openings.front().ways == 1));
    if (isOnePort) {
      const Opening &opening = candidates.openings.front();
      const PortId port =
          opening.port(llvm::countr_zero(opening.lanes) / opening.lanesPerPort);
      End probe = end;
      reportHindrance(fabric, bookings, diags, link,
                      {end.device, end.adapter, port},
                      bookings.takeExact(probe, port, shortage.request),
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

  Fabric &fabric;
  Pins *pins;
  DiagEngine &diags;
  PortSetTable sets;
  PlanTable plans;
  const size_t middle;
  Bookings bookings;
  std::optional<Spreader> spreader;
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

void dropUnplacedLinks(Fabric &fabric) {
  if (omitsAnything(fabric))
    dropLinks(fabric, [](const Link &link) { return !isPlaced(link); });
}

} // namespace fabc::lower
