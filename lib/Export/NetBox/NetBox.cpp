// The CSV files of NetBox's bulk import, numbered in the order to import them.
#include "NetBoxPanels.h"
#include "NetBoxTypes.h"

#include "fabc/Catalog/Media.h"
#include "fabc/Emit/OptionalColumns.h"
#include "fabc/Formats/Table.h"
#include "fabc/IR/Floor.h"
#include "fabc/Support/NamePattern.h"
#include "fabc/Support/NaturalOrder.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace fabc {
namespace {

using namespace exports;
using namespace ir;

constexpr size_t maxNameLength = 64, maxLongNameLength = 100;
constexpr llvm::StringLiteral formats[] = {"project-names", "vendor-names"};

class NetBoxWriter {
public:
  NetBoxWriter(const Exporter &source, Folder &out)
      : exporter(source), fabric(source.fabric), folder(out),
        links(source.links(std::nullopt)),
        usesVendorNames(source.input.options.format == formats[1]) {
    for (const std::string &name : source.input.options.existing)
      noteExisting(name);
    site = spelt(checked(source.specName(), {}, maxLongNameLength));
    const Selection &selection = source.input.selection;
    Store<DeviceId, bool> wasShown(fabric.devices.idCount());
    if (selection.firstPhase != PhaseId::First)
      wasShown = shownDevices(
          fabric, {PhaseId::First,
                   static_cast<PhaseId>(indexOf(selection.firstPhase) - 1),
                   selection.network});
    const Store<DeviceId, bool> isShown = shownDevices(fabric, selection);
    for (const DeviceId device : fabric.devices.ids())
      if (wasShown[device])
        note(device, earlier);
    for (const DeviceId device : fabric.devices.ids())
      if (isShown[device] && !wasShown[device])
        note(device, added);
    for (const LineCard &card : fabric.lineCards) {
      if (wasShown[card.device] && card.phase < selection.firstPhase)
        note(card, earlier);
      else if (isShown[card.device] && card.phase <= selection.lastPhase)
        note(card, added);
    }
  }

  void write() {
    add("1-sites.csv", &NetBoxWriter::fillSites);
    if (hasHalls(fabric))
      add("2-locations.csv", &NetBoxWriter::fillLocations);
    add("2-racks.csv", &NetBoxWriter::fillRacks);
    add("3-manufacturers.csv", &NetBoxWriter::fillManufacturers);
    add("4-device-roles.csv", &NetBoxWriter::fillRoles);
    add("5-device-types.csv", &NetBoxWriter::fillTypes);
    add("6-devices.csv", &NetBoxWriter::fillDevices);
    add("7-interfaces.csv", &NetBoxWriter::fillInterfaces);
    add("8-cables.csv", &NetBoxWriter::fillCables);
    if (!added.cards.empty() || llvm::any_of(added.devices, [&](DeviceId id) {
          return partOf(id) && !partOf(id)->bays.empty();
        })) {
      add("9-parts-1-module-types.csv", &NetBoxWriter::fillModuleTypes);
      add("9-parts-2-module-bays.csv", &NetBoxWriter::fillModuleBays);
      add("9-parts-3-modules.csv", &NetBoxWriter::fillModules);
    }
    if (const PanelPorts ports(exporter, added.devices, links);
        !ports.empty()) {
      addTable("9-parts-4-rear-ports.csv",
               [&](Table &table) { ports.fillRear(table); });
      addTable("9-parts-5-front-ports.csv",
               [&](Table &table) { ports.fillFront(table); });
    }
  }

private:
  /// What some devices need to be in NetBox.
  struct Objects {
    std::vector<DeviceId> devices;
    llvm::SetVector<RoleId> roles;
    llvm::SetVector<RackId> racks;
    /// A device of each model.
    std::map<llvm::StringRef, DeviceId, NaturalOrder> examples;
    std::vector<LineCard> cards;
    llvm::SetVector<PartId> cardParts;
  };

  /// The cards of an external chassis are its owner's to record.
  void note(const LineCard &card, Objects &objects) const {
    if (fabric.devices[card.device].isExternal)
      return;
    objects.cards.push_back(card);
    objects.cardParts.insert(fabric.bayOf(card).card);
  }

  void note(DeviceId device, Objects &objects) const {
    if (fabric.devices[device].kind == DeviceKind::Rack ||
        (fabric.devices[device].isExternal &&
         exists(exporter.siteName(device))))
      return;
    objects.devices.push_back(device);
    objects.roles.insert(fabric.devices[device].role);
    objects.examples.try_emplace(modelOf(device), device);
    if (const Mount *mount = mountOf(fabric, device))
      objects.racks.insert(mount->rack);
  }

