// Union-find over small integers.
#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace fabc {

/// Unlike llvm::IntEqClasses, it shortens paths when asked for a root.
class Partition {
public:
  explicit Partition(size_t size) : parents(size) {
    std::iota(parents.begin(), parents.end(), 0);
  }

  uint32_t rootOf(uint32_t item) {
    while (parents[item] != item)
      item = parents[item] = parents[parents[item]];
    return item;
  }

  /// A quick test that most items which are together pass.
  bool shareParent(uint32_t a, uint32_t b) const {
    return parents[a] == parents[b];
  }

  /// False if the two were already together.
  bool join(uint32_t a, uint32_t b) {
    a = rootOf(a);
    b = rootOf(b);
    parents[std::max(a, b)] = std::min(a, b);
    return a != b;
  }

private:
  std::vector<uint32_t> parents;
};

} // namespace fabc
