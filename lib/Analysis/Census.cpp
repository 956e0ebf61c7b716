#include "Census.h"

#include "fabc/Analysis/LineCards.h"
#include "fabc/Analysis/Ownership.h"
#include "fabc/IR/Floor.h"

namespace fabc {
namespace {

class CensusTaker {
public:
  CensusTaker(const ir::Fabric &source, bool byNetwork) : fabric(source) {
    if (byNetwork)
      owners = findOwnership(fabric);
    census.networkOfUnlinked = owners.ofUnlinked;
  }

  Census take() {
    for (const ir::DeviceId id : fabric.devices.ids())
      if (!fabric.devices[id].isExternal)
        countDevice(id);
    for (const ir::CageId id : fabric.cages.ids())
      if (const PartId module = fabric.cages[id].module; isSet(module))
        countInCage(id, module);
    for (const auto &[id, converters] : fabric.converters)
      for (const PartId converter : converters.parts)
        countInCage(id, converter);
    for (const ir::CableId id : fabric.cables.ids())
      if (const ir::Cable &cable = fabric.cables[id]; isSet(cable.part))
        countPart({fabric.phaseOf(id), ownerOf(owners.cables, id)}, cable.part);
    if (fabric.floor)
      for (const ir::Rack &rack : fabric.floor->racks)
        countPacks(rack);

    for (const auto &[batch, counts] : census.batches)
      for (const auto &[part, count] : counts.parts) {
        ir::NetworkId &first =
            census.networks.try_emplace(part, batch.network).first->second;
        first = std::min(first, batch.network);
      }
    return std::move(census);
  }

private:
  template <typename Id>
  static ir::NetworkId ownerOf(const Store<Id, ir::NetworkId> &table, Id id) {
    return table.empty() ? ir::NetworkId::First : table[id];
  }

  void countPart(Batch batch, PartId part) {
    if (recent.part != part || recent.batch != batch)
      recent = {batch, part, &census.batches[batch].parts[part]};
    ++*recent.count;
  }

  void countInCage(ir::CageId id, PartId part) {
    if (const ir::Cage &cage = fabric.cages[id];
        isSet(cage.phase) && !cage.isExternal)
      countPart({cage.phase, ownerOf(owners.cages, id)}, part);
  }

  template <typename Thing>
  void addToModel(Census::Model &model, const Thing &thing) const {
    model.parts.push_back({fabric.catalog.orderedAs(thing.part), 1});
    llvm::append_range(model.parts, fabric.roles[thing.role].accessories);
  }

  /// Counts a device or a card. Returns its role's model, if it is that.
  template <typename Thing>
  Census::Model *count(const Thing &thing, ir::PhaseId phase,
                       ir::NetworkId network) {
    Census::Counts &counts = census.batches[{phase, network}];
    ++counts.roles[thing.role];
    if (isSet(thing.part))
      ++counts.parts[fabric.catalog.orderedAs(thing.part)];
    else
      counts.partless.try_emplace(thing.role, thing.site);
    for (const PartCount &accessory : fabric.roles[thing.role].accessories)
      counts.parts[accessory.part] += accessory.count;
    auto [entry, isFirst] = census.models.try_emplace(thing.role);
    if (!isFirst)
      return nullptr;
    entry->second.network = network;
    addToModel(entry->second, thing);
    return &entry->second;
  }

  void countDevice(ir::DeviceId id) {
    const ir::Device &device = fabric.devices[id];
    Census::Model *model =
        count(device, device.phase, ownerOf(owners.devices, id));
    for (const ir::AdapterId next : fabric.adaptersOf(device)) {
      const ir::Adapter &card = fabric.adapters[next];
      if (card.isBuiltIn())
        continue;
      count(card, device.phase, ownerOf(owners.adapters, next));
      if (model)
        addToModel(*model, card);
    }
    for (const ir::LineCard &card : fabric.lineCardsOf(id)) {
      const PartId part = fabric.bayOf(card).card;
      countPart({card.phase, owners.lineCards.empty()
                                 ? ir::NetworkId::First
                                 : owners.lineCards[placeOfCard(fabric, card)]},
                part);
      if (model)
        model->parts.push_back({part, 1});
    }
  }

  /// Devices share a pack only within a rack, and a pair of halves only within
  /// its units. A pack comes with the first device in it.
  void countPacks(const ir::Rack &rack) {
    std::map<std::pair<PartId, unsigned>, std::vector<Batch>> neighbours;
    for (const ir::DeviceId id : rack.devices) {
      const ir::Device &device = fabric.devices[id];
      const Part *part = fabric.partOrNull(device.part);
      if (!part || !isSet(part->soldIn.part) || device.isExternal)
        continue;
      const ir::Mount &mount = fabric.floor->mounts[id];
      const bool isPair =
          part->soldIn.count == 2 && mount.half != ir::Half::Whole;
      neighbours[{part->orderedAs, isPair ? mount.unit : 0}].push_back(
          {device.phase, ownerOf(owners.devices, id)});
    }
    for (auto &[place, batches] : neighbours) {
      const auto [pack, size] = fabric.catalog[place.first].soldIn;
      llvm::sort(batches);
      for (size_t next = 0; next < batches.size(); next += std::max(size, 1U))
        ++census.batches[batches[next]].packs[pack];
    }
  }

  const ir::Fabric &fabric;
  Ownership owners;
  Census census;
  /// Like parts come in runs, which need only one look-up.
  struct {
    Batch batch;
    PartId part = PartId::None;
    uint64_t *count = nullptr;
  } recent;
};

} // namespace

Census takeCensus(const ir::Fabric &fabric, const Selection &selection) {
  return CensusTaker(fabric, isSet(selection.network)).take();
}

std::vector<PartId> sparedParts(const ir::Fabric &fabric, const Census &census,
                                const ir::Spare &spare) {
  using Subject = ir::Spare::Subject;
  std::vector<PartId> parts;
  if (spare.subject == Subject::Part) {
    const auto &lengths = fabric.catalog[spare.part].lengths;
    if (lengths.size() <= 1)
      return {lengths.empty() ? spare.part : lengths.front()};
    for (const PartId length : lengths)
      if (census.networks.contains(length))
        parts.push_back(length);
    return parts;
  }
  const PartKind kind =
      spare.subject == Subject::Cables ? PartKind::Cable : PartKind::Module;
  for (const auto &[part, network] : census.networks)
    if (fabric.catalog[part].kind == kind)
      parts.push_back(part);
  return parts;
}

} // namespace fabc