  /// A name, or else a pattern of racks.
  void noteExisting(llvm::StringRef written) {
    std::vector<llvm::StringRef> names;
    if (const auto pattern =
            llvm::expectedToOptional(NamePattern::parse(written)))
      for (const RackId rack : racksByName(fabric))
        if (const llvm::StringRef name =
                fabric.nameOf(fabric.floor->racks[rack].device);
            pattern->matches(name))
          names.push_back(name);
    if (names.empty())
      names.push_back(written);
    for (const llvm::StringRef name : names)
      existing[slugOf(name)] = name;
  }

  bool exists(llvm::StringRef name) const {
    return existing.contains(slugOf(name));
  }

  /// As NetBox has it already, if it does.
  std::string spelt(llvm::StringRef name) const {
    return exists(name) ? existing.lookup(slugOf(name)) : name.str();
  }

  void add(llvm::StringRef name, void (NetBoxWriter::*fill)(Table &)) {
    slugs.clear();
    addTable(name, [&](Table &table) { (this->*fill)(table); });
  }

  void addTable(llvm::StringRef name, llvm::function_ref<void(Table &)> fill) {
    folder.addFile(name, [&](llvm::raw_ostream &out) { writeCsv(out, fill); });
  }

  /// NetBox trims its cells, and would keep the guard against formulas.
  std::string checked(llvm::StringRef name, SourceRange where,
                      size_t most) const {
    const size_t characters =
        llvm::count_if(name, [](char byte) { return (byte & 0xC0) != 0x80; });
    if (name.empty() || characters > most || name != name.trim() ||
        llvm::StringRef("=+-@'").contains(name.front()))
      exporter.diags
          .report(diag::ExportName, where, "`netbox` cannot hold the name `{}`",
                  name)
          .detail("there a name has at most {} characters, no blank at either "
                  "end, and none of `=+-@'` at its start",
                  most);
    return name.str();
  }

  std::string nameOf(DeviceId device) const {
    return checked(exporter.siteName(device), exporter.rangeOf(device),
                   maxNameLength);
  }

  /// Different names can have one slug.
  std::string newSlug(llvm::StringRef name) {
    const std::string stem = slugOf(name.take_front(90));
    std::string slug = stem;
    for (size_t number = 2; !slugs.insert(slug).second; ++number)
      slug = fmt::format("{}-{}", stem, number);
    return slug;
  }

  const Part *partOf(DeviceId device) const {
    return fabric.partOrNull(fabric.devices[device].part);
  }
  llvm::StringRef roleOf(DeviceId device) const {
    return fabric.roles[fabric.devices[device].role].name;
  }
  llvm::StringRef modelOf(DeviceId device) const {
    return partOf(device) ? partOf(device)->name : roleOf(device);
  }
  std::string makerOf(DeviceId device) const { return makerOf(partOf(device)); }
  std::string makerOf(const Part *part) const {
    return !part || part->vendor.empty()
               ? "Generic"
               : checked(part->vendor, part->range, maxLongNameLength);
  }
  int64_t unitsOf(DeviceId device) const {
    const Part *part = partOf(device);
    return part && part->physical ? part->physical->height.thousandths / 1000
                                  : 0;
  }

  /// Whether it leaves no room at the other face of a rack. So does one of
  /// unknown depth, since no two devices of a spec share a unit.
  bool isFullDepth(DeviceId device) const {
    constexpr Length halfARack{500};
    const Part *part = partOf(device);
    return !part || !part->physical || !part->physical->depth ||
           part->physical->depth > halfARack;
  }

  /// The name of an end's interface, and its label.
  std::pair<std::string, std::string> namesOf(const Link &link,
                                              Side side) const {
    const End &end = link.end(side);
    std::string own = fabric.portNameOf(end);
    if (!usesVendorNames)
      return {own, fabric.ports[end.port].vendorName.str()};
    const llvm::StringRef onSite = interfaceAt(fabric, link, side);
    return {onSite.empty() ? own : onSite.str(), own};
  }

  void fillSites(Table &table) {
    table.setColumns({"name", "slug", "status"});
    if (earlier.devices.empty() && !exists(site))
      table.addRow({site, newSlug(site), "planned"});
  }

  void fillLocations(Table &table) {
    table.setColumns({"site", "name", "slug", "status"});
    llvm::DenseSet<HallId> seen;
    for (const Objects *objects : {&earlier, &added})
      for (const RackId id : objects->racks) {
        const HallId hallId = fabric.floor->racks[id].hall;
        if (hallId == HallId::Room || !seen.insert(hallId).second)
          continue;
        const Hall &hall = fabric.floor->halls[hallId];
        if (const std::string slug = newSlug(hall.name);
            objects == &added && !exists(hall.name))
          table.addRow({site, checked(hall.name, hall.range, maxLongNameLength),
                        slug, "planned"});
      }
  }

