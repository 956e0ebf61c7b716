// What a device says is in its ports: mlxlink, `ethtool -m`, SONiC's `show
// interfaces transceiver eeprom` and EOS's `show inventory`.
#pragma once

#include "JsonView.h"
#include "Reporter.h"

namespace fabc::capture {

class ModuleLists {
public:
  explicit ModuleLists(Reporter &device)
      : input(device.input), reporter(device) {}

  static bool recognises(llvm::StringRef line);
  /// Passes over a line that means nothing to it. It takes the rows of a table
  /// off `rest`.
  void readLine(llvm::StringRef line, llvm::StringRef &rest);
  /// False if the document, which is at `start`, is none of these.
  bool readJson(Json root, llvm::StringRef start);
  /// Ends the block of `key : value` lines that is being read.
  void flush();

private:
  /// The lines about one port.
  struct ModuleBlock {
    llvm::StringRef format, firstLine;
    PortReading reading = {};
    bool promisesPart = true;
    std::optional<double> effectiveBer = std::nullopt;
  };

  void start(llvm::StringRef format, llvm::StringRef line);
  /// For a tool that is run on one port, and does not print its name.
  void startOfOnePort(llvm::StringRef format, llvm::StringRef line);
  void readValue(llvm::StringRef key, llvm::StringRef value,
                 llvm::StringRef line);
  void readSlotTable(llvm::StringRef heading, llvm::StringRef &rest);
  void addSlot(llvm::StringRef line, llvm::StringRef slot,
               llvm::StringRef maker, llvm::StringRef part,
               llvm::StringRef serial);
  void readMlxlinkJson(Json root, llvm::StringRef start);

  const Input &input;
  Reporter &reporter;
  std::optional<ModuleBlock> open;
  /// What the last command, or a line of its own, has named.
  llvm::StringRef nextPort;
  bool hasUsedGivenPort = false;
};

} // namespace fabc::capture
