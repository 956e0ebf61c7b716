#include "fabc/Analysis/Tiers.h"

#include "fabc/IR/Forwarding.h"

#include <numeric>

namespace fabc {
namespace {

using ir::DeviceId;
using Arrow = std::pair<DeviceId, DeviceId>;

/// The far ends of each device's arrows.
class FarEnds {
public:
  FarEnds(size_t devices, llvm::ArrayRef<Arrow> arrows)
      : starts(devices + 1), ends(arrows.size()) {
    for (const auto &[from, to] : arrows)
      ++starts[indexOf(from)];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const auto &[from, to] : arrows)
      ends[--starts[indexOf(from)]] = to;
  }

  llvm::ArrayRef<DeviceId> operator[](DeviceId device) const {
    const uint32_t start = starts[indexOf(device)];
    return llvm::ArrayRef(ends).slice(start,
                                      starts[indexOf(device) + 1] - start);
  }

private:
  std::vector<uint32_t> starts;
  std::vector<DeviceId> ends;
};

std::vector<Arrow> risingArrows(const ir::Fabric &fabric,
                                const ir::Forwarding &forwarding) {
  std::vector<Arrow> arrows;
  Store<DeviceId, bool> servesOthers(fabric.devices.idCount(), false);
  for (const ir::Link &link : fabric.links) {
    const ir::Device &from = fabric.devices[link.a().device];
    const ir::Device &to = fabric.devices[link.b().device];
    // Arrows among the devices of one role with no part still stack them.
    if (to.kind == ir::DeviceKind::Host ||
        (forwarding.has(link.a().device) &&
         fabric.ports[link.a().port].isManagement()))
      continue;
    arrows.emplace_back(link.a().device, link.b().device);
    servesOthers[link.b().device] |= from.role != to.role;
  }
  llvm::erase_if(arrows, [&](const Arrow &arrow) {
    return fabric.devices[arrow.first].role ==
               fabric.devices[arrow.second].role &&
           servesOthers[arrow.first] && servesOthers[arrow.second];
  });
  return arrows;
}

/// Each device after all that it leads to, cycles aside.
std::vector<DeviceId> postOrder(const ir::Fabric &fabric,
                                const FarEnds &above) {
  std::vector<DeviceId> order;
  Store<DeviceId, bool> isSeen(fabric.devices.idCount(), false);
  std::vector<std::pair<DeviceId, llvm::ArrayRef<DeviceId>>> path;
  const auto enter = [&](DeviceId device) {
    if (!std::exchange(isSeen[device], true))
      path.emplace_back(device, above[device]);
  };
  for (const DeviceId root : fabric.devices.withOmitted().ids())
    for (enter(root); !path.empty();) {
      auto &[device, rest] = path.back();
      if (rest.empty()) {
        order.push_back(device);
        path.pop_back();
      } else {
        enter(rest.consume_front());
      }
    }
  return order;
}

} // namespace

// Kosaraju's method finds the cycles, and finds them from the bottom up.
Store<DeviceId, uint32_t> findTiers(const ir::Fabric &fabric) {
  const size_t count = fabric.devices.idCount();
  const ir::Forwarding forwarding(fabric);
  std::vector<Arrow> arrows = risingArrows(fabric, forwarding);
  const std::vector<DeviceId> order = postOrder(fabric, FarEnds(count, arrows));
  for (auto &[from, to] : arrows)
    std::swap(from, to);
  const FarEnds below(count, arrows);

  constexpr uint32_t unseen = UINT32_MAX, pending = UINT32_MAX - 1;
  Store<DeviceId, uint32_t> tiers(count, unseen);
  std::vector<DeviceId> cycle;
  for (const DeviceId root : llvm::reverse(order)) {
    if (tiers[root] != unseen)
      continue;
    uint32_t tier = 0;
    tiers[root] = pending;
    cycle.assign(1, root);
    for (size_t next = 0; next < cycle.size(); ++next) {
      if (forwarding.has(cycle[next]))
        tier = std::max(tier, 1U);
      for (const DeviceId lower : below[cycle[next]]) {
        if (tiers[lower] == unseen) {
          tiers[lower] = pending;
          cycle.push_back(lower);
        } else if (tiers[lower] != pending) {
          tier = std::max(tier, tiers[lower] + 1);
        }
      }
    }
    for (const DeviceId member : cycle)
      tiers[member] = tier;
  }
  return tiers;
}

} // namespace fabc
