#include "Combinations.h"

namespace fabc::lower::media {
using namespace ir;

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
    std::array<const Part *, 2> owners = {};
    std::array<PortUse, 2> uses;
    for (const Side side : bothSides) {
      const Port &port = fabric.ports[link.end(side).port];
      owners[at(side)] = &fabric.catalog[port.part];
      uses[at(side)] = useOf(port, fabric.modes[link.mode(side)]);
    }
    PortPair ports(fabric.catalog, uses,
                   fabric.intent.requireQualified.isValid()
                       ? owners
                       : std::array<const Part *, 2>());
    shapes.add(std::make_unique<Shape>(std::move(ports), owners));
  }
  return entry->second;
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
  if (isNew)
    entry->second = fitCord(fabric.catalog, cord, sockets, module);
  return entry->second;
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
