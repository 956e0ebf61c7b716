// Templates, their parameters and the functions, in words.
#pragma once

#include "Mention.h"

namespace fabc::server {

/// Its comment, and its head with a parameter and its comment on each line.
std::string describeTemplate(const SourceManager &sources,
                             const ast::TemplateStmt &pattern);
/// The values or roles that one `make` gives.
std::string describeArguments(Snapshot &snapshot,
                              const ast::TemplateStmt &pattern,
                              const ast::MakeStmt &make);
/// With the values or roles that it takes in `mention.make`, or else in any.
std::string describeParameter(Snapshot &snapshot, const CursorMention &mention);
/// "values: 10, 20"; empty for none.
std::string describeValues(Snapshot::ValueTexts values);

struct FunctionHelp {
  llvm::StringLiteral name, call, meaning;
};
/// `name` is one of `functionNames`.
const FunctionHelp &helpOnFunction(llvm::StringRef name);

/// In a code block, with a fence that the text cannot close, names stay text.
std::string fenced(llvm::StringRef text);

} // namespace fabc::server
