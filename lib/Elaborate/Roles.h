// The roles of a spec, by name, and what each can stand for.
#pragma once

#include "Evaluator.h"

namespace fabc::elab {

ir::DeviceKind deviceKindOf(PartKind kind);
/// "a switch", for messages.
llvm::StringRef describe(ir::DeviceKind kind);

class RoleTable {
public:
  /// Adds the built-in roles to the fabric.
  explicit RoleTable(Evaluator &evaluator);

  /// Adds the role of a `role` statement, or takes over a built-in one.
  ir::RoleId define(const ast::Word &name, SourceRange statement);

  ir::RoleId find(llvm::StringRef name) const;
  /// Reports a word that is no role. `alternatives` could stand there too.
  ir::RoleId require(const ast::Word &word,
                     llvm::ArrayRef<llvm::StringLiteral> alternatives = {});
  /// As `require`, and reports a role of adapters.
  ir::RoleId requireDevice(const ast::Word &word);
  /// As `require`, and reports a role of devices.
  ir::RoleId
  requireAdapter(const ast::Word &word,
                 llvm::ArrayRef<llvm::StringLiteral> alternatives = {});

  /// What its devices are, unless `set` gives one another part.
  ir::DeviceKind kindOf(ir::RoleId role) const;
  /// Whether it can name only adapters.
  bool isAdapter(ir::RoleId role) const;
  bool mayBeAdapter(ir::RoleId role) const;

private:
  Evaluator &eval;
  ir::Fabric &fabric;
  llvm::StringMap<ir::RoleId> byName;
};

} // namespace fabc::elab
