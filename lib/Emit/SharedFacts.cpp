#include "fabc/Emit/SharedFacts.h"

#include "fabc/Analysis/DesignDigest.h"
#include "fabc/Analysis/Tiers.h"
#include "fabc/Emit/Backend.h"

namespace fabc {

std::shared_ptr<SharedFacts> makeSharedFacts(const ir::Fabric &fabric) {
  return std::make_shared<SharedFacts>(fabric);
}

const std::string &SharedFacts::digest() {
  return knownDigest.get([&] { return designDigest(fabric); });
}

const BundlePlan &SharedFacts::bundles() {
  return knownBundles.get([&] { return BundlePlan(fabric); });
}

const Store<ir::DeviceId, uint32_t> &SharedFacts::tiers() {
  return knownTiers.get([&] { return findTiers(fabric); });
}

const std::vector<PartTotal> &SharedFacts::totals(const Selection &selection) {
  const std::scoped_lock lock(totalling);
  const auto [entry, isNew] = knownTotals.try_emplace(
      {selection.firstPhase, selection.lastPhase, selection.network});
  if (isNew)
    entry->second = totalParts(fabric, selection);
  return entry->second;
}

} // namespace fabc
