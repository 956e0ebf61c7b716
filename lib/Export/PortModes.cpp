// The split that each switch cage needs, as a table or as commands. A switch
// does not notice a splitter: left unsplit, half its links stay down.
#include "Breakouts.h"

#include "fabc/Catalog/VendorNames.h"
#include "fabc/Emit/Backend.h"
#include "fabc/Formats/Table.h"
#include "fabc/Support/DiagPrinter.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

const Part &partOf(const ir::Fabric &fabric, const SwitchBreakouts &node) {
  return fabric.catalog[fabric.devices[node.device].part];
}

/// The vendor's names for the ports of a cage in one of its modes. Those with
/// no link go with the first mode.
std::string vendorNames(const Part &part, const Breakout &cage,
                        ir::ModeId mode) {
  std::vector<std::string> names;
  for (const auto &[slot, own] : llvm::enumerate(cage.ports))
    if (VendorPort port = vendorPort(part, cage.cage, cage.ports.size(), slot);
        !port.name.empty() && mode == (isSet(own) ? own : cage.modes.front()))
      names.push_back(std::move(port.name));
  return llvm::join(names, " ");
}

void fillPortModes(const EmitInput &input, Table &table) {
  table.setColumns({"device", "hostname", "part", "cage", "mode", "lanes",
                    "speed", "links", "vendor_ports"});
  const ir::Fabric &fabric = input.fabric;
  for (const SwitchBreakouts &node : findBreakouts(fabric, input.selection)) {
    const Part &part = partOf(fabric, node);
    const llvm::StringRef name = fabric.nameOf(node.device);
    const llvm::StringRef hostname =
        fabric.symbols[fabric.devices[node.device].hostname];
    for (const Breakout &cage : node.cages) {
      for (const ir::ModeId id : cage.modes)
        table.addRow({name, hostname, part.name, part.cages[cage.cage].name,
                      fmt::format("{}x", cage.ports.size()),
                      Cell::integer(fabric.modes[id].lanes),
                      fabric.modes[id].speed.str(),
                      Cell::integer(llvm::count(cage.ports, id)),
                      vendorNames(part, cage, id)});
      if (cage.disables)
        table.addRow({name, hostname, part.name,
                      part.cages[*cage.disables].name, "disabled", Cell(),
                      Cell(), Cell::integer(0),
                      vendorPort(part, *cage.disables, 1, 0).name});
    }
  }
}

/// Whether every port that the commands name has a name that is one word.
bool hasPortNames(const Part &part, const SwitchBreakouts &node,
                  bool byNativePort) {
  const auto isNamed = [&](unsigned cage, unsigned ways) {
    const std::string name = vendorPort(part, cage, ways, 0).name;
    return !name.empty() && llvm::all_of(name, [](char letter) {
      return llvm::isAlnum(letter) || llvm::StringRef("/_.:-").contains(letter);
    });
  };
  return llvm::all_of(node.cages, [&](const Breakout &cage) {
    const unsigned native = part.cages[cage.cage].type->ports;
    return isNamed(cage.cage, byNativePort ? native : 1) &&
           isNamed(cage.cage, cage.ports.size()) &&
           (!cage.disables || isNamed(*cage.disables, 1));
  });
}

void writeMlnxOs(const ir::Fabric &, const Part &part,
                 const SwitchBreakouts &node, llvm::raw_ostream &out) {
  out << "# The switch must be in its split-ready profile first. Changing the\n"
         "# profile reboots it and erases its configuration:\n"
         "#   system profile ib split-ready\n"
         "enable\nconfigure terminal\n";
  for (const Breakout &cage : node.cages) {
    const unsigned native = part.cages[cage.cage].type->ports;
    if (cage.isSplitAlready) {
      print(out, "# {} was split in an earlier phase.\n",
            printable(part.cages[cage.cage].name));
      continue;
    }
    if (cage.ports.size() != size_t{2} * native) {
      print(out, "# No command is known for {} as {}.\n",
            printable(part.cages[cage.cage].name),
            counted(cage.ports.size(), "port"));
      continue;
    }
    // Quantum's QSFP cages and Quantum-2's OSFP cages have a command each.
    const bool isQsfp = part.cages[cage.cage].type->form.starts_with("QSFP");
    for (unsigned slot = 0; slot < native; ++slot)
      print(out, "interface ib {0} shutdown\ninterface ib {0} {1} force\n",
            vendorPort(part, cage.cage, native, slot).name,
            isQsfp ? "module-type qsfp-split-2" : "port-type split-2");
    for (unsigned slot = 0; slot < cage.ports.size(); ++slot)
      print(out, "no interface ib {} shutdown\n",
            vendorPort(part, cage.cage, cage.ports.size(), slot).name);
  }
  out << "configuration write\n";
}

