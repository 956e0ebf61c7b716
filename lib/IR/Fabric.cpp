#include "fabc/IR/Fabric.h"

#include "fabc/IR/Spelling.h"

#include <fmt/ranges.h>

namespace fabc::ir {
namespace {

auto appenderTo(llvm::SmallVectorImpl<char> &out) {
  return [&](llvm::StringRef text) { out.append(text.begin(), text.end()); };
}

} // namespace

DeviceId Fabric::addDevice(const Device &device) {
  if (devicesByName.size() <= indexOf(device.name))
    devicesByName.resize(indexOf(device.name) + 1, DeviceId::None);
  return devicesByName[device.name] = devices.add(device);
}

void Fabric::giveLabel(LinkId link, Symbol label) {
  if (labels.size() <= indexOf(link))
    labels.resize(indexOf(link) + 1, Symbol::None);
  labels[link] = label;
}

void Fabric::giveRoute(LinkId link, Length route) {
  if (route == routeLengthOf(links[link]))
    return;
  routes.reserve(links.size());
  while (routes.size() <= indexOf(link))
    routes.add(static_cast<int32_t>(
        statementOf(links[routes.nextId()]).route.thousandths));
  routes[link] = static_cast<int32_t>(route.thousandths);
}

void Fabric::addPatch(const Patch &patch) {
  patchEnds.resize(indexOf(patch.link) + 1,
                   static_cast<uint32_t>(patches.size()));
  patches.push_back(patch);
  ++patchEnds[patch.link];
}

void Fabric::reserveLanes(CageId cage, uint16_t lanes) {
  reservedLanes.resize(cages.size());
  reservedLanes[cage] |= lanes;
}

AdapterId Fabric::findAdapter(DeviceId device, llvm::StringRef name) const {
  const Symbol symbol = symbols.find(name);
  AdapterId adapter = devices[device].firstAdapter;
  while (isSet(adapter) && adapters[adapter].name != symbol)
    adapter = adapters[adapter].next;
  return adapter;
}

llvm::SmallVector<AdapterId> Fabric::adaptersOf(const Device &device) const {
  llvm::SmallVector<AdapterId> ids;
  for (AdapterId id = device.firstAdapter; isSet(id); id = adapters[id].next)
    if (adapters.has(id))
      ids.push_back(id);
  return ids;
}

llvm::SmallVector<PartId, 2> Fabric::fittingsOf(CageId cage) const {
  llvm::SmallVector<PartId, 2> parts;
  if (const CageConverters *held = convertersIn(cage))
    parts = held->parts;
  if (isSet(cage) && isSet(cages[cage].module))
    parts.push_back(cages[cage].module);
  return parts;
}

llvm::ArrayRef<LineCard> Fabric::lineCardsOf(DeviceId device) const {
  const llvm::ArrayRef<LineCard> all = lineCards;
  const LineCard *first = llvm::partition_point(
      all, [&](const LineCard &card) { return card.device < device; });
  return llvm::ArrayRef(first, all.end()).take_while([&](const LineCard &card) {
    return card.device == device;
  });
}

RoleId Fabric::findRole(llvm::StringRef name) const { return roles.find(name); }

NetworkId Fabric::findNetwork(llvm::StringRef name) const {
  return networks.find(name);
}

PhaseId Fabric::findPhase(llvm::StringRef name) const {
  return phases.find(name);
}

std::optional<Protocol> Fabric::protocolOf(const Link &link) const {
  for (const ModeId mode : link.modes)
    if (isSet(mode))
      return modes[mode].protocol;
  return networks[networkOf(link)].protocol;
}

llvm::SmallVector<llvm::StringRef, 2>
Fabric::deviceNamesOf(AdapterId id) const {
  llvm::SmallVector<llvm::StringRef, 2> names;
  assets.ofAdapter.lookup(id).deviceNames.split(names, ' ', -1,
                                                /*KeepEmpty=*/false);
  if (const Adapter &adapter = adapters[id];
      names.empty() && adapter.isBuiltIn())
    return catalog[devices[adapter.device].part]
        .builtIns[adapter.builtIn]
        .deviceNames;
  return names;
}

llvm::StringRef Fabric::deviceNameOf(const Endpoint &end) const {
  if (!isSet(end.adapter))
    return {};
  const auto names = deviceNamesOf(end.adapter);
  const unsigned ordinal = ports[end.port].ordinal();
  return ordinal != 0 && ordinal <= names.size() ? names[ordinal - 1] : "";
}

llvm::SmallVector<llvm::StringRef, 2>
Fabric::interfacesOf(const Endpoint &end) const {
  llvm::SmallVector<llvm::StringRef, 2> names;
  const unsigned ordinal = ports[end.port].ordinal();
  if (!isSet(end.adapter) || !adapters[end.adapter].isBuiltIn() || ordinal == 0)
    return names;
  const BuiltInAdapter &adapter =
      catalog[devices[end.device].part].builtIns[adapters[end.adapter].builtIn];
  for (size_t index = ordinal - 1; index < adapter.interfaces.size();
       index += adapter.ports)
    names.push_back(adapter.interfaces[index]);
  return names;
}

void Fabric::appendPortName(llvm::SmallVectorImpl<char> &out,
                            const Endpoint &end) const {
  spellPortName(*this, end, appenderTo(out));
}

void Fabric::appendLabel(llvm::SmallVectorImpl<char> &out,
                         const Link &link) const {
  spellLabel(*this, link, appenderTo(out));
}

void Fabric::appendCableId(llvm::SmallVectorImpl<char> &out,
                           CableId cable) const {
  spellCableId(*this, cable, appenderTo(out));
}

std::string Fabric::portNameOf(const Endpoint &end) const {
  llvm::SmallString<32> name;
  appendPortName(name, end);
  return name.str().str();
}

std::string Fabric::legNumberOf(const Port &port) const {
  if (!port.type || ports[port.nativePort].number == 0)
    return {};
  const Port &native = ports[port.nativePort];
  if (!port.isSplit())
    return std::to_string(native.number);
  return fmt::format("{}/{}", native.number,
                     port.slot % (port.ways / native.ways) + 1);
}

std::string Fabric::labelOf(const Link &link) const {
  llvm::SmallString<64> label;
  appendLabel(label, link);
  return label.str().str();
}

std::string Fabric::cableIdOf(CableId cable) const {
  llvm::SmallString<64> id;
  appendCableId(id, cable);
  return id.str().str();
}

std::string Fabric::describe(const Endpoint &end) const {
  if (isSet(end.port))
    return fmt::format("{} {}", nameOf(end.device), portNameOf(end));
  if (isSet(end.adapter))
    return fmt::format("{} {}", nameOf(end.device), nameOf(end.adapter));
  return nameOf(end.device).str();
}

std::string Fabric::describe(FrameId frame) const {
  std::vector<std::string> values;
  for (; isSet(frame); frame = frames[frame].parent) {
    const Frame entry = frames[frame];
    const llvm::StringRef index = symbols[entry.name()];
    if (entry.index & Frame::textBit)
      values.push_back(fmt::format("{} = {}", index,
                                   symbols[static_cast<Symbol>(entry.value)]));
    else
      values.push_back(fmt::format("{} = {}", index, entry.value));
  }
  return fmt::format("{}", fmt::join(values.rbegin(), values.rend(), ", "));
}

} // namespace fabc::ir
