// Switches that a dump shows as several chips.
#pragma once

#include "SubnetDump.h"

namespace fabc::capture {

inline constexpr unsigned planesOfPort = 4;

/// What a managed switch calls a chip: "MF0;name:model/U1", or in a chassis
/// "MF0;name:model/L20/U2".
struct ManagedName {
  llvm::StringRef host, model, chip;

  /// Whether it may be all of its switch.
  bool isOnlyChip() const {
    return chip.empty() || chip.equals_insensitive("U1");
  }
  /// Its name as a device of its own: "name", "name-L20-U2".
  std::string ofChip() const;
};

std::optional<ManagedName> parseManagedName(llvm::StringRef description);

/// The port of an adapter that has a port number for each plane.
inline unsigned portOfPlane(unsigned number) {
  return (number - 1) / planesOfPort + 1;
}

/// Makes one node of the chips of each switch among the nodes from `firstNode`
/// on, and one link of the planes of each cable. Readings follow their ports.
/// Returns how many links it has dropped as inside a switch.
size_t joinChips(const Input &input, size_t firstNode,
                 std::vector<DumpLink> &links,
                 std::vector<PortReading> &readings);

} // namespace fabc::capture
