// The `Links` sheet of NVIDIA's Cable Validation Tool.
#include "Exporter.h"

#include "fabc/Formats/Table.h"

namespace fabc {
namespace {

using namespace exports;
using namespace ir;

constexpr NameRule nameRule{"-_.", 253};

std::string hostPortOf(const Exporter &exporter, const Link &link, Side side) {
  const Fabric &fabric = exporter.fabric;
  const End &end = link.end(side);
  const llvm::StringRef name = interfaceAt(fabric, link, side);
  if (!name.empty())
    return name.str();
  reportLink(exporter.diags, fabric, link, diag::ExportPortName,
             fabric.statementOf(link).rangeOf(side),
             "the name of `{}` on its host is not known, so CVT will expect "
             "`{}`",
             fabric.describe(end), fabric.portNameOf(end))
      .help("name each port of its adapter in an asset file, or with `set "
            "server NAME nic NAME device \"ens1np0\"`");
  return fabric.portNameOf(end);
}

/// A switch port by its name in NVOS or Cumulus, or else by its InfiniBand
/// number; a host's by its name there.
std::string portOf(const Exporter &exporter, const Link &link, Side side) {
  const Fabric &fabric = exporter.fabric;
  const End &end = link.end(side);
  const Port &port = fabric.ports[end.port];
  if (isSet(end.adapter))
    return hostPortOf(exporter, link, side);
  if (!port.type)
    return fabric.portNameOf(end);
  std::string number = fabric.legNumberOf(port);
  if (number.empty() || port.vendorName.starts_with("sw"))
    return (port.vendorName.empty() ? port.name : port.vendorName).str();
  return number;
}

void fillLinks(const Exporter &exporter, Table &table) {
  const Fabric &fabric = exporter.fabric;
  const auto moduleOf = [&](const End &end) {
    const Part *module = fabric.partOrNull(fabric.moduleOf(end));
    return module ? module->name : "";
  };
  table.setColumns({"A-Node", "A-Port", "Z-Node", "Z-Port", "Protocol",
                    "A-Module-PN", "Z-Module-PN", "Source-Ref"});
  int64_t rows = 0;
  for (const LinkId id : exporter.links(std::nullopt)) {
    const Link &link = fabric.links[id];
    const std::optional<Protocol> protocol = fabric.protocolOf(link);
    if (!protocol)
      reportLink(exporter.diags, fabric, link, diag::ExportPort,
                 fabric.statementOf(link).range,
                 "`cvt` needs the protocol of each link")
          .help("put it in a `network` block, or give its ends parts");
    table.addRow({exporter.checkedName(link.a().device, nameRule),
                  portOf(exporter, link, Side::A),
                  exporter.checkedName(link.b().device, nameRule),
                  portOf(exporter, link, Side::B),
                  protocol == Protocol::InfiniBand ? "ib" : "ethernet",
                  moduleOf(link.a()), moduleOf(link.b()),
                  Cell::integer(++rows)});
  }
}

void exportLinks(const EmitInput &input, DiagEngine &diags,
                 llvm::raw_ostream &out) {
  const Exporter exporter(input, "cvt", diags);
  writeCsv(out, [&](Table &table) { fillLinks(exporter, table); });
}

} // namespace

extern const Backend cableValidationBackend = {
    .name = "cvt",
    .summary = "the links sheet of NVIDIA's Cable Validation Tool",
    .check = FileExport<exportLinks>::check,
    .write = FileExport<exportLinks>::write,
};

} // namespace fabc
