// The request for quote: what a supplier needs to know, and no prices.
#include "Page.h"

#include "fabc/Analysis/Listings.h"
#include "fabc/Analysis/Metrics.h"
#include "fabc/Analysis/Ownership.h"
#include "fabc/Analysis/Totals.h"
#include "fabc/Analysis/Waivers.h"
#include "fabc/Buying/Homing.h"
#include "fabc/Buying/LinkParts.h"
#include "fabc/Emit/CableKindName.h"
#include "fabc/Emit/OptionalColumns.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/IR/Floor.h"
#include "fabc/Support/Codes/Totals.h"

namespace fabc {
namespace {

using namespace buying;
using namespace ir;

constexpr llvm::StringLiteral leftOpen = "open";
constexpr size_t mostNamed = 4;

std::string describeCounts(Bounds<uint32_t> span) {
  return describeSpan(grouped(span.least), grouped(span.most));
}

std::string describeSpeeds(const std::set<Speed> &speeds) {
  std::vector<std::string> names;
  for (const Speed speed : speeds)
    names.push_back(speed ? speed.str() : leftOpen.str());
  return listed(names);
}

std::string describeDualHoming(const Homing &homing) {
  if (homing.dualHomedAdapters > 0)
    return homing.dualHomedAdapters == homing.adapters
               ? "yes, each adapter"
               : fmt::format("{} of {}", grouped(homing.dualHomedAdapters),
                             counted(homing.adapters, "adapter"));
  return homing.switches.most > 1 ? "no single adapter" : "no";
}

std::string describeAirflow(const Part *part) {
  const Airflow airflow =
      part && part->physical ? part->physical->airflow : Airflow::Unknown;
  if (airflow == Airflow::Unknown)
    return leftOpen.str();
  return airflow == Airflow::InAtPorts ? "in at the ports (C2P)"
                                       : "out at the ports (P2C)";
}

std::string describePlaces(llvm::ArrayRef<Whereabouts> places) {
  const std::string racks = joinPlaces(places, &Whereabouts::rack);
  const std::string roles = joinPlaces(places, &Whereabouts::role);
  return roles.empty() ? racks
                       : fmt::format("{}{}({})", racks,
                                     racks.empty() ? "" : " + ", roles);
}

class Rfq {
public:
  Rfq(const EmitInput &source, llvm::raw_ostream &out)
      : input(source), fabric(source.fabric), selection(source.selection),
        nodes(fabric, selection.lastPhase),
        homings(findHoming(nodes, selection)),
        isShown(shownDevices(fabric, selection)),
        page(out, "Request for quote", source) {}

  void write() {
    writeNodes();
    for (const NetworkId network : fabric.networks.ids())
      if (selection.has(network))
        writeNetwork(network);
    writeLineCards();
    writeExternal();
    writeOrder();
    writeWaivers();
    page.section("Left open");
    page.bullets(findOpenPoints(input));
    writeAirflow();
    writeCableMatrix();
  }

private:
  using Census = std::map<std::pair<RoleId, PartId>, uint64_t>;

  /// A device of an earlier phase is bought already, whatever links it gains.
  bool isWanted(DeviceId device) const {
    return isShown[device] && !fabric.devices[device].isExternal &&
           selection.has(fabric.devices[device].phase);
  }
  std::string roleName(RoleId role) const {
    return fabric.roles[role].name.str();
  }
  std::string partName(PartId part) const {
    return (isSet(part) ? fabric.catalog[part].name : leftOpen).str();
  }

  void writeNodes() {
    Census hosts;
    for (const DeviceId id : fabric.devices.ids())
      if (const Device &device = fabric.devices[id];
          isWanted(id) && nodes.forwarding.isHost(id))
        ++hosts[{device.role, device.part}];
    std::vector<TextRow> rows;
    for (const auto &[key, count] : hosts) {
      const Part *part = fabric.partOrNull(key.second);
      rows.push_back({roleName(key.first), partName(key.second), grouped(count),
                      part && part->gpus > 0 ? grouped(count * part->gpus) : "",
                      part ? part->description.str() : ""});
    }
    page.section("Nodes");
    if (rows.empty())
      page.paragraph("None.");
    page.table({"role", "part", ">nodes", ">GPUs", "description"}, rows);
  }

