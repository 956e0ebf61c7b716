// The graph for Graphviz: a rank for each tier, and an edge for each link.
#include "fabc/Analysis/Tiers.h"
#include "fabc/Emit/Backend.h"
#include "fabc/Emit/LinkText.h"
#include "fabc/Emit/SharedFacts.h"

namespace fabc {
namespace {

/// Past this many devices in a tier, tiers are columns, where names stack
/// closely, and the layout trades polish for speed.
constexpr size_t mostInARow = 24;
constexpr size_t largestScale = 6;

constexpr llvm::StringLiteral tierFills[] = {"#e8eef4", "#cfe8d5", "#fde3b8",
                                             "#e5d4ef"};
constexpr llvm::StringLiteral networkColours[] = {
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#555555"};

/// Writes a quoted string. Where it `isShown`, Graphviz would read entities.
void quote(llvm::raw_ostream &out, llvm::StringRef text, bool isShown = false) {
  out << '"';
  const llvm::StringRef plain = text.take_while(
      [](char byte) { return byte != '"' && byte != '\\' && byte != '&'; });
  out << plain;
  for (const char byte : text.drop_front(plain.size())) {
    if (byte == '"' || byte == '\\')
      out << '\\';
    out << byte;
    if (byte == '&' && isShown)
      out << "amp;";
  }
  out << '"';
}

void writeLayout(size_t widest, llvm::raw_ostream &out) {
  if (widest <= mostInARow)
    print(out, "  graph [rankdir=BT, ranksep={}, nodesep=0.2];\n",
          1 + widest / 8);
  else
    print(out, "  graph [rankdir=LR, ranksep={}, nodesep=0.04, mclimit=0.1];\n",
          2 + widest / 12);
  out << "  graph [splines=line, outputorder=edgesfirst];\n"
         "  node [shape=box, style=filled, fontname=Helvetica, fontsize=11, "
         "height=0.25];\n"
         "  edge [arrowhead=none];\n";
}

void writeNode(const ir::Fabric &fabric, ir::DeviceId id,
               llvm::raw_ostream &out) {
  const ir::Device &device = fabric.devices[id];
  const llvm::StringRef name = fabric.nameOf(id);
  out << "    ";
  quote(out, name);
  out << " [role=";
  quote(out, fabric.roles[device.role].name);
  if (isSet(device.part)) {
    out << ", part=";
    quote(out, partName(fabric, device.part));
  }
  if (device.isExternal)
    out << ", external=true, style=\"filled,dashed\"";
  // Graphviz takes a name that starts with % for one of its own making.
  if (name.find_first_of("&\\%") != llvm::StringRef::npos) {
    out << ", label=";
    quote(out, name, /*isShown=*/true);
  }
  out << "];\n";
}

void writeEdges(const EmitInput &input, bool isDense, llvm::raw_ostream &out) {
  const ir::Fabric &fabric = input.fabric;
  LinkText text(fabric);
  llvm::SmallDenseMap<size_t, size_t> colours;
  for (const ir::Link &link : fabric.links) {
    const size_t colour =
        colours.try_emplace(indexOf(fabric.networkOf(link)), colours.size())
            .first->second;
    if (!input.selection.has(fabric, link))
      continue;
    text.read(link);
    out << "  ";
    quote(out, text.a.device);
    out << " -> ";
    quote(out, text.b.device);
    out << " [tooltip=";
    quote(out, text.label, /*isShown=*/true);
    out << ", a_port=";
    quote(out, text.a.port);
    out << ", b_port=";
    quote(out, text.b.port);
    out << ", network=";
    quote(out, text.network);
    out << ", color=\"" << networkColours[colour % std::size(networkColours)]
        << (isDense ? "50" : "") << "\"];\n";
  }
}

void writeDot(const EmitInput &input, llvm::raw_ostream &out) {
  const ir::Fabric &fabric = input.fabric;
  const auto shown = shownDevices(fabric, input.selection);
  const auto &tiers = input.facts->tiers();
  std::map<uint32_t, std::vector<ir::DeviceId>> ranks;
  for (const ir::DeviceId id : fabric.devices.ids())
    if (shown[id] && isGraphNode(fabric.devices[id]))
      ranks[tiers[id]].push_back(id);
  size_t widest = 0;
  for (const auto &[tier, devices] : ranks)
    widest = std::max(widest, devices.size());

  out << "digraph fabric {\n";
  writeLayout(widest, out);
  for (const auto &[tier, devices] : ranks) {
    print(out, "  subgraph tier{} {{\n    rank=same;\n", tier);
    print(out, "    node [tier={}, fillcolor=\"{}\"];\n", tier,
          tierFills[tier % std::size(tierFills)]);
    // Larger boxes spread a short column out beside the longest.
    if (const size_t scale = std::min(widest / devices.size(), largestScale);
        widest > mostInARow && scale > 1)
      print(out, "    node [height={}, fontsize={}];\n", 0.25 * scale,
            9 * scale);
    for (const ir::DeviceId id : devices)
      writeNode(fabric, id, out);
    out << "  }\n";
  }
  writeEdges(input, widest > mostInARow, out);
  out << "}\n";
}

} // namespace

extern const Backend dotBackend = {
    .name = "dot",
    .summary = "the graph for Graphviz, ranked by tier",
    .fileName = "fabric.dot",
    .inBuild = InBuild::Always,
    .write = writeDot,
};

} // namespace fabc
