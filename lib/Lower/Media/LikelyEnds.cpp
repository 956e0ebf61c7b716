// Looks ahead at the modules of patched links, which decide their positions.
#include "Context.h"
#include "Steps.h"

#include "fabc/Support/Stage.h"

namespace fabc::lower {
using namespace ir;
using namespace media;
namespace {

/// All that a link's likely modules depend on, beside its shape.
struct PatchedOptions {
  const Catalog &catalog;
  llvm::ArrayRef<PartList::Item> items;
  bool isExact = false;
  llvm::SmallVector<FibreOffer, 2> fibres;

  /// Whether a listed module could carry the link from one of its ends: there
  /// is a cord, trunks and a far module for it.
  bool canServe(Shape &shape, Side side, const Part &module) const {
    const auto isListed = [&](const auto &suits) {
      return llvm::any_of(items, [&](const PartList::Item &item) {
        return suits(catalog[item.part]);
      });
    };
    return isListed([&](const Part &cord) {
             return isCord(cord) && takesCord(catalog, module, cord);
           }) &&
           isListed([&](const Part &far) {
             return far.module && haveSameSignal(*far.module, *module.module) &&
                    !shape.fit(at(opposite(side)), far).misfit;
           }) &&
           llvm::all_of(fibres, [&](const FibreOffer &offer) {
             return offer.suits(*module.module);
           });
  }

  /// The first listed module that fits, unless only one with other connectors
  /// can serve.
  const ModuleFit *moduleAt(Shape &shape, Side side) const {
    const ModuleFit *first = nullptr, *firstServing = nullptr;
    if (shape.port(at(side)).isOpen)
      return nullptr;
    const auto own = side == Side::A ? items.take_front() : items.take_back();
    for (const PartList::Item &item : isExact ? own : items) {
      const Part &part = catalog[item.part];
      if (!part.module)
        continue;
      const ModuleFit &fit = shape.fit(at(side), part);
      if (fit.misfit)
        continue;
      first = first ? first : &fit;
      if (!canServe(shape, side, part))
        continue;
      if (fit.lanes.connectors() == first->lanes.connectors())
        return &fit;
      firstServing = firstServing ? firstServing : &fit;
    }
    return firstServing ? firstServing : first;
  }
};

class Forecaster {
public:
  explicit Forecaster(MediaContext &media) : context(media) {}

  LikelyEnds endsOf(LinkId id) {
    const Fabric &fabric = context.fabric;
    const PartListId list = context.choices.listOf(id);
    if (!isSet(list) || !hasParts(fabric.links[id]))
      return {};
    if (context.choices.listsConverters())
      foreseeConverters(context, id);
    const PatchedOptions options{fabric.catalog, fabric.partLists[list].items,
                                 context.choices.hasExactList(id),
                                 context.patching.fibresOn(id)};
    MemoKey key(list, options.isExact, context.shapeIdOf(id),
                context.waivableOn(id).key());
    for (const FibreOffer &offer : options.fibres)
      key.add(offer.grades, offer.takesAny);
    const auto [entry, isNew] = known.try_emplace(key.bytes());
    if (isNew)
      entry->second = forecast(id, options);
    return entry->second;
  }

private:
  LikelyEnds forecast(LinkId id, const PatchedOptions &options) {
    LikelyEnds ends;
    for (const Side side : bothSides) {
      const ModuleFit *&module = ends.modules[at(side)];
      for (const FaultSet waived : {FaultSet(), context.waivableOn(id)})
        if (!module)
          module = options.moduleAt(
              context.combinations[context.shapeIdOf(id, waived)], side);
      if (module)
        ends.channels = std::max(ends.channels, module->lanes.connectors());
    }
    return ends;
  }

  MediaContext &context;
  llvm::StringMap<LikelyEnds> known;
};

} // namespace

void patchPanels(MediaContext &context) {
  const Stage stage("patching panels");
  context.patching.layTrunks();
  Forecaster forecaster(context);
  context.patching.takePositions(
      [&](LinkId link) { return forecaster.endsOf(link); });
}

} // namespace fabc::lower
