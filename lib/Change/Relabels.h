// Which printed labels a change makes untrue.
#pragma once

#include "fabc/Analysis/Compare.h"
#include "fabc/Change/Changes.h"

namespace fabc::diff {

/// Fills in `relabels` and `relabelledTrunks`, from the rest of `changes`.
/// `keptTrunks` are the installed trunks that stay.
void findRelabels(const Version &before, const Version &after,
                  const Matching &matching,
                  llvm::ArrayRef<TrunkChange> keptTrunks, Changes &changes);

} // namespace fabc::diff