void writeCumulus(const ir::Fabric &fabric, const Part &part,
                  const SwitchBreakouts &node, llvm::raw_ostream &out) {
  for (const Breakout &cage : node.cages) {
    const size_t ways = cage.ports.size();
    const unsigned lanes = fabric.modes[cage.modes.front()].lanes;
    if (llvm::any_of(cage.modes, [&](ir::ModeId mode) {
          return fabric.modes[mode].lanes != lanes;
        })) {
      print(out,
            "# No command is known for {}: its links run on unlike numbers of "
            "lanes,\n# and a breakout gives all its ports the same.\n",
            printable(part.cages[cage.cage].name));
      continue;
    }
    if (!cage.isSplitAlready)
      print(out, "nv set interface {} link breakout {}x lanes-per-port {}\n",
            vendorPort(part, cage.cage, 1, 0).name, ways, lanes);
    if (!cage.isSplitAlready && cage.disables)
      print(out, "nv set interface {} link breakout disabled\n",
            vendorPort(part, *cage.disables, 1, 0).name);
    for (const auto &[slot, mode] : llvm::enumerate(cage.ports))
      if (isSet(mode))
        print(out, "nv set interface {} link speed {}\n",
              vendorPort(part, cage.cage, ways, slot).name,
              fabric.modes[mode].speed);
  }
  out << "nv config apply\n";
}

struct Dialect {
  NetworkOS os;
  llvm::StringRef name;
  decltype(&writeCumulus) writeSwitch;
};

/// Why a switch gets no commands; empty if it does.
std::string obstacleOf(const Part &part, const SwitchBreakouts &node,
                       const Dialect &dialect) {
  if (!part.vendorNaming || part.vendorNaming->os != dialect.os)
    return fmt::format("it is not known to run {}", dialect.name);
  if (part.vendorNaming->isExternallyManaged)
    return "it is externally managed, so use mlxconfig";
  if (!hasPortNames(part, node, dialect.os == NetworkOS::MlnxOS))
    return "its part does not give plain names for its ports";
  return {};
}

void writeCommands(const EmitInput &input, const Dialect &dialect,
                   llvm::raw_ostream &out) {
  const ir::Fabric &fabric = input.fabric;
  const auto switches = findBreakouts(fabric, input.selection);
  if (switches.empty())
    out << "# No switch port needs a split.\n";
  llvm::ListSeparator gap("\n");
  for (const SwitchBreakouts &node : switches) {
    const Part &part = partOf(fabric, node);
    out << gap;
    print(out, "# Switch {} ({})\n", printable(fabric.nameOf(node.device)),
          printable(part.name));
    const std::string obstacle = obstacleOf(part, node, dialect);
    if (obstacle.empty())
      dialect.writeSwitch(fabric, part, node, out);
    else
      print(out,
            "# It needs splits, but {}.\n"
            "# `fabc emit port-modes` lists them.\n",
            obstacle);
  }
}

constexpr llvm::StringLiteral formats[] = {"csv", "mlnx-os", "cumulus"};

void writePortModes(const EmitInput &input, llvm::raw_ostream &out) {
  if (input.options.format == "mlnx-os")
    writeCommands(input, {NetworkOS::MlnxOS, "MLNX-OS", writeMlnxOs}, out);
  else if (input.options.format == "cumulus")
    writeCommands(input, {NetworkOS::Cumulus, "Cumulus Linux", writeCumulus},
                  out);
  else
    writeCsv(out, [&](Table &table) { fillPortModes(input, table); });
}

bool hasBreakouts(const EmitInput &input) {
  return !findBreakouts(input.fabric, input.selection).empty();
}

} // namespace

extern const Backend portModesBackend = {
    .name = "port-modes",
    .summary = "the split that each switch cage needs",
    .fileName = "port-modes.csv",
    .inBuild = InBuild::Always,
    .formats = formats,
    .isRelevant = hasBreakouts,
    .fillTable = fillPortModes,
    .write = writePortModes,
};

} // namespace fabc
