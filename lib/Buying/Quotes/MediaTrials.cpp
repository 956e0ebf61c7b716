#include "MediaTrials.h"

#include "fabc/IR/Route.h"

#include <set>

namespace fabc::quotes {
namespace {

constexpr size_t mostMixes = 1024;

llvm::SmallVector<CatalogPart *> placesIn(LinkMedia &media) {
  llvm::SmallVector<CatalogPart *> places;
  for (auto &fittings : media.fittings)
    llvm::append_range(places, llvm::make_pointer_range(fittings));
  llvm::append_range(places, llvm::make_pointer_range(media.cables));
  return places;
}

/// Equal for links that any parts would suit alike.
std::vector<uintptr_t> kindOf(const ir::Fabric &fabric, ir::LinkId id,
                              LinkMedia &media) {
  const ir::Link &link = fabric.links[id];
  std::vector<uintptr_t> kind = {
      static_cast<uintptr_t>(fabric.routeLengthOf(link).thousandths),
      fabric.waived.empty() ? 0 : fabric.waived[id].key(),
      // No two links go through panels in the same way.
      ir::patchesOf(fabric, id).empty() ? 0 : indexOf(id) + 1};
  for (const auto &[end, mode] : llvm::zip(link.ends, link.modes)) {
    const ir::Port &port = fabric.ports[end.port];
    kind.insert(kind.end(),
                {reinterpret_cast<uintptr_t>(port.type), indexOf(port.part),
                 port.ways, port.slot, indexOf(mode)});
  }
  for (const CatalogPart *place : placesIn(media))
    kind.push_back(indexOf(place->part->id));
  return kind;
}

Fitness isUnused(const Part &designed) {
  return Fitness::notKnown(fmt::format("no link has {}", designed.name));
}

} // namespace

MediaTrials::MediaTrials(const EmitInput &order)
    : fabric(order.fabric),
      hasEarlierPhases(order.selection.firstPhase != ir::PhaseId::First) {
  std::set<std::vector<uintptr_t>> kinds;
  for (const ir::LinkId id : fabric.links.ids()) {
    const ir::Link &link = fabric.links[id];
    if (link.segmentCount == 0 || !order.selection.has(fabric, link))
      continue;
    LinkMedia media(fabric, link);
    if (!kinds.insert(kindOf(fabric, id, media)).second)
      continue;
    for (const CatalogPart *place : placesIn(media))
      if (auto &links = linksOf[place->part];
          links.empty() || links.back() != id)
        links.push_back(id);
  }
}

Fitness MediaTrials::judgeAlone(const Part &designed, CatalogPart other) const {
  const auto links = linksOf.find(&designed);
  if (links == linksOf.end())
    return isUnused(designed);
  Fitness fitness;
  for (const ir::LinkId id : links->second) {
    LinkMedia media(fabric, fabric.links[id]);
    for (CatalogPart *place : placesIn(media))
      if (place->part == &designed)
        *place = other;
    if (fitness.include(judgeMedia(fabric, id, media)); fitness.isNo())
      break;
  }
  return fitness;
}

void MediaTrials::judgeTogether(llvm::MutableArrayRef<QuoteItem> items) const {
  Arrivals arrivals;
  std::set<ir::LinkId> links;
  for (QuoteItem &item : items) {
    const Part &designed = *item.need.part;
    int64_t replaced = 0;
    for (QuotedPart &other : item.substitutes) {
      if (!isMedium(designed) || !other.part ||
          other.part->kind != designed.kind)
        continue;
      other.fitness =
          linksOf.contains(&designed) ? Fitness() : isUnused(designed);
      arrivals[&designed].push_back(&other);
      replaced += other.pieces;
    }
    if (replaced == 0 || !linksOf.contains(&designed))
      continue;
    if (replaced < item.need.total() || hasEarlierPhases)
      arrivals[&designed].push_back(nullptr);
    links.insert(linksOf.at(&designed).begin(), linksOf.at(&designed).end());
  }
  for (const ir::LinkId link : links)
    tryMixes(link, arrivals);
}

void MediaTrials::tryMixes(ir::LinkId link, const Arrivals &arrivals) const {
  const LinkMedia designed(fabric, fabric.links[link]);
  for (size_t mix = 0;; ++mix) {
    LinkMedia media = designed;
    llvm::SmallVector<std::pair<const Part *, QuotedPart *>> used;
    size_t digits = mix;
    for (CatalogPart *place : placesIn(media)) {
      const auto choices = arrivals.find(place->part);
      if (choices == arrivals.end())
        continue;
      if (QuotedPart *other =
              choices->second[digits % choices->second.size()]) {
        used.emplace_back(place->part, other);
        *place = other->part;
      }
      digits /= choices->second.size();
    }
    if (digits > 0)
      return;
    const Fitness fitness =
        mix < mostMixes
            ? judgeMedia(fabric, link, media)
            : Fitness::notKnown("a link could have too many mixes of parts");
    // A part that would do by itself is not blamed for one that would not.
    const auto fitsAlone =
        [&](const std::pair<const Part *, QuotedPart *> &each) {
          LinkMedia alone = designed;
          for (CatalogPart *place : placesIn(alone))
            if (place->part == each.first)
              *place = each.second->part;
          return judgeMedia(fabric, link, alone).isYes();
        };
    if (!fitness.isYes() && !llvm::all_of(used, fitsAlone))
      llvm::erase_if(used, fitsAlone);
    for (const auto &[part, other] : used)
      other->fitness.include(fitness);
    if (mix == mostMixes)
      return;
  }
}

} // namespace fabc::quotes
