// From the names that `fabc size` is given to the parts that it sizes with.
#pragma once

#include "fabc/Buying/Sizing.h"

namespace fabc {

struct NamedParts {
  std::string switchPart;
  std::optional<std::string> host, card;
};

/// Fills in the parts of `request`; with no host named, the usual servers with
/// eight GPUs. The Error names what is unknown, and what was probably meant.
llvm::Error chooseParts(const Catalog &catalog, const NamedParts &names,
                        SizeRequest &request);

} // namespace fabc
