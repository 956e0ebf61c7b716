// Syntax trees as bytes. The built-in files are parsed when fabc is built,
// since parsing them would take as long as compiling a hall; and a template is
// copied this way for each `make`.
#pragma once

#include "fabc/Syntax/AST.h"

#include <string>

namespace fabc {

/// Statements of the text `source`, in a form private to this build.
std::string packTree(ast::Block statements, llvm::StringRef source);

/// Those statements again, with their ranges in `file`. `packed` is trusted: it
/// came from `packTree` on the same text, and outlives the tree.
ast::Block unpackTree(llvm::StringRef packed, llvm::StringRef source,
                      FileId file, llvm::BumpPtrAllocator &arena);

} // namespace fabc
