#include "fabc/Lower/FittingParts.h"

#include "Combinations.h"

#include "fabc/IR/Route.h"

#include <deque>

namespace fabc {
namespace {

using namespace ir;
using namespace lower::media;
using PartChoices = std::vector<const Part *>;

/// Links whose ports are alike.
struct AlikeLinks {
  /// As allocated, then as parts in `via` could make it.
  std::deque<PortPair> shapes;
  Length longestRoute;
  std::vector<LinkId> links;
};

/// The ways in which a port could run at its speed, the present one first.
llvm::SmallVector<PortUse> waysToRun(const PortUse &port) {
  llvm::SmallVector<PortUse> uses = {port};
  if (port.isOpen)
    return uses;
  const unsigned native = std::min<unsigned>(port.cage->ports, port.ways);
  for (const PortMode &mode : port.cage->modes) {
    if (mode.protocol != port.mode.protocol || mode.speed != port.mode.speed)
      continue;
    if (mode != port.mode && mode.lanes <= port.width())
      uses.push_back({port.cage, port.ways, port.slot, mode});
    if (native != port.ways && mode.lanes * native <= port.cage->lanes)
      uses.push_back({port.cage, native, port.slot * native / port.ways, mode});
  }
  return uses;
}

class PartFinder {
public:
  PartFinder(const Fabric &source, llvm::ArrayRef<LinkId> links);

  /// Whether some parts after these make a clause that works.
  bool canFinish(llvm::ArrayRef<const Part *> written);
  bool takesConverters(size_t end, const Converters &chain);
  /// From now on, the ports at that end are those that the converters offer.
  void seat(size_t end, const Converters &chain);

private:
  void findModules();
  bool carriesAll(const Modules &modules, const Part &cable);
  bool carriesPatched(const Modules &modules,
                      llvm::ArrayRef<const Part *> cords);

