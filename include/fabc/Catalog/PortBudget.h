// The logical ports of a device so far, against the caps of its part.
#pragma once

#include "fabc/Catalog/Part.h"

namespace fabc {

class PortBudget {
public:
  explicit PortBudget(const Part &capped)
      : part(capped), inGroups(capped.groups.size()) {}

  bool hasRoom(const CageSpec &cage, int64_t ports) const {
    const auto fits = [&](int64_t used, int64_t cap) {
      return cap == 0 || used + ports <= cap;
    };
    return (cage.type->isManagement || fits(inAll, part.maxLogicalPorts)) &&
           llvm::all_of(cage.groups, [&](uint16_t group) {
             return fits(inGroups[group], part.groups[group].maxPorts);
           });
  }

  /// A negative number gives ports back.
  void take(const CageSpec &cage, int64_t ports) {
    if (!cage.type->isManagement)
      inAll += ports;
    for (const uint16_t group : cage.groups)
      inGroups[group] += ports;
  }

private:
  const Part &part;
  int64_t inAll = 0;
  llvm::SmallVector<int64_t> inGroups;
};

} // namespace fabc
