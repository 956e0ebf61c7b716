// A table of connections by name, which is what two fabrics have in common.
#pragma once

#include "fabc/IR/Ids.h"
#include "fabc/IR/Symbols.h"

#include <array>

namespace fabc::ir {

enum class ConnectionId : uint32_t { None = UINT32_MAX };

/// One end of a connection.
struct Terminal {
  Symbol device = Symbol::None;
  Symbol adapter = Symbol::None; ///< `None` for a port of the device itself
  /// The whole name of the port: "J01-A", "N1", "ST1-P2". An adapter's first
  /// port goes by the adapter's name, so that it stays the same position when
  /// "N1" becomes "N1-P1".
  Symbol port = Symbol::None;

  /// Its half of a pair: the device and adapter alone.
  Terminal owner() const { return {device, adapter}; }
  bool operator==(const Terminal &) const = default;
};

/// The order of the ends means nothing to a comparison.
struct Connection {
  std::array<Terminal, 2> ends;

  /// Whether both join the same two ports.
  bool hasPositionOf(const Connection &other) const {
    return (ends[0] == other.ends[0] && ends[1] == other.ends[1]) ||
           (ends[0] == other.ends[1] && ends[1] == other.ends[0]);
  }
  /// Itself without the ports.
  Connection pair() const { return {{ends[0].owner(), ends[1].owner()}}; }
};

/// Tables that are to be compared take their names from one Symbols. Whatever
/// else is known of a connection belongs in a side table with the same ids.
using Wiring = Store<ConnectionId, Connection>;

/// The terminal of these names. `adapter` may be empty, and `port` is as the
/// schedule prints it.
Terminal terminalOf(Symbols &names, llvm::StringRef device,
                    llvm::StringRef adapter, llvm::StringRef port);

} // namespace fabc::ir
