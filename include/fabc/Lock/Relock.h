// What `fabc lock` writes: the rows of the old lock, merged with the new links.
#pragma once

#include "fabc/IR/Fabric.h"
#include "fabc/IR/Lock.h"

#include "llvm/Support/Error.h"

namespace fabc {

struct RelockRequest {
  std::optional<std::string> through; ///< the last phase to lock
  /// Rows have been released. To mend a few is not to say that later phases are
  /// installed, so the lock then stops where it did, unless `through` is given.
  bool isRepair = false;
};

struct Relocked {
  std::unique_ptr<ir::Lock> lock;
  std::string summary; ///< "16 links locked (4 new, 0 dropped)"
  /// What the user may not have meant.
  std::vector<std::string> notes;
};

/// Reports an error if `old` has links and the fabric none of them, so that it
/// is most likely the record of another fabric.
void refuseForeignLock(const ir::Fabric &fabric, const ir::Lock &old,
                       DiagEngine &diags);

/// `old` is the lock that the fabric was compiled with, or null. The Error is
/// an unknown phase.
llvm::Expected<Relocked> relock(const ir::Fabric &fabric, const ir::Lock *old,
                                const RelockRequest &request);

} // namespace fabc
