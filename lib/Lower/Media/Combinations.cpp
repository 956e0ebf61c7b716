#include "Combinations.h"

#include "fabc/IR/Sockets.h"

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
    const std::array<PortUse, 2> uses = portUsesOf(fabric, link);
    for (const Side side : bothSides)
      if (!uses[at(side)].isOpen)
        owners[at(side)] =
            &fabric.catalog[fabric.ports[link.end(side).port].part];
    PortPair ports(fabric.catalog, uses,
                   fabric.intent.requireQualified.isValid()
                       ? owners
                       : std::array<const Part *, 2>());
    shapes.add(std::make_unique<Shape>(std::move(ports), owners));
  }
  return entry->second;
}

ShapeId Combinations::variantOf(ShapeId plain,
                                const std::array<Converters, 2> &converters,
                                FaultSet waived) {
  MemoKey key(plain, waived.key());
  for (const Converters &chain : converters) {
    for (const Part *converter : chain)
      key.add(converter->id);
    key.add(PartId::None);
  }
  auto [entry, isNew] = variants.try_emplace(key.bytes(), shapes.nextId());
  if (isNew) {
    const Shape &bare = *shapes[plain];
    std::array<PortUse, 2> uses = {bare.port(0), bare.port(1)};
    for (size_t end = 0; end < 2; ++end)
      for (const Part *converter : converters[end])
        uses[end] = behind(*converter, uses[end]);
    shapes.add(std::make_unique<Shape>(bare.usedAs(uses).waiving(waived),
                                       bare.owners));
  }
  return entry->second;
}

const CordFit &Combinations::fit(const Part &cord,
                                 const std::array<CordSocket, 2> &sockets,
                                 const Part &module, FaultSet waived) {
  MemoKey key(cord.family, module.id, waived.key());
  for (const CordSocket &socket : sockets) {
    const LaneSpan lanes = socket.lanes.value_or(LaneSpan());
    const std::optional<Connector> &met = socket.connector;
    key.add(socket.part->id,
            met ? static_cast<uint32_t>(met->ferrule) << 8U |
                      static_cast<uint32_t>(met->polish) << 1U |
                      (met->isPinned ? 1U : 0U)
                : UINT32_MAX,
            lanes.first << 16U | lanes.count << 8U | lanes.width);
  }
  auto [entry, isNew] = cords.try_emplace(key.bytes());
  if (isNew)
    entry->second = fitCord(fabric.catalog, cord, sockets, module, waived);
  return entry->second;
}

const ChannelFit &Combinations::fit(const Channel &channel, FaultSet waived) {
  MemoKey key(waived.key());
  for (size_t end = 0; end < 2; ++end)
    key.add(channel.modules[end]->id, channel.lanes[end].offset() << 16U |
                                          channel.lanes[end].count << 1U |
                                          (channel.isOpen[end] ? 1U : 0U));
  for (const Channel::Element &element : channel.elements)
    addElement(key, element);
  auto [entry, isNew] = channels.try_emplace(key.bytes());
  if (isNew)
    entry->second = {channel, waived, checkChannel(channel, waived)};
  return entry->second;
}

} // namespace fabc::lower::media
