// The topology.dot of Cumulus Linux's Prescriptive Topology Manager.
#include "Exporter.h"

#include "fabc/Analysis/Nodes.h"

namespace fabc {
namespace {

using namespace exports;
using namespace ir;

/// With no quote, backslash or colon, and short enough for lines of 1,024
/// bytes.
constexpr NameRule deviceRule{"-_.", 253}, portRule{"-_./", 64};

/// The name that LLDP reports for a port; empty if it is not known.
std::string interfaceOf(const Exporter &exporter, const End &end,
                        bool isSwitch) {
  const Port &port = exporter.fabric.ports[end.port];
  if (isSet(end.adapter)) {
    bool isOwnDevice = false;
    const llvm::StringRef name = exporter.deviceName(end, &isOwnDevice);
    // An RDMA device is no interface, and a card's name is its first port's.
    const bool namesPort =
        isOwnDevice || port.name.empty() || port.name == "P1";
    return namesPort && !name.starts_with("mlx") ? name.str() : "";
  }
  if (port.type)
    return port.vendorName.str();
  if (port.number == 0)
    return port.name.str();
  return isSwitch ? fmt::format("swp{}", port.number) : "";
}

void exportPtm(const EmitInput &input, DiagEngine &diags,
               llvm::raw_ostream &out) {
  const Exporter exporter(input, "ptm", diags);
  const Fabric &fabric = input.fabric;
  const Nodes nodes(fabric);
  out << "graph G {\n  hostnametype=\"hostname\"\n";
  for (const LinkId id : exporter.links(Protocol::Ethernet)) {
    const Link &link = fabric.links[id];
    bool hasHost = false;
    for (const Side side : bothSides) {
      const End &end = link.end(side);
      const SourceRange where = fabric.statementOf(link).rangeOf(side);
      const bool isSwitch = nodes.all[nodes.at(link, side)].isSwitch;
      hasHost |= !isSwitch;
      std::string interface = interfaceOf(exporter, end, isSwitch);
      if (interface.empty()) {
        interface = fabric.portNameOf(end);
        reportLink(
            diags, fabric, link, diag::ExportPortName, where,
            "the interface of `{}` is not known, so PTM will expect `{}`",
            fabric.describe(end), interface)
            .help(
                "name the interface so on the device, or give an adapter's "
                "with "
                "`set server NAME nic NAME device \"eth1\"` or an asset file");
      }
      print(out, "{}\"{}\":\"{}\"", side == Side::A ? "  " : " -- ",
            exporter.checkedName(end.device, deviceRule),
            exporter.checked(interface, where, portRule));
    }
    // A Linux host sends its MAC address as the port's id, and its name as the
    // description.
    out << (hasHost ? " [LLDP=\"match_type=portdescr\"]\n" : "\n");
  }
  out << "}\n";
}

} // namespace

extern const Backend ptmBackend = {
    .name = "ptm",
    .summary = "topology.dot for Cumulus Linux's cable checker",
    .check = FileExport<exportPtm>::check,
    .write = FileExport<exportPtm>::write,
};

} // namespace fabc
