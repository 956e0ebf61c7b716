// What the steps of fitting media share.
#pragma once

#include "Obstacle.h"
#include "Patching.h"

#include "fabc/IR/MediaLog.h"

#include <deque>

namespace fabc::lower::media {

inline bool hasParts(const ir::Link &link) {
  return isSet(link.a().cage) && isSet(link.b().cage);
}

/// One end of one link.
struct LinkEnd {
  ir::LinkId link = ir::LinkId::None;
  ir::Side side = ir::Side::A;

  LinkEnd far() const { return {link, ir::opposite(side)}; }
};

struct MediaContext {
  /// While it lives, each open end has a cage of its own, and built-in optics
  /// stand in their cages as modules.
  MediaContext(ir::Fabric &fabric, DiagEngine &diags, ir::MediaLog *mediaLog);
  MediaContext(const MediaContext &) = delete;
  MediaContext &operator=(const MediaContext &) = delete;
  ~MediaContext();

  ir::Fabric &fabric;
  DiagEngine &diags;
  Choices choices;
  Combinations combinations;
  Patching patching;
  /// `None` for a link that gets no media.
  Store<ir::LinkId, ShapeId> shapeIds;
  ir::MediaLog *log;                         ///< may be null
  Store<ir::CageId, ir::LinkId> lockedLinks; ///< see `lockedLinkIn`
  /// Of the links that have any.
  llvm::DenseMap<ir::LinkId, std::array<Converters, 2>> converters;
  /// Those that no shape or combination remembers.
  std::deque<Misfit> misfits;
  size_t realCages;

  /// With the link's converters, and those faults excused.
  ShapeId shapeIdOf(ir::LinkId link, FaultSet waived = {}) {
    const ShapeId plain = combinations.shapeIdOf(fabric.links[link]);
    return waived || !converters.empty() ? variantFor(link, plain, waived)
                                         : plain;
  }
  ShapeId variantFor(ir::LinkId link, ShapeId plain, FaultSet waived);
  /// All that the link's `waive` clause would excuse.
  FaultSet waivableOn(ir::LinkId link) const;
  /// `route`, unless it is waived that no length of `listed` covers it.
  Length routeToCover(ir::LinkId link, Length route, const Part &listed) {
    return shapeOf(link).waived().has(Fault::TooShort)
               ? std::min(route, fabric.catalog[listed.lengths.back()].length)
               : route;
  }

  Shape &shapeOf(ir::LinkId link) { return combinations[shapeIds[link]]; }
  const ir::End &endOf(LinkEnd end) const {
    return fabric.links[end.link].end(end.side);
  }
  /// The first link with locked parts in a cage, or `None`. For messages.
  ir::LinkId lockedLinkIn(ir::CageId cage) {
    if (lockedLinks.empty()) {
      lockedLinks.resize(fabric.cages.size(), ir::LinkId::None);
      for (const ir::LinkId id : llvm::reverse(fabric.pinned.parts.ids()))
        if (isSet(fabric.pinned.parts[id]))
          for (const ir::End &end : fabric.links[id].ends)
            lockedLinks[end.cage] = id;
    }
    return lockedLinks[cage];
  }
  /// Takes away a link's modules and segments. Its cables are the caller's to
  /// drop.
  void unfit(ir::LinkId id) {
    ir::Link &link = fabric.links[id];
    link.segmentCount = 0;
    for (const ir::End &end : link.ends)
      fabric.cages[end.cage].module = PartId::None;
  }
};

/// Gives a link that is admitted the converters of its exact list, or those of
/// its `use` list without which nothing joins its ports. False after reporting
/// one that does not fit.
bool seatConverters(MediaContext &context, ir::LinkId id);
/// Gives a patched link, before it is admitted, those that it is likely to get.
void foreseeConverters(MediaContext &context, ir::LinkId id);
/// Enters those of the links that have media in the fabric.
void recordConverters(MediaContext &context);

/// Fits a link as if it were alone, if it has a straight fibre to itself and
/// agrees with the modules already in its cages. After a failure, all links of
/// its media group must be unfitted.
bool fitPlainly(MediaContext &context, ir::LinkId id, Shape &shape,
                const Choice &choice, const Part &medium);

/// Reports the obstacle of a link that has only one medium to try.
void reportObstacle(MediaContext &context, const Obstacle &obstacle);
/// Reports that none of several media suits a media group of so many links.
void reportAttempts(MediaContext &context, llvm::ArrayRef<Attempt> attempts,
                    ir::LinkId leader, size_t links);
/// Records in the log, if there is one, that a media group takes `medium`.
void logDecision(MediaContext &context, llvm::ArrayRef<ir::LinkId> links,
                 ir::LinkId leader, const Part &medium,
                 llvm::ArrayRef<Attempt> earlier);
/// Adds what to do about an obstacle, searching the catalog for parts that fit.
void advise(MediaContext &context, const Obstacle &obstacle, DiagBuilder &diag);
/// The item of its link's exact list that an obstacle is about; null if the
/// link has a `use` list.
const ir::PartList::Item *itemOf(const MediaContext &context,
                                 const Obstacle &obstacle);

} // namespace fabc::lower::media
