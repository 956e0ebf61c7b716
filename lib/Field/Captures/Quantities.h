// Speeds and lengths, as captures and cut sheets write them.
#pragma once

#include "fabc/Support/Units.h"

namespace fabc::capture {

/// "400G", "400 Gb/s", "NDR"; with no unit, Mb/s from 1,000 up. Zero if none.
Speed speedOf(llvm::StringRef text);

/// "3", "0,5 m", "10ft". Zero if it is none.
Length lengthOf(llvm::StringRef text, char decimalMark);

/// "ft" for "Length (ft)" or "length_ft"; empty if the heading names no unit.
llvm::StringRef unitOf(llvm::StringRef heading);

} // namespace fabc::capture