  void fillRacks(Table &whole) {
    TrimmedTable table(
        whole, {"site", "name", "status", "width", "u_height", "location"},
        hasHalls(fabric));
    for (const RackId id : added.racks) {
      const Rack &rack = fabric.floor->racks[id];
      if (earlier.racks.contains(id) || exists(nameOf(rack.device)))
        continue;
      // A rack of unknown height is NetBox's usual one, or as tall as its load.
      int64_t units = rack.spec.units ? rack.spec.units.thousandths / 1000 : 42;
      for (const DeviceId device : rack.devices)
        units =
            std::max<int64_t>(units, fabric.floor->mounts[device].topUnit());
      table.addRow({site, nameOf(rack.device), "planned", Cell::integer(19),
                    Cell::integer(units),
                    spelt(fabric.floor->hallOf(rack).name)});
    }
  }

  void fillManufacturers(Table &table) {
    table.setColumns({"name", "slug"});
    llvm::StringSet<> seen;
    for (const Objects *objects : {&earlier, &added}) {
      const auto addMaker = [&](const std::string &maker) {
        if (!seen.insert(maker).second)
          return;
        if (const std::string slug = newSlug(maker);
            objects == &added && !exists(maker))
          table.addRow({maker, slug});
      };
      for (const auto &[model, device] : objects->examples)
        addMaker(makerOf(device));
      for (const PartId card : objects->cardParts)
        addMaker(makerOf(&fabric.catalog[card]));
    }
  }

  void fillRoles(Table &table) {
    static constexpr llvm::StringLiteral colours[] = {
        "2196f3", "4caf50", "ff9800", "9c27b0", "009688", "795548"};
    table.setColumns({"name", "slug", "color"});
    llvm::SetVector<RoleId> roles = earlier.roles;
    roles.insert_range(added.roles);
    for (const auto &[index, id] : llvm::enumerate(roles)) {
      const Role &role = fabric.roles[id];
      if (const std::string slug = newSlug(role.name);
          !earlier.roles.contains(id) && !exists(role.name))
        table.addRow({checked(role.name, role.range, maxLongNameLength), slug,
                      colours[index % std::size(colours)]});
    }
  }

  void fillTypes(Table &table) {
    table.setColumns(
        {"manufacturer", "model", "slug", "u_height", "is_full_depth"});
    for (const auto &[model, device] : earlier.examples)
      newSlug(model);
    for (const auto &[model, device] : added.examples)
      if (!earlier.examples.contains(model) && !exists(model))
        table.addRow(
            {spelt(makerOf(device)),
             checked(model, exporter.rangeOf(device), maxLongNameLength),
             newSlug(model), Cell::integer(unitsOf(device)),
             isFullDepth(device) ? "true" : "false"});
  }

  void fillDevices(Table &table) {
    TrimmedTable noted(table,
                       {"name", "role", "manufacturer", "device_type", "site",
                        "status", "rack", "position", "face", "serial",
                        "description"},
                       llvm::any_of(added.devices, [&](DeviceId id) {
                         return fabric.devices[id].isExternal;
                       }));
    llvm::StringSet<> names;
    for (const DeviceId device : added.devices) {
      const std::string name = nameOf(device);
      if (!names.insert(llvm::StringRef(name).lower()).second)
        exporter.diags.report(
            diag::ExportName, exporter.rangeOf(device),
            "`netbox` cannot tell `{}` from a name that differs "
            "only in letter case",
            name);
      // NetBox has no half widths, and refuses two devices in one unit.
      const Mount *mount = mountOf(fabric, device);
      const bool hasUnit =
          mount && mount->half == Half::Whole && unitsOf(device) != 0;
      const llvm::StringRef face =
          hasUnit && mount->isReversed ? "rear" : "front";
      const Asset asset = fabric.assets.ofDevice.lookup(device);
      noted.addRow(
          {name, spelt(roleOf(device)), spelt(makerOf(device)),
           spelt(modelOf(device)), site, "planned",
           mount ? spelt(nameOf(fabric.floor->racks[mount->rack].device)) : "",
           hasUnit ? Cell::integer(mount->unit) : Cell(), hasUnit ? face : "",
           asset.serial.empty() ? "" : checked(asset.serial, asset.range, 50),
           fabric.devices[device].isExternal ? "External: someone else's"
                                             : ""});
    }
  }

