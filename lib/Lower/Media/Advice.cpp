// What to do about an obstacle: the parts of the catalog that would fit.
#include "Context.h"

#include <fmt/ranges.h>

#include "fabc/IR/Route.h"

namespace fabc::lower::media {
using namespace ir;
using Kind = Obstacle::Kind;
namespace {

/// Parts in the order of a `via` clause.
using PartRow = llvm::SmallVector<const Part *, 3>;

/// Bounds the search in a very large catalog, which is cubic.
constexpr size_t maxModulesTried = 24;

bool isFamily(const Part &part) { return part.cable && part.family == part.id; }

/// Finds the working parts that are most like those that a link has.
class AdviceSearch {
public:
  AdviceSearch(MediaContext &context, const Obstacle &obstacle, Shape &shape)
      : catalog(context.fabric.catalog), obstacle(obstacle),
        choice(context.choices.of(obstacle.link)), shape(shape),
        route(std::max(obstacle.route,
                       context.fabric.routeLengthOf(
                           context.fabric.links[obstacle.link]))) {}

  /// For a link with no panels; empty if nothing works.
  PartRow run() {
    tryCables({});
    const PartRow left = modulesAt(Side::A);
    const PartRow right = modulesAt(Side::B);
    for (const Part *one : shape.port(0).isOpen ? right : left)
      for (const Part *other : shape.port(1).isOpen ? left : right)
        if (one == other || (!shape.port(0).isOpen && !shape.port(1).isOpen))
          tryCables({one, other});
    return best;
  }

  /// Those that fit, the likeliest first.
  PartRow modulesAt(Side side) {
    PartRow modules;
    const PortUse &port = shape.port(at(side));
    if (port.isOpen)
      return modules;
    if (port.cage->optics && !shape.fit(at(side), *port.cage->optics).misfit)
      return {port.cage->optics};
    for (const Part &part : catalog.all())
      if (part.module && !shape.fit(at(side), part).misfit &&
          servesWholeCage(at(side), part.module->plug))
        modules.push_back(&part);
    llvm::stable_sort(modules, [&](const Part *one, const Part *other) {
      return meritOf(*one, side) > meritOf(*other, side);
    });
    modules.truncate(std::min(modules.size(), maxModulesTried));
    return modules;
  }

  /// Whether the link's list has a module for that side, or a cable, already.
  bool isListed(const Part &part, Side side) const {
    return part.module ? choice.allowsModule(side, part)
                       : choice.allowsCable(0, part);
  }

private:
  int meritOf(const Part &part, Side side) const {
    if (isListed(part, side))
      return 100;
    int merit = 0;
    if (const Part *faulty = obstacle.part) {
      if (part.module && faulty->module)
        merit += haveSameSignal(*part.module, *faulty->module) ? 8 : 0;
      if (part.cable && faulty->cable)
        merit += part.family == faulty->family ? 8 : 0;
      merit += part.vendor == faulty->vendor ? 4 : 0;
    }
    const Part *owner = shape.owners[at(side)];
    return merit + (owner && part.vendor == owner->vendor ? 1 : 0);
  }

  /// A narrow plug may suit the first port of a split cage, but no other.
  bool servesWholeCage(size_t end, const Plug &plug) const {
    const PortUse &port = shape.port(end);
    return port.isOpen || port.ways <= port.cage->ports ||
           plug.lanes > port.width();
  }

  void tryCables(const Modules &modules) {
    Pairing *pairing = shape.seat(modules);
    if (!pairing)
      return;
    for (const Part &family : catalog.all()) {
      // One link alone does not show whether its neighbours suit a shuffle.
      if (!isFamily(family) ||
          (family.cable->isShuffle() &&
           !(obstacle.part && obstacle.part->cable &&
             obstacle.part->cable->isShuffle())) ||
          !(modules[0] ? isCord(family) : isDirect(family)))
        continue;
      const auto [sold, fit] = shape.join(*pairing, family, route);
      if (!sold ||
          (family.cable->isAssembly() &&
           (!servesWholeCage(fit->headPort, family.cable->head.plug) ||
            !servesWholeCage(1 - fit->headPort, family.cable->tail.plug))))
        continue;
      const Part *cable = isListed(*sold, Side::A) ? sold : &family;
      int merit = meritOf(*cable, Side::A);
      if (modules[0])
        merit += meritOf(*modules[0], Side::A) + meritOf(*modules[1], Side::B);
      else if (obstacle.part && isDirect(*obstacle.part))
        merit += 50;
      if (merit <= bestMerit)
        continue;
      bestMerit = merit;
      best =
          modules[0] ? PartRow{modules[0], cable, modules[1]} : PartRow{cable};
    }
  }

