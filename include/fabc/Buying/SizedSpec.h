// The spec of a fabric that has been sized.
#pragma once

#include "fabc/Buying/Sizing.h"

namespace fabc {

/// `Use` reads better. `Via` also settles a mode or a split that inference
/// would choose otherwise.
enum class MediaStyle : uint8_t { Use, Via };

/// Not yet in the canonical layout. `partsFile` is the path that the spec
/// imports the user's own parts from, or empty.
std::string writeSizedSpec(const SizeRequest &request, const Sizing &sizing,
                           const Catalog &catalog, const SourceManager &sources,
                           llvm::StringRef partsFile, MediaStyle style);

} // namespace fabc
