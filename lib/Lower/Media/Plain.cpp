// The fast path: a link that has a straight fibre to itself.
//
// If every link, taken alone, picks the same module as its neighbours in a cage
// do, that is also the earliest that suits them all. So links can be fitted one
// by one, from what their shape remembers, until two disagree. Whether parts
// fit is still for the shape to judge; this only spares finding media groups.
#include "Context.h"

namespace fabc::lower::media {
using namespace ir;
namespace {

const Part *moduleFor(Shape &shape, const PlainFit &plain, Side side) {
  for (const Choice::Option &offer : plain.choice->modulesAt(side))
    if (plain.route <= offer.longest &&
        haveSameSignal(*offer.module->module, *plain.medium->module) &&
        !shape.fit(at(side), *offer.module).misfit)
      return offer.module;
  return nullptr;
}

/// Whether each port has one connector, and has it to itself.
bool isPlain(const Shape &shape, const Pairing &pairing) {
  const unsigned connectors = pairing.modules[0]->module->connectors;
  return pairing.channels == 1 &&
         (connectors == 1 || connectors == shape.port(0).ways) &&
         llvm::all_of(pairing.lanes, [](const LaneSpan &lanes) {
           return lanes.width >= lanes.perConnector;
         });
}

/// Fills in the answer of `plain`, if it has one.
void solve(Shape &shape, PlainFit &plain) {
  const Modules modules = {moduleFor(shape, plain, Side::A),
                           moduleFor(shape, plain, Side::B)};
  if (!modules[0] || !modules[1] || shape.port(0).isOpen ||
      shape.port(1).isOpen)
    return;
  Pairing *pairing = shape.seat(modules);
  if (!pairing || !isPlain(shape, *pairing))
    return;
  for (const Part *listed : plain.choice->cablesAt(0)) {
    if (!isCord(*listed))
      continue;
    const Join join = shape.join(*pairing, *listed, plain.route);
    if (!join)
      continue;
    if (!listed->cable->isStraight())
      return;
    plain.modules = {modules[0]->id, modules[1]->id};
    plain.cable = join.cable->id;
    plain.head = sideAt(join.fit->headPort);
    plain.fillsCage = modules[0]->module->connectors == 1;
    return;
  }
}

} // namespace

bool fitPlainly(MediaContext &context, LinkId id, Shape &shape,
                const Choice &choice, const Part &medium) {
  Fabric &fabric = context.fabric;
  Link &link = fabric.links[id];
  if (!medium.module || context.patching.pathOf(id))
    return false;
  PlainFit &plain = shape.lastPlain;
  const Length route = fabric.routeLengthOf(link);
  if (plain.choice != &choice || plain.medium != &medium ||
      plain.route != route) {
    plain = {&choice, &medium, route};
    solve(shape, plain);
  }
  if (!isSet(plain.cable))
    return false;

  for (const Side side : bothSides) {
    PartId &module = fabric.cages[link.end(side).cage].module;
    if (isSet(module) && module != plain.modules[at(side)])
      return false;
    module = plain.modules[at(side)];
  }
  Endpoint name = link.a();
  if (plain.fillsCage)
    name.port = fabric.ports[name.port].wholeCage;
  fabric.addSegments(link, 1).front() = {fabric.addCable(plain.cable, name), 0,
                                         plain.head};
  return true;
}

} // namespace fabc::lower::media
