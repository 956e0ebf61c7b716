// Cables reach as far as the floor plan has them go.
#include "Rules.h"

#include "fabc/Analysis/CableLegs.h"
#include "fabc/Catalog/Media.h"
#include "fabc/IR/Report.h"
#include "fabc/IR/Route.h"
#include "fabc/Support/Codes/Floor.h"

#include <cmath>

namespace fabc::check {
namespace {

using namespace ir;

/// The straight line between the footprints of two devices' racks, which no
/// cable can beat. Zero if that is not known, as between halls.
Length gapBetween(const Floor &floor, DeviceId from, DeviceId to) {
  const Rack *one = floor.rackOf(from), *other = floor.rackOf(to);
  if (one == other || !one || !other || one->hall != other->hall ||
      !one->position || !other->position)
    return {};
  // A rack of unknown size is taken to be as large as racks come.
  const auto gap = [](Length start, Length end, std::array<Length, 2> sizes) {
    constexpr int64_t largest = 1500;
    int64_t twice = 2 * std::abs(start.thousandths - end.thousandths);
    for (const Length size : sizes)
      twice -= size ? size.thousandths : largest;
    return static_cast<double>(std::max<int64_t>(twice, 0)) / 2;
  };
  return {static_cast<int64_t>(std::hypot(
      gap(one->position->x, other->position->x,
          {one->spec.width, other->spec.width}),
      gap(one->position->y, other->position->y, {one->depth, other->depth})))};
}

/// The result is false if the length will do.
DiagBuilder checkStated(const Fabric &fabric, DiagEngine &diags,
                        const Statement &statement, Length route,
                        std::array<DeviceId, 2> ends) {
  const Length gap = gapBetween(*fabric.floor, ends[0], ends[1]);
  if (!route || route >= gap)
    return DiagBuilder(nullptr);
  DiagBuilder diag = diags.report(
      diag::ImpossibleLength, statement.lengthRange,
      "this length is {}, but the racks `{}` and `{}` are {} apart", route,
      rackNameOf(fabric, ends[0]), rackNameOf(fabric, ends[1]), gap);
  for (const DeviceId end : ends)
    diag.note(fabric.floor->rackOf(end)->positionRange, "`{}` stands here",
              rackNameOf(fabric, end));
  return diag.help("correct the length, or leave it to the trays of a `floor`");
}

void checkStatedLengths(const Fabric &fabric, DiagEngine &diags) {
  const auto isStated = [&](const Statement &statement) {
    return statement.hasLengthClause || !fabric.floor->isPlan();
  };
  for (const Link &link : fabric.links)
    if (const Statement &statement = fabric.statementOf(link);
        isStated(statement))
      if (DiagBuilder diag =
              checkStated(fabric, diags, statement, fabric.routeLengthOf(link),
                          {link.a().device, link.b().device}))
        noteLink(diag, fabric, link);
  for (const Trunk &trunk : fabric.trunks)
    if (const Statement &statement = fabric.statements[trunk.statement];
        isStated(statement))
      checkStated(fabric, diags, statement, trunk.route, trunk.panels)
          .counting("trunk");
}

/// What two legs must span between them, wherever the fork is put.
Length spreadOf(const Floor &floor, DeviceId from, DeviceId to) {
  if (from == to)
    return {};
  const std::optional<Span> span = planSpan(floor, from, to);
  return span ? span->rise + span->along + span->drop
              : gapBetween(floor, from, to);
}

void checkFork(const Fabric &fabric, DiagEngine &diags,
               llvm::ArrayRef<CableLeg> legs) {
  const Floor &floor = *fabric.floor;
  const Part &part = fabric.catalog[fabric.cables[legs.front().cable].part];
  if (!part.cable->isSplitter())
    return;
  struct Pair {
    const CableLeg *leg = nullptr;
    DeviceId from = DeviceId::None, to = DeviceId::None;
    Length spread;
  } widest;
  const Length legLength = part.cable->legLength;
  const auto tailOf = [](const CableLeg &leg) {
    return leg.links.empty() ? DeviceId::None
                             : leg.socket(opposite(leg.headSide)).place.device;
  };
  for (const auto &[index, leg] : llvm::enumerate(legs))
    for (const CableLeg &earlier : legs.take_front(index)) {
      const DeviceId from = tailOf(earlier), to = tailOf(leg);
      if (!isSet(from) || !isSet(to) || !floor.rackOf(from) ||
          !floor.rackOf(to) ||
          (!legLength && floor.rackOf(from) == floor.rackOf(to)))
        continue;
      if (const Length spread = spreadOf(floor, from, to);
          !widest.leg || spread > widest.spread)
        widest = {&leg, from, to, spread};
    }
  if (!widest.leg || (legLength && widest.spread <= legLength + legLength))
    return;

  const Link &link = fabric.links[widest.leg->links.front()];
  const SourceRange where = fabric.statementOf(link).range;
  DiagBuilder diag =
      legLength
          ? diags.report(diag::LegsTooShort, where,
                         "the legs of {} are {} long, but two of them must "
                         "span the {} from `{}` to `{}`",
                         part.name, legLength, widest.spread,
                         fabric.nameOf(widest.from), fabric.nameOf(widest.to))
          : diags.report(diag::LegsUnchecked, where,
                         "the legs of one {} go to the racks `{}` and `{}`, "
                         "and may be too short for that",
                         part.name, rackNameOf(fabric, widest.from),
                         rackNameOf(fabric, widest.to));
  if (!diag)
    return;
  diag.counting("splitter")
      .detail("it is the cable `{}`", fabric.cableIdOf(widest.leg->cable));
  if (!legLength && widest.spread)
    diag.detail("two legs must span the {} from `{}` to `{}`", widest.spread,
                fabric.nameOf(widest.from), fabric.nameOf(widest.to));
  notePart(diag, part);
  if (!legLength)
    diag.help("state their length in a part of your own: `legs {} length 1m`",
              unsigned{part.cable->legs});
  diag.help("to give each rack a splitter of its own, name the cages or "
            "`reserve` the ports that are left over");
}

} // namespace

void checkLengths(const Fabric &fabric, DiagEngine &diags) {
  if (!fabric.floor)
    return;
  checkStatedLengths(fabric, diags);
  if (llvm::any_of(fabric.cables, [&](const Cable &cable) {
        return fabric.catalog[cable.part].cable->isSplitter();
      }))
    forEachCableByLink(fabric, [&](llvm::ArrayRef<CableLeg> legs) {
      checkFork(fabric, diags, legs);
    });
}

} // namespace fabc::check
