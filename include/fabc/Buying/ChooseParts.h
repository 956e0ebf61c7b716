// From the names that `fabc size` is given to the parts that it sizes with.
#pragma once

#include "fabc/Buying/Sizing.h"

namespace fabc {

struct NamedParts {
  std::string switchPart;
  std::optional<std::string> host, card, lineCard;
};

/// Fills in the parts of `request`; with no host named, the usual servers with
/// eight GPUs. A chassis is fitted with line cards, which adds a part. The
/// Error names what is unknown, and what was probably meant.
llvm::Error chooseParts(Catalog &catalog, const NamedParts &names,
                        SizeRequest &request);

} // namespace fabc
