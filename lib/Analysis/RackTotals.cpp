#include "fabc/Analysis/RackTotals.h"

#include "PowerDraws.h"

#include "fabc/Analysis/Ownership.h"
#include "fabc/Catalog/Media.h"
#include "fabc/IR/Sockets.h"

namespace fabc {
namespace {

using namespace ir;

/// A nominal allowance for how far a plug and its boot stand out of a port.
constexpr Length plugLength{75};

/// What is plugged into one device.
struct Fittings {
  Power power;
  Mass weight; ///< of its line cards
  Length bendRadius;
  PartId stiffestCable = PartId::None, unratedPart = PartId::None;
  PartId unweighedCard = PartId::None;
  bool hasCables = false, lacksBendRadius = false;

  /// A link with no media makes no lower bound of a rack's power.
  void addDraw(const PowerDraw &draw) {
    if (!draw.addsToDevice() || draw.kind == PowerDraw::Kind::Unchosen)
      return;
    power += draw.power;
    if (!draw.isKnown)
      unratedPart = draw.part;
  }

  void addLineCard(const Part &card) {
    const PhysicalSpec &physical = physicalOfPart(&card);
    weight += physical.mass;
    if (!physical.mass)
      unweighedCard = card.id;
  }

  void addCable(const Part &part) {
    hasCables = true;
    lacksBendRadius |= !part.cable->bendRadius;
    if (part.cable->bendRadius > bendRadius) {
      bendRadius = part.cable->bendRadius;
      stiffestCable = part.id;
    }
  }
};

class Totaller {
public:
  Totaller(const Fabric &counted, const Selection &selected)
      : fabric(counted), floor(*counted.floor), selection(selected),
        fittings(counted.devices.idCount()) {
    if (isSet(selection.network))
      owners = findOwnership(fabric).devices;
    forEachFittedDraw(fabric, selection, [&](const PowerDraw &draw) {
      fittings[draw.place.device].addDraw(draw);
    });
    for (const LineCard &card : fabric.lineCards)
      if (selection.has(card.phase))
        fittings[card.device].addLineCard(
            fabric.catalog[fabric.bayOf(card).card]);
    for (const Patch &patch : fabric.patches)
      if (patch.trunk == Patch::noTrunk &&
          fabric.links[patch.link].phase <= selection.lastPhase)
        addCordsOfBox(patch);
    for (const Link &link : fabric.links)
      if (link.phase <= selection.lastPhase)
        for (const Side side : bothSides)
          addEnd(link, side);
    for (const CableId id : fabric.trunkCables.ids())
      for (const DeviceId panel : fabric.trunkCables[id].panels)
        fittings[panel].addCable(fabric.catalog[fabric.cables[id].part]);
  }

  bool isSelected(DeviceId device) const {
    return selection.has(fabric.devices[device].phase) && isInNetwork(device);
  }

  RackTotals total(RackId id) const {
    const Rack &rack = floor.racks[id];
    RackTotals totals;
    totals.rack = id;
    totals.units.limit = rack.spec.units.thousandths / 1000;
    totals.power.limit = rack.spec.maxPower;
    totals.weight.limit = rack.spec.maxLoad;
    totals.depth.limit = rack.spec.usableDepth;
    totals.outletsA.limit = totals.outletsB.limit = rack.spec.outletsPerFeed;
    totals.ownWeight = physicalOf(rack.device).mass;
    for (const Blank &blank : rack.blanks)
      totals.blankUnits += blank.units;

    unsigned filledTo = 0;
    for (const DeviceId device : rack.devices) {
      if (!isSelected(device)) {
        if (isInNetwork(device))
          addLaterModules(device, totals);
        continue;
      }
      const Mount &mount = floor.mounts[device];
      const unsigned below = std::max(filledTo, mount.unit - 1U);
      filledTo = std::max(filledTo, mount.topUnit());
      totals.units.used += filledTo - below;
      DeviceLoad load = loadOf(device);
      plugIn(load, totals);
      add(load, totals);
    }
    totals.airHeat = totals.power.used - totals.liquidHeat;
    return totals;
  }

private:
  bool isInNetwork(DeviceId device) const {
    return owners.empty() || selection.has(owners[device]);
  }

  /// A phase adds line cards and modules to the devices of earlier phases.
  void addLaterModules(DeviceId device, RackTotals &totals) const {
    if (fabric.devices[device].phase >= selection.firstPhase)
      return;
    const DeviceLoad load = loadOf(device);
    totals.power.used += load.modulePower;
    totals.power.unknown += isSet(load.unratedPart);
    totals.liquidHeat += liquidShare(device, load.modulePower);
    totals.weight.used += fittings[device].weight;
    totals.weight.unknown += isSet(load.unweighedCard);
  }

  Power liquidShare(DeviceId device, Power heat) const {
    return {heat.thousandths * physicalOf(device).liquidCooled.thousandths /
            Percent::of(100).thousandths};
  }

