// Finds the links that have media, and fits them a media group at a time.
//
// A worked example, which test/Lower/Media/worked-example.test holds:
//
//   import nvidia
//   role leaf = MQM9700-NS2F; role spine = MQM9700-NS2F
//   use MCP4Y10, MMA4Z00-NS, MFP7E10
//   leaf L1 -> spine P1 count 2 length 2m
//   leaf L1 -> spine P[2..3] length 2m
//
// The links have their ports: L1's J01-A and J01-B go to P1, its J02-A to P2,
// and its J02-B to P3.
//
// 1. The list becomes a `Choice` (Choices.h) with two media: the twin-port DAC
//    MCP4Y10, then the multimode optics of MMA4Z00-NS, whose cord is MFP7E10.
// 2. Links with like ports share a `Shape` (Combinations.h), which is asked
//    whether parts join them. There are three: A to A, B to B, and B to A.
// 3. Were every link a straight fibre of its first medium, Plain.cpp would fit
//    them one by one, and that would be all. A DAC is not, so the links are
//    sorted into `MediaGroups`: the two in L1's J01, and the two in its J02.
// 4. The `Fitter` tries each medium on a group. In the first, both links are in
//    one plug, and so are one run (Runs.cpp). They arrive in one cage, in
//    order, and 2 m is sold: one `Cable`, MCP4Y10-N002, with a `Segment` for
//    each link.
// 5. In the second, the DAC meets the `Obstacle` `Diverges`, since its far plug
//    cannot be in both P2 and P3. That is undone, and optics are tried. Each of
//    the three cages gets an MMA4Z00-NS. Its `Pairing` has one channel, and
//    each link has a connector to itself, so there are two runs: each an
//    MFP7E10-N003, the shortest sold.
//
// A later group of the same kind is given the same without a try
// (Precedents.cpp). Had the optics failed too, MediaMessages.cpp would word
// both obstacles, and Advice.cpp search the catalog for parts that fit. A link
// with `through` first gets a `Path` of panel positions (Patching.h), and has
// cords (Cords.cpp) in place of a run. Links whose plugs are shared at both
// ends may get a shuffle (Shuffles.cpp), and a group that fails is tried with
// its waivers (Waiving.cpp).
#include "../Steps.h"
#include "Fitter.h"

#include "fabc/IR/Report.h"
#include "fabc/IR/Route.h"
#include "fabc/Support/Codes/Media.h"
#include "fabc/Support/Parallel.h"
#include "fabc/Support/Stage.h"

#include "llvm/ADT/BitVector.h"

