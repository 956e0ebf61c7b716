#include "fabc/Analysis/Trace.h"

#include "fabc/Catalog/Media.h"
#include "fabc/IR/Floor.h"
#include "fabc/IR/Sockets.h"
#include "fabc/Support/NaturalOrder.h"

namespace fabc {
namespace {

using namespace ir;

/// Calls `visit` for the panel and position at each end of a link's trunks.
void forEachPosition(const Fabric &fabric, const Link &link,
                     llvm::function_ref<void(DeviceId, uint32_t)> visit) {
  for (const auto [index, segment] : llvm::enumerate(fabric.segmentsOf(link)))
    if (isTrunk(fabric, segment.cable))
      for (const Side side : bothSides) {
        const Socket socket = socketOf(fabric, link, index, side);
        visit(socket.place.device, socket.position);
      }
}

/// A port that a device has, whether or not a link ends there.
struct NamedPort {
  Endpoint place;
  CageId cage;
  std::string name;
};

void addPorts(Fabric &fabric, const Endpoint &owner, unsigned index,
              std::vector<NamedPort> &ports) {
  const PartId part = fabric.portOwnerOf(owner);
  const CageType &type = *fabric.catalog[part].cages[index].type;
  const CageId cage = fabric.cageOf(owner, index);
  // Layouts reuse names, so the present one comes first.
  llvm::SmallVector<unsigned> layouts = {fabric.cages[cage].ways, 1,
                                         type.ports};
  for (const Split &split : type.splits)
    layouts.push_back(split.ways);
  for (const unsigned ways : layouts)
    for (unsigned slot = 0; slot < ways; ++slot) {
      Endpoint place = owner;
      place.port = fabric.partPort(part, index, ways, slot);
      if (isSet(place.adapter) || !fabric.ports[place.port].isOnAdapter)
        ports.push_back({place, cage, fabric.portNameOf(place)});
    }
}

std::vector<NamedPort> portsOf(Fabric &fabric, DeviceId device) {
  std::vector<NamedPort> ports;
  const Part *own = fabric.partOrNull(fabric.devices[device].part);
  for (unsigned index = 0; own && index < own->cages.size(); ++index)
    addPorts(fabric, {device}, index, ports);
  for (AdapterId id = fabric.devices[device].firstAdapter; isSet(id);
       id = fabric.adapters[id].next) {
    const Part *card = fabric.partOrNull(fabric.adapters[id].part);
    if (card && isSet(fabric.adapters[id].firstCage))
      for (unsigned index = 0; index < card->cages.size(); ++index)
        addPorts(fabric, {device, id}, index, ports);
  }
  return ports;
}

/// Whether `name` is that of a port of a finer split than its cage has, and
/// does not show which port of the cage holds it. `J01-A1` is plainly half of
/// `J01-A`, but nobody who asks for `swp1s2` means half of `swp1s1`.
bool misleads(Fabric &fabric, const NamedPort &named, llvm::StringRef name) {
  const Port port = fabric.ports[named.place.port];
  const unsigned present = fabric.cages[named.cage].ways;
  if (present == 0 || port.ways <= present)
    return false;
  Endpoint holder = named.place;
  holder.port = fabric.partPort(port.part, port.cage, present,
                                port.slot * present / port.ways);
  const llvm::StringRef vendorName = fabric.ports[holder.port].vendorName;
  return !name.starts_with_insensitive(fabric.portNameOf(holder)) &&
         (vendorName.empty() || !name.starts_with_insensitive(vendorName));
}

class NameSearch {
public:
  NameSearch(Fabric &searched, bool anyCase)
      : fabric(searched), ignoresCase(anyCase) {}

  std::vector<Traced> run(llvm::StringRef name);
  /// What is wrong with a name that `run` did not find.
  llvm::Error explain(llvm::StringRef name);

private:
  bool matches(llvm::StringRef known, llvm::StringRef name) const {
    return !known.empty() &&
           (ignoresCase ? known.equals_insensitive(name) : known == name);
  }
  std::vector<LinkId> linksWhere(llvm::function_ref<bool(const Link &)> holds);
  std::vector<LinkId> linksAt(DeviceId device,
                              llvm::function_ref<bool(const End &)> holds);
  /// By its name or host name, with what follows that and a separator.
  std::vector<std::pair<DeviceId, llvm::StringRef>>
  devicesIn(llvm::StringRef name) const;
  bool isAdapterNamed(const End &end, llvm::StringRef name) const;

