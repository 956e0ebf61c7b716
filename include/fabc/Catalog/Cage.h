// The cages of a device, and the ways in which their ports can run.
#pragma once

#include "fabc/Support/Units.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace fabc {

enum class Protocol : uint8_t { InfiniBand, Ethernet };

/// "InfiniBand" or "Ethernet", for messages.
inline llvm::StringRef describe(Protocol protocol) {
  return protocol == Protocol::InfiniBand ? "InfiniBand" : "Ethernet";
}
/// "infiniband" or "ethernet", as specs and data files write it.
inline llvm::StringRef spelling(Protocol protocol) {
  return protocol == Protocol::InfiniBand ? "infiniband" : "ethernet";
}

struct Protocols {
  bool infiniBand = true, ethernet = true;

  bool has(Protocol protocol) const {
    return protocol == Protocol::InfiniBand ? infiniBand : ethernet;
  }
};

/// Where the heat sink of an OSFP is: on the module, or on the cage. Other
/// forms have `Any`.
enum class Top : uint8_t { Any, Finned, Flat };

/// One way for a port to run. Equal speeds need not be compatible: HDR is
/// 4 x 50G and NDR200 is 2 x 100G.
struct PortMode {
  Protocol protocol = Protocol::InfiniBand;
  Speed speed;
  uint8_t lanes = 0; ///< electrical

  Speed laneRate() const { return {speed.thousandths / lanes}; }
  auto operator<=>(const PortMode &) const = default;
};

/// A division of a cage into equal ports, other than its native one.
struct Split {
  /// Ports in the whole cage: 4 for a twin-port cage with both ports halved,
  /// and 1 for one that runs as a single 800G port.
  uint8_t ways = 0;
  Protocols protocols;
  /// The cage that it disables, as an offset in the part's list; 0 for none.
  int8_t disables = 0;
};

inline constexpr unsigned maxCageLanes = 16;

struct CageType {
  llvm::StringRef form; ///< "OSFP", "QSFP112", "RJ45"
  /// Other forms that it takes: older QSFPs, say.
  llvm::SmallVector<llvm::StringRef, 0> accepts;
  Top top = Top::Any;
  uint8_t lanes = 1;
  /// Its native ways: 2 for a twin-port cage. All ways divide `lanes`.
  uint8_t ports = 1;
  Power maxModulePower; ///< zero if not known
  llvm::SmallVector<PortMode, 0> modes;
  llvm::SmallVector<Split, 0> splits;
  /// A link takes it only by name: `bmc`, `mgmt0`, `fnm1`.
  bool isManagement = false;

  /// Whether a cable plugs straight in, with no module.
  bool isFixed() const { return form == "RJ45"; }
};

struct CageSpec {
  llvm::StringRef name; ///< "J01", "bmc"; on a card "P1"
  const CageType *type = nullptr;
};

} // namespace fabc
