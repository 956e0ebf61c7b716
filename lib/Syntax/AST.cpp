#include "fabc/Syntax/AST.h"

#include "llvm/ADT/TypeSwitch.h"

namespace fabc::ast {

Block blockOf(const Stmt &statement) {
  return llvm::TypeSwitch<const Stmt *, Block>(&statement)
      .Case<NetworkStmt, GroupStmt, ForStmt, IfStmt, HostStmt, TemplateStmt>(
          [](const auto *owner) { return owner->body; })
      .Default(Block());
}

} // namespace fabc::ast
