#include "PlacedParts.h"

#include "fabc/Analysis/LineCards.h"
#include "fabc/Analysis/Ownership.h"
#include "fabc/Emit/DeviceText.h"
#include "fabc/Support/NaturalOrder.h"

#include <map>

namespace fabc {
namespace {

class PartPlacer {
public:
  PartPlacer(const EmitInput &source,
             llvm::function_ref<void(const PlacedPart &)> to)
      : input(source), fabric(source.fabric), visit(to),
        owners(findOwnership(fabric)) {}

  void placeDevice(ir::DeviceId id) const {
    const ir::Device &device = fabric.devices[id];
    if (device.isExternal)
      return;
    const ir::RackId rack = homeOf(fabric, id);
    if (isSelected(device.phase, owners.devices[id]))
      place(
          {fabric.partOrNull(device.part), kindName(device.kind), 1, rack, id});
    Counts modules;
    countModules(device.part, device.firstCage, modules);
    for (const ir::AdapterId next : fabric.adaptersOf(device)) {
      const ir::Adapter &card = fabric.adapters[next];
      if (card.isBuiltIn())
        continue;
      if (isSelected(device.phase, owners.adapters[next]))
        place({fabric.partOrNull(card.part), "adapter", 1, rack, id, next});
      countModules(card.part, card.firstCage, modules);
    }
    for (const ir::LineCard &card : fabric.lineCardsOf(id))
      if (const Bay &bay = fabric.bayOf(card);
          isSelected(card.phase, owners.lineCards[placeOfCard(fabric, card)]))
        place({&fabric.catalog[bay.card],
               {},
               1,
               rack,
               id,
               ir::AdapterId::None,
               bay.name});
    for (const auto &[part, count] : modules)
      place({part, {}, count, rack, id});
  }

  void placeCables() const {
    std::map<ir::RackId, Counts> ofRack;
    for (const ir::CableId id : fabric.cables.ids())
      if (const ir::Cable &cable = fabric.cables[id];
          isSet(cable.part) &&
          isSelected(fabric.phaseOf(id), owners.cables[id]) &&
          isInChosenRack(input, fabric.namesakeOf(id).device))
        ++ofRack[homeOf(fabric, id)][&fabric.catalog[cable.part]];
    for (const auto &[rack, counts] : ofRack)
      for (const auto &[part, count] : counts)
        place({part, {}, count, rack});
  }

private:
  struct ByName {
    bool operator()(const Part *left, const Part *right) const {
      return left != right && isNaturallyBefore(left->name, right->name);
    }
  };
  using Counts = std::map<const Part *, int64_t, ByName>;

  bool isSelected(ir::PhaseId phase, ir::NetworkId network) const {
    return input.selection.has(phase) && input.selection.has(network);
  }

  void place(PlacedPart placed) const {
    if (placed.part)
      placed.category = spelling(placed.part->kind);
    visit(placed);
  }

  void countModules(PartId owner, ir::CageId first, Counts &counts) const {
    if (!isSet(owner))
      return;
    for (const size_t index : llvm::seq(fabric.catalog[owner].cages.size())) {
      const auto id = static_cast<ir::CageId>(indexOf(first) + index);
      if (const ir::Cage &cage = fabric.cages[id];
          isSet(cage.phase) && isSelected(cage.phase, owners.cages[id]))
        for (const PartId part : fabric.fittingsOf(id))
          ++counts[&fabric.catalog[part]];
    }
  }

  const EmitInput &input;
  const ir::Fabric &fabric;
  llvm::function_ref<void(const PlacedPart &)> visit;
  const Ownership owners;
};

} // namespace

void forEachPlacedPart(const EmitInput &input,
                       llvm::function_ref<void(const PlacedPart &)> visit) {
  const PartPlacer placer(input, visit);
  for (const ir::DeviceId id : input.fabric.devices.ids())
    if (isInChosenRack(input, id))
      placer.placeDevice(id);
  placer.placeCables();
}

} // namespace fabc
