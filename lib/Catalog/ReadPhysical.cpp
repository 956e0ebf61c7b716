// Size, weight, power and airflow.
#include "Readers.h"

namespace fabc::parts {
namespace {

constexpr unsigned maxUnits = 100, maxInlets = 255, maxOutlets = 1024;

Height readUnits(PartContext &context, const FieldValues &values) {
  const auto height = values.quantity<Height>();
  if (height.thousandths % 1000 != 0 || height > Height::of(maxUnits))
    context.error(diag::BadPropertyValue, values.range(),
                  "a height is a whole number of units up to {}U, not {}",
                  maxUnits, height);
  return height;
}

void readRack(const FieldBlock &body, PhysicalSpec &physical) {
  RackSpec &rack = physical.rack;
  rack.units = readUnits(body.context, body.need("units").head());
  rack.width = body["width"].quantity<Length>();
  const FieldLine depth = body.line("depth", "usable");
  physical.depth = depth.head().quantity<Length>();
  rack.usableDepth =
      depth["usable"] ? depth["usable"].quantity<Length>() : physical.depth;
  if (rack.usableDepth > physical.depth)
    body.context.conflict(depth["usable"].range(),
                          "{} of a depth of {} cannot be usable",
                          rack.usableDepth, physical.depth);
  rack.maxLoad = body["load"].quantity<Mass>();
  rack.maxPower = body["capacity"].quantity<Power>();
  rack.outletsPerFeed = body["outlets"].count(maxOutlets);
}

void readPower(const FieldBlock &body, PhysicalSpec &physical) {
  PartContext &context = body.context;
  const FieldLine power = body.line("power", "modules");
  physical.maxPower = power.head().quantity<Power>();
  physical.maxIncludesModules = power["modules"].isSecondOf("extra included");
  const FieldValues typical = body["typical"];
  physical.typicalPower = typical.quantity<Power>();
  if (power && physical.typicalPower > physical.maxPower)
    context
        .conflict(typical.range(),
                  "the typical power, {}, is above the most, {}",
                  physical.typicalPower, physical.maxPower)
        .note(power.head().range(), "the most is given here");

  const FieldValues liquid = body["liquid"];
  physical.liquidCooled = liquid.quantity<Percent>();
  if (physical.liquidCooled > Percent::of(100))
    context.error(diag::BadPropertyValue, liquid.range(),
                  "liquid cannot remove more than 100% of the heat");

  const FieldLine inlets = body.line("inlets", "needed supply");
  physical.inlets = inlets.head().count(maxInlets);
  physical.inletsNeeded = inlets["needed"].count(maxInlets, physical.inlets);
  physical.hasPowerBricks = inlets["supply"].isSecondOf("internal brick");
  physical.isOnBusbar = body["feed"].isSecondOf("cords busbar");
  if (physical.isOnBusbar && inlets)
    context.conflict(inlets.head().range(), "a part on a busbar has no inlets");
  if (physical.inletsNeeded > physical.inlets)
    context.conflict(inlets["needed"].range(), "it needs {}, but has {}",
                     counted(physical.inletsNeeded, "inlet"),
                     unsigned{physical.inlets});
}

void readChassis(const FieldBlock &body, Draft &draft, PhysicalSpec &physical) {
  physical.height = readUnits(body.context, body["height"]);
  physical.isHalfWidth = body["width"].isSecondOf("full half");
  physical.depth = body["depth"].quantity<Length>();
  physical.portFace =
      body["face"].choice("front rear", Face::Front, Face::Unknown);
  const FieldLine airflow = body.line("airflow", "opposite");
  physical.airflow = airflow.head().choice(
      "in-at-ports out-at-ports", Airflow::InAtPorts, Airflow::Unknown);
  if (const FieldValues opposite = airflow["opposite"])
    draft.references.push_back(
        {PartReference::Use::OppositeAirflow, opposite.name()});
  readPower(body, physical);
}

} // namespace

void readPhysical(const FieldBlock &body, Draft &draft) {
  if (!body.hasAny("height width depth mass face airflow power typical liquid "
                   "inlets feed units") &&
      draft.part.kind != PartKind::Rack)
    return;
  PhysicalSpec &physical = body.context.arena.physicals.emplace_back();
  draft.part.physical = draft.physical = &physical;
  physical.mass = body["mass"].quantity<Mass>();
  if (draft.part.kind == PartKind::Rack)
    readRack(body, physical);
  else
    readChassis(body, draft, physical);
}

} // namespace fabc::parts
