#include "ModuleLists.h"

#include "Quantities.h"

namespace fabc::capture {
namespace {

constexpr llvm::StringLiteral mlxlinkText = "mlxlink",
                              mlxlinkStart = "Operational Info",
                              mlxlinkAdvice = "Troubleshooting Info",
                              mlxlinkModule = "Module Info",
                              mlxlinkCounters =
                                  "Physical Counters and BER Info",
                              sonicMark = ": SFP EEPROM ";

bool isMlxlinkTitle(llvm::StringRef line) {
  return line == mlxlinkStart || line == mlxlinkModule ||
         line == mlxlinkCounters;
}

/// `Identifier : 0x11 (QSFP28)`. The other tools give no code.
bool startsEthtool(llvm::StringRef line) {
  LineScanner scanner(line);
  return scanner.accept("Identifier") && scanner.accept(":") &&
         scanner.accept("0x");
}

bool isToolFailure(llvm::StringRef line) {
  return line.starts_with("-E- ") || line.starts_with("netlink error") ||
         line.starts_with("Cannot get module EEPROM");
}

bool startsSlotTable(llvm::StringRef line) {
  return line.starts_with("System has ") && line.contains("transceiver slot");
}

/// The port in `ethtool -m eth0` or `mlxlink -d mlx5_0 -m`, or in a line that a
/// script has printed to name it: `== eth0 ==`. Else empty.
llvm::StringRef portNamedBy(llvm::StringRef line) {
  if (!line.contains("mlxlink ") && !line.contains("ethtool ")) {
    const llvm::StringRef word = line.trim("=-#*:[] \t");
    const bool isMstDevice =
        word.starts_with("/dev/mst/") && !word.contains(' ');
    return isHostPortName(word) || isMstDevice ? word : "";
  }
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(line, words);
  const auto after = [&](llvm::StringRef options) {
    for (size_t at = 0; at + 1 < words.size(); ++at)
      if (llvm::is_contained(llvm::split(options, '|'), words[at]))
        return words[at + 1].contains('$') ? "" : words[at + 1];
    return llvm::StringRef();
  };
  if (!line.contains("mlxlink "))
    return after("-m|--module-info|--dump-module-eeprom");
  // On a switch, the device is its chip.
  const llvm::StringRef device = after("-d|--device"),
                        port = after("-p|--port");
  return device.starts_with("/dev/mst/") && !port.empty() ? port : device;
}

} // namespace

bool ModuleLists::recognises(llvm::StringRef line) {
  return isMlxlinkTitle(line) || startsEthtool(line) ||
         line.contains(sonicMark) || startsSlotTable(line);
}

void ModuleLists::start(llvm::StringRef format, llvm::StringRef line) {
  flush();
  input.capture().format = format;
  open = ModuleBlock{format, line};
  open->reading.range = input.rangeOf(line);
}

void ModuleLists::startOfOnePort(llvm::StringRef format, llvm::StringRef line) {
  start(format, line);
  llvm::StringRef port = std::exchange(nextPort, {});
  if ((port.empty() || !input.hints.port.empty()) &&
      !std::exchange(hasUsedGivenPort, true))
    port = reporter.port();
  if (port.empty())
    input.diags
        .report(diag::UnnamedPort, input.rangeOf(line),
                "{} does not say which port this is of", format)
        .help("keep the command in the file, or print the port's name on a "
              "line above; or pass a file of one port as DEVICE:PORT=FILE");
  open->reading.at = {reporter.nodeOfOnePort(), input.intern(port)};
}

void ModuleLists::readLine(llvm::StringRef line, llvm::StringRef &rest) {
  if (const llvm::StringRef port = portNamedBy(line); !port.empty()) {
    flush();
    nextPort = port;
  } else if (isToolFailure(line)) {
    if (!std::exchange(nextPort, {}).empty())
      input.diags.report(diag::SkippedRow, input.rangeOf(line),
                         "this port is skipped, since its tool has failed");
  } else if (isMlxlinkTitle(line)) {
    if (line == mlxlinkStart || !open || open->format != mlxlinkText ||
        (line == mlxlinkModule && open->promisesPart)) {
      startOfOnePort(mlxlinkText, line);
      open->promisesPart = false;
    }
    open->promisesPart |= line == mlxlinkModule;
  } else if (startsEthtool(line)) {
    startOfOnePort("ethtool -m", line);
  } else if (const auto [name, state] = line.split(sonicMark); !state.empty()) {
    start("SONiC EEPROM", line);
    if (name.empty())
      input.reportDamaged(line);
    open->reading.at = {reporter.node(), input.intern(name)};
    input.survey.nodes[reporter.node()].countsLanes = true;
    open->reading.isEmpty = state.equals_insensitive("not detected");
    open->promisesPart = state.equals_insensitive("detected");
  } else if (startsSlotTable(line)) {
    readSlotTable(line, rest);
  } else if (open) {
    const auto [key, value] = line.split(':');
    readValue(key.trim(), value.trim(), line);
  }
}

void ModuleLists::readValue(llvm::StringRef key, llvm::StringRef value,
                            llvm::StringRef line) {
  PortReading &reading = open->reading;
  const auto is = [&](llvm::StringRef name) {
    return key.equals_insensitive(name);
  };
  bool isClear = true;
  if (is("Vendor PN") || is("Vendor Part Number")) {
    reading.isUnreadable = isNoValue(value);
    reading.part = input.intern(isNoValue(value) ? "" : value);
  } else if (is("Vendor SN") || is("Vendor Serial Number")) {
    reading.serial = input.intern(isNoValue(value) ? "" : value);
  } else if (is("Cable Type")) {
    reading.isEmpty = value.equals_insensitive("Cable unplugged");
  } else if (is("State") && open->format.starts_with(mlxlinkText)) {
    // A port that no subnet manager has set up is "Physical LinkUp".
    if (!isNoValue(value) && value != "Active" && !value.ends_with("LinkUp"))
      reading.health.complaint = Health::Complaint::PortDown;
  } else if (is("Recommendation")) {
    if (value.starts_with_insensitive("Bad signal integrity"))
      reading.health.include({.complaint = Health::Complaint::BadSignal});
  } else if (is("Symbol Errors")) {
    isClear = readFigure(value, reading.health.symbolErrors);
  } else if (is("Link Down Counter")) {
    isClear = readFigure(value, reading.health.linkDowns);
  } else if (is("Symbol BER")) {
    isClear = readFigure(value, reading.health.ber);
  } else if (is("Effective Physical BER")) {
    isClear = readFigure(value, open->effectiveBer);
  } else if (is("Raw Physical BER")) {
    isClear = readFigure(value, reading.health.rawBer);
  }
  if (!isClear)
    input.diags.report(diag::DamagedLine, input.rangeOf(line),
                       "`{}` is no value of `{}`", value, key);
}

void ModuleLists::flush() {
  if (!open)
    return;
  PortReading &reading = open->reading;
  reading.isUnreadable &= !reading.isEmpty;
  if (!reading.health.ber)
    reading.health.ber = open->effectiveBer;
  // A port that is down has no errors, but that is no sign of health.
  if (reading.health.complaint == Health::Complaint::PortDown)
    reading.health = {.complaint = Health::Complaint::PortDown};
  const bool tellsOfPart =
      isSet(reading.part) || reading.isEmpty || reading.isUnreadable;
  if (open->promisesPart && !tellsOfPart)
    input.reportShort(open->firstLine,
                      "this module's entry ends before its part number");
  else if (tellsOfPart || reading.health.isKnown())
    input.add(reading);
  else if (open->format.starts_with(mlxlinkText))
    input.diags.report(diag::SkippedRow, reading.range,
                       "this has no module and no counters: run mlxlink with "
                       "`-m -c`");
  open.reset();
}

/// Slot 3 has the port `Ethernet3` if it has one lane, and else `Ethernet3/1`.
void ModuleLists::addSlot(llvm::StringRef line, llvm::StringRef slot,
                          llvm::StringRef maker, llvm::StringRef part,
                          llvm::StringRef serial) {
  PortReading reading{{reporter.node(),
                       input.intern(fmt::format("Ethernet{}/1", slot)),
                       input.intern(fmt::format("Ethernet{}", slot))},
                      input.rangeOf(line),
                      input.intern(part.trim()),
                      input.intern(serial.trim())};
  reading.isEmpty = maker.trim().equals_insensitive("Not Present");
  reading.isUnreadable = !reading.isEmpty && !isSet(reading.part);
  input.add(reading);
}

/// The rule under the headings shows where each column starts.
void ModuleLists::readSlotTable(llvm::StringRef heading,
                                llvm::StringRef &rest) {
  flush();
  input.capture().format = "EOS inventory";
  size_t slots = 0;
  llvm::StringRef count = heading.drop_front(strlen("System has "));
  if (count.consumeInteger(10, slots) || slots == 0)
    return;
  const llvm::StringRef header = takeFullLine(rest), rule = takeFullLine(rest);
  llvm::SmallVector<llvm::StringRef> dashes;
  llvm::SplitString(rule, dashes);
  const auto under = [&](llvm::StringRef name, llvm::StringRef row) {
    for (const llvm::StringRef column : dashes)
      if (const size_t at = column.data() - rule.data();
          header.substr(at).starts_with(name))
        return row.substr(at, column.size()).trim();
    return llvm::StringRef();
  };
  if (!isRule(rule) || under("Port", header).empty() ||
      under("Model", header).empty())
    return input.reportDamaged(header.empty() ? heading : header);
  for (size_t row = 0; row < slots; ++row) {
    const llvm::StringRef before = rest, line = takeFullLine(rest),
                          slot = under("Port", line);
    if (slot.empty() || !llvm::isDigit(slot.front())) {
      rest = before;
      return input.reportShort(heading,
                               fmt::format("only {} of these are listed", row));
    }
    addSlot(line, slot, under("Manufacturer", line), under("Model", line),
            under("Serial", line));
  }
}

void ModuleLists::readMlxlinkJson(Json root, llvm::StringRef start) {
  if (root["status"]["code"].integer().value_or(0) != 0) {
    input.diags.report(diag::SkippedRow, input.rangeOf(start),
                       "this is skipped, since mlxlink has failed: {}",
                       root["status"]["message"].text());
    return;
  }
  const Json output = root["result"]["output"];
  startOfOnePort("mlxlink JSON", start);
  open->promisesPart = static_cast<bool>(output[mlxlinkModule]);
  for (const llvm::StringRef section :
       {mlxlinkStart, mlxlinkAdvice, mlxlinkModule, mlxlinkCounters})
    for (const llvm::StringRef key : output[section].keys()) {
      const Json value = output[section][key];
      readValue(key,
                value.text().empty() && value.integer()
                    ? std::to_string(*value.integer())
                    : value.text().trim().str(),
                start);
    }
  flush();
}

bool ModuleLists::readJson(Json root, llvm::StringRef start) {
  if (root["result"]["output"] || root["status"]["code"]) {
    readMlxlinkJson(root, start);
    return true;
  }
  const Json slots = root["xcvrSlots"], system = root["systemInformation"];
  if (!slots)
    return false;
  input.capture().format = "EOS inventory JSON";
  SeenNode &self = input.survey.nodes[reporter.node()];
  self.model = input.intern(system["name"].text());
  self.serial = input.intern(system["serialNum"].text());
  for (const llvm::StringRef slot : slots.keys())
    addSlot(start, slot, slots[slot]["mfgName"].text(),
            slots[slot]["modelName"].text(), slots[slot]["serialNum"].text());
  return true;
}

} // namespace fabc::capture
