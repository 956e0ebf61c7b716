// Small tables for a person: in columns for a terminal, or as Markdown.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <string>
#include <vector>

namespace fabc {

/// The first row is the header.
using GridRows = llvm::ArrayRef<std::vector<std::string>>;

/// The columns from `firstNumber` are set to the right. The last cell of a row
/// that is shorter than the header runs on over the other columns.
void writeTextGrid(GridRows rows, size_t firstNumber, llvm::raw_ostream &out);

/// The cells are Markdown already.
void writeMarkdownGrid(GridRows rows, size_t firstNumber,
                       llvm::raw_ostream &out);

/// Users' text as Markdown that shows it as it is. `@` and `#` would make
/// mentions, so they are kept from the word after them.
std::string escapedMarkdown(llvm::StringRef text);

} // namespace fabc
