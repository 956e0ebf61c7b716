// Prose in lines that fit a terminal or a letter.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

namespace fabc {

/// The columns that `text` takes in a terminal.
size_t widthOf(llvm::StringRef text);

/// Prints `lead`, then `text` broken at spaces, with its later lines under its
/// first.
void printWrapped(llvm::raw_ostream &out, llvm::StringRef lead,
                  llvm::StringRef text);

} // namespace fabc
