// The net file of the ibsim simulator, which is also what ibnetdiscover prints.
#include "Subnet.h"

namespace fabc {
namespace {

using namespace exports;

constexpr llvm::StringLiteral formats[] = {"true-speed", "hdr"};
/// A description has 63 characters, which a host shares with its adapter.
constexpr NameRule deviceRule{"-_.", 47}, adapterRule{"-_.", 15};

class NetWriter {
public:
  NetWriter(const Exporter &source, llvm::raw_ostream &stream)
      : exporter(source), subnet(source), out(stream) {}

  void write() {
    for (uint32_t node = 0; node < subnet.nodes.size(); ++node)
      writeNode(node);
  }

private:
  /// Made-up GUIDs have the "locally administered" bit, and leave room for
  /// ibsim to add port numbers.
  uint64_t guidOf(uint32_t node) const {
    const uint64_t known = subnet.nodes[node].guid;
    return known != 0 ? known : 0x0200'0000'0000'0000 + ((node + 1ULL) << 8);
  }

  std::string idOf(uint32_t node) const {
    return fmt::format("\"{}-{:016x}\"",
                       subnet.nodes[node].isSwitch ? 'S' : 'H', guidOf(node));
  }

  std::string portOf(uint32_t node, unsigned port) const {
    return subnet.nodes[node].isSwitch
               ? fmt::format("[{}]", port)
               : fmt::format("[{}]({:x})", port, guidOf(node) + port);
  }

  std::string describe(uint32_t index) const {
    const Subnet::IbNode &node = subnet.nodes[index];
    return fmt::format("\"{}{}{}\"", exporter.siteName(node.device),
                       node.adapter.empty() ? "" : " ", node.adapter);
  }

  std::string rateOf(ir::LinkId link) const {
    const Signal signal =
        signalOf(exporter.fabric, exporter.fabric.links[link]);
    const bool isCapped = exporter.input.options.format == "hdr" &&
                          signal.laneRate > Speed::of(50);
    return fmt::format("{}x{}", signal.lanes,
                       isCapped ? "HDR" : signal.generation);
  }

  void writeNode(uint32_t index) {
    const Subnet::IbNode &node = subnet.nodes[index];
    exporter.checkedName(node.device, deviceRule);
    if (!node.adapter.empty())
      exporter.checked(node.adapter, exporter.rangeOf(node.device),
                       adapterRule);

    const uint64_t guid = guidOf(index);
    print(out, "vendid=0x2c9\ndevid=0x0\nsysimgguid={:#x}\n", guid);
    if (node.isSwitch)
      print(out,
            "switchguid={0:#x}({0:x})\n"
            "Switch\t{1} {2}\t\t# {3} enhanced port 0 lid 0 lmc 0\n",
            guid, node.portCount, idOf(index), describe(index));
    else
      print(out, "caguid={:#x}\nCa\t{} {}\t\t# {}\n", guid, node.portCount,
            idOf(index), describe(index));
    for (const auto &[port, peer] : node.peers)
      print(out, "{}\t{}{}\t\t# {}{} lid 0 {}\n", portOf(index, port),
            idOf(peer.node), portOf(peer.node, peer.port),
            node.isSwitch ? "" : "lid 0 lmc 0 ", describe(peer.node),
            rateOf(peer.link));
    out << '\n';
  }

  const Exporter &exporter;
  Subnet subnet;
  llvm::raw_ostream &out;
};

void exportIbSim(const EmitInput &input, DiagEngine &diags,
                 llvm::raw_ostream &out) {
  const Exporter exporter(input, "ibsim", diags);
  NetWriter(exporter, out).write();
}

} // namespace

extern const Backend ibSimBackend = {
    .name = "ibsim",
    .summary = "a net file for the InfiniBand simulator",
    .formats = formats,
    .check = FileExport<exportIbSim>::check,
    .write = FileExport<exportIbSim>::write,
};

} // namespace fabc
