// What several documents of one run need, and takes a pass over the fabric.
#pragma once

#include "fabc/Analysis/Bundles.h"
#include "fabc/Analysis/Totals.h"

#include <map>
#include <mutex>

namespace fabc {

/// Each is worked out when it is first asked for, on whichever thread, so the
/// fabric must not change from then on.
class SharedFacts {
public:
  explicit SharedFacts(const ir::Fabric &source) : fabric(source) {}

  const std::string &digest(); ///< see DesignDigest.h
  const BundlePlan &bundles();
  const Store<ir::DeviceId, uint32_t> &tiers(); ///< see Tiers.h
  const std::vector<PartTotal> &totals(const Selection &selection);

private:
  template <typename T> class Once {
  public:
    template <typename Find> const T &get(Find find) {
      const std::scoped_lock lock(mutex);
      if (!value)
        value.emplace(find());
      return *value;
    }

  private:
    std::mutex mutex;
    std::optional<T> value;
  };

  const ir::Fabric &fabric;
  Once<std::string> knownDigest;
  Once<BundlePlan> knownBundles;
  Once<Store<ir::DeviceId, uint32_t>> knownTiers;
  std::mutex totalling;
  std::map<std::tuple<ir::PhaseId, ir::PhaseId, ir::NetworkId>,
           std::vector<PartTotal>>
      knownTotals;
};

} // namespace fabc
