// Diagnostics as text for a person.
#pragma once

#include "fabc/Support/Diagnostics.h"

namespace fabc {

/// Prints each diagnostic with its source lines, notes and advice, in colour if
/// `out` has colours enabled.
void printDiagnostics(const DiagEngine &diags, const SourceManager &sources,
                      llvm::raw_ostream &out);

/// `text` with control characters and bad UTF-8 replaced, so that users' text
/// cannot command a terminal.
std::string printable(llvm::StringRef text);

} // namespace fabc