  const PhysicalSpec &physicalOf(DeviceId device) const {
    return physicalOfPart(fabric.partOrNull(fabric.devices[device].part));
  }

  /// With no trunk behind it, its cords decide the room that a panel needs.
  void addCordsOfBox(const Patch &patch) {
    const Link &link = fabric.links[patch.link];
    for (const auto &[index, segment] :
         llvm::enumerate(fabric.segmentsOf(link)))
      for (const Side side : bothSides)
        if (socketOf(fabric, link, index, side).place.device == patch.panel)
          fittings[patch.panel].addCable(
              fabric.catalog[fabric.cables[segment.cable].part]);
  }

  void addEnd(const Link &link, Side side) {
    const End &end = link.end(side);
    Fittings &fitted = fittings[end.device];
    if (link.segmentCount == 0) {
      fitted.hasCables = true;
      return;
    }
    const llvm::ArrayRef<Segment> segments = fabric.segmentsOf(link);
    const Segment &segment =
        side == Side::A ? segments.front() : segments.back();
    fitted.addCable(fabric.catalog[fabric.cables[segment.cable].part]);
  }

  DeviceLoad loadOf(DeviceId device) const {
    const PhysicalSpec &physical = physicalOf(device);
    const Fittings &fitted = fittings[device];
    const bool isPowered = fabric.devices[device].kind <= DeviceKind::Either;
    DeviceLoad load;
    load.device = device;
    const PowerDraw own = ownDrawOf(fabric, device);
    load.modulePower = fitted.power;
    load.unratedPart = fitted.unratedPart;
    load.power = own.power + load.modulePower;
    load.liquidHeat = liquidShare(device, load.power);
    load.weight = physical.mass + fitted.weight;
    load.unweighedCard = fitted.unweighedCard;
    load.depth = physical.depth;
    if (fitted.hasCables)
      load.clearance = plugLength + fitted.bendRadius;
    load.stiffestCable = fitted.stiffestCable;
    load.unknown = {
        .height = !physical.height,
        .power = !own.isKnown || isSet(load.unratedPart),
        .weight = !physical.mass || isSet(load.unweighedCard),
        .depth = !physical.depth,
        .inlets = isPowered && physical.inlets == 0 && !physical.isOnBusbar,
        .airflow = isPowered && physical.airflow == Airflow::Unknown,
        .bendRadius = fitted.lacksBendRadius};
    return load;
  }

  /// An odd cord goes to the feed that has fewer.
  void plugIn(DeviceLoad &load, RackTotals &totals) const {
    const PhysicalSpec &physical = physicalOf(load.device);
    const uint8_t half = physical.inlets / 2;
    load.outletsA = load.outletsB = half;
    if (physical.inlets % 2 != 0)
      ++(totals.outletsA.used <= totals.outletsB.used ? load.outletsA
                                                      : load.outletsB);
    if (physical.hasPowerBricks)
      totals.powerBricks += physical.inlets;
    totals.needBothFeeds += half < physical.inletsNeeded;
  }

  static void add(const DeviceLoad &load, RackTotals &totals) {
    totals.devices.push_back(load);
    totals.power.used += load.power;
    totals.liquidHeat += load.liquidHeat;
    totals.weight.used += load.weight;
    totals.depth.used =
        std::max(totals.depth.used, load.depth + load.clearance);
    totals.outletsA.used += load.outletsA;
    totals.outletsB.used += load.outletsB;
    totals.units.unknown += load.unknown.height;
    totals.power.unknown += load.unknown.power;
    totals.weight.unknown += load.unknown.weight;
    totals.depth.unknown += load.unknown.depth || load.unknown.bendRadius;
    totals.outletsA.unknown += load.unknown.inlets;
    totals.outletsB.unknown += load.unknown.inlets;
  }

  const Fabric &fabric;
  const Floor &floor;
  const Selection &selection;
  Store<DeviceId, NetworkId> owners; ///< empty unless a network is selected
  Store<DeviceId, Fittings> fittings;
};

} // namespace

llvm::SmallVector<llvm::StringRef, 5> RackTotals::lowerBounds() const {
  llvm::SmallVector<llvm::StringRef, 5> names;
  for (const auto &[unknown, name] :
       {std::pair(units.unknown, "units"), std::pair(power.unknown, "power"),
        std::pair(weight.unknown, "weight"), std::pair(depth.unknown, "depth"),
        std::pair(outletsA.unknown, "outlets")})
    if (unknown > 0)
      names.push_back(name);
  return names;
}

std::vector<RackTotals> totalRacks(const Fabric &fabric,
                                   const Selection &selection) {
  std::vector<RackTotals> all;
  if (!fabric.floor)
    return all;
  const Totaller totaller(fabric, selection);
  for (const RackId id : racksByName(fabric)) {
    RackTotals totals = totaller.total(id);
    if (!totals.devices.empty() || totals.power.used || totals.weight.used ||
        totaller.isSelected(fabric.floor->racks[id].device))
      all.push_back(std::move(totals));
  }
  return all;
}

} // namespace fabc
