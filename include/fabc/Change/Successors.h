// The guard against a change of name that would move installed cables.
#pragma once

#include "fabc/Change/Changes.h"

namespace fabc {

/// Reports each locked device or card that is gone from the lowered `fabric`,
/// while a new one takes its neighbours on other ports or parts.
void requireDeclaredRenames(const ir::Lock &locked, const ir::Fabric &fabric,
                            DiagEngine &diags);

/// The `rename` statements for the devices that `changes` removes, though new
/// ones have their parts, places and ports.
std::vector<std::string> suggestRenames(const ir::Lock &before,
                                        const ir::Lock &after,
                                        const Changes &changes);

} // namespace fabc
