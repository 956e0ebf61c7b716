// A chassis with its line cards, as one part.
#include "Storage.h"

#include "llvm/ADT/STLExtras.h"

namespace fabc {
namespace {

/// Appends the cages of a card or of the bare chassis, with their limits.
void addCages(Part &fitted, VendorNaming &naming, const Part &source,
              uint8_t bay, PartArena &arena) {
  const size_t first = fitted.cages.size(), firstGroup = fitted.groups.size();
  llvm::append_range(fitted.groups, source.groups);
  const bool isCappedCard =
      bay != CageSpec::noBay && source.maxLogicalPorts != 0;
  if (isCappedCard) {
    CageGroup &whole = fitted.groups.emplace_back();
    llvm::append_range(whole.cages, llvm::seq(source.cages.size()));
    whole.maxPorts = source.maxLogicalPorts;
  }
  for (CageGroup &group : llvm::drop_begin(fitted.groups, firstGroup))
    for (uint16_t &cage : group.cages)
      cage += first;

  for (auto [cage, names] :
       llvm::zip_equal(source.cages, source.vendorNaming->cages)) {
    CageSpec &added = fitted.cages.emplace_back(cage);
    for (uint16_t &group : added.groups)
      group += firstGroup;
    if (isCappedCard)
      added.groups.push_back(fitted.groups.size() - 1);
    naming.cages.push_back(names);
    if (bay == CageSpec::noBay)
      continue;
    added.bay = bay;
    added.name =
        arena.save(fmt::format("{}-{}", fitted.bays[bay].name, cage.name));
    naming.cages.back().bayNumber = fitted.bays[bay].number;
  }
}

} // namespace

const Part &Catalog::fitCards(const Part &chassis, llvm::ArrayRef<Bay> bays) {
  std::vector<std::pair<PartId, bool>> cards;
  for (const Bay &bay : bays)
    cards.emplace_back(bay.card, bay.isCounted);
  const auto [known, isNew] = storage->fittedChassis.try_emplace(
      {chassis.id, std::move(cards)}, static_cast<PartId>(parts.size()));
  if (!isNew)
    return (*this)[known->second];

  Part &fitted = add(chassis);
  VendorNaming &naming =
      storage->arena.namings.emplace_back(*chassis.vendorNaming);
  fitted.id = known->second;
  fitted.vendorNaming = &naming;
  fitted.cages.clear();
  fitted.groups.clear();
  naming.cages.clear();
  for (const auto &[index, bay] : llvm::enumerate(bays)) {
    fitted.bays[index].card = bay.card;
    fitted.bays[index].isCounted = bay.isCounted;
    if (isSet(bay.card))
      addCages(fitted, naming, (*this)[bay.card], index, storage->arena);
  }
  addCages(fitted, naming, chassis, CageSpec::noBay, storage->arena);
  return fitted;
}

} // namespace fabc
