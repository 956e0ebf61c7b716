// From the text of a spec to its syntax tree.
#pragma once

#include "fabc/Support/Diagnostics.h"
#include "fabc/Syntax/AST.h"

namespace fabc {

/// Parses a file. After a syntax error it reads on from the next statement.
ast::File parse(FileId file, const SourceManager &sources, DiagEngine &diags);

/// Prints the tree, a node a line.
void printAst(const ast::File &file, llvm::raw_ostream &out);

/// Whether `word` starts a statement or a clause, and so cannot name a role.
bool isReservedWord(llvm::StringRef word);
/// `spare server 8` for `spare`; empty if the word starts no statement.
llvm::StringRef exampleOfStatement(llvm::StringRef keyword);

} // namespace fabc
