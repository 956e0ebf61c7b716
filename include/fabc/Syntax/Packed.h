// Syntax trees as bytes. The built-in catalogs are parsed when fabc is built,
// since parsing them would take as long as compiling a hall.
#pragma once

#include "fabc/Syntax/AST.h"

#include <string>

namespace fabc {

/// The tree in a form private to this build. Empty if the file holds more than
/// imports and parts.
std::string packTree(const ast::File &file, const SourceManager &sources);

/// The tree that `parse` would give. `packed` is trusted: it is not empty, came
/// from `packTree` on the same text, and outlives the tree.
ast::File unpackTree(llvm::StringRef packed, FileId file,
                     const SourceManager &sources);

} // namespace fabc