  const Fabric &fabric;
  Combinations combinations;
  std::map<ShapeId, AlikeLinks> groups;
  size_t panels = 0;
  /// Those that fit each end of every link.
  std::array<PartChoices, 2> modulesAt;
  PartChoices allCords;
  /// Those that the first link has built in.
  Modules optics = {};
};

PartFinder::PartFinder(const Fabric &source, llvm::ArrayRef<LinkId> links)
    : fabric(source), combinations(source),
      panels(patchesOf(source, links.front()).size()) {
  for (const LinkId id : links) {
    AlikeLinks &group = groups[combinations.shapeIdOf(fabric.links[id])];
    group.longestRoute =
        std::max(group.longestRoute, fabric.routeLengthOf(fabric.links[id]));
    group.links.push_back(id);
  }
  for (auto &[id, group] : groups)
    for (const PortUse &left : waysToRun(combinations[id].port(0)))
      for (const PortUse &right : waysToRun(combinations[id].port(1)))
        group.shapes.push_back(combinations[id].usedAs({left, right}));
  for (size_t end = 0; end < 2; ++end)
    if (const CageType *cage =
            fabric.ports[fabric.links[links.front()].ends[end].port].type)
      optics[end] = cage->optics;
  for (const Part &part : fabric.catalog.all())
    if (isCord(part) && part.family == part.id)
      allCords.push_back(&part);
  findModules();
}

void PartFinder::findModules() {
  for (size_t end = 0; end < 2; ++end)
    modulesAt[end].assign(optics[end] ? 1 : 0, optics[end]);
  for (const Part &part : fabric.catalog.all()) {
    for (const Side side : bothSides)
      if (part.module && llvm::all_of(groups, [&](auto &entry) {
            return llvm::any_of(entry.second.shapes, [&](PortPair &shape) {
              return !shape.fit(at(side), part).misfit;
            });
          }))
        modulesAt[at(side)].push_back(&part);
  }
}

bool PartFinder::carriesAll(const Modules &modules, const Part &cable) {
  // A plug fills its cage, so each leg joins one cage to one other.
  std::map<std::pair<CageId, unsigned>, CageId> tailOfLeg;
  std::map<CageId, CageId> headOfTail;
  for (auto &[id, group] : groups) {
    const CableFit *fit = nullptr;
    for (PortPair &shape : group.shapes)
      if (!fit)
        fit = shape.join(modules, cable, group.longestRoute).fit;
    if (!fit)
      return false;
    if (modules[0] || !group.shapes.front().join(modules, cable, {}))
      continue;
    for (const LinkId link : group.links) {
      const CageId head = fabric.links[link].ends[fit->headPort].cage;
      const CageId tail = fabric.links[link].ends[1 - fit->headPort].cage;
      if (!isSet(head) || !isSet(tail))
        continue;
      if (tailOfLeg.try_emplace({head, fit->leg}, tail).first->second != tail ||
          headOfTail.try_emplace(tail, head).first->second != head)
        return false;
    }
  }
  return true;
}

bool PartFinder::carriesPatched(const Modules &modules,
                                llvm::ArrayRef<const Part *> cords) {
  for (const auto &[index, cord] : llvm::enumerate(cords)) {
    const Part &module = *modules[index == 0 ? 0 : 1];
    const bool isAtModule = index == 0 || index == panels;
    if (isAtModule ? !takesCord(fabric.catalog, module, *cord)
                   : checkFibreMode(module, *cord,
                                    fabric.catalog[cord->lengths.front()].grade)
                         .has_value())
      return false;
  }
  return llvm::all_of(groups, [&](auto &entry) {
    return llvm::any_of(entry.second.shapes, [&](PortPair &shape) {
      return shape.seat(modules) != nullptr;
    });
  });
}

bool PartFinder::canFinish(llvm::ArrayRef<const Part *> written) {
  PartChoices whole;
  if (optics[0])
    whole.push_back(optics[0]);
  llvm::append_range(whole, written);
  written = whole;
  const Part *first = written.front();
  if (isDirect(*first))
    return written.size() == 1 && panels == 0 && carriesAll({}, *first);
  const llvm::ArrayRef<const Part *> cords =
      written.drop_front().take_front(panels + 1);
  const llvm::ArrayRef<const Part *> last =
      written.drop_front(1 + cords.size());
  if (!llvm::is_contained(modulesAt[0], first) || last.size() > 1 ||
      !llvm::all_of(cords, [](const Part *cord) { return isCord(*cord); }))
    return false;
  return llvm::any_of(modulesAt[1], [&](const Part *right) {
    if ((!last.empty() && right != last.front()) ||
        !haveSameSignal(*first->module, *right->module))
      return false;
    if (panels > 0)
      return carriesPatched({first, right}, cords);
    return llvm::any_of(
        cords.empty() ? llvm::ArrayRef(allCords) : cords,
        [&](const Part *cord) { return carriesAll({first, right}, *cord); });
  });
}

bool PartFinder::takesConverters(size_t end, const Converters &chain) {
  return llvm::all_of(groups, [&](auto &entry) {
    return llvm::any_of(entry.second.shapes, [&](const PortPair &shape) {
      return behindAll(chain, shape.port(end)).has_value();
    });
  });
}

void PartFinder::seat(size_t end, const Converters &chain) {
  for (auto &[id, group] : groups) {
    std::deque<PortPair> seated;
    for (const PortPair &shape : group.shapes)
      if (const std::optional<PortUse> port =
              behindAll(chain, shape.port(end))) {
        std::array<PortUse, 2> uses = {shape.port(0), shape.port(1)};
        uses[end] = *port;
        seated.push_back(shape.usedAs(uses));
      }
    group.shapes = std::move(seated);
  }
  findModules();
}

} // namespace

PartChoices partsThatFit(const Fabric &fabric, llvm::ArrayRef<LinkId> links,
                         llvm::ArrayRef<const Part *> written) {
  if (links.empty() || llvm::any_of(links, [&](LinkId id) {
        const Link &link = fabric.links[id];
        return !fabric.takesMedia(link) ||
               llvm::any_of(bothSides, [&](Side side) {
                 return isSet(link.end(side).cage) && !isSet(link.mode(side));
               });
      }))
    return {};
  PartFinder finder(fabric, links);
  Converters leading;
  while (!written.empty() && written.front()->converter)
    leading.push_back(written.consume_front());
  if (!leading.empty())
    finder.seat(0, leading);

  PartChoices list(written.begin(), written.end());
  list.push_back(nullptr);
  PartChoices fitting;
  const bool hasCable =
      llvm::any_of(written, [](const Part *part) { return part->cable; });
  for (const Part &part : fabric.catalog.all()) {
    list.back() = &part;
    if (part.converter
            ? (written.empty() || hasCable) &&
                  finder.takesConverters(hasCable ? 1 : 0, {&part})
            : (part.module || (part.cable && part.family == part.id)) &&
                  finder.canFinish(list))
      fitting.push_back(&part);
  }
  return fitting;
}

PartChoices trunksThatFit(const Fabric &fabric, const Trunk &trunk) {
  const auto enters = [&](const Part &part, WhichEnd end, DeviceId device) {
    const Part *panel = fabric.partOrNull(fabric.devices[device].part);
    return !panel || !panel->panel || !checkCableInPanel(part, end, *panel);
  };
  PartChoices fitting;
  for (const Part &part : fabric.catalog.all())
    if (isTrunk(part) && part.family == part.id &&
        enters(part, WhichEnd::Head, trunk.panels[0]) &&
        enters(part, WhichEnd::Tail, trunk.panels[1]) &&
        shortestCovering(fabric.catalog, part, trunk.route))
      fitting.push_back(&part);
  return fitting;
}

} // namespace fabc
