// Speeds, lengths and error figures, as captures and cut sheets write them.
#pragma once

#include "fabc/Support/Units.h"

namespace fabc::capture {

/// "400G", "400 Gb/s", "NDR"; with no unit, Mb/s from 1,000 up. Zero if none.
Speed speedOf(llvm::StringRef text);

/// "3", "0,5 m", "10ft". Zero if it is none.
Length lengthOf(llvm::StringRef text, char decimalMark);

/// Whether a tool has printed that it has no value: "N/A", "-1", nothing.
bool isNoValue(llvm::StringRef text);

/// Reads a counter, in decimal or hex, or a bit error rate. The figure is left
/// as it is for no value. False if the text is neither.
bool readFigure(llvm::StringRef text, std::optional<uint64_t> &count);
bool readFigure(llvm::StringRef text, std::optional<double> &rate);

/// "ft" for "Length (ft)" or "length_ft"; empty if the heading names no unit.
llvm::StringRef unitOf(llvm::StringRef heading);

} // namespace fabc::capture
