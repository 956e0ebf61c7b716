#include "Breakouts.h"

#include "fabc/Analysis/PortSetting.h"

namespace fabc {
namespace {

Breakout breakoutOf(const Part &part, const ir::Port &port,
                    const PortMode &mode) {
  Breakout breakout;
  breakout.cage = port.cage;
  breakout.ports.assign(port.ways, ir::ModeId::None);
  for (const Split &split : port.type->splits)
    if (const unsigned other = port.cage + split.disables;
        split.ways == port.ways && split.protocols.has(mode.protocol) &&
        other != port.cage && other < part.cages.size())
      breakout.disables = other;
  return breakout;
}

} // namespace

std::vector<SwitchBreakouts> findBreakouts(const ir::Fabric &fabric,
                                           const Selection &selection) {
  std::map<std::pair<ir::DeviceId, unsigned>, Breakout> found;
  for (const ir::Link &link : fabric.links)
    for (const ir::Side side : ir::bothSides) {
      const ir::End &end = link.end(side);
      if (!isSet(link.mode(side)) || !selection.has(fabric, link) ||
          fabric.devices[end.device].kind != ir::DeviceKind::Switch)
        continue;
      const ir::Port &port = fabric.ports[end.port];
      const PortMode &mode = fabric.modes[link.mode(side)];
      if (!needsSetting(port, mode.protocol))
        continue;
      auto [entry, isNew] = found.try_emplace({end.device, port.cage});
      if (isNew)
        entry->second = breakoutOf(fabric.catalog[port.part], port, mode);
      Breakout &breakout = entry->second;
      breakout.ports[port.slot] = link.mode(side);
      if (!llvm::is_contained(breakout.modes, link.mode(side)))
        breakout.modes.push_back(link.mode(side));
    }
  for (const ir::Link &link : fabric.links)
    if (link.phase < selection.firstPhase)
      for (const ir::End &end : link.ends)
        if (const auto entry =
                found.find({end.device, fabric.ports[end.port].cage});
            entry != found.end())
          entry->second.isSplitAlready = true;

  std::vector<SwitchBreakouts> switches;
  for (auto &[place, breakout] : found) {
    if (switches.empty() || switches.back().device != place.first)
      switches.push_back({place.first, {}});
    switches.back().cages.push_back(std::move(breakout));
  }
  return switches;
}

} // namespace fabc