  void fillInterfaces(Table &table) {
    TrimmedTable noted(table,
                       {"device", "name", "type", "label", "speed", "mgmt_only",
                        "description"},
                       llvm::any_of(links, [&](LinkId id) {
                         return hasStandInPort(fabric, fabric.links[id]);
                       }));
    std::set<std::pair<DeviceId, std::string>> taken;
    for (const LinkId id : links) {
      const Link &link = fabric.links[id];
      const Speed speed = fabric.speedOf(link);
      for (const Side side : bothSides) {
        const End &end = link.end(side);
        const Port &port = fabric.ports[end.port];
        const SourceRange where = fabric.statementOf(link).rangeOf(side);
        const auto [name, label] = namesOf(link, side);
        if (usesVendorNames && !taken.emplace(end.device, name).second)
          exporter.diags.report(diag::ExportName, where,
                                "`{}` has two interfaces named `{}`",
                                fabric.nameOf(end.device), name);
        noted.addRow({exporter.siteName(end.device),
                      checked(name, where, maxNameLength),
                      interfaceType(fabric, link, side), label,
                      speed ? Cell::integer(speed.thousandths * 1000) : Cell(),
                      port.isManagement() ? "true" : "false",
                      isStandInPort(fabric, end)
                          ? "A stand-in for the port that its owner chooses"
                          : ""});
      }
    }
  }

  /// A row joins two interfaces, so a splitter or a shuffle is a row for each
  /// link, and a patched link is one row from end to end.
  void fillCables(Table &table) {
    TrimmedTable noted(
        table,
        {"side_a_device", "side_a_type", "side_a_name", "side_b_device",
         "side_b_type", "side_b_name", "type", "status", "label", "length",
         "length_unit", "description", "side_a_site", "side_b_site",
         "comments"},
        llvm::any_of(links, [&](LinkId id) {
          return !describePassiveParts(exporter, fabric.links[id]).empty();
        }));
    for (const LinkId id : links) {
      const Link &link = fabric.links[id];
      const Part *first = nullptr;
      Length length =
          link.segmentCount == 0 ? fabric.routeLengthOf(link) : Length();
      std::vector<std::string> parts;
      for (const Segment &segment : fabric.segmentsOf(link)) {
        const Part &part = fabric.catalog[fabric.cables[segment.cable].part];
        first = first ? first : &part;
        if (segment.channel != 0)
          break;
        length += part.length;
        parts.push_back(part.name.str());
      }
      noted.addRow({exporter.siteName(link.a().device), "dcim.interface",
                    namesOf(link, Side::A).first,
                    exporter.siteName(link.b().device), "dcim.interface",
                    namesOf(link, Side::B).first,
                    first ? cableType(*first) : "", "planned",
                    checked(fabric.labelOf(link),
                            fabric.statementOf(link).range, maxLongNameLength),
                    // Two decimals at most.
                    Cell::known(Length{(length.thousandths + 9) / 10 * 10}),
                    length ? "m" : "", listed(parts, "and", 5), site, site,
                    describePassiveParts(exporter, link)});
    }
  }

  void fillModuleTypes(Table &table) {
    table.setColumns({"manufacturer", "model"});
    for (const PartId id : added.cardParts)
      if (const Part &card = fabric.catalog[id];
          !earlier.cardParts.contains(id) && !exists(card.name))
        table.addRow({spelt(makerOf(&card)),
                      checked(card.name, card.range, maxLongNameLength)});
  }

  void fillModuleBays(Table &table) {
    table.setColumns({"device", "name", "position"});
    for (const DeviceId device : added.devices)
      if (const Part *part = partOf(device))
        for (const Bay &bay : part->bays)
          table.addRow({exporter.siteName(device),
                        checked(bay.name, part->range, maxNameLength),
                        Cell::integer(bay.number)});
  }

  void fillModules(Table &table) {
    table.setColumns({"device", "module_bay", "module_type", "status"});
    for (const LineCard &card : added.cards) {
      const Bay &bay = fabric.bayOf(card);
      table.addRow({exporter.siteName(card.device), bay.name,
                    spelt(fabric.catalog[bay.card].name), "planned"});
    }
  }

  const Exporter &exporter;
  const Fabric &fabric;
  Folder &folder;
  std::vector<LinkId> links;
  bool usesVendorNames;
  /// The names that NetBox has already, by their slugs.
  llvm::StringMap<std::string> existing;
  std::string site;
  /// What the export of the phases before the selected ones has, and this one.
  Objects earlier, added;
  /// Of the file being written.
  llvm::StringSet<> slugs;
};

void exportNetBox(const EmitInput &input, DiagEngine &diags, Folder &folder) {
  const Exporter exporter(input, "netbox", diags);
  NetBoxWriter(exporter, folder).write();
}

} // namespace

extern const Backend netBoxBackend = {
    .name = "netbox",
    .summary = "the CSV files of NetBox's bulk import",
    .formats = formats,
    .ownFiles = "9-parts-*.csv",
    .takesExisting = true,
    .check = FolderExport<exportNetBox>::check,
    .writeFolder = FolderExport<exportNetBox>::write,
};

} // namespace fabc
