// The cells of an asset file, one at a time.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace fabc::assets {

/// Whether a cell is empty, or holds what people type for "not known".
bool isBlank(llvm::StringRef text);

/// Refuses what no identifier can be. The error is a whole clause.
llvm::Error checkIdentifier(llvm::StringRef text);

/// Reads "0x2c90300001234", "0002c90300001234" or "0002:c903:0000:1234".
llvm::Expected<uint64_t> parseGuid(llvm::StringRef text);

/// Whether a spreadsheet has taken an identifier for a number or a formula:
/// "1.23E+15", "510210600.00", "1,234,567", "#REF!".
bool isMangled(llvm::StringRef text);

} // namespace fabc::assets
