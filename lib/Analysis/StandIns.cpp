#include "fabc/Analysis/StandIns.h"

#include "fabc/Catalog/Channel.h"
#include "fabc/Catalog/Join.h"
#include "fabc/IR/Route.h"
#include "fabc/IR/Sockets.h"

namespace fabc {
namespace {

using namespace ir;

Fitness fitnessOf(const FitVerdict &misfit) {
  return misfit ? Fitness::no(misfit->reason) : Fitness();
}

bool goesIntoCages(const Part &cable) {
  return cable.cable->isAssembly() ||
         cable.cable->kind == CableKind::TwistedPair;
}

class MediaJudge {
public:
  MediaJudge(const Fabric &design, LinkId judged, const LinkMedia &parts)
      : fabric(design), id(judged), link(design.links[judged]), media(parts),
        segments(design.segmentsOf(link)),
        waived(design.waived.empty() ? FaultSet() : design.waived[judged]) {}

  Fitness run() {
    const bool hasMedia = !segments.empty() && media.cables.front();
    if (hasMedia)
      uses = portUsesOf(fabric, link);
    for (const size_t side : {0, 1})
      if (media.switches[side] && !moveToSwitch(side))
        return result;
    if (hasMedia && seat(0) && seat(1) && checkShapes())
      join();
    return result;
  }

private:
  /// Returns whether to go on.
  bool take(Fitness fitness) {
    result.include(std::move(fitness));
    return !result.isNo();
  }

  bool moveToSwitch(size_t side) {
    const Part &other = *media.switches[side].part;
    const Port &port = fabric.ports[link.ends[side].port];
    if (!port.type || !isSet(link.modes[side]) || !other.bays.empty()) {
      take(Fitness::notKnown("that depends on ports that are not known"));
      return false;
    }
    const PortMode &mode = fabric.modes[link.modes[side]];
    const llvm::StringRef name =
        fabric.catalog[port.part].cages[port.cage].name;
    const auto *cage = llvm::find_if(
        other.cages, [&](const CageSpec &each) { return each.name == name; });
    if (cage == other.cages.end())
      return take(
          Fitness::no(fmt::format("{} has no cage {}", other.name, name)));
    const CageType &type = *cage->type;
    const bool divides =
        port.ways == type.ports ||
        llvm::any_of(type.splits, [&](const Split &split) {
          return split.ways == port.ways && split.protocols.has(mode.protocol);
        });
    uses[side].cage = &type;
    return (divides && llvm::is_contained(type.modes, mode) &&
            mode.lanes <= type.lanes / port.ways) ||
           take(Fitness::no(fmt::format("a cage of {} cannot run {} of {} {}",
                                        other.name, counted(port.ways, "port"),
                                        mode.speed, describe(mode.protocol))));
  }

  /// A list of qualified parts holds ids, so it is read in the part's catalog.
  bool checkAllowed(size_t side, CatalogPart part) {
    if (!fabric.intent.requireQualified.isValid() ||
        waived.has(Fault::Unqualified) || uses[side].isOpen)
      return true;
    const Part *owner = part.catalog->find(
        media.switches[side]
            ? media.switches[side]->name
            : fabric.catalog[fabric.ports[link.ends[side].port].part].name);
    return !owner || take(fitnessOf(checkQualified(*owner, *part.part)));
  }

  bool seat(size_t side) {
    modules[side] = uses[side].cage->optics;
    for (const CatalogPart fitting : media.fittings[side]) {
      if (fitting->kind != PartKind::Module || modules[side])
        return take(Fitness::no(fmt::format(
            "{} is no module that the port can take", fitting->name)));
      if (!checkAllowed(side, fitting))
        return false;
      if (fitting->module) {
        modules[side] = fitting.part;
        continue;
      }
      if (!take(fitnessOf(
              checkConverterInPort(*fitting.part, uses[side], waived))))
        return false;
      uses[side] = behind(*fitting.part, uses[side]);
    }
    return true;
  }

  /// Whether each cable has the plugs and the length for its place.
  bool checkShapes() {
    const Route route = routeOf(fabric, id);
    for (const auto &[index, other] : llvm::enumerate(media.cables)) {
      const Part &designed =
          fabric.catalog[fabric.cables[segments[index].cable].part];
      if (other.part == &designed)
        continue;
      if (!other->cable || !other->length) {
        take(other->cable
                 ? Fitness::notKnown(fmt::format(
                       "{} is sold in several lengths", other->name))
                 : Fitness::no(fmt::format("{} is no cable", other->name)));
        return false;
      }
      const CableSpec &was = *designed.cable, &now = *other->cable;
      if (was.heads != now.heads || was.legs != now.legs ||
          was.positions != now.positions ||
          (was.kind == CableKind::Trunk) != (now.kind == CableKind::Trunk) ||
          (segments.size() > 1 && route.spans.size() > 1 &&
           goesIntoCages(*other.part) != goesIntoCages(designed)))
        return take(Fitness::no(fmt::format("{} does not have the plugs of {}",
                                            other->name, designed.name)));
      const Length way = route.spans.empty()
                             ? Length()
                             : route.spans[index % route.spans.size()].length;
      if (other->length < way)
        return take(Fitness::no(
            fmt::format("{} is {} long, but the route of {} is {}", other->name,
                        other->length, fabric.labelOf(link), way)));
      if (!way && other->length < designed.length)
        take(Fitness::notKnown("it is shorter, and the spec gives no route"));
      else if (fabric.floor && !now.isStraight() &&
               (other->length < designed.length ||
                now.legLength < was.legLength))
        take(Fitness::notKnown("its legs may not reach from its fork"));
    }
    return true;
  }

