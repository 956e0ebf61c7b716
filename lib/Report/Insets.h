// The small pictures under a topology, for what its ribbons cannot show.
#pragma once

#include "Canvas.h"
#include "Groups.h"

namespace fabc::report {

/// One of the sets of a bundle between two groups, device by device, and how
/// often it is repeated. The group that is `lower` (0 or 1) is drawn below.
Canvas drawUnit(const ir::Fabric &fabric, const LinkSets &pattern, size_t lower,
                llvm::StringRef ink);

/// Which devices of one group are linked, as a table.
Canvas drawMesh(const ir::Fabric &fabric, const LinkSets &pattern,
                llvm::StringRef ink);

/// How many links join each two of some things, as a table.
Canvas drawMatrix(llvm::StringRef title, llvm::ArrayRef<std::string> names,
                  llvm::ArrayRef<std::pair<PlacePair, uint32_t>> pairs,
                  llvm::StringRef ink);

} // namespace fabc::report
