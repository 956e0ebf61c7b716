// Which parts a `via` clause could name.
#pragma once

#include "fabc/IR/Fabric.h"

namespace fabc {

/// The modules and cable families that can follow `written` in a `via` clause
/// of all `links`, in the catalog's order. The links have their ports. Each
/// part has a way to finish the clause; through panels, only modules and the
/// cords that plug into them are checked, and not the whole channel.
std::vector<const Part *> partsThatFit(const ir::Fabric &fabric,
                                       llvm::ArrayRef<ir::LinkId> links,
                                       llvm::ArrayRef<const Part *> written);

/// The trunk families that fit both panels and cover the route.
std::vector<const Part *> trunksThatFit(const ir::Fabric &fabric,
                                        const ir::Trunk &trunk);

} // namespace fabc
