// The arguments of each `make`, as it runs.
#pragma once

#include "Program.h"
#include "Roles.h"

namespace fabc::elab {

class MakeArguments {
public:
  MakeArguments(Evaluator &evaluator, RoleTable &roleTable)
      : eval(evaluator), roles(roleTable), topLevel(evaluator.fabric) {}

  /// Keeps the values that are visible now, outside any block, for the bodies
  /// of the templates that `noteTemplate` was told of.
  void keepTopLevel();
  void noteTemplate(const ast::Stmt &definition) {
    valuesBefore[&definition] = eval.scope.size();
  }

  /// Whether each role argument is a role, and of its default's kind.
  bool checkRoles(const Instance &instance);
  /// Runs `body` with only the arguments and the top-level values in sight.
  /// False after a fault.
  bool run(const Instance &instance, llvm::function_ref<bool()> body);

  /// Tells `sources` what each `make` was given: the value of an argument that
  /// always had the same, and else what is written.
  void describeCalls(const Program &program, SourceManager &sources) const;

private:
  /// Of one argument, over all the runs of its `make`.
  struct ValueSeen {
    SpecValue value;
    bool varies = false;
  };

  SpecValue evaluate(const ast::Argument &argument,
                     const ast::Parameter &parameter, ValueSeen &seen);

  Evaluator &eval;
  RoleTable &roles;
  Scope topLevel;
  llvm::DenseMap<const ast::Stmt *, size_t> valuesBefore;
  llvm::DenseMap<const Instance *, llvm::SmallVector<ValueSeen, 0>> valuesSeen;
};

} // namespace fabc::elab
