// Soft keywords: a word is one only where the grammar could take it.
#pragma once

#include "Scanner.h"

namespace fabc::syntax {

struct StatementForm {
  llvm::StringLiteral word;
  uint32_t type;
  llvm::StringLiteral example;
};

/// The statements that start with a keyword.
llvm::ArrayRef<StatementForm> statementForms();
/// The statement that `word` starts, or null.
const StatementForm *findStatementForm(llvm::StringRef word);

/// Gives each word of a statement the type that its place calls for.
void classifyWords(const SpecText &source, BlockKind blockKind, Header &header);

} // namespace fabc::syntax
