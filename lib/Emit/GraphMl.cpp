// The graph as GraphML: a node for each device and an edge for each link.
#include "fabc/Analysis/Tiers.h"
#include "fabc/Emit/Backend.h"
#include "fabc/Emit/DeviceText.h"
#include "fabc/Emit/LinkText.h"
#include "fabc/Emit/Location.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Formats/Xml.h"

namespace fabc {
namespace {

/// The id of a key is its name, unless both nodes and edges have that name.
struct Key {
  llvm::StringRef id, domain, type = "string", name = {};
};

constexpr Key keys[] = {
    {"role", "node"},
    {"kind", "node"},
    {"part", "node"},
    {"hostname", "node"},
    {"location", "node"},
    {"node_phase", "node", "string", "phase"},
    {"tier", "node", "int"},
    {"label", "edge"},
    {"network", "edge"},
    {"phase", "edge"},
    {"speed_gbps", "edge", "double"},
    {"a_port", "edge"},
    {"a_module", "edge"},
    {"b_port", "edge"},
    {"b_module", "edge"},
    {"cable", "edge"},
    {"cable_id", "edge"},
    {"length_m", "edge", "double"},
    {"route_m", "edge", "double"},
};

class GraphMlWriter {
public:
  GraphMlWriter(const EmitInput &source, llvm::raw_ostream &stream)
      : input(source), fabric(source.fabric), out(stream), text(fabric) {}

  void write() {
    out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
           "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n";
    for (const Key &key : keys)
      declare(key);
    if (llvm::any_of(fabric.devices, [](const ir::Device &device) {
          return device.isExternal;
        }))
      declare({"external", "node", "boolean"});
    out << "<graph id=\"fabric\" edgedefault=\"directed\">\n";
    const auto shown = shownDevices(fabric, input.selection);
    const auto &tiers = input.facts->tiers();
    for (const ir::DeviceId id : fabric.devices.ids())
      if (shown[id] && isGraphNode(fabric.devices[id]))
        writeNode(id, tiers[id]);
    for (const ir::Link &link : fabric.links)
      if (input.selection.has(fabric, link))
        writeEdge(link);
    out << "</graph>\n</graphml>\n";
  }

private:
  void declare(const Key &key) {
    print(out,
          "<key id=\"{}\" for=\"{}\" attr.name=\"{}\" attr.type=\"{}\"/>\n",
          key.id, key.domain, key.name.empty() ? key.id : key.name, key.type);
  }

  /// What is not known is left out.
  [[gnu::always_inline]] void data(llvm::StringLiteral key,
                                   llvm::StringRef value) {
    if (!value.empty())
      out << "<data key=\"" << key << "\">" << XmlText{value} << "</data>";
  }

  template <Dimension D>
  [[gnu::always_inline]] void data(llvm::StringLiteral key, Quantity<D> value) {
    if (value)
      data(key, value.decimal());
  }

  void writeNode(ir::DeviceId id, uint32_t tier) {
    const ir::Device &device = fabric.devices[id];
    llvm::SmallString<32> location;
    appendLocation(location, fabric, id);
    out << "<node id=\"" << XmlText{fabric.nameOf(id)} << "\">";
    data("role", fabric.roles[device.role].name);
    data("kind", kindName(device.kind));
    data("part", partName(fabric, device.part));
    data("hostname", fabric.symbols[device.hostname]);
    data("location", location);
    data("node_phase", fabric.nameOf(device.phase));
    data("tier", std::to_string(tier));
    data("external", device.isExternal ? "true" : "");
    out << "</node>\n";
  }

  void writeEdge(const ir::Link &link) {
    text.read(link);
    out << "<edge id=\"" << XmlText{text.label} << "\" source=\""
        << XmlText{text.a.device} << "\" target=\"" << XmlText{text.b.device}
        << "\">";
    data("label", text.label);
    data("network", text.network);
    data("phase", text.phase);
    data("speed_gbps", fabric.speedOf(link));
    data("a_port", text.a.port);
    data("a_module", text.a.module);
    data("b_port", text.b.port);
    data("b_module", text.b.module);
    data("cable", text.cable);
    data("cable_id", text.cableId);
    data("length_m", text.length);
    data("route_m", fabric.routeLengthOf(link));
    out << "</edge>\n";
  }

  const EmitInput &input;
  const ir::Fabric &fabric;
  llvm::raw_ostream &out;
  LinkText text;
};

void writeGraphMl(const EmitInput &input, llvm::raw_ostream &out) {
  GraphMlWriter(input, out).write();
}

} // namespace

extern const Backend graphMlBackend = {
    .name = "graphml",
    .summary = "the graph as GraphML, for NetworkX, Gephi or yEd",
    .fileName = "fabric.graphml",
    .inBuild = InBuild::Always,
    .write = writeGraphMl,
};

} // namespace fabc