  void add(Traced traced);
  void findCables(llvm::StringRef name);
  void addDevice(DeviceId device);
  void findPosition(DeviceId panel, llvm::StringRef name);
  void findPort(DeviceId device, llvm::StringRef name);
  llvm::Error explainPort(DeviceId device, llvm::StringRef name);

  Fabric &fabric;
  bool ignoresCase;
  std::vector<Traced> found;
};

std::vector<LinkId>
NameSearch::linksWhere(llvm::function_ref<bool(const Link &)> holds) {
  std::vector<LinkId> links;
  for (const LinkId id : fabric.links.ids())
    if (holds(fabric.links[id]))
      links.push_back(id);
  return links;
}

std::vector<LinkId>
NameSearch::linksAt(DeviceId device,
                    llvm::function_ref<bool(const End &)> holds) {
  return linksWhere([&](const Link &link) {
    return llvm::any_of(link.ends, [&](const End &end) {
      return end.device == device && holds(end);
    });
  });
}

std::vector<std::pair<DeviceId, llvm::StringRef>>
NameSearch::devicesIn(llvm::StringRef name) const {
  std::vector<std::pair<DeviceId, llvm::StringRef>> devices;
  for (const DeviceId id : fabric.devices.withOmitted().ids())
    for (const llvm::StringRef known :
         {fabric.nameOf(id), fabric.symbols[fabric.devices[id].hostname]}) {
      const llvm::StringRef rest = name.substr(known.size());
      if (!matches(known, name.take_front(known.size())))
        continue;
      if (rest.empty() || llvm::StringRef(":. ").contains(rest.front()))
        devices.emplace_back(id, rest.substr(1).trim());
    }
  return devices;
}

void NameSearch::add(Traced traced) {
  // A cable is usually named after the port that it is in.
  if (llvm::none_of(found, [&](const Traced &other) {
        return other.links == traced.links &&
               (!other.links.empty() || other.subject == traced.subject);
      }))
    found.push_back(std::move(traced));
}

void NameSearch::findCables(llvm::StringRef name) {
  llvm::SmallString<64> id;
  for (const CableId cable : fabric.cables.ids()) {
    id.clear();
    fabric.appendCableId(id, cable);
    if (matches(id, name))
      add({"cable " + id.str().str(),
           fabric.catalog[fabric.cables[cable].part].name.str(),
           linksWhere([&](const Link &link) {
             return llvm::any_of(fabric.segmentsOf(link),
                                 [&](const Segment &segment) {
                                   return segment.cable == cable;
                                 });
           })});
  }
}

void NameSearch::addDevice(DeviceId id) {
  const Device &device = fabric.devices[id];
  const auto isHere = [&](DeviceId other) {
    const Rack *rack = fabric.floor ? fabric.floor->rackOf(other) : nullptr;
    return other == id || (rack && rack->device == id);
  };
  add({fmt::format("{} {}", fabric.roles[device.role].name, fabric.nameOf(id)),
       device.isOmitted ? "omitted" : "", linksWhere([&](const Link &link) {
         bool touches = isHere(link.a().device) || isHere(link.b().device);
         forEachPosition(fabric, link, [&](DeviceId panel, uint32_t) {
           touches |= isHere(panel);
         });
         return touches;
       })});
}

void NameSearch::findPosition(DeviceId panel, llvm::StringRef name) {
  uint32_t wanted = 0;
  name.consume_front_insensitive("R");
  const Part *part = fabric.partOrNull(fabric.devices[panel].part);
  if (name.getAsInteger(10, wanted) || wanted == 0 ||
      (part && part->panel && wanted > part->panel->positions))
    return;
  add({fmt::format("position {} of {}", wanted, fabric.nameOf(panel)), "",
       linksWhere([&](const Link &link) {
         bool passes = false;
         forEachPosition(fabric, link, [&](DeviceId at, uint32_t position) {
           passes |= at == panel && position == wanted;
         });
         return passes;
       })});
}

bool NameSearch::isAdapterNamed(const End &end, llvm::StringRef name) const {
  if (!isSet(end.adapter))
    return false;
  // One name stands for the whole adapter, and several for a port each.
  const auto names = fabric.deviceNamesOf(end.adapter);
  return llvm::any_of(
             fabric.interfacesOf(end),
             [&](llvm::StringRef each) { return matches(each, name); }) ||
         matches(fabric.nameOf(end.adapter), name) ||
         matches(names.size() == 1 ? names.front() : fabric.deviceNameOf(end),
                 name);
}

void NameSearch::findPort(DeviceId device, llvm::StringRef name) {
  const std::string subject =
      fmt::format("port {} {}", fabric.nameOf(device), name);
  std::vector<LinkId> links = linksAt(device, [&](const End &end) {
    return matches(fabric.portNameOf(end), name) ||
           matches(fabric.ports[end.port].vendorName, name) ||
           isAdapterNamed(end, name);
  });
  if (!links.empty())
    return add({subject, "", std::move(links)});

  // A cage, a port that is split, or one that is free.
  for (const NamedPort &named : portsOf(fabric, device)) {
    const Port port = fabric.ports[named.place.port];
    if ((!matches(named.name, name) && !matches(port.vendorName, name)) ||
        misleads(fabric, named, name))
      continue;
    const Cage &cage = fabric.cages[named.cage];
    const bool isReserved = (cage.reservedLanes & port.laneMask()) != 0;
    return add({subject,
                cage.isDisabled ? "disabled by the split of another cage"
                                : (isReserved ? "reserved" : ""),
                linksAt(device, [&](const End &end) {
                  return end.cage == named.cage &&
                         (fabric.ports[end.port].laneMask() & port.laneMask());
                })});
  }
}

std::vector<Traced> NameSearch::run(llvm::StringRef name) {
  llvm::SmallString<64> label;
  for (const LinkId id : fabric.links.ids()) {
    label.clear();
    fabric.appendLabel(label, fabric.links[id]);
    if (matches(label, name))
      add({"label " + label.str().str(), "", {id}});
  }
  findCables(name);
  for (const auto &[device, port] : devicesIn(name)) {
    if (port.empty() || fabric.devices[device].isOmitted)
      addDevice(device);
    else if (fabric.devices[device].kind == DeviceKind::Panel)
      findPosition(device, port);
    else
      findPort(device, port);
  }
  return std::move(found);
}

llvm::Error NameSearch::explainPort(DeviceId device, llvm::StringRef name) {
  std::vector<std::string> used;
  std::vector<std::string> known;
  for (const Link &link : fabric.links)
    for (const End &end : link.ends)
      if (end.device == device) {
        used.push_back(fabric.portNameOf(end));
        known.push_back(used.back());
        known.push_back(fabric.ports[end.port].vendorName.str());
      }
  llvm::sort(used, NaturalOrder());
  Speller speller(name);
  for (const std::string &port : known)
    if (!port.empty())
      speller.consider(port);
  std::string message =
      fmt::format("`{}` has no port `{}`", fabric.nameOf(device), name);
  if (!speller.best().empty())
    message += fmt::format("\nhelp: did you mean `{}:{}`?",
                           fabric.nameOf(device), speller.best());
  if (!used.empty())
    message += "\nhelp: its links are at " + listed(used);
  return llvm::createStringError(message);
}

llvm::Error NameSearch::explain(llvm::StringRef name) {
  if (const auto devices = devicesIn(name); !devices.empty())
    return explainPort(devices.back().first, devices.back().second);

  llvm::BumpPtrAllocator arena;
  const auto [head, port] = name.split(name.contains(':') ? ':' : ' ');
  Speller speller(head);
  for (const Device &device : fabric.devices.withOmitted())
    for (const Symbol known : {device.name, device.hostname})
      if (isSet(known))
        speller.consider(fabric.symbols[known]);
  if (port.empty())
    for (const Link &link : fabric.links)
      speller.consider(llvm::StringRef(fabric.labelOf(link)).copy(arena));

  std::string message = fmt::format(
      "no label, cable, device, host name or port is called `{}`", name);
  if (!speller.best().empty())
    message += fmt::format("\nhelp: did you mean `{}{}{}`?", speller.best(),
                           port.empty() ? "" : ":", port);
  else if (!fabric.links.empty())
    message += fmt::format("\nhelp: names look like `{}`, `{}` and `{}:{}`",
                           fabric.labelOf(*fabric.links.begin()),
                           fabric.nameOf(fabric.links.begin()->b().device),
                           fabric.nameOf(fabric.links.begin()->b().device),
                           fabric.portNameOf(fabric.links.begin()->b()));
  return llvm::createStringError(message);
}

} // namespace

llvm::Expected<std::vector<Traced>> traceName(Fabric &fabric,
                                              llvm::StringRef name) {
  for (const bool anyCase : {false, true})
    if (std::vector<Traced> found =
            NameSearch(fabric, anyCase).run(name.trim());
        !found.empty())
      return found;
  return NameSearch(fabric, true).explain(name.trim());
}

} // namespace fabc