namespace fabc::lower {
using namespace ir;
using namespace media;
namespace {

void warnOfIgnoredParts(MediaContext &context, const Link &link) {
  const Fabric &fabric = context.fabric;
  const Statement &statement = fabric.statementOf(link);
  const bool hasVia = isSet(statement.via);
  if (!hasVia && (!isSet(statement.use) || fabric.isOmitted(link)))
    return;
  if (fabric.isOpen(link.a()) && fabric.isOpen(link.b()) && !hasVia)
    return;
  const Side side =
      isSet(link.a().cage) || fabric.isOpen(link.a()) ? Side::B : Side::A;
  const End &end = link.end(side);
  const bool lacksCard = isSet(end.adapter) &&
                         !fabric.adapters[end.adapter].isBuiltIn() &&
                         !isSet(fabric.adapters[end.adapter].part);
  const RoleId role = lacksCard ? fabric.adapters[end.adapter].role
                                : fabric.devices[end.device].role;
  DiagBuilder diag = context.diags.report(
      diag::MediaIgnored,
      hasVia ? fabric.partLists[statement.via].range : statement.rangeOf(side),
      "{}, since the role `{}` has no part",
      hasVia ? "these parts are neither checked nor ordered"
             : "no module or cable is ordered for this link",
      fabric.roles[role].name);
  noteLink(diag, fabric, link);
  if (!hasVia)
    diag.note(fabric.partLists[statement.use].range,
              "this list is not used for it");
  diag.help("give it one with `role {} = PART`", fabric.roles[role].name);
}

/// Only a module with a gearbox joins unlike lanes, and only for Ethernet, so
/// this fault needs no media to be certain.
void checkBareLanes(MediaContext &context, const Link &link) {
  const Fabric &fabric = context.fabric;
  if (!isSet(link.modes[0]) || !isSet(link.modes[1]))
    return;
  const PortMode &left = fabric.modes[link.modes[0]];
  if (left.protocol != Protocol::InfiniBand)
    return;
  const FitVerdict misfit = checkSameLanes(left, fabric.modes[link.modes[1]]);
  if (!misfit)
    return;
  DiagBuilder diag =
      reportLink(context.diags, fabric, link, diag::LaneRateMismatch,
                 fabric.statementOf(link).range, "{}", misfit->reason);
  for (const std::string &detail : misfit->details)
    diag.detail("{}", detail);
  for (const End &end : link.ends)
    noteOwner(diag, fabric, end);
  noteSpeed(diag, fabric, link);
}

void reportMissingLength(MediaContext &context, LinkId id) {
  const Fabric &fabric = context.fabric;
  const Link &link = fabric.links[id];
  if (fabric.isOmitted(link))
    return;
  reportLink(context.diags, fabric, link, diag::MissingLength,
             fabric.statementOf(link).range,
             "this link has media but no length")
      .note(fabric.partLists[context.choices.listOf(id)].range,
            "its parts are listed here")
      .help("add a clause such as `length 3m`, or a `length` statement to the "
            "enclosing block");
}

/// Whether a link is to get media. Reports what keeps one from it.
bool admit(MediaContext &context, LinkId id) {
  const Link &link = context.fabric.links[id];
  if (!hasParts(link)) {
    warnOfIgnoredParts(context, link);
    return false;
  }
  if (!isSet(context.choices.listOf(id))) {
    checkBareLanes(context, link);
    return false;
  }
  const Path *path = context.patching.pathOf(id);
  if (!context.choices.admit(id, path ? path->steps : 0, context.diags))
    return false;
  if (!context.fabric.routeLengthOf(link)) {
    reportMissingLength(context, id);
    return false;
  }
  if (context.choices.listsConverters() && !seatConverters(context, id))
    return false;
  return !path || context.patching.admit(id, context.choices.of(id));
}

void warnOfTakenCages(MediaContext &context, const Fitter &fitter) {
  const Fabric &fabric = context.fabric;
  for (const LinkId id : fabric.links.ids()) {
    if (isSet(context.shapeIds[id]))
      continue;
    const Link &link = fabric.links[id];
    for (const Side side : bothSides) {
      const End &end = link.end(side);
      if (!isSet(end.cage) || !fitter.holdsAssembly(end.cage) ||
          fabric.isOmitted(link))
        continue;
      reportLink(context.diags, fabric, link, diag::CageTakenByCable,
                 fabric.statementOf(link).rangeOf(side),
                 "this link has no media, but the cable of another fills the "
                 "cage of `{}`, so it was not checked against that cable",
                 fabric.describe(end))
          .help("give it media too, or put it in another cage");
      break;
    }
  }
}

void warnOfUnusedWaivers(const MediaContext &context) {
  const Fabric &fabric = context.fabric;
  // A clause in a loop has a waiver for each of its reasons.
  std::map<SourceRange, FaultSet> used;
  for (const LinkId id : fabric.waived.ids())
    if (const WaiverId waiver = fabric.statementOf(fabric.links[id]).waiver;
        isSet(waiver))
      used[fabric.waivers[waiver].range].add(fabric.waived[id]);
  for (const Waiver &waiver : fabric.waivers)
    for (const Waiver::Item &item : waiver.items)
      if (!used[waiver.range].overlaps(waivableBy(*item.code)))
        context.diags
            .report(diag::UnusedWaiver, item.range,
                    "this waives nothing: its links have no `{}`",
                    item.code->name)
            .help("remove it, so that it cannot hide a later fault");
}

/// Most large fabrics are straight fibres of each link's first medium, which
/// need no media groups. If this link is not, it unfits all those admitted so
/// far.
bool fitAloneOrUndo(MediaContext &context, LinkId id,
                    const llvm::BitVector &admitted) {
  Fabric &fabric = context.fabric;
  const Choice &choice = context.choices.of(id);
  Shape &shape = context.combinations[context.shapeIdOf(id)];
  if (!choice.media.empty() &&
      fitPlainly(context, id, shape, choice, *choice.media.front()))
    return true;
  for (const unsigned index : admitted.set_bits())
    context.unfit(static_cast<LinkId>(index));
  fabric.cables.truncate(fabric.trunkCables.size());
  return false;
}

/// A lock has no rows for omitted links, so they may be on other ports than
/// when their neighbours were installed, where no parts suit both. They then
/// get no media, and the links in use are fitted without them.
void fitGroups(MediaContext &context, const llvm::BitVector &admitted) {
  const Fabric &fabric = context.fabric;
  const auto isAdmitted = [&](LinkId id) { return admitted.test(indexOf(id)); };
  MediaGroups groups(fabric, isAdmitted);
  context.shapeIds.reserve(fabric.links.size());
  for (const LinkId id : fabric.links.ids())
    context.shapeIds.add(isAdmitted(id) ? context.shapeIdOf(id)
                                        : ShapeId::None);

  Fitter fitter(context, groups);
  const auto isOmitted = [&](LinkId id) {
    return fabric.isOmitted(fabric.links[id]);
  };
  const bool mayYield = !fabric.pinned.parts.empty() && omitsAnything(fabric);
  llvm::BitVector isPutOff(fabric.links.size());
  for (size_t index = 0; index < groups.size(); ++index) {
    const llvm::ArrayRef<LinkId> links = groups[index];
    if (!mayYield || llvm::none_of(links, isOmitted))
      fitter.fitGroup(links);
    else if (!fitter.tryGroup(links))
      for (const LinkId id : links)
        isPutOff[indexOf(id)] = !isOmitted(id);
  }
  if (isPutOff.any()) {
    groups = MediaGroups(fabric,
                         [&](LinkId id) { return isPutOff.test(indexOf(id)); });
    for (size_t index = 0; index < groups.size(); ++index)
      fitter.fitGroup(groups[index]);
  }
  if (!context.diags.hasErrors() && !admitted.all())
    warnOfTakenCages(context, fitter);
}

/// Puts the cables after the trunks in the order of their first links, so that
/// no listing depends on how the links were grouped.
void sortCables(Fabric &fabric) {
  Store<CableId, CableId> places(fabric.cables.size(), CableId::None);
  size_t next = 0;
  for (const CableId trunk : fabric.trunkCables.ids())
    places[trunk] = static_cast<CableId>(next++);
  for (const Link &link : fabric.links)
    for (const Segment &segment : fabric.segmentsOf(link))
      if (!isSet(places[segment.cable]))
        places[segment.cable] = static_cast<CableId>(next++);
  renumberCables(fabric, places);
  for (const CableId id : fabric.cables.ids())
    while (places[id] != id) {
      const CableId place = places[id];
      std::swap(fabric.cables[id], fabric.cables[place]);
      std::swap(places[id], places[place]);
    }
}

} // namespace

void fitMedia(MediaContext &context) {
  const Stage stage("fitting media");
  Fabric &fabric = context.fabric;
  llvm::BitVector admitted(fabric.links.size());
  const size_t likelyCables =
      fabric.partLists.empty() ? 0 : fabric.links.size();
  fabric.cables.reserve(fabric.cables.size() + likelyCables);
  const auto pages = PageFetcher::ofRoomIn(fabric.cables, likelyCables);
  // The log tells of media groups, which the short cut never finds.
  bool isAllPlain = !context.log;
  for (const LinkId id : fabric.links.ids()) {
    fabric.prefetchCageAhead(id);
    if (!admit(context, id))
      continue;
    admitted.set(indexOf(id));
    isAllPlain = isAllPlain && fitAloneOrUndo(context, id, admitted);
  }
  if (!isAllPlain)
    fitGroups(context, admitted);
  if (context.diags.hasErrors())
    return;
  if (!isAllPlain)
    sortCables(fabric);
  recordConverters(context);
  warnOfUnusedWaivers(context);
}

} // namespace fabc::lower
