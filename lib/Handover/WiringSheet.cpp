// The installers' wiring schedule: a row for each pair of plugs.
#include "Legs.h"
#include "Polarity.h"
#include "RackFiles.h"

#include "fabc/Analysis/Bundles.h"
#include "fabc/Analysis/DesignDigest.h"
#include "fabc/Emit/LinkText.h"
#include "fabc/Emit/OptionalColumns.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Formats/StampedTable.h"
#include "fabc/IR/Floor.h"
#include "fabc/Support/Codes/Handover.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

using ir::appendAnother;
using ir::Socket;

struct PlugText : ir::SocketName {
  llvm::StringRef hall, rack, module;
  Cell unit;

  PlugText(const ir::Fabric &fabric, const Socket &socket)
      : SocketName(fabric, socket), module(fabric.moduleNameOf(socket.cage)) {
    if (!socket.isPluggedIn())
      return;
    if (const ir::Mount *mount = ir::mountOf(fabric, socket.place.device)) {
      hall = ir::hallNameOf(fabric, socket.place.device);
      rack = ir::rackNameOf(fabric, socket.place.device);
      unit = Cell::integer(mount->unit);
    }
  }
};

char letterOf(ir::Side side) { return side == ir::Side::A ? 'a' : 'b'; }

/// Empty where the port's name tells.
std::string inConnector(const Socket &socket) {
  return socket.connector == 0
             ? ""
             : fmt::format(" in connector {} of the module", socket.connector);
}

/// "plug a1", of one end of a shuffle's strand.
std::string describePlug(const CableLeg &strand, ir::Side side) {
  const WhichEnd end =
      side == strand.headSide ? WhichEnd::Head : WhichEnd::Tail;
  return fmt::format("plug {}{}{}", letterOf(side), strand.plugAt(end) + 1,
                     inConnector(strand.socket(side)));
}

// clang-format off
constexpr llvm::StringRef columns[] = {
    "label",
    "a_rack", "a_unit", "a_device", "a_port", "a_vendor_port",
    "b_rack", "b_unit", "b_device", "b_port", "b_vendor_port",
    "cable", "length_m", "polarity", "bend_radius_mm", "cable_id", "leg",
    "a_module", "b_module", "network", "phase", "speed", "notes",
    "bundle", "a_hall", "b_hall"};
// clang-format on

class WiringRows {
public:
  WiringRows(const ir::Fabric &source, const BundlePlan &plan, Table &output)
      : fabric(source), bundles(plan),
        table(output, columns,
              {{fabric.floor != nullptr}, {ir::hasHalls(fabric), 2}}) {}

  void add(const CableLeg &leg) {
    readLinks(leg);
    const PlugText a(fabric, leg.sockets[0]), b(fabric, leg.sockets[1]);
    llvm::SmallString<64> id;
    Cell cable, length, polarity, bendRadius;
    if (const Part *part = partOf(fabric, leg)) {
      fabric.appendCableId(id, leg.cable);
      cable = part->name;
      length = Cell::known(part->length);
      polarity = polarityName(*part->cable);
      if (part->cable->bendRadius)
        bendRadius = Cell::integer(part->cable->bendRadius.thousandths);
    }
    const Cell number = leg.legs > 1 ? Cell::integer(leg.leg + 1) : Cell();
    // clang-format off
    table.addRow({
        labels,
        a.rack, a.unit, a.device, a.port, a.vendorPort,
        b.rack, b.unit, b.device, b.port, b.vendorPort,
        cable, length, polarity, bendRadius, id, number,
        a.module, b.module, networks, fabric.nameOf(phaseOf(fabric, leg)),
        speeds, notesOf(leg),
        bundles.nameOf(leg), a.hall, b.hall});
    // clang-format on
  }

private:
  void readLinks(const CableLeg &leg) {
    labels.clear();
    networks.clear();
    speeds.clear();
    appendLabels(labels, fabric, leg.links);
    ir::NetworkId lastNetwork = ir::NetworkId::None;
    for (const ir::LinkId id : leg.links) {
      const ir::Link &link = fabric.links[id];
      if (const ir::NetworkId network = fabric.networkOf(link);
          std::exchange(lastNetwork, network) != network)
        appendAnother(networks, fabric.nameOf(network));
      if (const Speed speed = fabric.speedOf(link)) {
        if (std::exchange(lastSpeed, speed) != speed)
          lastSpeedText = speed.str();
        appendAnother(speeds, lastSpeedText);
      }
    }
    if (leg.links.empty())
      networks = fabric.nameOf(leg.network);
  }

  std::string notesOf(const CableLeg &leg) const {
    llvm::SmallVector<std::string, 4> notes;
    if (ir::isTrunk(fabric, leg.cable))
      notes.emplace_back("trunk");
    else if (leg.sockets[0].position > 0 || leg.sockets[1].position > 0)
      notes.emplace_back("patch cord");
    if (isOfSplitter(fabric, leg)) {
      notes.push_back(fmt::format("1:{} splitter, common end {}", leg.legs,
                                  letterOf(leg.headSide)));
      if (isSet(leg.socket(leg.headSide).cage))
        notes.back() += inConnector(ir::commonSocket(fabric, leg.cable));
    } else if (leg.isOfShuffle()) {
      notes.push_back(fmt::format("{}, {} to {}", shuffleNameOf(leg),
                                  describePlug(leg, ir::Side::A),
                                  describePlug(leg, ir::Side::B)));
    }
    if (leg.connector > 0)
      notes.push_back(fmt::format("connector {} of the module", leg.connector));
    if (leg.links.empty())
      notes.emplace_back("unused");
    for (const ir::Side side : ir::bothSides)
      if (leg.socket(side).isPluggedIn())
        noteEnd(leg.socket(side), letterOf(side), notes);
    return llvm::join(notes, "; ");
  }

