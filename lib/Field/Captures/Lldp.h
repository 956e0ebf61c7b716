// The neighbours of a device, whichever program printed them.
#pragma once

#include "JsonView.h"
#include "Reporter.h"

namespace fabc::capture {

struct Neighbour {
  llvm::StringRef localPort;
  llvm::StringRef system, chassisId;
  llvm::StringRef portId, portDescription;
  /// Whether `portId` is a MAC address or a number of the peer's own choosing,
  /// so that the description is more likely to be the port's name.
  bool idIsOpaque = false;
  llvm::StringRef speed = {}; ///< of the local port
  llvm::StringRef systemDescription = {};
};

/// Empty for the words that stand for no value.
inline llvm::StringRef advertised(llvm::StringRef text) {
  return text == "null" || text.equals_insensitive("not advertised") ? ""
                                                                     : text;
}

class Neighbours {
public:
  explicit Neighbours(Reporter &device)
      : input(device.input), reporter(device) {}

  /// Notes that the device's whole list is in the file, even if it is empty.
  void startList(llvm::StringRef format);
  void add(SourceRange range, const Neighbour &neighbour);
  /// Holds a line such as "Total entries displayed: 4" to what was read.
  void checkTotal(llvm::StringRef line, size_t rows) const;

  const Input &input;

private:
  SeenNodeId peerOf(const Neighbour &neighbour);

  Reporter &reporter;
  llvm::StringMap<SeenNodeId> byChassis;
};

bool isLldpTableHeader(llvm::StringRef line);
/// Reads the rows that start `rest`, and takes them off.
void readLldpTable(Neighbours &neighbours, llvm::StringRef header,
                   llvm::StringRef &rest);

/// lldpd's text and key-value forms, and the detailed ones of switches.
class LldpEntries {
public:
  explicit LldpEntries(Neighbours &list) : neighbours(list) {}

  static bool recognises(llvm::StringRef line);
  /// Passes over a line that means nothing to it.
  void readLine(llvm::StringRef line);
  /// Call it at the end of each device's output.
  void finish();

private:
  void readKeyValue(llvm::StringRef line);
  bool readFrame(llvm::StringRef line);
  void start(llvm::StringRef line, llvm::StringRef localPort);
  void flush();

  Neighbours &neighbours;
  /// The entry that is being read, and its first line.
  Neighbour open;
  llvm::StringRef openLine, aristaPort, lastCiscoEntry;
  size_t ciscoEntries = 0;
};

/// False if the document, which is at `start`, is no list of neighbours.
bool readLldpJson(Neighbours &neighbours, Json root, llvm::StringRef start);

} // namespace fabc::capture