  void join() {
    const CatalogPart first = media.cables.front();
    for (const size_t side : {0, 1})
      if (uses[side].isOpen)
        modules[side] = modules[1 - side];
    const bool isDirect = goesIntoCages(*first.part);
    if (isDirect ? modules[0] || modules[1] : !modules[0] || !modules[1]) {
      take(Fitness::no(fmt::format("{} {}", first->name,
                                   isDirect ? "takes no module"
                                            : "needs a module at each end")));
      return;
    }
    if (first->cable->isAssembly() &&
        !(checkAllowed(0, first) && checkAllowed(1, first)))
      return;
    PortPair ports(*first.catalog, uses, {}, waived);
    for (const size_t side : {0, 1})
      if (modules[side] &&
          !take(fitnessOf(ports.fit(side, *modules[side]).misfit)))
        return;
    Pairing &pairing = ports.pair(modules);
    if (!take(fitnessOf(pairing.misfit)))
      return;
    if (!isDirect && pairing.channels != segments.back().channel + 1U) {
      take(Fitness::no(fmt::format("with those modules the link needs {}",
                                   counted(pairing.channels, "cord"))));
      return;
    }
    for (unsigned channel = 0; channel < pairing.channels; ++channel)
      take(patchesOf(fabric, id).empty() ? judgeCable(ports, pairing, channel)
                                         : judgePatched(pairing, channel));
  }

  Fitness judgeCable(PortPair &ports, Pairing &pairing,
                     unsigned channel) const {
    // The pair reads a cable's lengths in the catalog of the first.
    const Part *cable =
        media.cables.front().catalog->find(media.cables[channel]->name);
    if (!cable)
      return Fitness::notKnown("its two cords are of different catalogs");
    const CableFit &fit = ports.fit(pairing, *cable, channel);
    for (const CableFit::Sold &sold : fit.lengths)
      if (sold.part == cable && sold.misfit)
        return Fitness::no(sold.misfit->reason);
    return fitnessOf(fit.misfit);
  }

  Fitness judgePatched(const Pairing &pairing, unsigned index) const {
    Channel channel{modules,
                    {pairing.lanesOf(0, index), pairing.lanesOf(1, index)},
                    {uses[0].isOpen, uses[1].isOpen},
                    {}};
    llvm::ArrayRef<Passage> passages = passagesOf(fabric, id, index);
    for (const auto &[segment, cable] : llvm::zip(segments, media.cables)) {
      if (segment.channel != index)
        continue;
      if (isTrunk(fabric, segment.cable)) {
        // It stands between the two panels that were added last.
        channel.elements[channel.elements.size() - 2].part = cable.part;
        continue;
      }
      const auto plugAt = [&spec = *cable->cable,
                           leg = segment.leg](WhichEnd end) {
        return static_cast<uint16_t>(spec.plugOf(leg, end));
      };
      channel.elements.push_back(
          {cable.part,
           segment.headSide == Side::B,
           {plugAt(WhichEnd::Head), plugAt(WhichEnd::Tail)}});
      if (!passages.empty())
        appendPassage(fabric, passages.consume_front(), channel);
    }
    const std::optional<ChannelMisfit> fault = checkChannel(channel, waived);
    return fault ? Fitness::no(fault->misfit.reason) : Fitness();
  }

  const Fabric &fabric;
  LinkId id;
  const Link &link;
  const LinkMedia &media;
  llvm::ArrayRef<Segment> segments;
  FaultSet waived;
  std::array<PortUse, 2> uses;
  Modules modules = {};
  Fitness result;
};

} // namespace

CatalogPart PartLookup::ask(const Part *(Catalog::*question)(llvm::StringRef)
                                const,
                            llvm::StringRef text) {
  if (const Part *part = (own.*question)(text))
    return {part, &own};
  if (load)
    others = std::exchange(load, nullptr)();
  return others ? CatalogPart{(others->*question)(text), others}
                : CatalogPart();
}

LinkMedia::LinkMedia(const Fabric &fabric, const Link &link) {
  for (const auto &[end, held] : llvm::zip(link.ends, fittings))
    if (isSet(end.cage))
      for (const PartId part : fabric.fittingsOf(end.cage))
        held.push_back({&fabric.catalog[part], &fabric.catalog});
  for (const Segment &segment : fabric.segmentsOf(link))
    cables.push_back({fabric.partOrNull(fabric.cables[segment.cable].part),
                      &fabric.catalog});
}

Fitness judgeMedia(const Fabric &fabric, LinkId id, const LinkMedia &media) {
  return MediaJudge(fabric, id, media).run();
}

} // namespace fabc
