// Which cages of a part can be split, and how far.
#include "SizingSteps.h"

#include "fabc/Catalog/PortBudget.h"

namespace fabc::sizing {
namespace {

const Split *splitInto(const CageType &type, unsigned ways, Protocol protocol) {
  const auto *found = llvm::find_if(type.splits, [&](const Split &split) {
    return split.ways == ways && split.protocols.has(protocol);
  });
  return found == type.splits.end() ? nullptr : found;
}

} // namespace

unsigned mostPortsIn(const CageType &type, const PortMode &mode) {
  const unsigned most = type.lanes / mode.lanes;
  return splitInto(type, most, mode.protocol)
             ? most
             : std::min<unsigned>(most, type.ports);
}

std::vector<DivisibleCage> divisibleCages(const Equipment &side, unsigned ways,
                                          Protocol protocol) {
  PortBudget budget(*side.owner);
  for (const CageSpec &cage : side.cages)
    budget.take(cage, cage.type->ports);
  std::vector<bool> isTaken(side.cages.size());
  std::vector<DivisibleCage> found;
  for (const auto &[index, cage] : llvm::enumerate(side.cages)) {
    const int64_t more = int64_t{ways} - cage.type->ports;
    const Split *split = splitInto(*cage.type, ways, protocol);
    if (isTaken[index] || (more != 0 && !split) ||
        (more > 0 && !budget.hasRoom(cage, more)))
      continue;
    DivisibleCage divisible{index, std::nullopt};
    if (more != 0 && split->disables != 0) {
      // One before the first cage wraps round, and so is outside the row too.
      const size_t neighbour = index + split->disables;
      if (neighbour >= side.cages.size() || isTaken[neighbour])
        continue;
      isTaken[neighbour] = true;
      budget.take(side.cages[neighbour], -side.cages[neighbour].type->ports);
      divisible.disabled = neighbour;
    }
    isTaken[index] = true;
    budget.take(cage, more);
    found.push_back(divisible);
  }
  return found;
}

} // namespace fabc::sizing
