// The canonical layout of a spec.
#pragma once

#include "fabc/Support/Diagnostics.h"

#include <optional>
#include <string>

namespace fabc {

/// The file's text in the canonical layout, with its comments and its kind of
/// line end, and like `SourceManager::textOf` without a byte-order mark.
///
/// Nothing if the file has syntax errors, which are reported. Nothing either,
/// and no report, if the result would mean something else: that is a bug.
std::optional<std::string> formatSpec(FileId file, const SourceManager &sources,
                                      DiagEngine &diags);

} // namespace fabc
