// LLDP neighbours as entries of several lines each.
#include "Lldp.h"

namespace fabc::capture {
namespace {

bool startsAristaPort(llvm::StringRef line) {
  return line.starts_with("Interface ") && line.contains(" detected ") &&
         line.contains("LLDP neighbor");
}

constexpr llvm::StringLiteral junosStart = "LLDP Neighbor Information:",
                              ciscoStart = "Chassis id:";

} // namespace

bool LldpEntries::recognises(llvm::StringRef line) {
  return startsAristaPort(line) || line == "LLDP neighbors:" ||
         line == junosStart || line.starts_with("Local Port id:") ||
         (line.starts_with("lldp.") && line.contains('='));
}

/// `lldp.eth1.chassis.name=leaf1`. Each neighbour starts with `via`.
void LldpEntries::readKeyValue(llvm::StringRef line) {
  neighbours.startList("lldpd keyvalue");
  auto [key, value] = line.drop_front(strlen("lldp.")).split('=');
  if (key.consume_back(".via"))
    return start(line, key);
  for (const llvm::StringRef part : {".chassis.", ".port."})
    if (const size_t at = key.find(part);
        at != llvm::StringRef::npos && key.take_front(at) != open.localPort)
      start(line, key.take_front(at));
  if (openLine.empty() || !key.consume_front(open.localPort))
    return;
  if (key == ".chassis.name")
    open.system = value;
  else if (key == ".chassis.descr")
    open.systemDescription = value;
  else if (key == ".chassis.mac")
    open.chassisId = value;
  else if (key == ".port.descr")
    open.portDescription = value;
  else if (key == ".port.ifname" || key == ".port.ifalias" ||
           key == ".port.mac" || key == ".port.local")
    open.portId = value;
  open.idIsOpaque |= key == ".port.local";
}

/// Whether the line starts a list or an entry, or ends a list.
bool LldpEntries::readFrame(llvm::StringRef line) {
  if (line == "LLDP neighbors:") {
    neighbours.startList("lldpd text");
  } else if (startsAristaPort(line)) {
    flush();
    neighbours.startList("Arista LLDP detail");
    aristaPort = line.split(' ').second.split(' ').first;
  } else if (!aristaPort.empty() && line.starts_with("Neighbor ") &&
             line.contains("age ")) {
    start(line, aristaPort);
  } else if (line == junosStart) {
    neighbours.startList("Junos LLDP detail");
    start(line, {});
  } else if (line.starts_with(ciscoStart)) {
    neighbours.startList("NX-OS LLDP detail");
    start(line, {});
    open.chassisId = line.substr(ciscoStart.size()).trim();
    lastCiscoEntry = line;
    ++ciscoEntries;
  } else if (ciscoEntries > 0 && line.starts_with("Total entries")) {
    neighbours.checkTotal(line, std::exchange(ciscoEntries, 0));
  } else {
    return false;
  }
  return true;
}

void LldpEntries::readLine(llvm::StringRef line) {
  if (line.starts_with("lldp."))
    return readKeyValue(line);
  if (readFrame(line))
    return;
  auto [key, value] = line.ltrim("- ").split(':');
  key = key.trim();
  value = value.trim().trim('"');
  const auto isKey = [name = key](llvm::StringRef names) {
    return llvm::any_of(llvm::split(names, '|'), [&](llvm::StringRef each) {
      return name.equals_insensitive(each);
    });
  };
  // Link aggregation and management addresses have a `Port ID` of their own.
  if (key.starts_with_insensitive("Port ID") && !open.portId.empty())
    return;
  if (key == "Interface" && value.contains("via:"))
    start(line, value.split(',').first);
  else if (key == "Local Port id" || key == "Local Interface")
    open.localPort = value;
  else if (isKey("SysName|System Name"))
    open.system = advertised(value);
  else if (isKey("SysDescr|System Description"))
    open.systemDescription = advertised(value);
  else if (isKey("ChassisID|Chassis ID"))
    open.chassisId = value;
  else if (isKey("PortDescr|Port Description"))
    open.portDescription = advertised(value);
  else if (isKey("Port ID"))
    open.portId = value;
  else if (key == "PortID")
    open.portId = value.split(' ').second.trim();
  if (isKey("PortID|Port ID type|Port type"))
    open.idIsOpaque = value.starts_with_insensitive("local");
  // NX-OS does not say what kind of id it is.
  open.idIsOpaque |= key == "Port id";
}

void LldpEntries::start(llvm::StringRef line, llvm::StringRef localPort) {
  flush();
  openLine = line;
  open.localPort = localPort;
}

void LldpEntries::flush() {
  const Input &input = neighbours.input;
  if (!openLine.empty() && open.portId.empty())
    input.diags.report(diag::TruncatedFile, input.rangeOf(openLine),
                       "this neighbour's entry ends before its port");
  else if (!openLine.empty())
    neighbours.add(input.rangeOf(openLine), open);
  open = {};
  openLine = {};
}

void LldpEntries::finish() {
  flush();
  if (std::exchange(ciscoEntries, 0) > 0)
    neighbours.input.reportShort(
        lastCiscoEntry, "the list ends with this entry, without its `Total "
                        "entries`");
}

} // namespace fabc::capture
