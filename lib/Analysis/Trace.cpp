#include "fabc/Analysis/Trace.h"

#include "fabc/Analysis/LineCards.h"
#include "fabc/Catalog/Media.h"
#include "fabc/IR/Floor.h"
#include "fabc/IR/Sockets.h"
#include "fabc/Support/NaturalOrder.h"

namespace fabc {
namespace {

using namespace ir;

/// A port that a device has, whether or not a link ends there.
struct NamedPort {
  Endpoint place;
  CageId cage;
  std::string name;
  /// Whether the vendor's names of its port hold for the cage as it is.
  bool hasVendorNames = true;
};

void addPorts(Fabric &fabric, const Endpoint &owner, unsigned index,
              std::vector<NamedPort> &ports) {
  const PartId part = fabric.portOwnerOf(owner);
  const CageType &type = *fabric.catalog[part].cages[index].type;
  const CageId cage = fabric.cageOf(owner, index);
  const Cage &state = fabric.cages[cage];
  const bool isMixed = state.upperWays != 0;
  const auto add = [&](PortId port, bool hasVendorNames) {
    Endpoint place = owner;
    place.port = port;
    if (isSet(place.adapter) || !fabric.ports[port].isOnAdapter)
      ports.push_back({place, cage, fabric.portNameOf(place), hasVendorNames});
  };
  // Layouts reuse names, so the present one comes first.
  if (isMixed)
    for (const bool isUpper : {false, true}) {
      const unsigned ways = state.waysOfHalf(isUpper);
      for (unsigned slot = 0; slot < ways / 2; ++slot)
        add(fabric.renumberedPort(
                fabric.partPort(part, index, ways,
                                isUpper ? ways / 2 + slot : slot),
                state.ways),
            true);
    }
  llvm::SmallVector<unsigned> layouts = {state.ways, 1, type.ports};
  for (const Split &split : type.splits)
    layouts.push_back(split.ways);
  for (const unsigned ways : layouts)
    for (unsigned slot = 0; slot < ways; ++slot)
      add(fabric.partPort(part, index, ways, slot), !isMixed);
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
  const unsigned present =
      fabric.cages[named.cage].waysOfHalf(port.isInUpperHalf());
  if (present == 0 || port.ways <= present)
    return false;
  Endpoint holder = named.place;
  holder.port = fabric.partPort(port.part, port.cage, present,
                                port.slot * present / port.ways);
  const auto continues = [&](llvm::StringRef known) {
    return !known.empty() && name.starts_with_insensitive(known);
  };
  return !continues(fabric.portNameOf(holder)) &&
         !continues(fabric.ports[holder.port].vendorName) &&
         !continues(fabric.ports[holder.port].vendorAlias);
}

/// Why no link can take a port; empty if nothing forbids it.
llvm::StringRef remarkOn(const Fabric &fabric, const NamedPort &named) {
  const Port &port = fabric.ports[named.place.port];
  const Cage &cage = fabric.cages[named.cage];
  if (!isCageFitted(fabric, named.place.device,
                    fabric.catalog[port.part].cages[port.cage]))
    return "its bay is empty";
  if (cage.isDisabled)
    return "disabled by the split of another cage";
  return (fabric.reservedLanesOf(named.cage) & port.laneMask()) != 0
             ? "reserved"
             : "";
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
  bool matchesVendor(const Port &port, llvm::StringRef name) const {
    return matches(port.vendorName, name) || matches(port.vendorAlias, name);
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
  void findBay(DeviceId device, llvm::StringRef name);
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
       device.isOmitted ? "omitted" : (device.isExternal ? "external" : ""),
       linksWhere([&](const Link &link) {
         bool touches = isHere(link.a().device) || isHere(link.b().device);
         forEachJack(fabric, link, [&](const PanelJack &jack, uint32_t) {
           touches |= isHere(jack.panel);
         });
         return touches;
       })});
}

void NameSearch::findPosition(DeviceId panel, llvm::StringRef name) {
  uint32_t wanted = 0;
  const PanelSpec *spec = panelOf(fabric, panel);
  // The two faces of an adapter are one position.
  const bool hasFaces = spec && spec->hasFibre;
  const bool isRear = name.consume_front_insensitive("R") && hasFaces;
  if (name.getAsInteger(10, wanted) || wanted == 0 ||
      (spec && wanted > (isRear ? spec->rearPositions() : spec->positions)))
    return;
  add({fmt::format("position {} of {}", spellPosition(wanted, isRear),
                   fabric.nameOf(panel)),
       "", linksWhere([&](const Link &link) {
         bool passes = false;
         forEachJack(fabric, link, [&](const PanelJack &jack, uint32_t rear) {
           const bool isInJack =
               jack.position == wanted && (!hasFaces || jack.isRear == isRear);
           passes |=
               jack.panel == panel && (isInJack || (isRear && rear == wanted));
         });
         return passes;
       })});
}

void NameSearch::findBay(DeviceId device, llvm::StringRef name) {
  const Part *chassis = fabric.partOrNull(fabric.devices[device].part);
  for (unsigned index = 0; chassis && index < chassis->bays.size(); ++index) {
    const Bay &bay = chassis->bays[index];
    if (matches(bay.name, name))
      add({fmt::format("bay {} {}", fabric.nameOf(device), bay.name),
           cardInBay(fabric, device, index)
               ? fabric.catalog[bay.card].name.str()
               : "empty",
           linksAt(device, [&](const End &end) {
             return fabric.bayOf(end) == index;
           })});
  }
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
           matchesVendor(fabric.ports[end.port], name) ||
           isAdapterNamed(end, name);
  });
  if (!links.empty())
    return add({subject, "", std::move(links)});

  findBay(device, name);
  // A cage, a port that is split, or one that is free.
  for (const NamedPort &named : portsOf(fabric, device)) {
    const Port port = fabric.ports[named.place.port];
    if ((!matches(named.name, name) &&
         !(named.hasVendorNames && matchesVendor(port, name))) ||
        misleads(fabric, named, name))
      continue;
    return add({subject, remarkOn(fabric, named).str(),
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
        known.push_back(fabric.ports[end.port].vendorAlias.str());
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
