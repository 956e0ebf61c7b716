#include "fabc/Buying/Labour.h"

#include "fabc/Analysis/Ownership.h"
#include "fabc/Catalog/Media.h"

namespace fabc {

llvm::ArrayRef<Uplift> typicalUplifts() {
  static const Uplift typical[] = {
      {"compressed", {Percent::of(30), Percent::of(50)}},
      {"liquid", {Percent::of(20), Percent::of(35)}}};
  return typical;
}

Bounds<Percent> LabourRates::totalUplift() const {
  Bounds<Percent> sum;
  for (const Uplift &uplift : uplifts) {
    sum.least += uplift.share.least;
    sum.most += uplift.share.most;
  }
  return sum;
}

Workload &Workload::operator+=(const Workload &other) {
  cables += other.cables;
  splitters += other.splitters;
  shuffles += other.shuffles;
  trunks += other.trunks;
  linksWithoutMedia += other.linksWithoutMedia;
  return *this;
}

std::map<ir::PhaseId, Workload> countWork(const ir::Fabric &fabric,
                                          const Selection &selection) {
  const bool byNetwork = isSet(selection.network);
  const Ownership owners = byNetwork ? findOwnership(fabric) : Ownership();
  std::map<ir::PhaseId, Workload> work;
  for (const ir::CableId id : fabric.cables.ids()) {
    const ir::Cable &cable = fabric.cables[id];
    if (!isSet(cable.part) || !selection.has(fabric.phaseOf(id)) ||
        (byNetwork && !selection.has(owners.cables[id])))
      continue;
    const CableSpec &spec = *fabric.catalog[cable.part].cable;
    Workload &load = work[fabric.phaseOf(id)];
    ++load.cables;
    load.splitters += spec.isSplitter();
    load.shuffles += spec.isShuffle();
    load.trunks += spec.kind == CableKind::Trunk;
  }
  for (const ir::Link &link : fabric.links)
    if (link.segmentCount == 0 && selection.has(fabric, link))
      ++work[link.phase].linksWithoutMedia;
  return work;
}

LabourEstimate estimateLabour(uint64_t cables, const LabourRates &rates) {
  // Time is counted in the product of the units of its factors, so it is exact.
  constexpr Percent whole = Percent::of(100);
  constexpr WideCount perHour =
      Duration::of(60).thousandths * whole.thousandths;
  const auto timeAt = [&](Duration each, Percent uplift) {
    return WideCount{cables} * each.thousandths * (whole + uplift).thousandths;
  };
  const auto tenthsOf = [](WideCount time) {
    return static_cast<uint64_t>(divideRounded(time * 10, perHour));
  };
  const Bounds<Percent> uplift = rates.totalUplift();
  const WideCount least = timeAt(rates.perCable.least, uplift.least);
  const WideCount most = timeAt(rates.perCable.most, uplift.most);

  LabourEstimate estimate{{tenthsOf(least), tenthsOf(most)}, std::nullopt};
  if (rates.hourly)
    estimate.cost = {rates.hourly->least.scaled(least, perHour),
                     rates.hourly->most.scaled(most, perHour)};
  return estimate;
}

} // namespace fabc
