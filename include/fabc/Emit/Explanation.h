// The entries of docs/diagnostics.md, as text for a terminal.
#pragma once

#include "fabc/Support/Diagnostics.h"

namespace fabc {

/// Prints every code with its summary, by topic.
void printDiagCodes(llvm::raw_ostream &out);

/// Prints what the code means, a wrong example and a right one.
void printExplanation(const DiagCode &code, llvm::raw_ostream &out);

} // namespace fabc
