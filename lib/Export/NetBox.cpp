// The CSV files of NetBox's bulk import, numbered in the order to import them.
#include "Subnet.h"

#include "fabc/Catalog/Media.h"
#include "fabc/Formats/Table.h"
#include "fabc/IR/Floor.h"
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

std::string interfaceType(const Fabric &fabric, const Link &link, Side side) {
  const std::optional<Protocol> protocol = fabric.protocolOf(link);
  const Speed speed = fabric.speedOf(link);
  if (protocol == Protocol::InfiniBand && speed)
    return "infiniband-" + signalOf(fabric, link).generation.lower();
  const CageType *cage = fabric.ports[link.end(side).port].type;
  if (!cage)
    return "other";

  struct Known {
    llvm::StringLiteral form; ///< how it starts
    int64_t megabits;
    llvm::StringLiteral type;
  };
  // NetBox has no type for most legs of a split cage, so those and other slow
  // links get the usual type for their speed.
  static constexpr Known known[] = {
      {"RJ45", 100, "100base-tx"},
      {"RJ45", 1'000, "1000base-t"},
      {"RJ45", 2'500, "2.5gbase-t"},
      {"RJ45", 5'000, "5gbase-t"},
      {"RJ45", 10'000, "10gbase-t"},
      {"QSFP-DD", 100'000, "100gbase-x-qsfpdd"},
      {"QSFP-DD", 200'000, "200gbase-x-qsfpdd"},
      {"QSFP-DD", 400'000, "400gbase-x-qsfpdd"},
      {"QSFP-DD", 800'000, "800gbase-x-qsfpdd"},
      {"OSFP", 400'000, "400gbase-x-osfp"},
      {"OSFP", 800'000, "800gbase-x-osfp"},
      {"", 1'000, "1000base-x-sfp"},
      {"", 10'000, "10gbase-x-sfpp"},
      {"", 25'000, "25gbase-x-sfp28"},
      {"", 40'000, "40gbase-x-qsfpp"},
      {"", 50'000, "50gbase-x-sfp56"},
      {"", 100'000, "100gbase-x-qsfp28"},
      {"", 200'000, "200gbase-x-qsfp56"},
      {"", 400'000, "400gbase-x-qsfp112"},
  };
  for (const Known &entry : known)
    if (cage->form.starts_with(entry.form) &&
        speed.thousandths == entry.megabits &&
        (!entry.form.empty() || !cage->form.starts_with("RJ45")))
      return entry.type.str() +
             (entry.type == "400gbase-x-osfp" && cage->top == Top::Flat ? "-rhs"
                                                                        : "");
  return "other";
}

llvm::StringRef cableType(const Part &cable) {
  static constexpr llvm::StringLiteral fibres[] = {"", "mmf-om3", "mmf-om4",
                                                   "mmf-om5", "smf-os2"};
  switch (cable.cable->kind) {
  case CableKind::DAC:
    return "dac-passive";
  case CableKind::ACC:
    return "dac-active";
  case CableKind::AOC:
    return "aoc";
  case CableKind::TwistedPair:
    return cable.name.contains_insensitive("cat6a") ? "cat6a" : "";
  default:
    return fibres[static_cast<size_t>(cable.grade)];
  }
}

class NetBoxWriter {
public:
  NetBoxWriter(const Exporter &source, Folder &out)
      : exporter(source), fabric(source.fabric), folder(out),
        links(source.links(std::nullopt)),
        usesVendorNames(source.input.options.format == formats[1]) {
    for (const std::string &name : source.input.options.existing)
      existing[slugOf(name)] = name;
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
  }

  void write() {
    add("1-sites.csv", &NetBoxWriter::fillSites);
    add("2-racks.csv", &NetBoxWriter::fillRacks);
    add("3-manufacturers.csv", &NetBoxWriter::fillManufacturers);
    add("4-device-roles.csv", &NetBoxWriter::fillRoles);
    add("5-device-types.csv", &NetBoxWriter::fillTypes);
    add("6-devices.csv", &NetBoxWriter::fillDevices);
    add("7-interfaces.csv", &NetBoxWriter::fillInterfaces);
    add("8-cables.csv", &NetBoxWriter::fillCables);
  }

private:
  /// What some devices need to be in NetBox.
  struct Objects {
    std::vector<DeviceId> devices;
    llvm::SetVector<RoleId> roles;
    llvm::SetVector<RackId> racks;
    /// A device of each model.
    std::map<llvm::StringRef, DeviceId, NaturalOrder> examples;
  };

  void note(DeviceId device, Objects &objects) const {
    if (fabric.devices[device].kind == DeviceKind::Rack)
      return;
    objects.devices.push_back(device);
    objects.roles.insert(fabric.devices[device].role);
    objects.examples.try_emplace(modelOf(device), device);
    if (const Mount *mount = mountOf(fabric, device))
      objects.racks.insert(mount->rack);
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
    folder.addFile(name, [&](llvm::raw_ostream &out) {
      writeCsv(out, [&](Table &table) { (this->*fill)(table); });
    });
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
  std::string makerOf(DeviceId device) const {
    const Part *part = partOf(device);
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

  void fillRacks(Table &table) {
    table.setColumns({"site", "name", "status", "width", "u_height"});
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
                    Cell::integer(units)});
    }
  }

  void fillManufacturers(Table &table) {
    table.setColumns({"name", "slug"});
    llvm::StringSet<> seen;
    for (const Objects *objects : {&earlier, &added})
      for (const auto &[model, device] : objects->examples)
        if (const std::string maker = makerOf(device);
            seen.insert(maker).second)
          if (const std::string slug = newSlug(maker);
              objects == &added && !exists(maker))
            table.addRow({maker, slug});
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
    table.setColumns({"name", "role", "manufacturer", "device_type", "site",
                      "status", "rack", "position", "face", "serial"});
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
      table.addRow(
          {name, spelt(roleOf(device)), spelt(makerOf(device)),
           spelt(modelOf(device)), site, "planned",
           mount ? spelt(nameOf(fabric.floor->racks[mount->rack].device)) : "",
           hasUnit ? Cell::integer(mount->unit) : Cell(), hasUnit ? face : "",
           asset.serial.empty() ? "" : checked(asset.serial, asset.range, 50)});
    }
  }

  void fillInterfaces(Table &table) {
    table.setColumns({"device", "name", "type", "label", "speed", "mgmt_only"});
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
        table.addRow({exporter.siteName(end.device),
                      checked(name, where, maxNameLength),
                      interfaceType(fabric, link, side), label,
                      speed ? Cell::integer(speed.thousandths * 1000) : Cell(),
                      port.isManagement() ? "true" : "false"});
      }
    }
  }

  /// A row joins two interfaces, so a splitter is a row for each leg, and a
  /// patched link is one row from end to end.
  void fillCables(Table &table) {
    table.setColumns({"side_a_device", "side_a_type", "side_a_name",
                      "side_b_device", "side_b_type", "side_b_name", "type",
                      "status", "label", "length", "length_unit", "description",
                      "side_a_site", "side_b_site"});
    for (const LinkId id : links) {
      const Link &link = fabric.links[id];
      const Part *first = nullptr;
      Length length = link.segmentCount == 0 ? link.route() : Length();
      std::vector<std::string> parts;
      for (const Segment &segment : fabric.segmentsOf(link)) {
        const Part &part = fabric.catalog[fabric.cables[segment.cable].part];
        first = first ? first : &part;
        if (segment.channel != 0)
          break;
        length += part.length;
        parts.push_back(part.name.str());
      }
      table.addRow({exporter.siteName(link.a().device), "dcim.interface",
                    namesOf(link, Side::A).first,
                    exporter.siteName(link.b().device), "dcim.interface",
                    namesOf(link, Side::B).first,
                    first ? cableType(*first) : "", "planned",
                    checked(fabric.labelOf(link),
                            fabric.statementOf(link).range, maxLongNameLength),
                    // Two decimals at most.
                    Cell::known(Length{(length.thousandths + 9) / 10 * 10}),
                    length ? "m" : "", listed(parts, "and", 5), site, site});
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
    .takesExisting = true,
    .check = FolderExport<exportNetBox>::check,
    .writeFolder = FolderExport<exportNetBox>::write,
};

} // namespace fabc
