// The invariants of the link IR. A breach is a bug in fabc, never a fault of
// the spec: a step that has reported an error promises nothing.
#pragma once

#include "fabc/IR/Fabric.h"

namespace fabc::ir {

/// How far a fabric has come. Each keeps the invariants of those before it.
enum class Progress : uint8_t {
  Elaborated, ///< every id leads to a record, and side tables have their sizes
  HasCages,   ///< each cage belongs to one device or card
  HasPorts,   ///< each end has a port, and no lane is booked twice
  HasMedia,   ///< each segment is on a leg that its cable has
  Settled,    ///< nothing omitted is linked, and nothing idle is bought
};

/// A sentence for each of the first breaches; none if the fabric is sound. It
/// takes linear time, and is safe on a fabric with any ids in it.
std::vector<std::string> findBreaches(const Fabric &fabric, Progress progress);

/// In a build with assertions, prints the breaches after `step` and aborts.
/// Otherwise, or if `diags` has errors, it does nothing.
void assertSound(const Fabric &fabric, Progress progress, llvm::StringRef step,
                 const DiagEngine &diags);

} // namespace fabc::ir
