// Every file that fabc reads or writes is UTF-8. No other encoding is guessed.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace fabc {

/// The offset of the first byte that no UTF-8 text holds: an invalid one, or a
/// NUL. Nothing if `bytes` is text.
std::optional<size_t> findNonText(llvm::StringRef bytes);

/// With U+FFFD for what is invalid, as in the name of a file.
std::string asUtf8(llvm::StringRef bytes);

} // namespace fabc
