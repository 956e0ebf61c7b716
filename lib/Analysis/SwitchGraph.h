// One network as a graph of switches, with hosts hanging from it.
#pragma once

#include "fabc/Analysis/Metrics.h"

namespace fabc {

/// Lists of items by key, in one array.
template <typename T> class Grouped {
public:
  Grouped() = default;
  /// `forEach(add)` must call `add(key, item)` alike both times that it is run.
  template <typename ForEach>
  Grouped(size_t keys, const ForEach &forEach) : starts(keys + 2) {
    forEach([&](size_t key, const T &) { ++starts[key + 2]; });
    for (size_t key = 2; key < starts.size(); ++key)
      starts[key] += starts[key - 1];
    items.resize(starts.back());
    forEach(
        [&](size_t key, const T &item) { items[starts[key + 1]++] = item; });
    starts.pop_back();
  }

  llvm::ArrayRef<T> operator[](size_t key) const {
    return llvm::ArrayRef(items).slice(starts[key],
                                       starts[key + 1] - starts[key]);
  }
  size_t itemCount() const { return items.size(); }

private:
  std::vector<uint32_t> starts{0};
  std::vector<T> items;
};

struct SwitchGraph {
  struct Edge {
    uint32_t to = 0; ///< a switch
    ir::LinkId link = ir::LinkId::None;
  };
  struct Joint {
    uint32_t from = 0; ///< a switch, or a host
    Edge edge;
    bool isFromHost = false;
  };

  SwitchGraph(const Nodes &nodes, ir::NetworkId network);

  /// The device of each switch and of each host.
  std::vector<ir::DeviceId> switches, hosts;
  /// Each link to a switch once, in order.
  std::vector<Joint> joints;
  /// By switch; each link is here from both ends.
  Grouped<Edge> edges;
  /// By host.
  Grouped<Edge> attachments;
  /// Links from one host to another, by the hosts' numbers.
  std::vector<std::pair<uint32_t, uint32_t>> direct;
};

/// The greatest of `measure` over one network, or over all if that is `None`.
Measure worstOfNetworks(const Nodes &nodes, ir::NetworkId network,
                        llvm::function_ref<Measure(ir::NetworkId)> measure);

/// The most steps that the search of one network may take.
inline constexpr uint64_t maxSearchSteps = 2'000'000'000;
Measure tooCostly(const ir::Fabric &fabric, ir::NetworkId network);

} // namespace fabc
