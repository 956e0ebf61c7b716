// A containerlab topology: a Linux container for each device, and a virtual
// Ethernet pair for each link.
#include "Exporter.h"

#include "llvm/Support/JSON.h"

namespace fabc {
namespace {

using namespace exports;
using namespace ir;

constexpr NameRule nameRule{"-_.", 63};
constexpr size_t maxInterfaceBytes = 15;

/// JSON's strings are YAML's too.
std::string yamlText(llvm::StringRef text) {
  std::string result;
  llvm::raw_string_ostream(result) << llvm::json::Value(text);
  return result;
}

/// Cumulus's names are Linux interfaces as they are.
bool isCumulusName(llvm::StringRef name) {
  return name.size() <= maxInterfaceBytes && name.consume_front("swp") &&
         name.find_first_not_of("0123456789s") == llvm::StringRef::npos;
}

void exportLab(const EmitInput &input, DiagEngine &diags,
               llvm::raw_ostream &out) {
  const Exporter exporter(input, "containerlab", diags);
  const Fabric &fabric = input.fabric;
  const std::vector<LinkId> links = exporter.links(std::nullopt);
  print(
      out,
      "name: {}\ntopology:\n  defaults: {{kind: linux, image: \"debian:12\"}}\n"
      "  nodes:\n",
      yamlText(slugOf(exporter.specName())));
  for (const DeviceId device : exporter.devicesOf(links))
    print(out, "    {}: {{labels: {{role: {}}}}}\n",
          yamlText(exporter.checkedName(device, nameRule)),
          yamlText(fabric.roles[fabric.devices[device].role].name));

  out << "  links:\n";
  // eth0 is the container's own management port.
  Store<DeviceId, uint32_t> lastNumbers(fabric.devices.idCount());
  for (const LinkId id : links) {
    const Link &link = fabric.links[id];
    out << "    - type: veth\n      endpoints:\n";
    for (const End &end : link.ends) {
      const llvm::StringRef vendor = fabric.ports[end.port].vendorName;
      print(out, "        - {{node: {}, interface: {}}}\n",
            yamlText(exporter.siteName(end.device)),
            isCumulusName(vendor) && !isSet(end.adapter)
                ? vendor.str()
                : fmt::format("eth{}", ++lastNumbers[end.device]));
    }
    print(out, "      labels: {{label: {}, a_port: {}, b_port: {}}}\n",
          yamlText(fabric.labelOf(link)), yamlText(fabric.portNameOf(link.a())),
          yamlText(fabric.portNameOf(link.b())));
  }
}

} // namespace

extern const Backend containerLabBackend = {
    .name = "containerlab",
    .summary = "a containerlab topology of Linux containers",
    .check = FileExport<exportLab>::check,
    .write = FileExport<exportLab>::write,
};

} // namespace fabc
