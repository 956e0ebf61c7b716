#include "Combinations.h"

namespace fabc::lower::media {
using namespace ir;
namespace {

WhichEnd endAt(Side side, Side head) {
  return side == head ? WhichEnd::Head : WhichEnd::Tail;
}

/// Keeps whichever fault is checked first.
bool keepEarlier(FitVerdict &kept, FitVerdict other) {
  if (!other || (kept && kept->fault <= other->fault))
    return false;
  kept = std::move(other);
  return true;
}

std::unique_ptr<Misfit> checkSold(const Pairing &pairing, const Part &sold,
                                  Side head) {
  if (pairing.modules[0]) {
    std::optional<ChannelMisfit> fault =
        checkChannel({pairing.modules, {{&sold, head == Side::B}}});
    return fault ? std::make_unique<Misfit>(std::move(fault->misfit)) : nullptr;
  }
  const Length limit = sold.cable->maxChannel;
  if (!limit || sold.length <= limit)
    return nullptr;
  return std::make_unique<Misfit>(
      Fault::Reach, fmt::format("{} is {} long, but its channel may be {} at "
                                "most",
                                sold.name, sold.length, limit));
}

bool isSplit(const CordSocket &socket) {
  return socket.lanes && socket.lanes->portsPerConnector() > 1;
}

/// A panel position holds one link, so the cord from a split port must be a
/// splitter, and no other cord may be one.
FitVerdict checkCordLanes(const Part &cord, const CordSocket &head,
                          const CordSocket &tail) {
  if (cord.cable->legs > 1 && !head.lanes)
    return Misfit(Fault::Split,
                  fmt::format("{} is a splitter, but only a cord from a split "
                              "port can be one",
                              cord.name));
  for (const CordSocket *socket : {&head, &tail}) {
    if (!socket->lanes)
      continue;
    const LaneSpan &lanes = *socket->lanes;
    const bool isParallel = socket->part->module->isParallel;
    if (FitVerdict verdict = checkLegs(cord, lanes, isParallel))
      return verdict;
    return checkLanePath(cord, lanes,
                         {0, lanes.count, lanes.width, lanes.width, lanes.rate},
                         isParallel);
  }
  return std::nullopt;
}

FitVerdict checkCordMating(const Part &cord, WhichEnd end,
                           const CordSocket &socket) {
  const Part &other = *socket.part;
  const Connector &own = endOf(*cord.cable, end).connector;
  if (other.module)
    return checkMating(own, cord.name, other.module->connector, other.name);
  return checkMating(own, cord.name, endOf(*other.cable, socket.end).connector,
                     fmt::format("the trunk {}", other.name));
}

} // namespace

Combinations::Combinations(const Fabric &fabric) : fabric(fabric) {
  std::map<std::tuple<PartId, const CageType *, uint8_t, uint8_t>, uint32_t>
      kinds;
  for (const Port &port : fabric.ports)
    portKinds.add(kinds
                      .try_emplace({port.part, port.type, port.ways, port.slot},
                                   kinds.size())
                      .first->second);
}

ShapeId Combinations::findOrAddShape(const ShapeKey &key, const Link &link) {
  auto [entry, isNew] = shapeIds.try_emplace(key, shapes.nextId());
  if (isNew) {
    auto shape = std::make_unique<Shape>();
    for (const Side side : bothSides) {
      const Port &port = fabric.ports[link.end(side).port];
      shape->owners[at(side)] = &fabric.catalog[port.part];
      shape->ports[at(side)] = {port.type, port.ways, port.slot,
                                fabric.modes[link.mode(side)]};
    }
    shapes.add(std::move(shape));
  }
  return entry->second;
}

const ModuleFit &Combinations::addModule(Shape &shape, Side side,
                                         const Part &module) {
  const PortUse &port = shape.ports[at(side)];
  ModuleFit &fit =
      *shape.modules[at(side)].emplace_back(std::make_unique<ModuleFit>());
  fit.module = &module;
  fit.misfit = checkModuleInPort(module, port);
  if (!fit.misfit && fabric.intent.requireQualified.isValid())
    fit.misfit = checkQualified(*shape.owners[at(side)], module);
  if (!fit.misfit)
    fit.lanes = lanesInModule(*module.module, port);
  return fit;
}

Pairing &Combinations::addPairing(Shape &shape, const Modules &modules) {
  Pairing &pairing = *shape.pairings.emplace_back(std::make_unique<Pairing>());
  pairing.modules = modules;
  if (!modules[0]) {
    pairing.misfit = checkSameLanes(shape.ports[0].mode, shape.ports[1].mode);
    return pairing;
  }
  pairing.misfit = checkInteroperation(*modules[0], shape.ports[0], *modules[1],
                                       shape.ports[1]);
  for (const Side side : bothSides) {
    const LaneSpan lanes = fit(shape, side, *modules[at(side)]).lanes;
    pairing.lanes[at(side)] = lanes;
    pairing.channels = std::max(pairing.channels, lanes.connectors());
  }
  return pairing;
}

CableFit Combinations::fitDirect(const Shape &shape, const Part &family,
                                 Side head) const {
  const CableSpec &cable = *family.cable;
  CableFit fit;
  fit.head = head;
  for (const Side side : {head, opposite(head)}) {
    FitVerdict verdict =
        checkCableInPort(family, endAt(side, head), shape.ports[at(side)]);
    if (!verdict && cable.isAssembly() &&
        fabric.intent.requireQualified.isValid())
      verdict = checkQualified(*shape.owners[at(side)], family);
    if (keepEarlier(fit.misfit, std::move(verdict)))
      fit.faultySide = side;
  }
  if (fit.misfit)
    return fit;
  const LaneSpan near =
      lanesInCable(cable, WhichEnd::Head, shape.ports[at(head)]);
  const LaneSpan far =
      lanesInCable(cable, WhichEnd::Tail, shape.ports[at(opposite(head))]);
  fit.misfit = checkLegs(family, near, true);
  if (!fit.misfit)
    fit.misfit = checkLanePath(family, near, far, true);
  fit.leg = legOf(cable, near);
  return fit;
}

CableFit Combinations::fitFibre(const Pairing &pairing, const Part &family,
                                unsigned channel, Side head) const {
  const LaneSpan near = pairing.lanesOf(head, channel);
  const LaneSpan far = pairing.lanesOf(opposite(head), channel);
  const bool isParallel = pairing.modules[at(head)]->module->isParallel;
  const Grade grade = fabric.catalog[family.lengths.front()].grade;
  CableFit fit;
  fit.head = head;
  fit.leg = legOf(*family.cable, near);
  fit.misfit = checkLegs(family, near, isParallel);
  if (!fit.misfit)
    fit.misfit = checkLanePath(family, near, far, isParallel);
  // A duplex cord in an MPO module lacks lanes too, but the mating, which fails
  // below, is the fault to tell.
  if (family.cable->legs == 1 &&
      family.cable->head.connector.ferrule !=
          pairing.modules[at(head)]->module->connector.ferrule)
    fit.misfit.reset();
  for (const Side side : bothSides)
    if (keepEarlier(fit.misfit,
                    checkCordInModule(*pairing.modules[at(side)], family,
                                      endAt(side, head), grade)))
      fit.faultySide = side;
  return fit;
}

const CableFit &Combinations::addCable(const Shape &shape, Pairing &pairing,
                                       const Part &family, unsigned channel) {
  const bool isFibre = pairing.modules[0] != nullptr;
  const auto fitWith = [&](Side head) {
    return isFibre ? fitFibre(pairing, family, channel, head)
                   : fitDirect(shape, family, head);
  };
  const auto sharing = [&](Side side) {
    return isFibre ? pairing.lanesOf(side, channel).portsPerConnector()
                   : shape.ports[at(side)].ways;
  };
  // If neither way round fits, the fault to tell is that of the way that was
  // meant: with the head where more ports share the connector.
  const Side likely = sharing(Side::B) > sharing(Side::A) ? Side::B : Side::A;
  CableFit fit = fitWith(likely);
  if (fit.misfit) {
    CableFit turned = fitWith(opposite(likely));
    if (!turned.misfit || (sharing(Side::A) == sharing(Side::B) &&
                           turned.misfit->fault > fit.misfit->fault))
      fit = std::move(turned);
  }
  fit.family = family.id;
  fit.channel = channel;
  if (!fit.misfit)
    for (const PartId id : family.lengths) {
      const Part &sold = fabric.catalog[id];
      fit.lengths.push_back(
          {&sold, sold.length, checkSold(pairing, sold, fit.head)});
    }
  return *pairing.cables.emplace_back(
      std::make_unique<CableFit>(std::move(fit)));
}

const CordFit &Combinations::fit(const Part &cord,
                                 const std::array<CordSocket, 2> &sockets,
                                 const Part &module) {
  Key key = {static_cast<uint32_t>(cord.family),
             static_cast<uint32_t>(module.id)};
  for (const CordSocket &socket : sockets) {
    const LaneSpan lanes = socket.lanes.value_or(LaneSpan());
    key.append({static_cast<uint32_t>(socket.part->id),
                static_cast<uint32_t>(socket.end), lanes.first, lanes.count,
                lanes.width});
  }
  auto [entry, isNew] = cords.try_emplace(std::move(key));
  if (!isNew)
    return entry->second;

  const Part &family = fabric.catalog[cord.family];
  const auto fitWith = [&](bool isReversed) {
    const CordSocket &head = sockets[isReversed ? 1 : 0];
    const CordSocket &tail = sockets[isReversed ? 0 : 1];
    CordFit fit{checkCordLanes(family, head, tail), isReversed, sockets,
                &module};
    keepEarlier(fit.misfit,
                checkFibreMode(module, family,
                               fabric.catalog[family.lengths.front()].grade));
    keepEarlier(fit.misfit, checkCordMating(family, WhichEnd::Head, head));
    keepEarlier(fit.misfit, checkCordMating(family, WhichEnd::Tail, tail));
    return fit;
  };
  const bool isSplitter = family.cable->legs > 1;
  const bool startsReversed =
      isSplit(sockets[1]) || (isSplitter && sockets[1].lanes);
  CordFit &fit = entry->second = fitWith(startsReversed);
  if (fit.misfit && !isSplitter)
    if (CordFit turned = fitWith(!startsReversed); !turned.misfit)
      fit = std::move(turned);
  return fit;
}

const ChannelFit &Combinations::fit(const Channel &channel) {
  Key key;
  for (const Part *module : channel.modules)
    key.push_back(static_cast<uint32_t>(module->id));
  for (const Channel::Element &element : channel.elements)
    key.append({static_cast<uint32_t>(element.part->id),
                element.isReversed ? 1U : 0U});
  auto [entry, isNew] = channels.try_emplace(std::move(key));
  if (isNew)
    entry->second = {channel, checkChannel(channel)};
  return entry->second;
}

} // namespace fabc::lower::media
