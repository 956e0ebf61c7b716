// The `Links` sheet of NVIDIA's Cable Validation Tool.
#include "Exporter.h"

#include "fabc/Formats/Table.h"

namespace fabc {
namespace {

using namespace exports;
using namespace ir;

constexpr NameRule nameRule{"-_.", 253};

/// A switch port by its name in NVOS or Cumulus, or else by its InfiniBand
/// number; a host's by its adapter.
std::string portOf(const Fabric &fabric, const End &end) {
  const Port &port = fabric.ports[end.port];
  if (isSet(end.adapter) || !port.type)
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
  for (const LinkId id : exporter.links(std::nullopt)) {
    const Link &link = fabric.links[id];
    const std::optional<Protocol> protocol = fabric.protocolOf(link);
    if (!protocol)
      reportLink(exporter.diags, fabric, link, diag::ExportPort,
                 fabric.statementOf(link).range,
                 "`cvt` needs the protocol of each link")
          .help("put it in a `network` block, or give its ends parts");
    table.addRow({exporter.checkedName(link.a().device, nameRule),
                  portOf(fabric, link.a()),
                  exporter.checkedName(link.b().device, nameRule),
                  portOf(fabric, link.b()),
                  protocol == Protocol::InfiniBand ? "ib" : "ethernet",
                  moduleOf(link.a()), moduleOf(link.b()),
                  fabric.labelOf(link)});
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
