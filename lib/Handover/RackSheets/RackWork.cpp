#include "RackWork.h"

#include "Labels.h"

#include "fabc/Analysis/LineCards.h"
#include "fabc/Catalog/Media.h"
#include "fabc/Support/NaturalOrder.h"

#include "llvm/ADT/StringMap.h"

#include <map>

namespace fabc {
namespace {

/// A loose plug has a label too, but nowhere to go.
void forEachPlug(const EmitInput &input,
                 llvm::function_ref<void(const Label &)> visit) {
  forEachLabel(input, [&](const Label &label) {
    if (!label.near.device.empty())
      visit(label);
  });
}

const ir::Socket &socketOf(const Label &label) {
  return label.leg->socket(label.side);
}

/// "J01-A (1/1/1)".
std::string portText(const ir::SocketName &name) {
  return name.vendorPort.empty() || name.vendorPort == name.port
             ? name.port.str().str()
             : fmt::format("{} ({})", name.port.str(), name.vendorPort.str());
}

/// Which plug of its cable it is; empty for a straight cable.
std::string describeRole(const ir::Fabric &fabric, const Label &label) {
  const CableLeg &leg = *label.leg;
  if (ir::isTrunk(fabric, leg.cable))
    return "trunk";
  if (label.plug > 0)
    return fmt::format("{}, plug {}{}", shuffleNameOf(leg),
                       label.side == ir::Side::A ? 'a' : 'b', label.plug);
  if (label.isOnWhole)
    return fmt::format("1:{} common end", leg.legs);
  return leg.legs > 1 ? fmt::format("leg {} of {}", leg.leg + 1, leg.legs) : "";
}

class PlugWriter {
public:
  explicit PlugWriter(const EmitInput &input)
      : fabric(input.fabric), selection(input.selection) {}

  std::vector<TickList::Row> rowsOf(const Label &label) const {
    // A plug that leads to several has a row for each of them below its own.
    const bool fansOut = label.far.size() > 1 || !label.nearOfLegs.empty();
    std::string port =
        fansOut ? label.near.port.str().str() : portText(label.near);
    if (label.near.vendorPort.empty())
      port += builtInCageOf(socketOf(label));
    // The connector is a module's, so at a panel it is that of the far end.
    const std::string connector =
        label.connector > 0 ? fmt::format(" conn. {}", label.connector) : "";
    const bool isAtPanel = socketOf(label).position > 0;
    if (!isAtPanel)
      port += connector;
    const Part *part = partOf(fabric, *label.leg);
    std::string cable = part ? part->name.str() : "not chosen";
    if (part && part->length)
      cable += fmt::format(" {}", part->length);
    std::string far = describeRole(fabric, label), location;
    if (!fansOut) {
      if (!far.empty())
        cable += "\n" + far;
      far = farText(label.far.front()) + (isAtPanel ? connector : "");
      location = label.far.front().location.str();
    }
    std::vector<TickList::Row> rows = {
        {{"", port, fabric.moduleNameOf(socketOf(label).cage).str(),
          label.name().str(), far, location, cable, label.bundle.str(),
          bringerOf(label), ""}}};
    if (fansOut)
      for (const auto &[index, end] : llvm::enumerate(label.far))
        rows.push_back(
            {{"",
              label.nearOfLegs.empty()
                  ? ""
                  : "· " + portText(label.nearOfLegs[index]),
              "", "", farText(end), end.location.str().str(), "", "", "", ""},
             TickList::Row::Detail});
    return rows;
  }

private:
  static std::string farText(const PlacedSocket &far) {
    return far.device.empty() ? "unused"
                              : fmt::format("{} {}", far.device, portText(far));
  }

  std::string bringerOf(const Label &label) const {
    if (!partOf(fabric, *label.leg))
      return "";
    if (const ir::PhaseId phase = fabric.phaseOf(label.leg->cable);
        !selection.has(phase))
      return fmt::format("phase {}", fabric.nameOf(phase));
    const ir::RackId rack = homeOf(fabric, label.leg->cable);
    if (rack == homeOf(fabric, socketOf(label).place.device))
      return "here";
    return isSet(rack) ? fabric.nameOf(fabric.floor->racks[rack].device).str()
                       : "no rack";
  }

