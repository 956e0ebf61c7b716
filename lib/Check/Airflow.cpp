// Every device draws air from a cold aisle and blows it into a hot one.
#include "Rules.h"

#include "fabc/IR/Floor.h"
#include "fabc/IR/Report.h"
#include "fabc/Support/Codes/Floor.h"

namespace fabc::check {
namespace {

using namespace ir;

Face otherFace(Face face) {
  return face == Face::Front ? Face::Rear : Face::Front;
}

void explain(DiagBuilder &diag, const Fabric &fabric, const Rack &rack,
             DeviceId device, const Part &part) {
  const Mount &mount = fabric.floor->mounts[device];
  for (const Face face : {Face::Front, Face::Rear})
    diag.note(rack.airAt(face).range, "the aisle at the {} of `{}` is {}",
              spelling(face), fabric.nameOf(rack.device),
              spelling(rack.airAt(face).kind));
  noteOwner(diag, fabric, {device});
  if (rack.front.kind == rack.rear.kind) {
    diag.help(
        "a row needs a cold aisle on one side and a hot one on the other");
    return;
  }
  if (rack.front.kind == AisleKind::Hot)
    diag.note(rack.facingRange, "the rack's front looks into the hot aisle");
  if (const Part *opposite = fabric.partOrNull(part.physical->oppositeAirflow))
    diag.help("order {}, which moves air the other way: `set {} {} part {}`",
              opposite->name, fabric.roles[fabric.devices[device].role].name,
              fabric.nameOf(device), opposite->name);
  diag.help("{}turn the device round with `ports {}`",
            isSet(part.physical->oppositeAirflow) ? "or " : "",
            spelling(otherFace(mount.ports)));
}

void checkDevice(const Fabric &fabric, DiagEngine &diags, const Rack &rack,
                 DeviceId device) {
  const Part *part = fabric.partOrNull(fabric.devices[device].part);
  if (!part || !part->physical || part->physical->airflow == Airflow::Unknown)
    return;
  const Mount &mount = fabric.floor->mounts[device];
  const bool drawsAtPorts = part->physical->airflow == Airflow::InAtPorts;
  const Face intake = drawsAtPorts ? mount.ports : otherFace(mount.ports);
  const bool drawsHot = rack.airAt(intake).kind == AisleKind::Hot;
  if (!drawsHot && rack.airAt(otherFace(intake)).kind == AisleKind::Hot)
    return;
  const AisleKind atPorts = rack.airAt(mount.ports).kind;
  const bool isWrongAtPorts = drawsAtPorts == (atPorts == AisleKind::Hot);
  DiagBuilder diag = diags.report(
      diag::WrongAirflow, fabric.sites[mount.site],
      "`{}` ({}) {} at its ports, {}", fabric.nameOf(device), part->name,
      drawsAtPorts ? "draws air in" : "blows out",
      isWrongAtPorts
          ? fmt::format("but they face the {} aisle", spelling(atPorts))
          : fmt::format("but its other end faces a {} aisle too",
                        spelling(atPorts)));
  if (!diag)
    return;
  diag.counting("device").detail("its ports are at the {} of `{}`",
                                 spelling(mount.ports),
                                 fabric.nameOf(rack.device));
  explain(diag, fabric, rack, device, *part);
}

} // namespace

void checkAirflow(const Fabric &fabric, DiagEngine &diags) {
  if (!fabric.floor)
    return;
  for (const Rack &rack : fabric.floor->racks)
    for (const DeviceId device : rack.devices)
      checkDevice(fabric, diags, rack, device);
}

} // namespace fabc::check
