#include "PowerDraws.h"

#include "fabc/Analysis/LineCards.h"
#include "fabc/Catalog/Media.h"

#include "llvm/ADT/BitVector.h"

namespace fabc {
namespace {

using namespace ir;
using Kind = PowerDraw::Kind;

class DrawFinder {
public:
  DrawFinder(const Fabric &source, const Selection &selected,
             llvm::function_ref<void(const PowerDraw &)> visitor)
      : fabric(source), selection(selected), visit(visitor),
        seenCages(source.cages.size()) {}

  void run() {
    for (const AdapterId id : fabric.adapters.ids())
      if (const Adapter &card = fabric.adapters[id];
          isSet(card.part) && selection.has(fabric.devices[card.device].phase))
        add(drawAt(Kind::Card, {{card.device, id}}), card.part,
            physicalOf(card.part).maxPower, physicalOf(card.part).typicalPower);
    for (const LineCard &card : fabric.lineCards)
      if (selection.has(card.phase))
        addLineCard(card);
    for (const Link &link : fabric.links)
      if (link.phase <= selection.lastPhase)
        for (const Side side : bothSides) {
          if (link.segmentCount == 0)
            addUnchosen(link, link.end(side));
          else
            addPlugs(link, side);
        }
  }

private:
  const PhysicalSpec &physicalOf(PartId part) const {
    return physicalOfPart(fabric.partOrNull(part));
  }

  PowerDraw drawAt(Kind kind, const End &place) const {
    const PhysicalSpec &device = physicalOf(fabric.devices[place.device].part);
    PowerDraw draw;
    draw.kind = kind;
    draw.place = place;
    draw.isInDeviceFigure = device.maxPower && device.maxIncludesModules;
    if (isSet(place.cage)) {
      PartId card = isSet(place.adapter) ? fabric.adapters[place.adapter].part
                                         : PartId::None;
      if (const LineCard *lineCard = lineCardAt(fabric, place))
        card = fabric.bayOf(*lineCard).card;
      draw.isInCardFigure = physicalOf(card).maxIncludesModules;
    }
    return draw;
  }

  void add(PowerDraw draw, PartId part, Power most, Power typical = {}) const {
    draw.part = part;
    draw.isKnown = static_cast<bool>(most);
    draw.power = most ? most : typical;
    visit(draw);
  }

  void addLineCard(const LineCard &card) const {
    const PartId part = fabric.bayOf(card).card;
    PowerDraw draw = drawAt(Kind::LineCard, {{card.device}});
    draw.lineCard = &card;
    add(draw, part, physicalOf(part).maxPower, physicalOf(part).typicalPower);
  }

  void addUnchosen(const Link &link, const End &end) const {
    const CageType *type = fabric.ports[end.port].type;
    if (!selection.has(link.phase) ||
        (type && (type->takesTwistedPair() || type->optics)))
      return;
    PowerDraw draw = drawAt(Kind::Unchosen, end);
    draw.link = &link;
    visit(draw);
  }

  void addPlugs(const Link &link, Side side) {
    const End &end = link.end(side);
    if (!isSet(end.cage) || seenCages.test(indexOf(end.cage)))
      return;
    seenCages.set(indexOf(end.cage));
    if (!selection.has(fabric.cages[end.cage].phase))
      return;
    const PowerDraw draw = drawAt(Kind::Plug, end);
    if (const CageConverters *held = fabric.convertersIn(end.cage))
      for (const PartId part : held->parts)
        // An adapter that only passes lanes on draws nothing.
        if (const ConverterSpec &converter = *fabric.catalog[part].converter;
            converter.plug.power || converter.socket.takesTwistedPair())
          add(draw, part, converter.plug.power);

    const llvm::ArrayRef<Segment> segments = fabric.segmentsOf(link);
    const Segment &segment =
        side == Side::A ? segments.front() : segments.back();
    const Part &cable = fabric.catalog[fabric.cables[segment.cable].part];
    const CableSpec &spec = *cable.cable;
    if (const Part *module = fabric.partOrNull(fabric.moduleOf(end))) {
      add(draw, module->id, module->module->plug.power);
    } else if (spec.isAssembly()) {
      const Power power =
          (segment.headSide == side ? spec.head : spec.tail).plug.power;
      if (power || spec.kind != CableKind::DAC)
        add(draw, cable.id, power);
    }
  }

  const Fabric &fabric;
  const Selection &selection;
  llvm::function_ref<void(const PowerDraw &)> visit;
  llvm::BitVector seenCages;
};

} // namespace

const PhysicalSpec &physicalOfPart(const Part *part) {
  static constexpr PhysicalSpec nothingKnown;
  return part && part->physical ? *part->physical : nothingKnown;
}

PowerDraw ownDrawOf(const Fabric &fabric, DeviceId id) {
  const Device &device = fabric.devices[id];
  const PhysicalSpec &physical = physicalOfPart(fabric.partOrNull(device.part));
  PowerDraw draw;
  draw.place.device = id;
  draw.part = device.part;
  draw.power = std::max(physical.maxPower, physical.typicalPower);
  draw.isKnown = physical.maxPower || device.kind > DeviceKind::Either;
  return draw;
}

void forEachFittedDraw(const Fabric &fabric, const Selection &selection,
                       llvm::function_ref<void(const PowerDraw &)> visit) {
  DrawFinder(fabric, selection, visit).run();
}

} // namespace fabc
