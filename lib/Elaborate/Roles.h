// The roles of a spec, by name, and what each can stand for.
#pragma once

#include "Evaluator.h"
#include "Program.h"

namespace fabc::elab {

ir::DeviceKind deviceKindOf(PartKind kind);
/// "a switch", for messages.
llvm::StringRef describe(ir::DeviceKind kind);

class RoleTable {
public:
  /// Adds the built-in roles to the fabric.
  RoleTable(Evaluator &evaluator, const Program &elaborated);

  /// Adds the role of a `role` statement, or takes over a built-in one.
  ir::RoleId define(const ast::Word &written, SourceRange statement);

  ir::RoleId find(llvm::StringRef name) const;
  /// For a word of the spec, which in a template may be a role argument.
  ir::RoleId find(const ast::Word &word) const {
    return find(program.roleMeant(word));
  }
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
  /// False if both are known to be things of different kinds.
  bool mayStandFor(ir::RoleId role, ir::RoleId other) const;
  /// "a switch" or "an adapter", for messages.
  llvm::StringRef describeKind(ir::RoleId role) const {
    return isAdapter(role) ? "an adapter" : describe(kindOf(role));
  }

private:
  Evaluator &eval;
  const Program &program;
  ir::Fabric &fabric;
};

} // namespace fabc::elab
