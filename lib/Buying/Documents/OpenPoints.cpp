// What a spec leaves for the supplier to ask about.
#include "Page.h"

#include "fabc/Emit/SharedFacts.h"
#include "fabc/IR/Floor.h"

#include <set>

namespace fabc::buying {
namespace {

using namespace ir;

std::string listAll(llvm::ArrayRef<std::string> names) {
  return listed(names, "and", names.size());
}

class OpenPoints {
public:
  explicit OpenPoints(const EmitInput &input)
      : fabric(input.fabric), selection(input.selection),
        isShown(shownDevices(fabric, selection)),
        order(input.facts->totals(selection)) {}

  std::vector<std::string> find() {
    addRoles();
    addLinks();
    addPlacement();
    addParts();
    addDiscontinued();
    addSpares();
    points.emplace_back(
        "Terms: a spec does not give delivery dates, warranty, support, "
        "software, or the processors, memory and drives of a node.");
    return std::move(points);
  }

private:
  template <typename... Args>
  void add(fmt::format_string<Args...> format, Args &&...args) {
    points.push_back(fmt::vformat(format, fmt::make_format_args(args...)));
  }

  bool isOurs(DeviceId device) const {
    return isShown[device] && !fabric.devices[device].isExternal;
  }

  void addRoles() {
    std::set<RoleId> partless;
    for (const DeviceId id : fabric.devices.ids())
      if (isOurs(id) && !isSet(fabric.devices[id].part))
        partless.insert(fabric.devices[id].role);
    for (const Adapter &card : fabric.adapters)
      if (isOurs(card.device) && !card.isBuiltIn() && !isSet(card.part))
        partless.insert(card.role);
    std::vector<std::string> names;
    for (const RoleId role : partless)
      names.push_back(fabric.roles[role].name.str());
    if (!names.empty())
      add("Parts: none is chosen for {}, so the parts to quote lack them.",
          listAll(names));
  }

  void addLinks() {
    uint64_t speedless = 0, bare = 0, assumed = 0, open = 0;
    bool hasManagement = false;
    const bool hasPlan = fabric.floor && fabric.floor->isPlan();
    for (const Link &link : fabric.links) {
      for (const End &end : link.ends)
        if (const CageType *cage = fabric.ports[end.port].type)
          hasManagement |= cage->isManagement;
      if (!selection.has(fabric, link))
        continue;
      const Mount *a = mountOf(fabric, link.a().device);
      const Mount *b = mountOf(fabric, link.b().device);
      const bool isRouted = a && b && (hasPlan || a->rack == b->rack);
      speedless += !fabric.speedOf(link);
      bare += link.segmentCount == 0;
      open += link.segmentCount > 0 &&
              (fabric.isOpen(link.a()) || fabric.isOpen(link.b()));
      assumed += link.segmentCount > 0 && !isRouted &&
                 !fabric.statementOf(link).hasLengthClause;
    }
    if (speedless > 0)
      add("Speed: none is given for {}.", counted(speedless, "link"));
    if (bare > 0)
      add("Media: no cables or modules are chosen for {}, so the parts to "
          "quote lack them.",
          counted(bare, "link"));
    if (open > 0)
      add("Far ends: the external hardware is not known for {}, and is taken "
          "to fit the modules and cables to quote.",
          counted(open, "link"));
    if (assumed > 0)
      add("Lengths: those of {} are a blanket figure, neither measured nor "
          "from a floor plan.",
          counted(assumed, "link"));
    if (!hasManagement && selection.isWhole())
      add("Management: no management port is cabled.");
  }

  void addPlacement() {
    uint64_t unplaced = 0;
    for (const DeviceId id : fabric.devices.ids())
      unplaced += isOurs(id) && fabric.devices[id].kind != DeviceKind::Rack &&
                  !mountOf(fabric, id);
    if (unplaced > 0)
      add("Racks: none is given for {}, so the direction of airflow is not "
          "checked against hot and cold aisles.",
          counted(unplaced, "device"));
  }

  /// Those whose every device has a role with accessories.
  std::set<PartId> partsWithRoleAccessories() const {
    std::set<PartId> with, without;
    for (const DeviceId id : fabric.devices.ids())
      if (const Device &device = fabric.devices[id];
          isOurs(id) && isSet(device.part))
        (fabric.roles[device.role].accessories.empty() ? without : with)
            .insert(fabric.catalog[device.part].orderedAs);
    std::erase_if(with, [&](PartId part) { return without.contains(part); });
    return with;
  }

  void addParts() {
    const std::set<PartId> equipped = partsWithRoleAccessories();
    std::vector<std::string> nominal, bare, hollow, unknownAirflow;
    for (const PartTotal &line : order) {
      const Part &part = *line.part;
      if (part.provenance.isNominal)
        nominal.push_back(part.name.str());
      if (part.kind != PartKind::Host && part.kind != PartKind::Switch)
        continue;
      if (part.accessories.empty() && !equipped.contains(part.id))
        (part.bays.empty() ? bare : hollow).push_back(part.name.str());
      if (!part.physical || part.physical->airflow == Airflow::Unknown)
        unknownAirflow.push_back(part.name.str());
    }
    if (!nominal.empty())
      add("Makers: please propose a product for each generic part: {}.",
          listAll(nominal));
    if (!bare.empty())
      add("Accessories: no power cords, rails or licences are listed for {}. "
          "Please say what is included.",
          listAll(bare));
    if (!hollow.empty())
      add("Chassis: no supervisors, fabric modules, power supplies, cords or "
          "licences are listed for {}. Please quote all that it needs to run "
          "its line cards.",
          listAll(hollow));
    if (!unknownAirflow.empty())
      add("Airflow: its direction is not known for {}.",
          listAll(unknownAirflow));
  }

  void addDiscontinued() {
    for (const PartTotal &line : order) {
      const Part &part = *line.part;
      if (part.lifecycle == Lifecycle::Current)
        continue;
      add("Supply: {} is discontinued, {}. Please say whether it can be had, "
          "or propose {}.",
          part.name,
          part.lifecycle == Lifecycle::Discontinued
              ? "says its maker"
              : "as a third party reports",
          part.successor.empty() ? "another" : part.successor);
    }
  }

  void addSpares() {
    std::map<PartKind, bool> hasSpares;
    for (const PartTotal &line : order)
      if (line.part->kind <= PartKind::Cable)
        hasSpares[line.part->kind] |= line.spare > 0;
    std::vector<std::string> kinds;
    for (const auto &[kind, isSpared] : hasSpares)
      if (!isSpared)
        kinds.push_back(spelling(kind).str());
    if (!kinds.empty())
      add("Spares: no spare {} is asked for.", listed(kinds, "or"));
    else if (hasSpares.empty())
      add("Spares: none is asked for.");
  }

  const Fabric &fabric;
  const Selection &selection;
  Store<DeviceId, bool> isShown;
  const std::vector<PartTotal> &order;
  std::vector<std::string> points;
};

} // namespace

std::vector<std::string> findOpenPoints(const EmitInput &input) {
  return OpenPoints(input).find();
}

} // namespace fabc::buying
