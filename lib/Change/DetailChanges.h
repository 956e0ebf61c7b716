// What two specs can differ in although their locks would not.
#pragma once

#include "Renaming.h"

#include "fabc/Analysis/Compare.h"
#include "fabc/Change/Changes.h"

namespace fabc::diff {

/// Both versions have fabrics. `matching` pairs the links of their locks.
std::vector<DetailChange> findDetails(const Version &before,
                                      const Version &after,
                                      const Renaming &names,
                                      const Matching &matching);

} // namespace fabc::diff
