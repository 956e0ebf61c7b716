// From a fabric to the table of what is installed.
#pragma once

#include "fabc/Analysis/Selection.h"
#include "fabc/IR/Lock.h"

#include <set>

namespace fabc {

/// The selected links, with the devices and trunks that go with them. The
/// devices of `kept`, and the locked links between them, are included whatever
/// their phase; give it only for a fabric that was compiled with a lock. Links
/// are in the fabric's order.
std::unique_ptr<ir::Lock> lockOf(const ir::Fabric &fabric,
                                 const Selection &selection,
                                 const ir::Lock *kept = nullptr);

/// Which trunks of other locks are laid, going by one that says what is
/// installed.
class LaidTrunks {
public:
  /// `installed` must outlive it.
  explicit LaidTrunks(const ir::Lock &installed);
  bool has(const ir::Lock &lock, const ir::LockedTrunk &trunk) const {
    return starts.contains(
        {lock.names[trunk.panels[0]], trunk.firstPositions[0]});
  }

private:
  /// The panel and first position of each end.
  std::set<std::pair<llvm::StringRef, uint32_t>> starts;
};

/// The phases that a lock has; all, if the fabric lacks its last.
Selection phasesOf(const ir::Lock &lock, const ir::Fabric &fabric);

} // namespace fabc
