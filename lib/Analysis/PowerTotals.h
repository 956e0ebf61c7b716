// What each network and each role draws.
#pragma once

#include "fabc/Analysis/Metrics.h"

namespace fabc {

struct PowerDraw;

/// All are added up at once, in a few passes over the fabric.
class PowerTotals {
public:
  explicit PowerTotals(const Nodes &measured);

  /// Of all networks for `None`.
  Measure ofNetwork(ir::NetworkId network) const;
  Measure ofRole(ir::RoleId role) const;

private:
  struct Sum {
    Power devices, fittings;
    bool hasAny = false;
    /// The first thing whose figure is not known, in a clause, and its place.
    std::string gap;
    SourceRange gapRange;
  };

  void add(Sum &sum, const PowerDraw &draw, bool isFitting) const;
  static Measure measureOf(const Sum &sum, std::string reason);

  const Nodes &nodes;
  const ir::Fabric &fabric;
  Sum whole;
  Store<ir::NetworkId, Sum> networks;
  Store<ir::RoleId, Sum> roles;
  /// The switches of each network that count with an earlier one.
  Store<ir::NetworkId, uint32_t> borrowed;
};

} // namespace fabc
