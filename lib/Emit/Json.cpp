// The whole fabric as JSON, a record a line. docs/fabric.schema.json describes
// it. A member that most fabrics have no use for is written only where it
// applies.
#include "fabc/Analysis/LineCards.h"
#include "fabc/Analysis/Ownership.h"
#include "fabc/Analysis/Tiers.h"
#include "fabc/Analysis/Waivers.h"
#include "fabc/Catalog/Media.h"
#include "fabc/Emit/Backend.h"
#include "fabc/Emit/DeviceText.h"
#include "fabc/Emit/LinkText.h"
#include "fabc/Emit/Location.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Formats/JsonRecord.h"
#include "fabc/IR/Route.h"
#include "fabc/IR/Sockets.h"

namespace fabc {
namespace {

/// It changes only if a member is removed or comes to mean something else.
constexpr unsigned formatVersion = 1;

llvm::StringRef nameOf(std::optional<Protocol> protocol) {
  return protocol ? spelling(*protocol) : "";
}

class JsonWriter {
public:
  JsonWriter(const EmitInput &input, llvm::raw_ostream &stream)
      : fabric(input.fabric), facts(*input.facts), selection(input.selection),
        out(stream), words(fabric), namedParts(fabric.catalog.idCount(), false),
        namedCables(fabric.cables.size(), false) {}

  void write() {
    print(out, "{{\"format\":\"fabc-fabric\",\"version\":{}", formatVersion);
    array("phases", [&] { writePhases(); });
    array("networks", [&] { writeNetworks(); });
    array("devices", [&] { writeDevices(); });
    array("links", [&] { writeLinks(); });
    array("cables", [&] { writeCables(); });
    array("parts", [&] { writeParts(); });
    out << "}\n";
  }

private:
  void array(llvm::StringRef key, llvm::function_ref<void()> writeRecords) {
    out << ",\n\"" << key << "\":[";
    isFirst = true;
    writeRecords();
    out << "\n]";
  }

  JsonRecord nextRecord() {
    out << (std::exchange(isFirst, false) ? "\n" : ",\n");
    return JsonRecord(out);
  }

  /// The name of a part, which `parts` will then describe.
  llvm::StringRef mention(PartId part) {
    if (!isSet(part))
      return {};
    const Part &named = fabric.catalog[part];
    namedParts[named.orderedAs] = true;
    return named.name;
  }

  void writePhases() {
    for (const ir::Phase &phase : fabric.phases)
      nextRecord().text("name", phase.name);
  }

  void writeNetworks() {
    Store<ir::NetworkId, bool> isUsed(fabric.networks.size(), false);
    for (const ir::Link &link : fabric.links)
      isUsed[fabric.networkOf(link)] = true;
    for (const ir::NetworkId id : fabric.networks.ids()) {
      const ir::Network &network = fabric.networks[id];
      if (!selection.has(id) || !(isUsed[id] || network.range.isValid()))
        continue;
      JsonRecord record = nextRecord();
      record.text("name", network.name);
      record.text("protocol", nameOf(network.protocol));
      record.quantity("speed_gbps", network.speed);
      record.number("planes", network.planes);
    }
  }

  void writeDevices() {
    const auto shown = shownDevices(fabric, selection);
    const auto &tiers = facts.tiers();
    for (const ir::DeviceId id : fabric.devices.ids())
      if (shown[id])
        writeDevice(id, tiers[id]);
  }

  void writeDevice(ir::DeviceId id, uint32_t tier) {
    const ir::Device &device = fabric.devices[id];
    llvm::SmallString<32> location;
    appendLocation(location, fabric, id);
    JsonRecord record = nextRecord();
    record.text("name", fabric.nameOf(id));
    record.text("hostname", fabric.symbols[device.hostname]);
    record.text("role", fabric.roles[device.role].name);
    record.text("kind", kindName(device.kind));
    record.text("part", mention(device.part));
    record.text("phase", fabric.nameOf(device.phase));
    record.text("location", location);
    record.number("tier",
                  isGraphNode(device) ? std::optional(tier) : std::nullopt);
    record.array("adapters", [&] {
      for (const ir::AdapterId each : fabric.adaptersOf(device)) {
        const ir::Adapter &adapter = fabric.adapters[each];
        record.objectItem([&] {
          record.text("name", fabric.symbols[adapter.name]);
          record.text("role", fabric.roles[adapter.role].name);
          record.text("part", mention(adapter.part));
          record.text("slot", slotName(fabric, adapter));
          record.flag("built_in", adapter.isBuiltIn());
        });
      }
    });
    if (const auto cards = fabric.lineCardsOf(id); !cards.empty())
      record.array("line_cards", [&] {
        for (const ir::LineCard &card : cards)
          record.objectItem([&] {
            record.text("bay", fabric.bayOf(card).name);
            record.text("part", mention(fabric.bayOf(card).card));
            record.text("phase", fabric.nameOf(card.phase));
          });
      });
    record.flagIf("external", device.isExternal);
  }

  void writeLinks() {
    for (const ir::Link &link : fabric.links)
      if (selection.has(fabric, link))
        writeLink(link);
  }