  const Catalog &catalog;
  const Obstacle &obstacle;
  const Choice &choice;
  Shape &shape;
  Length route;
  PartRow best;
  int bestMerit = -1;
};

/// The name to write for a part: of a cable, its family's.
std::string nameToList(const Catalog &catalog, const Part &part) {
  return (part.cable ? catalog[part.family] : part).name.str();
}

/// Whether a spec names that one of the parts.
bool isWritten(const Shape &shape, const PartRow &parts, size_t index) {
  const ModuleSpec *module = parts[index]->module;
  return !module ||
         (!module->isBuiltIn && !shape.port(index == 0 ? 0 : 1).isOpen);
}

/// The modes in which a port could run at its present speed.
llvm::SmallVector<PortUse> alternativesTo(const PortUse &port) {
  llvm::SmallVector<PortUse> ports;
  for (const PortMode &mode : port.cage->modes) {
    if (mode.protocol != port.mode.protocol || mode.speed != port.mode.speed)
      continue;
    const unsigned ways =
        mode.lanes <= port.width() ? port.ways : port.cage->ports;
    if (mode.lanes * ways <= port.cage->lanes)
      ports.push_back({port.cage, ways, ways == port.ways ? port.slot : 0, mode,
                       port.isOpen});
    for (const Split &split : port.cage->splits)
      if (split.ways > ways && split.protocols.has(mode.protocol) &&
          mode.lanes * split.ways == port.cage->lanes &&
          port.ways > port.cage->ports)
        ports.push_back({port.cage, split.ways, 0, mode, port.isOpen});
  }
  return ports;
}

/// Looks for an RJ45 module or an adapter with which other parts would fit.
bool adviseOnConverters(MediaContext &context, const Obstacle &obstacle,
                        DiagBuilder &diag) {
  const Catalog &catalog = context.fabric.catalog;
  const Shape &present = context.shapeOf(obstacle.link);
  for (const Part &converter : catalog.all())
    for (size_t end = 0; converter.converter && end < 2; ++end) {
      std::array<PortUse, 2> uses = {present.port(0), present.port(1)};
      uses[end].ways = uses[end].cage->ports;
      uses[end].slot = 0;
      if (uses[end].isOpen || checkConverterInPort(converter, uses[end]))
        continue;
      uses[end] = behind(converter, uses[end]);
      Shape shape(present.usedAs(uses), present.owners);
      const PartRow parts = AdviceSearch(context, obstacle, shape).run();
      std::vector<std::string> names;
      for (size_t index = 0; index < parts.size(); ++index)
        if (isWritten(shape, parts, index))
          names.push_back(nameToList(catalog, *parts[index]));
      if (names.empty())
        continue;
      names.insert(end == 0 ? names.begin() : names.end(),
                   converter.name.str());
      diag.help("`via {}` would fit", fmt::join(names, ", "));
      return true;
    }
  return false;
}

/// Parts in `via` set a link's lanes, so they may work where no others do.
void adviseOnOtherLanes(MediaContext &context, const Obstacle &obstacle,
                        DiagBuilder &diag) {
  const Shape &present = context.shapeOf(obstacle.link);
  for (const PortUse &left : alternativesTo(present.port(0)))
    for (const PortUse &right : alternativesTo(present.port(1))) {
      Shape shape(present.usedAs({left, right}), present.owners);
      std::vector<std::string> names;
      const PartRow parts = AdviceSearch(context, obstacle, shape).run();
      for (size_t index = 0; index < parts.size(); ++index)
        if (isWritten(shape, parts, index))
          names.push_back(nameToList(context.fabric.catalog, *parts[index]));
      if (names.empty())
        continue;
      diag.help("on other lanes, `via {}` would fit", fmt::join(names, ", "));
      return;
    }
  if (adviseOnConverters(context, obstacle, diag))
    return;
  diag.help("no known module or cable joins these two ports, as they are "
            "split, at this speed and length");
}

void adviseOnLink(MediaContext &context, const Obstacle &obstacle,
                  DiagBuilder &diag) {
  Shape &shape = context.shapeOf(obstacle.link);
  AdviceSearch search(context, obstacle, shape);
  const PartRow parts = search.run();
  if (parts.empty())
    return adviseOnOtherLanes(context, obstacle, diag);
  std::vector<std::string> all;
  std::vector<std::string> missing;
  size_t changed = 0;
  for (const auto &[index, part] : llvm::enumerate(parts)) {
    if (!isWritten(shape, parts, index))
      continue;
    const bool isListed =
        search.isListed(*part, index == 0 ? Side::A : Side::B);
    all.push_back(nameToList(context.fabric.catalog, *part));
    if (isListed)
      continue;
    changed = index;
    if (!llvm::is_contained(missing, all.back()))
      missing.push_back(all.back());
  }
  if (missing.empty())
    return;

  const Choice &choice = context.choices.of(obstacle.link);
  if (!choice.isExact()) {
    diag.help("add {} to the `use` list", listed(missing));
    return;
  }
  const std::array<Converters, 2> chains =
      context.converters.lookup(obstacle.link);
  for (const Part *converter : llvm::reverse(chains[0]))
    all.insert(all.begin(), converter->name.str());
  for (const Part *converter : llvm::reverse(chains[1]))
    all.push_back(converter->name.str());
  diag.help("{} would fit: `via {}`", listed(missing), fmt::join(all, ", "));
  const auto &items =
      context.fabric.partLists[context.choices.listOf(obstacle.link)].items;
  if (choice.kind != Choice::Kind::Via || items.size() != parts.size())
    return;
  if (missing.size() == 1 && llvm::count(all, missing.front()) == 1)
    diag.fix(items[changed].range, missing.front());
}

bool hasSameLayout(const PanelSpec &left, const PanelSpec &right) {
  return left.hasFibre == right.hasFibre && left.isCoupler == right.isCoupler &&
         llvm::all_of(
             std::array{WhichEnd::Head, WhichEnd::Tail}, [&](WhichEnd end) {
               return left.map.at(end).count == right.map.at(end).count;
             });
}

/// Looks for one cable that, put in place of one element, mends a channel.
void adviseOnChannel(MediaContext &context, const ChannelFit &fit,
                     const ChannelMisfit &fault, DiagBuilder &diag) {
  const Catalog &catalog = context.fabric.catalog;
  const size_t count = fit.channel.elements.size();
  for (size_t step = 0; step < count; ++step) {
    const size_t index = (fault.element + step) % count;
    const Part &present = *fit.channel.elements[index].part;
    for (const Part &other : catalog.all()) {
      const Part *substitute = nullptr;
      if (present.panel && other.panel &&
          hasSameLayout(*present.panel, *other.panel))
        substitute = &other;
      else if (present.cable && isFamily(other) &&
               other.cable->kind == present.cable->kind &&
               other.cable->heads == present.cable->heads &&
               other.cable->legs == present.cable->legs)
        substitute = shortestCovering(catalog, other, present.length);
      if (!substitute)
        continue;
      Channel channel = fit.channel;
      channel.elements[index].part = substitute;
      if (checkChannel(channel, fit.waived))
        continue;
      const std::string place =
          isCord(present)
              ? fmt::format("cord {}", channel.cordsBefore(index) + 1)
              : present.name.str();
      diag.help("{} in place of {} would work", other.name, place);
      return;
    }
  }
}

/// Names a cord that mates where a listed one does not.
void adviseOnCord(MediaContext &context, const Obstacle &obstacle,
                  DiagBuilder &diag) {
  if (obstacle.kind == Kind::TooShort) {
    const Part &family = context.fabric.catalog[obstacle.part->family];
    if (const Part *sold =
            shortestCovering(context.fabric.catalog, family, obstacle.route))
      diag.help("{} is long enough", sold->name);
    if (ir::routeOf(context.fabric, obstacle.link).source ==
        ir::RouteSource::Patched)
      diag.detail("that is the route of cord {}", obstacle.cord + 1);
    else
      diag.detail(
          "that is what the trunks and the other cords leave for cord {}",
          obstacle.cord + 1);
  }
  if (!obstacle.patchCord)
    return;
  const CordFit &tried = *obstacle.patchCord;
  for (const Part &other : context.fabric.catalog.all())
    if (isFamily(other) && isCord(other) &&
        !context.combinations
             .fit(other, tried.sockets, *tried.module,
                  context.shapeOf(obstacle.link).waived())
             .misfit) {
      diag.help("{} would mate as cord {}", other.name, obstacle.cord + 1);
      return;
    }
}

void adviseOnPatched(MediaContext &context, const Obstacle &obstacle,
                     DiagBuilder &diag) {
  if (obstacle.channel && obstacle.channel->fault)
    return adviseOnChannel(context, *obstacle.channel, *obstacle.channel->fault,
                           diag);
  if (obstacle.cord != Obstacle::noCord)
    return adviseOnCord(context, obstacle, diag);
  if (!obstacle.side || !obstacle.misfit ||
      obstacle.misfit->fault > Fault::Unqualified)
    return;
  const PartRow modules =
      AdviceSearch(context, obstacle, context.shapeOf(obstacle.link))
          .modulesAt(*obstacle.side);
  if (!modules.empty())
    diag.help("{} would fit the cage", modules.front()->name);
}

/// Whether the port could run the link at a lane rate that the part has.
bool needsOtherLanes(MediaContext &context, const Obstacle &obstacle) {
  if (!obstacle.misfit || obstacle.misfit->fault != Fault::LaneRate ||
      !obstacle.side || context.choices.of(obstacle.link).isExact())
    return false;
  const Part &part = *obstacle.part;
  const llvm::ArrayRef<Speed> rates =
      part.module ? part.module->hostLaneRates : part.cable->laneRates;
  const PortUse &port = context.shapeOf(obstacle.link).port(at(*obstacle.side));
  return llvm::any_of(port.cage->modes, [&](const PortMode &mode) {
    return mode.protocol == port.mode.protocol &&
           mode.speed == port.mode.speed && mode.lanes != port.mode.lanes &&
           llvm::is_contained(rates, mode.laneRate());
  });
}

/// The remedy of an obstacle that no other part would clear; else empty.
llvm::StringRef wiringRemedy(const Obstacle &obstacle) {
  if (obstacle.misfit && obstacle.misfit->fault == Fault::LaneOrder)
    return "join the ports in the same order at both ends";
  switch (obstacle.kind) {
  case Kind::Diverges:
    return "send all links of a connector to one place, as a `count` that "
           "fills it does, or use parts with a connector for each link";
  case Kind::Scatters:
    return "give all links of a split port the same `through` clause";
  case Kind::PartlyPatched:
    return "give all links of a split port a `through` clause, or none";
  case Kind::Mixed:
    return "both ports of a twin-port module take straight fibres, or both "
           "take splitters; put one of the links in another cage";
  case Kind::Conflict:
    return "allow the same part on both links, or put them in different cages";
  case Kind::Channels:
    return "name this link's parts with `via`";
  default:
    return {};
  }
}

/// Where split ports at both ends diverge, a shuffle may be what was meant.
void adviseOnShuffle(MediaContext &context, const Obstacle &obstacle,
                     DiagBuilder &diag) {
  const Fabric &fabric = context.fabric;
  const Link &link = fabric.links[obstacle.link];
  const Modules modules = {fabric.partOrNull(fabric.moduleOf(link.a())),
                           fabric.partOrNull(fabric.moduleOf(link.b()))};
  if (obstacle.kind != Kind::Diverges || !modules[0] || !modules[1])
    return;
  Shape &shape = context.shapeOf(obstacle.link);
  for (const Part &family : fabric.catalog.all())
    if (isFamily(family) && family.cable->isShuffle() &&
        !context.choices.of(obstacle.link).allowsCable(0, family) &&
        shape.join(modules, family, fabric.routeLengthOf(link))) {
      diag.help("if the links fall into its pattern, the shuffle {} joins them",
                family.name);
      return;
    }
}

} // namespace

void advise(MediaContext &context, const Obstacle &obstacle,
            DiagBuilder &diag) {
  if (context.choices.of(obstacle.link).kind == Choice::Kind::Pinned) {
    diag.help("these parts are locked; if the link is to be recabled, delete "
              "its row from the lock file");
    return;
  }
  if (obstacle.misfit && !obstacle.misfit->remedy.empty())
    diag.help("{}", obstacle.misfit->remedy);
  if (needsOtherLanes(context, obstacle))
    diag.help("the port can also run on the lanes of {}, but only parts named "
              "in `via` change a port's lanes",
              obstacle.part->name);
  if (obstacle.misfit && obstacle.misfit->fault == Fault::Pattern)
    return;
  adviseOnShuffle(context, obstacle, diag);
  if (const llvm::StringRef remedy = wiringRemedy(obstacle); !remedy.empty())
    diag.help("{}", remedy);
  else if (context.patching.pathOf(obstacle.link))
    adviseOnPatched(context, obstacle, diag);
  else
    adviseOnLink(context, obstacle, diag);
}

} // namespace fabc::lower::media
