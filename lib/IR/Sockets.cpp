#include "fabc/IR/Sockets.h"

#include "fabc/Catalog/Channel.h"
#include "fabc/IR/Route.h"

namespace fabc::ir {
namespace {

/// Whether a port keeps its name to itself when it is split. "J01-A" does, but
/// "J01-2" and an adapter's "P2" go to other lanes in a finer split.
bool isLettered(const Port &port) {
  return !port.isOnAdapter && port.ways > 1 && port.ways == port.type->ports;
}

bool fillsCage(const Fabric &fabric, const Socket &socket) {
  return !isSet(socket.module) ||
         fabric.catalog[socket.module].module->connectors == 1;
}

} // namespace

std::array<PortUse, 2> portUsesOf(const Fabric &fabric, const Link &link) {
  const auto useAt = [&](Side side) {
    const bool isOpen = !isSet(link.mode(side));
    const Side known = isOpen ? opposite(side) : side;
    const Port &port = fabric.ports[link.end(known).port];
    return PortUse{port.type, port.ways, port.slot,
                   fabric.modes[link.mode(known)], isOpen};
  };
  return {useAt(Side::A), useAt(Side::B)};
}

Socket socketAt(const Fabric &fabric, const End &end) {
  Socket socket;
  socket.place = end;
  socket.ends.push_back(end);
  socket.cage = end.cage;
  socket.module = fabric.moduleOf(end);
  return socket;
}

Socket socketOf(const Fabric &fabric, const Link &link, size_t index,
                Side towards) {
  const llvm::ArrayRef<Segment> segments = fabric.segmentsOf(link);
  const Segment &segment = segments[index];
  if (isTrunk(fabric, segment.cable))
    return trunkSocket(fabric, segment.cable,
                       segment.headSide == towards ? 0 : 1, segment.leg);

  // A cord goes to the link's end, or to the next panel.
  const size_t next = towards == Side::A ? index - 1 : index + 1;
  if (next >= segments.size() || segments[next].channel != segment.channel)
    return socketAt(fabric, link.end(towards));
  const size_t cord =
      llvm::count_if(segments.take_front(index), [&](const Segment &earlier) {
        return earlier.channel == segment.channel &&
               !isTrunk(fabric, earlier.cable);
      });
  const llvm::ArrayRef<Passage> passages =
      passagesOf(fabric, fabric.idOf(link), segment.channel);
  const PanelJack &jack = towards == Side::A ? passages[cord - 1].jacks[1]
                                             : passages[cord].jacks[0];
  Socket socket;
  socket.place.device = jack.panel;
  socket.position = jack.position;
  socket.isRear = jack.isRear;
  return socket;
}

unsigned plugTowards(const CableSpec &cable, const Segment &segment,
                     Side side) {
  return cable.plugOf(segment.leg, segment.headSide == side ? WhichEnd::Head
                                                            : WhichEnd::Tail);
}

const PanelSpec *panelOf(const Fabric &fabric, DeviceId device) {
  const Part *part = fabric.partOrNull(fabric.devices[device].part);
  return part ? part->panel : nullptr;
}

bool hasOwnFibre(const Fabric &fabric, DeviceId device) {
  const PanelSpec *panel = panelOf(fabric, device);
  return panel && panel->hasFibre;
}

void appendPassage(const Fabric &fabric, const Passage &passage,
                   Channel &channel) {
  const auto panelAt = [&](size_t face, uint32_t front, uint32_t rear,
                           bool isReversed) {
    const Part &part =
        fabric.catalog[fabric.devices[passage.jacks[face].panel].part];
    const auto within = [&](WhichEnd end, uint32_t position) {
      return static_cast<uint16_t>((position - 1) %
                                   part.panel->map.at(end).count);
    };
    return Channel::Element{
        &part,
        isReversed,
        {within(WhichEnd::Head, front), within(WhichEnd::Tail, rear)}};
  };
  const auto &[in, out] = passage.jacks;
  if (!passage.hasTrunk()) {
    channel.elements.push_back(
        in.isRear ? panelAt(0, out.position, in.position, true)
                  : panelAt(0, in.position, out.position, false));
    return;
  }
  channel.elements.append(
      {panelAt(0, in.position, passage.rears[0], false),
       {&fabric.catalog[fabric.cables[passage.segment.cable].part],
        passage.segment.headSide == Side::B},
       panelAt(1, out.position, passage.rears[1], true)});
}

void forEachJack(
    const Fabric &fabric, const Link &link,
    llvm::function_ref<void(const PanelJack &, uint32_t rear)> visit) {
  if (link.segmentCount < 2)
    return;
  for (unsigned channel = 0; channel <= fabric.segmentsOf(link).back().channel;
       ++channel)
    for (const Passage &passage :
         passagesOf(fabric, fabric.idOf(link), channel))
      for (size_t face = 0; face < 2; ++face)
        visit(passage.jacks[face], passage.rears[face]);
}

Socket trunkSocket(const Fabric &fabric, CableId trunk, size_t panel,
                   unsigned leg) {
  Socket socket;
  if (const TrunkCable &laid = fabric.trunkCables[trunk];
      leg < laid.positions) {
    socket.place.device = laid.panels[panel];
    socket.position = laid.firstPositions[panel] + leg;
    socket.isRear = true;
  }
  return socket;
}

Socket commonSocket(const Fabric &fabric, CableId splitter) {
  // Lowering names a splitter after its share of the cage, as if that were
  // divided into a port for each connector of the module.
  Socket socket;
  socket.place = fabric.namesakeOf(splitter);
  const Port &share = fabric.ports[socket.place.port];
  socket.cage = fabric.cageOf(socket.place, share.cage);
  socket.module = fabric.cages[socket.cage].module;
  if (share.ways > 1 && !isLettered(share)) {
    socket.place.port = share.wholeCage;
    socket.connector = share.slot + 1;
  }
  return socket;
}

void shareSocket(const Fabric &fabric, Socket &socket, const Socket &other,
                 bool isWholePlug) {
  llvm::append_range(socket.ends, other.ends);
  if (socket.ends.size() < 2)
    return;
  const Port &first = fabric.ports[socket.ends.front().port];
  if (!first.type) {
    socket.place.port = PortId::None;
    return;
  }
  const auto isInFirst = [&](const Endpoint &end) {
    return fabric.ports[end.port].nativePort == first.nativePort;
  };
  if (isLettered(fabric.ports[first.nativePort]) &&
      llvm::all_of(socket.ends, isInFirst))
    socket.place.port = first.nativePort;
  else if (isWholePlug && fillsCage(fabric, socket))
    socket.place.port = first.wholeCage;
  else
    socket.place.port = PortId::None;
}

SocketName::SocketName(const Fabric &fabric, const Socket &socket) {
  if (!socket.isPluggedIn())
    return;
  device = fabric.nameOf(socket.place.device);
  if (socket.position > 0)
    port += spellPosition(socket.position, socket.isRear);
  else if (isSet(socket.place.port))
    fabric.appendPortName(port, socket.place);
  else
    for (const Endpoint &end : socket.ends)
      appendAnother(port, fabric.portNameOf(end));
  // They are of one cage in one layout, so all have a name or none has.
  for (const Endpoint &end : socket.ends)
    appendAnother(vendorPort, fabric.ports[end.port].vendorName);
}

} // namespace fabc::ir