  void writeNetwork(NetworkId id) {
    const Network &network = fabric.networks[id];
    std::string title = fmt::format("Network {}", network.name);
    if (network.protocol)
      title +=
          fmt::format(": {} {}", describe(*network.protocol), network.speed);
    if (network.planes > 1)
      title += fmt::format(", {}", counted(network.planes, "plane"));
    page.section(title);

    std::vector<TextRow> ports, adapters;
    for (const auto &[key, homing] :
         llvm::make_range(homings.lower_bound({id, RoleId{0}}),
                          homings.upper_bound({id, RoleId::None}))) {
      ports.push_back(
          {roleName(key.second), grouped(homing.nodes),
           describeCounts(homing.ports), describeSpeeds(homing.speeds),
           describeCounts(homing.switches), describeDualHoming(homing)});
      for (const auto &[kind, count] : homing.adapterKinds)
        adapters.push_back({roleName(key.second),
                            kind.isBuiltIn ? "built-in " + kind.model.str()
                                           : partName(kind.card),
                            grouped(count)});
    }
    page.table({"role", ">nodes", ">ports each", "speed", ">switches each",
                "dual-homed"},
               ports);
    page.table({"role", "card", ">cards"}, adapters);
    writeSwitches(id);
  }

  void writeSwitches(NetworkId network) {
    Census switches;
    std::set<RoleId> withUplinks;
    for (const NodeId id : nodes.listings().nodesOf(network)) {
      const Node &node = nodes.all[id];
      if (!node.isSwitch || !isWanted(node.device))
        continue;
      const Device &device = fabric.devices[node.device];
      ++switches[{device.role, device.part}];
      if (node.isSwitchWithUplinks())
        withUplinks.insert(device.role);
    }
    std::vector<TextRow> rows;
    for (const auto &[key, count] : switches) {
      std::string ratio;
      if (withUplinks.contains(key.first)) {
        const Measure worst = oversubscription(nodes, key.first, network);
        ratio = worst.str() + (worst.kind == Measure::Kind::Known ? ":1" : "");
      }
      rows.push_back(
          {roleName(key.first), partName(key.second), grouped(count), ratio});
    }
    page.table({"role", "switch", ">switches", "oversubscription"}, rows);
  }

  void writeLineCards() {
    if (fabric.lineCards.empty())
      return;
    const Ownership owners = findOwnership(fabric);
    std::map<std::tuple<RoleId, PartId, PartId>, uint64_t> counts;
    for (const auto &[card, network] :
         llvm::zip_equal(fabric.lineCards, owners.lineCards))
      if (const Device &chassis = fabric.devices[card.device];
          !chassis.isExternal && selection.has(card.phase) &&
          selection.has(network))
        ++counts[{chassis.role, fabric.catalog[chassis.part].orderedAs,
                  fabric.bayOf(card).card}];
    std::vector<TextRow> rows;
    for (const auto &[key, count] : counts) {
      const auto &[role, chassis, card] = key;
      rows.push_back(
          {roleName(role), partName(chassis), partName(card), grouped(count)});
    }
    if (rows.empty())
      return;
    page.section("Line cards");
    page.table({"role", "chassis", "line card", ">cards"}, rows);
  }

  void writeExternal() {
    std::map<std::pair<RoleId, PartId>, std::vector<std::string>> names;
    for (const DeviceId id : fabric.devices.ids())
      if (const Device &device = fabric.devices[id];
          isShown[id] && device.isExternal)
        names[{device.role, device.part}].push_back(fabric.nameOf(id).str());
    if (names.empty())
      return;
    std::vector<TextRow> rows;
    rows.reserve(names.size());
    for (const auto &[key, devices] : names)
      rows.push_back({roleName(key.first),
                      isSet(key.second) ? partName(key.second) : "not known",
                      grouped(devices.size()),
                      listed(devices, "and", mostNamed)});
    page.section("External devices, not to be quoted");
    page.paragraph("These are someone else's, and so are the cards and modules "
                   "in them. The cables to them are among the parts to quote.");
    page.table({"role", "part", ">devices", "names"}, rows);
  }

  void writeOrder() {
    const std::vector<PartTotal> lines = takeFromStock(
        input.facts->totals(input.selection), input.options.stock);
    const bool hasStock = input.options.stock != nullptr;
    const bool hasNumbers = hasOrderNumbers(lines);
    std::vector<TextRow> rows;
    rows.reserve(lines.size());
    for (const PartTotal &line : lines)
      rows.push_back(
          {spelling(line.part->kind).str(), line.part->name.str(),
           hasNumbers ? line.part->orderNumber.str() : "",
           grouped(line.installed),
           (line.spare < 0 ? "-" : "") + grouped(std::abs(line.spare)),
           grouped(line.total()), hasStock ? grouped(line.onHand) : "",
           hasStock ? grouped(line.toOrder()) : "",
           spelling(line.part->lifecycle).str()});
    page.section("Parts to quote, with spares");
    if (rows.empty())
      page.paragraph("None is chosen.");
    page.table({"category", "part", "order number", ">installed", ">spare",
                ">total", ">on hand", ">to quote", "supply"},
               rows);
  }

