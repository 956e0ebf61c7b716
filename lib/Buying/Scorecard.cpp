#include "fabc/Buying/Scorecard.h"

#include "fabc/Analysis/Listings.h"
#include "fabc/Analysis/Metrics.h"
#include "fabc/Analysis/Ownership.h"
#include "fabc/Buying/Cost.h"
#include "fabc/Catalog/Media.h"

namespace fabc {
namespace {

using namespace ir;
using Kind = Score::Kind;

Kind kindOf(bool isLowerBound) {
  return isLowerBound ? Kind::AtLeast : Kind::Exact;
}

Score scoreOf(uint64_t count, bool isLowerBound = false) {
  return {kindOf(isLowerBound), WideCount{count} * Money::perUnit,
          std::to_string(count), grouped(count)};
}

Score scoreOf(Money amount, bool isLowerBound) {
  return {kindOf(isLowerBound), amount.millionths, amount.str(),
          amount.grouped()};
}

Score scoreOf(Measure measure) {
  if (measure.kind == Measure::Kind::None)
    return {};
  if (measure.kind == Measure::Kind::TooCostly)
    return {Kind::Unknown};
  if (measure.kind == Measure::Kind::Unbounded)
    return {Kind::Exact, ~WideCount{0}, measure.str(), measure.str()};
  const Kind kind = kindOf(std::exchange(measure.isLowerBound, false));
  const Number &value = measure.value;
  return {
      kind,
      divideRounded(static_cast<WideCount>(value.numerator) * Money::perUnit,
                    value.denominator),
      Number::ratio(value.numerator, value.denominator).str(), measure.brief()};
}

bool isCopper(CableKind kind) {
  return kind == CableKind::TwistedPair || kind == CableKind::DAC ||
         kind == CableKind::ACC;
}

class Scorer {
public:
  Scorer(const Fabric &scored, const Selection &selected)
      : fabric(scored), selection(selected), network(selected.network),
        nodes(scored, selected.lastPhase) {}

  Scorecard run(const PriceList *prices, DiagEngine &diags) {
    countDevices();
    countLinks();
    measure();
    if (prices)
      price(*prices, diags);
    return std::move(card);
  }

private:
  void note(std::string clause) {
    if (!llvm::is_contained(card.notes, clause))
      card.notes.push_back(std::move(clause));
  }

  /// As they are bought: a switch with one network, and nothing external.
  void countDevices() {
    Store<DeviceId, NetworkId> owners;
    if (isSet(network))
      owners = findOwnership(fabric).devices;
    uint64_t switches = 0, partlessHosts = 0;
    for (const DeviceId id : nodes.listings().devicesOf(RoleId::None)) {
      const Device &device = fabric.devices[id];
      if (device.isExternal)
        continue;
      switches +=
          nodes.forwarding.has(id) && (owners.empty() || owners[id] == network);
      if (isSet(device.part))
        gpus += fabric.catalog[device.part].gpus;
      else
        partlessHosts += nodes.forwarding.isHost(id);
    }
    card[Criterion::Gpus] = scoreOf(gpus, partlessHosts > 0);
    card[Criterion::Switches] = scoreOf(switches);
    if (partlessHosts > 0)
      note(counted(partlessHosts, "host has", "hosts have") + " no part");
  }

  void countLinks() {
    const llvm::ArrayRef<LinkId> links = nodes.listings().linksOf(network);
    uint64_t copper = 0;
    for (const LinkId id : links) {
      const llvm::ArrayRef<Segment> segments =
          fabric.segmentsOf(fabric.links[id]);
      bareLinks += segments.empty();
      copper += llvm::all_of(segments, [&](const Segment &segment) {
        return isCopper(
            fabric.catalog[fabric.cables[segment.cable].part].cable->kind);
      });
    }
    card[Criterion::Links] = scoreOf(links.size());
    card[Criterion::Cables] =
        scoreOf(count(nodes, Counted::Cables, network), bareLinks > 0);
    card[Criterion::Modules] =
        scoreOf(count(nodes, Counted::Modules, network), bareLinks > 0);
    if (bareLinks > 0) {
      card[Criterion::Copper] = {Kind::Unknown};
      note(counted(bareLinks, "link has", "links have") + " no media");
    } else if (!links.empty()) {
      const auto tenths = static_cast<int64_t>(
          divideRounded(WideCount{copper} * 1000, links.size()));
      card[Criterion::Copper] =
          scoreOf(Measure::of(Number::ratio(tenths, 10, Dimension::Percent)));
      card[Criterion::Copper].rank =
          divideRounded(WideCount{copper} * 100 * Money::perUnit, links.size());
    }
  }

  void measure() {
    const Measure power = networkPower(nodes, network);
    card[Criterion::Power] = power.kind == Measure::Kind::None
                                 ? Score{Kind::Unknown}
                                 : scoreOf(power);
    if (card[Criterion::Power].isOpen())
      note("power: " + power.reason);

    card[Criterion::Oversubscription] =
        scoreOf(oversubscription(nodes, RoleId::None, network));
    const Measure hops = worstHops(nodes, network);
    card[Criterion::Hops] = scoreOf(hops);
    if (hops.kind > Measure::Kind::Known)
      note("hops: " + hops.reason);
    const Measure top = topBandwidth(nodes, network);
    const bool isForWantOfSpeeds =
        top.kind == Measure::Kind::None &&
        llvm::any_of(fabric.networks.ids(), [&](NetworkId each) {
          return selection.has(each) && !nodes.hasSpeeds(each);
        });
    card[Criterion::TopBandwidth] =
        isForWantOfSpeeds ? Score{Kind::Unknown} : scoreOf(top);
    if (card[Criterion::TopBandwidth].kind != Kind::Exact)
      note("top tier: " + top.reason);
  }

  void price(const PriceList &prices, DiagEngine &diags) {
    card.currency = prices.currency;
    DiagEngine faults;
    checkTotals(fabric, selection, faults);
    for (const Diagnostic &fault : faults.diagnostics())
      if (fault.severity == Severity::Error) {
        card[Criterion::Cost] = card[Criterion::CostPerGpu] = {Kind::Unknown};
        return note("cost: " + fault.message);
      }
    checkPrices(fabric, selection, prices, diags);
    const Subtotal total = costOf(fabric, selection, prices).total;
    const bool isLowerBound = !total.unpriced.empty() || bareLinks > 0;
    card[Criterion::Cost] = scoreOf(total.priced, isLowerBound);
    if (card[Criterion::Gpus].isOpen())
      card[Criterion::CostPerGpu] = {Kind::Unknown};
    else if (gpus > 0)
      card[Criterion::CostPerGpu] =
          scoreOf(total.priced.scaled(1, gpus), isLowerBound);
    std::vector<std::string> names;
    for (const PartId part : total.unpriced)
      names.push_back(fabric.catalog[part].name.str());
    if (!names.empty())
      note("cost: there is no price for " + listed(names, "or"));
  }

  const Fabric &fabric;
  const Selection &selection;
  const NetworkId network;
  const Nodes nodes;
  Scorecard card;
  uint64_t gpus = 0, bareLinks = 0;
};

} // namespace

Scorecard scoreDesign(const Fabric &fabric, const Selection &selection,
                      const PriceList *prices, DiagEngine &diags) {
  return Scorer(fabric, selection).run(prices, diags);
}

} // namespace fabc