  /// " (OSFP1)": the cage that the elevation draws for a built-in adapter.
  std::string builtInCageOf(const ir::Socket &socket) const {
    const ir::AdapterId adapter = socket.place.adapter;
    if (!isSet(adapter) || !fabric.adapters[adapter].isBuiltIn() ||
        !isSet(socket.cage))
      return "";
    const ir::Device &host = fabric.devices[socket.place.device];
    return fmt::format(
        " ({})", fabric.catalog[host.part]
                     .cages[indexOf(socket.cage) - indexOf(host.firstCage)]
                     .name);
  }

  const ir::Fabric &fabric;
  const Selection &selection;
};

SheetPlug placeOf(const ir::Fabric &fabric, const Label &label) {
  const ir::Socket &socket = socketOf(label);
  const ir::CableId cable = label.leg->cable;
  return {socket.cage,
          socket.position,
          ir::isTrunk(fabric, cable) ? fabric.trunkCables[cable].positions : 1,
          socket.isRear,
          label.near.port.str().str(),
          {}};
}

class WorkFinder {
public:
  explicit WorkFinder(const EmitInput &source)
      : input(source), fabric(source.fabric) {}

  std::vector<RackWork> find() {
    addParts();
    addPlugs();
    std::vector<RackWork> found;
    for (const ir::RackId rack : ir::racksByName(fabric))
      if (racks.contains(rack))
        found.push_back(take(rack, standingIn(fabric.floor->racks[rack])));
    if (racks.contains(ir::RackId::None))
      found.push_back(take(ir::RackId::None, unracked));
    return found;
  }

private:
  DeviceWork &workOn(ir::DeviceId device) {
    const ir::RackId rack = homeOf(fabric, device);
    racks.try_emplace(rack);
    const auto [entry, isNew] = devices.try_emplace(device);
    if (isNew && !isSet(rack))
      unracked.push_back(device);
    return entry->second;
  }

  void addParts() {
    forEachPlacedPart(input, [&](const PlacedPart &placed) {
      // A rack with no part is only a place.
      if (!placed.part && isSet(fabric.floor->rackIds[placed.device]))
        return;
      racks[placed.rack].parts.push_back(placed);
      if (isSet(placed.adapter) || !placed.bay.empty())
        workOn(placed.device).cards.push_back(placed);
      else if (placed.isAsset())
        workOn(placed.device).isToMount = true;
    });
  }

  void addPlugs() {
    const PlugWriter writer(input);
    forEachPlug(input, [&](const Label &label) {
      SheetPlug plug = placeOf(fabric, label);
      plug.rows = writer.rowsOf(label);
      workOn(socketOf(label).place.device).plugs.push_back(std::move(plug));
    });
    llvm::sort(unracked);
    if (input.selection.firstPhase == ir::PhaseId::First &&
        !isSet(input.selection.network))
      return;
    forEachPlug({fabric,
                 input.sources,
                 {.lastPhase = input.selection.lastPhase},
                 input.options},
                [&](const Label &label) {
                  const ir::DeviceId device = socketOf(label).place.device;
                  if (racks.contains(homeOf(fabric, device)))
                    devices[device].plugs.push_back(placeOf(fabric, label));
                });
  }

  std::vector<ir::DeviceId> standingIn(const ir::Rack &rack) const {
    std::vector<ir::DeviceId> standing;
    for (const ir::DeviceId id : rack.devices)
      if (fabric.devices[id].phase <= input.selection.lastPhase)
        standing.push_back(id);
    llvm::stable_sort(standing, [&](ir::DeviceId left, ir::DeviceId right) {
      return fabric.floor->mounts[left].unit > fabric.floor->mounts[right].unit;
    });
    return standing;
  }

  RackWork take(ir::RackId rack, llvm::ArrayRef<ir::DeviceId> inOrder) {
    RackWork work = std::move(racks[rack]);
    work.rack = rack;
    for (const ir::DeviceId id : inOrder) {
      DeviceWork &device =
          work.devices.emplace_back(id, std::move(devices[id])).second;
      llvm::stable_sort(device.plugs,
                        [](const SheetPlug &left, const SheetPlug &right) {
                          return isNaturallyBefore(left.port, right.port);
                        });
    }
    return work;
  }

