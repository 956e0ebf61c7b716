// Which cages of a part can be split, and how far.
#include "SizingSteps.h"

namespace fabc::sizing {
namespace {

const Split *splitInto(const CageType &type, unsigned ways, Protocol protocol) {
  const auto *found = llvm::find_if(type.splits, [&](const Split &split) {
    return split.ways == ways && split.protocols.has(protocol);
  });
  return found == type.splits.end() ? nullptr : found;
}

/// The logical ports that the caps of a part and of its groups leave room for.
class PortBudget {
public:
  explicit PortBudget(const Equipment &side)
      : part(*side.owner), inGroups(part.groups.size()) {
    for (const CageSpec &cage : side.cages)
      add(cage, cage.type->ports);
  }

  bool allows(const CageSpec &cage, int64_t more) const {
    const auto fits = [&](int64_t used, uint32_t cap) {
      return more <= 0 || cap == 0 || used + more <= cap;
    };
    return fits(inAll, part.maxLogicalPorts) &&
           llvm::all_of(cage.groups, [&](uint16_t group) {
             return fits(inGroups[group], part.groups[group].maxPorts);
           });
  }
  void add(const CageSpec &cage, int64_t more) {
    inAll += more;
    for (const uint16_t group : cage.groups)
      inGroups[group] += more;
  }

private:
  const Part &part;
  int64_t inAll = 0;
  std::vector<int64_t> inGroups;
};

} // namespace

unsigned mostPortsIn(const CageType &type, const PortMode &mode) {
  const unsigned most = type.lanes / mode.lanes;
  return splitInto(type, most, mode.protocol)
             ? most
             : std::min<unsigned>(most, type.ports);
}

std::vector<DivisibleCage> divisibleCages(const Equipment &side, unsigned ways,
                                          Protocol protocol) {
  PortBudget budget(side);
  std::vector<bool> isTaken(side.cages.size());
  std::vector<DivisibleCage> found;
  for (const auto &[index, cage] : llvm::enumerate(side.cages)) {
    const int64_t more = int64_t{ways} - cage.type->ports;
    const Split *split = splitInto(*cage.type, ways, protocol);
    if (isTaken[index] || (more != 0 && !split) || !budget.allows(cage, more))
      continue;
    DivisibleCage divisible{index, std::nullopt};
    if (more != 0 && split->disables != 0) {
      // One before the first cage wraps round, and so is outside the row too.
      const size_t neighbour = index + split->disables;
      if (neighbour >= side.cages.size() || isTaken[neighbour])
        continue;
      isTaken[neighbour] = true;
      budget.add(side.cages[neighbour], -side.cages[neighbour].type->ports);
      divisible.disabled = neighbour;
    }
    isTaken[index] = true;
    budget.add(cage, more);
    found.push_back(divisible);
  }
  return found;
}

} // namespace fabc::sizing