  void writeLink(const ir::Link &link) {
    words.read(link);
    JsonRecord record = nextRecord();
    record.text("label", words.label);
    record.text("network", words.network);
    record.text("phase", words.phase);
    record.text("protocol", nameOf(fabric.protocolOf(link)));
    record.quantity("speed_gbps", fabric.speedOf(link));
    record.object("a", [&] { writeEnd(record, link.a(), words.a); });
    record.object("b", [&] { writeEnd(record, link.b(), words.b); });
    record.quantity("route_m", fabric.routeLengthOf(link));
    record.array("hops", [&] {
      for (const ir::Segment &segment : fabric.segmentsOf(link))
        record.objectItem([&] { writeHop(record, segment); });
    });
    if (link.segmentCount > 1)
      writeJacks(record, link);
    if (const auto codes = waivedCodesOf(fabric, fabric.idOf(link));
        !codes.empty())
      record.array("waivers", [&] {
        for (const llvm::StringRef code : codes)
          record.objectItem([&] {
            record.text("code", code);
            record.text("reason",
                        fabric.waivers[fabric.statementOf(link).waiver].reason);
          });
      });
  }

  void writeHop(JsonRecord &record, const ir::Segment &segment) {
    namedCables[segment.cable] = true;
    record.text("cable", idOf(segment.cable));
    record.number("leg", segment.leg + 1);
    record.number("strand", segment.channel + 1);
    const CableSpec &spec =
        *fabric.catalog[fabric.cables[segment.cable].part].cable;
    if (spec.isShuffle()) {
      record.number("head", spec.plugOf(segment.leg, WhichEnd::Head) + 1);
      record.number("tail", spec.plugOf(segment.leg, WhichEnd::Tail) + 1);
    }
  }

  /// Hops do not tell where the cords are in a box, a coupler or a cassette.
  void writeJacks(JsonRecord &record, const ir::Link &link) {
    const ir::LinkId id = fabric.idOf(link);
    const auto hasFibre = [&](const ir::PanelJack &jack) {
      return ir::hasOwnFibre(fabric, jack.panel);
    };
    if (llvm::all_of(ir::passagesOf(fabric, id, 0),
                     [&](const ir::Passage &passage) {
                       return passage.hasTrunk() &&
                              llvm::none_of(passage.jacks, hasFibre);
                     }))
      return;
    record.array("jacks", [&] {
      for (unsigned channel = 0;
           channel <= fabric.segmentsOf(link).back().channel; ++channel)
        for (const ir::Passage &passage : ir::passagesOf(fabric, id, channel))
          for (const ir::PanelJack &jack : passage.jacks)
            record.objectItem([&] {
              record.text("panel", fabric.nameOf(jack.panel));
              record.number("position", jack.position);
              record.flag("rear", jack.isRear);
              record.number("strand", channel + 1);
            });
    });
  }

  void writeEnd(JsonRecord &record, const ir::End &end,
                const LinkText::End &text) {
    record.text("device", text.device);
    record.text("adapter",
                isSet(end.adapter) ? fabric.nameOf(end.adapter) : "");
    record.text("port", text.port);
    record.text("vendor_port", text.vendorPort);
    record.text("module", mention(fabric.moduleOf(end)));
    const ir::Port &port = fabric.ports[end.port];
    if (!port.vendorAlias.empty())
      record.text("vendor_alias", port.vendorAlias);
    if (const ir::CageConverters *held = fabric.convertersIn(end.cage))
      record.array("converters", [&] {
        for (const PartId converter : held->parts)
          record.textItem(mention(converter));
      });
    record.flagIf("built_in_optics", port.type && port.type->optics);
    if (const ir::LineCard *card = lineCardAt(fabric, end))
      record.text("bay", fabric.bayOf(*card).name);
  }

  /// Those that the links run over, and those that the selection buys.
  void writeCables() {
    const Ownership owners = findOwnership(fabric);
    for (const ir::CableId id : fabric.cables.ids()) {
      const ir::Cable &cable = fabric.cables[id];
      const bool isBought = isSet(cable.part) &&
                            selection.has(fabric.phaseOf(id)) &&
                            selection.has(owners.cables[id]);
      if (!namedCables[id] && !isBought)
        continue;
      JsonRecord record = nextRecord();
      record.text("id", idOf(id));
      record.text("part", mention(cable.part));
      record.quantity("length_m", fabric.catalog[cable.part].length);
      record.text("phase", fabric.nameOf(fabric.phaseOf(id)));
    }
  }

  void writeParts() {
    for (const Part &part : fabric.catalog.all()) {
      if (!namedParts[part.id])
        continue;
      JsonRecord record = nextRecord();
      record.text("name", part.name);
      record.text("category", spelling(part.kind));
      record.text("vendor", part.vendor);
      record.text("description", part.description);
      if (part.orderNumber != part.name)
        record.text("order_number", part.orderNumber);
    }
  }

  /// It lasts until the next call.
  llvm::StringRef idOf(ir::CableId cable) {
    cableId.clear();
    fabric.appendCableId(cableId, cable);
    return cableId;
  }

  const ir::Fabric &fabric;
  SharedFacts &facts;
  const Selection &selection;
  llvm::raw_ostream &out;
  LinkText words;
  llvm::SmallString<64> cableId;
  Store<PartId, bool> namedParts;
  Store<ir::CableId, bool> namedCables;
  bool isFirst = true;
};

void writeJson(const EmitInput &input, llvm::raw_ostream &out) {
  JsonWriter(input, out).write();
}

} // namespace

extern const Backend jsonBackend = {
    .name = "json",
    .summary = "the whole fabric as JSON, for scripts",
    .fileName = "fabric.json",
    .inBuild = InBuild::Always,
    .write = writeJson,
};

} // namespace fabc