  const EmitInput &input;
  const ir::Fabric &fabric;
  std::map<ir::RackId, RackWork> racks;
  std::map<ir::DeviceId, DeviceWork> devices;
  std::vector<ir::DeviceId> unracked;
};

class PortMarker {
public:
  PortMarker(const EmitInput &input, ir::DeviceId id) : fabric(input.fabric) {
    if (const ir::Mount *mount = ir::mountOf(fabric, id);
        mount && mount->ports == Face::Front)
      std::swap(portFace, otherFace);
    const ir::Device &device = fabric.devices[id];
    if (const Part *part = fabric.partOrNull(device.part))
      for (const auto &[index, cage] : llvm::enumerate(part->cages))
        if (isCageFitted(fabric, id, cage, input.selection.lastPhase))
          addCage(cage.name.str(), indexOf(device.firstCage) + index);
    for (const ir::AdapterId card : fabric.adaptersOf(device))
      addCard(card);
    if (const PanelSpec *panel = ir::panelOf(fabric, id)) {
      for (const uint32_t position : llvm::seq(1U, panel->positions + 1U))
        markNamed(ir::spellPosition(position, false), portFace);
      for (const uint32_t position : llvm::seq(1U, panel->rearPositions() + 1))
        markNamed(ir::spellPosition(position, true), otherFace);
    }
  }

  void add(const SheetPlug &plug) {
    const auto use = [&](PortMark &mark) {
      mark.state =
          std::max(mark.state, plug.rows.empty() ? PortMark::UsedElsewhere
                                                 : PortMark::OnSheet);
    };
    if (const auto cage = ofCage.find(indexOf(plug.cage)); cage != ofCage.end())
      use(marks[cage->second]);
    else if (plug.firstPosition == 0)
      use(markNamed(plug.port, portFace));
    else
      for (const uint32_t offset : llvm::seq(plug.positions))
        use(markNamed(
            ir::spellPosition(plug.firstPosition + offset, plug.isRear),
            plug.isRear ? otherFace : portFace));
  }

  std::vector<PortMark> marks;

private:
  void addCage(std::string name, size_t cage) {
    ofCage[cage] = marks.size();
    marks.push_back({std::move(name), portFace});
  }

  void addCard(ir::AdapterId id) {
    const ir::Adapter &card = fabric.adapters[id];
    if (!isSet(card.part))
      return;
    const llvm::ArrayRef<CageSpec> cages = fabric.catalog[card.part].cages;
    for (const auto &[index, cage] : llvm::enumerate(cages))
      addCage(cages.size() == 1
                  ? fabric.nameOf(id).str()
                  : fmt::format("{}-{}", fabric.nameOf(id), cage.name),
              indexOf(card.firstCage) + index);
  }

  PortMark &markNamed(const std::string &name, Face face) {
    const auto [entry, isNew] = ofName.try_emplace(name, marks.size());
    if (isNew)
      marks.push_back({name, face});
    return marks[entry->second];
  }

  const ir::Fabric &fabric;
  Face portFace = Face::Rear, otherFace = Face::Front;
  llvm::DenseMap<size_t, size_t> ofCage;
  llvm::StringMap<size_t> ofName;
};

} // namespace

llvm::ArrayRef<TickList::Column> plugColumns() {
  static constexpr TickList::Column columns[] = {
      {.heading = "Done", .isBox = true},
      {"Port", Pdf::Bold},
      {"Module"},
      {"Label"},
      {"Far end"},
      {"Location"},
      {"Cable"},
      {"Bundle"},
      {"From"},
      {.heading = "OK", .isBox = true}};
  return columns;
}

std::vector<RackWork> findRackWork(const EmitInput &input) {
  return WorkFinder(input).find();
}

size_t countPlugs(const EmitInput &input) {
  size_t count = 0;
  forEachPlug(input, [&](const Label &) { ++count; });
  return count;
}

std::vector<PortMark> markPorts(const EmitInput &input, ir::DeviceId device,
                                const DeviceWork &work) {
  PortMarker marker(input, device);
  for (const SheetPlug &plug : work.plugs)
    marker.add(plug);
  return std::move(marker.marks);
}

} // namespace fabc
