#include "Subnet.h"

#include "fabc/Analysis/Nodes.h"
#include "fabc/Catalog/InfiniBand.h"
#include "fabc/Catalog/VendorNames.h"

namespace fabc::exports {
namespace {

using namespace ir;

/// A port number has eight bits; 0 and 255 are not ports.
constexpr unsigned maxPortNumber = 254;

unsigned portsOf(const Part &part, bool isSplitReady) {
  unsigned most = 0;
  for (unsigned cage = 0; cage < part.cages.size(); ++cage) {
    const CageType &type = *part.cages[cage].type;
    unsigned ways = type.ports;
    for (const Split &split : type.splits)
      ways = isSplitReady ? std::max<unsigned>(ways, split.ways) : ways;
    const VendorPort last = vendorPort(part, cage, ways, ways - 1);
    most = std::max(most, isSplitReady ? last.splitReadyNumber : last.number);
  }
  return most;
}

class SubnetBuilder {
public:
  SubnetBuilder(const Exporter &source, std::vector<Subnet::IbNode> &result)
      : exporter(source), fabric(source.fabric), roles(source.fabric),
        nodes(result), isSplitReady(source.fabric.devices.idCount()) {
    // The profile is the whole switch's, whichever links are selected.
    for (const Link &link : fabric.links)
      for (const End &end : link.ends)
        isSplitReady[end.device] |= fabric.ports[end.port].isSplit();
  }

  void add(LinkId id) {
    const Link &link = fabric.links[id];
    const Subnet::Peer a = place(id, Side::A), b = place(id, Side::B);
    for (const auto &[near, far] : {std::pair(a, b), std::pair(b, a)}) {
      Subnet::IbNode &node = nodes[near.node];
      node.portCount = std::max(node.portCount, near.port);
      if (near.port == 0 || near.port > maxPortNumber ||
          !node.peers.emplace(near.port, far).second)
        reportPort(link, near.node == a.node ? Side::A : Side::B);
    }
  }

private:
  Subnet::Peer place(LinkId id, Side side) {
    const Link &link = fabric.links[id];
    const End &end = link.end(side);
    const Port &port = fabric.ports[end.port];
    // A port with a name of its own is a node of its own.
    llvm::StringRef device = fabric.deviceNameOf(end);
    const bool isOwnDevice = !device.empty() && port.ordinal() > 1;
    if (device.empty() && isSet(end.adapter))
      if (const auto names = fabric.deviceNamesOf(end.adapter); !names.empty())
        device = names.front();

    const auto [entry, isNew] = numbers.try_emplace(
        {end.device, end.adapter, isOwnDevice ? end.port : PortId::None},
        nodes.size());
    if (isNew) {
      Subnet::IbNode &node = nodes.emplace_back();
      node.device = end.device;
      node.isSwitch = roles.all[roles.at(link, side)].isSwitch;
      node.isSplitReady = node.isSwitch && isSplitReady[end.device];
      if (node.isSwitch && port.type)
        node.portCount = portsOf(fabric.catalog[port.part], node.isSplitReady);
      if (isSet(end.adapter))
        node.adapter = device.empty() ? fabric.nameOf(end.adapter) : device;
      // An adapter's GUID is that of its first port's node.
      if (!isSet(end.adapter))
        node.guid = fabric.assets.ofDevice.lookup(end.device).guid;
      else if (!isOwnDevice)
        node.guid = fabric.assets.ofAdapter.lookup(end.adapter).guid;
    }

    unsigned number =
        nodes[entry->second].isSplitReady ? port.splitReadyNumber : port.number;
    if (isSet(end.adapter))
      number = isOwnDevice ? 1 : port.ordinal();
    return {entry->second, number, id};
  }

  void reportPort(const Link &link, Side side) const {
    reportLink(
        exporter.diags, fabric, link, diag::ExportPort,
        fabric.statementOf(link).rangeOf(side),
        "`{}` has no InfiniBand port number from 1 to {}, which `{}` needs",
        fabric.describe(link.end(side)), maxPortNumber, exporter.format)
        .help("use a numbered data port, of a part that says how its ports are "
              "numbered or of a device with no part");
  }

  const Exporter &exporter;
  const Fabric &fabric;
  Nodes roles;
  std::vector<Subnet::IbNode> &nodes;
  Store<DeviceId, bool> isSplitReady;
  llvm::DenseMap<std::tuple<DeviceId, AdapterId, PortId>, uint32_t> numbers;
};

} // namespace

Subnet::Subnet(const Exporter &exporter) {
  SubnetBuilder builder(exporter, nodes);
  for (const LinkId link : exporter.links(Protocol::InfiniBand, true))
    builder.add(link);
}

Signal signalOf(const Fabric &fabric, const Link &link) {
  Signal signal;
  for (const ModeId mode : link.modes)
    if (isSet(mode))
      signal.lanes = fabric.modes[mode].lanes;
  const Generation &generation =
      generationOf(fabric.speedOf(link), signal.lanes);
  signal.laneRate = generation.laneRate;
  signal.generation = generation.name;
  return signal;
}

} // namespace fabc::exports