  void noteEnd(const Socket &socket, char end,
               llvm::SmallVectorImpl<std::string> &notes) const {
    const ir::Mount *mount = ir::mountOf(fabric, socket.place.device);
    if (mount && mount->half != ir::Half::Whole)
      notes.push_back(
          fmt::format("{} is on the {}", end, ir::spelling(mount->half)));
    if (fabric.devices[socket.place.device].isExternal)
      notes.push_back(fmt::format("{} is external", end));
    if (socket.ends.empty())
      return;
    if (const CageType *cage = fabric.ports[socket.ends.front().port].type;
        cage && cage->optics)
      notes.push_back(fmt::format("{} has built-in optics", end));
  }

  const ir::Fabric &fabric;
  const BundlePlan &bundles;
  TrimmedTable table;
  llvm::SmallString<64> labels, networks, speeds;
  Speed lastSpeed;
  std::string lastSpeedText;
};

/// The strands of a shuffle, each with the `connector` of its plugs.
std::vector<CableLeg> withConnectors(const ir::Fabric &fabric,
                                     llvm::ArrayRef<CableLeg> strands) {
  std::vector<CableLeg> copies = strands.vec();
  for (const ShufflePlug &plug : plugsOfShuffle(fabric, strands))
    for (const CableLeg *strand : plug.strands)
      copies[strand->leg]
          .sockets[static_cast<size_t>(strand->sideOf(plug.end))]
          .connector = plug.socket.connector;
  return copies;
}

void forEachSelectedLeg(const EmitInput &input,
                        llvm::function_ref<void(const CableLeg &)> visit) {
  forEachCable(input.fabric, [&](llvm::ArrayRef<CableLeg> legs) {
    std::vector<CableLeg> strands;
    if (legs.front().isOfShuffle())
      legs = strands = withConnectors(input.fabric, legs);
    for (const CableLeg &leg : legs)
      if (isSelected(input, leg))
        visit(leg);
  });
}

void fillWiring(const EmitInput &input, Table &output) {
  StampedTable table(output, designHeading, input.facts->digest());
  const BundlePlan &bundles = input.facts->bundles();
  WiringRows rows(input.fabric, bundles, table);
  forEachSelectedLeg(input, [&](const CableLeg &leg) {
    if (isInChosenRack(input, leg.sockets[0].place.device) ||
        isInChosenRack(input, leg.sockets[1].place.device))
      rows.add(leg);
  });
}

void writeByRack(const EmitInput &input, Folder &folder) {
  const ir::Fabric &fabric = input.fabric;
  const ir::Floor &plan = *fabric.floor;
  Store<ir::RackId, std::vector<CableLeg>> legsOf(plan.racks.size());
  forEachSelectedLeg(input, [&](const CableLeg &leg) {
    ir::RackId last = ir::RackId::None;
    for (const Socket &socket : leg.sockets)
      if (socket.isPluggedIn())
        if (const ir::RackId rack = plan.mounts[socket.place.device].rack;
            isSet(rack) && std::exchange(last, rack) != rack)
          legsOf[rack].push_back(leg);
  });

  const std::string &digest = input.facts->digest();
  const BundlePlan &bundles = input.facts->bundles();
  RackFileNames names;
  for (const ir::RackId rack : ir::racksByName(fabric)) {
    const std::string name = fmt::format(
        "wiring-{}.csv", names.stemFor(fabric.nameOf(plan.racks[rack].device)));
    if (!legsOf[rack].empty())
      folder.addFile(name, [&](llvm::raw_ostream &out) {
        writeCsv(out, [&](Table &output) {
          StampedTable table(output, designHeading, digest);
          WiringRows rows(fabric, bundles, table);
          for (const CableLeg &leg : legsOf[rack])
            rows.add(leg);
        });
      });
  }
}

bool hasFilledRack(const EmitInput &input) {
  return input.fabric.floor &&
         llvm::any_of(input.fabric.floor->racks, [](const ir::Rack &rack) {
           return !rack.devices.empty();
         });
}

void checkRacks(const EmitInput &input, DiagEngine &diags) {
  if (!hasFilledRack(input))
    diags.report(diag::NoRacks, {}, "no device of this spec is in a rack")
        .help("place devices, as in `set leaf L1 in R1 u 40`, or use `emit "
              "wiring` for the whole schedule");
}

} // namespace

extern const Backend wiringBackend = {
    .name = "wiring",
    .summary = "the installers' schedule: a CSV row for each pair of plugs",
    .fileName = "wiring.csv",
    .inBuild = InBuild::Always,
    .takesRack = true,
    .fillTable = fillWiring,
};

extern const Backend wiringByRackBackend = {
    .name = "wiring-by-rack",
    .summary = "the same as a folder, with a file for each rack",
    .fileName = "wiring-by-rack",
    .inBuild = InBuild::Always,
    .mostLinksInBuild = 100'000,
    .ownFiles = "wiring-*.csv",
    .isRelevant = hasFilledRack,
    .check = checkRacks,
    .writeFolder = writeByRack,
};

} // namespace fabc