  void writeWaivers() {
    std::vector<std::string> items;
    for (const WaivedCheck &check : listWaivers(fabric, selection)) {
      const std::string first =
          fabric.labelOf(fabric.links[check.links.front()]);
      const std::vector<std::string> parts = partNamesOf(fabric, check.links);
      items.push_back(fmt::format("{}: \"{}\". For {}, {}{}, with {}.",
                                  check.code, check.reason,
                                  counted(check.links.size(), "link"),
                                  check.links.size() > 1 ? "from " : "", first,
                                  listed(parts, "and", parts.size())));
    }
    if (items.empty())
      return;
    page.section("Waived checks");
    page.paragraph("By their published figures these parts do not go together. "
                   "The design accepts that, for the reason given.");
    page.bullets(items);
  }

  /// "2 (C2-01 to C2-16)" or "2 of hall A (C2-01 to C2-16)".
  std::string describeRow(RowId row) const {
    if (!isSet(row))
      return "none";
    const auto nameOf = [&](RackId rack) {
      return fabric.nameOf(fabric.floor->racks[rack].device);
    };
    const Row &line = fabric.floor->rows[row];
    const llvm::StringRef hall = fabric.floor->halls[line.hall].name;
    return fmt::format(
        "{}{}{} ({})", line.number, hall.empty() ? "" : " of hall ", hall,
        describeSpan(nameOf(line.racks.front()), nameOf(line.racks.back())));
  }

  void writeAirflow() {
    std::map<std::tuple<RowId, RoleId, PartId, llvm::StringRef>, uint64_t>
        counts;
    for (const DeviceId id : fabric.devices.ids()) {
      const Device &device = fabric.devices[id];
      if (!isWanted(id) || !isSet(device.part) ||
          (device.kind != DeviceKind::Host &&
           device.kind != DeviceKind::Switch))
        continue;
      const Mount *mount = mountOf(fabric, id);
      const Rack *rack = mount ? fabric.floor->rackOf(id) : nullptr;
      const llvm::StringRef aisle =
          rack && mount->ports != Face::Unknown
              ? spelling(rack->airAt(mount->ports).kind)
              : "";
      ++counts[{rack ? rack->row : RowId::None, device.role, device.part,
                aisle}];
    }
    if (counts.empty())
      return;
    const bool hasRows = isSet(std::get<RowId>(counts.begin()->first));
    std::vector<TextRow> rows;
    for (const auto &[key, count] : counts) {
      const auto &[row, role, part, aisle] = key;
      rows.push_back({hasRows ? describeRow(row) : "", roleName(role),
                      partName(part), grouped(count),
                      describeAirflow(&fabric.catalog[part]), aisle.str()});
    }
    page.section(hasRows ? "Airflow by row" : "Airflow");
    page.table({"row", "role", "part", ">devices", "air", "aisle at the ports"},
               rows);
  }

  void writeCableMatrix() {
    std::vector<TextRow> rows;
    for (const CableBundle &bundle : bundleCables(fabric, selection))
      rows.push_back({kindName(bundle.part->cable->kind).str(),
                      bundle.part->name.str(), bundle.part->length.str(),
                      describePlaces(bundle.heads),
                      describePlaces(bundle.tails), grouped(bundle.cables)});
    if (rows.empty())
      return;
    page.section("Cable matrix");
    page.paragraph("Installed cables between racks. A role in brackets stands "
                   "for devices that are in no rack.");
    page.table({"type", "part", ">length", "from", "to", ">cables"}, rows);
  }

  const EmitInput &input;
  const Fabric &fabric;
  const Selection &selection;
  Nodes nodes;
  std::map<std::pair<NetworkId, RoleId>, Homing> homings;
  Store<DeviceId, bool> isShown;
  Page page;
};

void writeRfq(const EmitInput &input, llvm::raw_ostream &out) {
  Rfq(input, out).write();
}

/// A sketch has a request too, which says what is missing.
void checkRfq(const EmitInput &input, DiagEngine &diags) {
  DiagEngine trial;
  checkTotals(input.fabric, input.selection, trial);
  for (const Diagnostic &found : trial.diagnostics())
    if (found.code == &diag::BomTooLarge)
      checkTotals(input.fabric, input.selection, diags);
}

} // namespace

extern const Backend rfqBackend = {
    .name = "rfq",
    .summary = "the request for quote, with what the spec leaves open",
    .fileName = "rfq.txt",
    .inBuild = InBuild::IfPossible,
    .mostLinksInBuild = 100'000,
    .takesStock = true,
    .check = checkRfq,
    .write = writeRfq,
};

} // namespace fabc
