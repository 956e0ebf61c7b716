// The link IR, for a person who wants to look inside. Its form is not stable.
#include "fabc/Analysis/Waivers.h"
#include "fabc/Emit/Backend.h"
#include "fabc/Emit/DeviceText.h"
#include "fabc/Emit/LinkText.h"
#include "fabc/IR/Sockets.h"

namespace fabc {
namespace {

class IrPrinter {
public:
  IrPrinter(const EmitInput &given, llvm::raw_ostream &stream)
      : input(given), fabric(given.fabric), out(stream) {}

  void printAll() {
    for (const ir::Role &role : fabric.roles)
      printRole(role);
    for (const ir::Network &network : fabric.networks) {
      out << "network " << network.name;
      field("protocol", network.protocol ? spelling(*network.protocol) : "");
      field("speed", network.speed ? network.speed.str() : "");
      out << " planes=" << network.planes << '\n';
    }
    for (const ir::Phase &phase : fabric.phases)
      out << "phase " << phase.name << '\n';
    const auto shown = shownDevices(fabric, input.selection);
    for (const ir::DeviceId id : fabric.devices.withOmitted().ids())
      if (shown[id] || input.selection.isWhole())
        printDevice(id);
    for (const ir::Link &link : fabric.links)
      if (input.selection.has(fabric, link))
        printLink(link);
  }

private:
  void field(llvm::StringRef key, llvm::StringRef value) {
    if (!value.empty())
      out << ' ' << key << '=' << value;
  }

  void flag(llvm::StringRef word, bool holds) {
    if (holds)
      out << ' ' << word;
  }

  void printRole(const ir::Role &role) {
    out << "role " << role.name;
    field("part", partName(fabric, role.part));
    out << '\n';
    for (const PartCount &accessory : role.accessories)
      print(out, "  accessory {} count={}\n", partName(fabric, accessory.part),
            accessory.count);
    for (const ir::Pool &pool : role.pools) {
      out << "  pool " << pool.name;
      for (const ir::NameAt &member : pool.members)
        out << ' ' << member.text;
      out << '\n';
    }
  }

  void printDevice(ir::DeviceId id) {
    const ir::Device &device = fabric.devices[id];
    out << "device " << fabric.nameOf(id);
    field("role", fabric.roles[device.role].name);
    field("kind", kindName(device.kind));
    field("part", partName(fabric, device.part));
    field("hostname", fabric.symbols[device.hostname]);
    field("phase", fabric.nameOf(device.phase));
    flag("omitted", device.isOmitted);
    flag("external", device.isExternal);
    out << '\n';
    for (const ir::LineCard &card : fabric.lineCardsOf(id)) {
      out << "  card " << fabric.bayOf(card).name;
      field("part", partName(fabric, fabric.bayOf(card).card));
      field("phase", fabric.nameOf(card.phase));
      out << '\n';
    }
    printCages("  ", device.part, device.firstCage);
    for (const ir::AdapterId each : fabric.adaptersOf(device)) {
      const ir::Adapter &adapter = fabric.adapters[each];
      out << "  adapter " << fabric.symbols[adapter.name];
      field("role", fabric.roles[adapter.role].name);
      field("part", partName(fabric, adapter.part));
      field("slot", slotName(fabric, adapter));
      flag("built-in", adapter.isBuiltIn());
      out << '\n';
      printCages("    ", adapter.part, adapter.firstCage);
    }
  }

  /// Those that are not simply empty.
  void printCages(llvm::StringRef indent, PartId part, ir::CageId first) {
    if (!isSet(part) || !isSet(first))
      return;
    for (const auto &[index, spec] :
         llvm::enumerate(fabric.catalog[part].cages)) {
      const auto id = static_cast<ir::CageId>(indexOf(first) + index);
      const ir::Cage &cage = fabric.cages[id];
      if (cage.ways == 0 && fabric.reservedLanesOf(id) == 0 && !cage.isDisabled)
        continue;
      out << indent << "cage " << spec.name;
      field("ways", cage.ways > 0 ? std::to_string(cage.ways) : "");
      field("upper-ways",
            cage.upperWays > 0 ? std::to_string(cage.upperWays) : "");
      if (const ir::CageConverters *held = fabric.convertersIn(id))
        for (const PartId converter : held->parts)
          field("converter", partName(fabric, converter));
      field("module", partName(fabric, cage.module));
      flag("reserved", fabric.reservedLanesOf(id) != 0);
      flag("disabled", cage.isDisabled);
      out << '\n';
    }
  }

  void printLink(const ir::Link &link) {
    print(out, "link {}: {} -> {}", fabric.labelOf(link),
          fabric.describe(link.a()), fabric.describe(link.b()));
    field("network", fabric.nameOf(fabric.networkOf(link)));
    field("phase", fabric.nameOf(link.phase));
    field("route",
          fabric.routeLengthOf(link) ? fabric.routeLengthOf(link).str() : "");
    print(out, "\n  from {}",
          input.sources.describe(fabric.statementOf(link).range));
    if (isSet(fabric.frameOf(link)))
      out << " where " << fabric.describe(fabric.frameOf(link));
    out << '\n';
    for (const ir::Side side : ir::bothSides)
      if (isSet(link.mode(side))) {
        const PortMode &mode = fabric.modes[link.mode(side)];
        print(out, "  end {}: {} {} as {} x {} from lane {}\n", sideName(side),
              spelling(mode.protocol), mode.speed, mode.lanes, mode.laneRate(),
              fabric.ports[link.end(side).port].firstLane() + 1);
      }
    for (const ir::Segment &segment : fabric.segmentsOf(link))
      print(out, "  hop {} part={} leg={} head={} strand={}\n",
            fabric.cableIdOf(segment.cable),
            partName(fabric, fabric.cables[segment.cable].part),
            segment.leg + 1, sideName(segment.headSide), segment.channel + 1);
    ir::forEachJack(
        fabric, link, [&](const ir::PanelJack &jack, uint32_t rear) {
          print(out, "  jack {}:{}", fabric.nameOf(jack.panel),
                spellPosition(jack));
          field("trunk-position", rear > 0 ? std::to_string(rear) : "");
          out << '\n';
        });
    for (const llvm::StringRef code : waivedCodesOf(fabric, fabric.idOf(link)))
      out << "  waived " << code << '\n';
  }

  static char sideName(ir::Side side) {
    return side == ir::Side::A ? 'a' : 'b';
  }

  const EmitInput &input;
  const ir::Fabric &fabric;
  llvm::raw_ostream &out;
};

void writeIr(const EmitInput &input, llvm::raw_ostream &out) {
  IrPrinter(input, out).printAll();
}

} // namespace

extern const Backend irBackend = {
    .name = "ir",
    .summary = "the compiler's link IR, to look inside",
    .write = writeIr,
};

} // namespace fabc
