// What the clauses of `set` do to a device or adapter.
#pragma once

#include "Pass.h"

namespace fabc::elab {

class Settings {
public:
  explicit Settings(PassContext &shared)
      : context(shared), eval(shared.eval), fabric(shared.eval.fabric) {}

  /// The words that `set` takes for a device, or for an adapter.
  static llvm::ArrayRef<llvm::StringLiteral> wordsFor(bool isAdapter);

  /// `clauses` have only those words. `adapter` is `None` for a device.
  bool apply(llvm::ArrayRef<ast::Clause> clauses, ir::DeviceId device,
             ir::AdapterId adapter);
  /// Reports host names and GUIDs that do not tell devices apart. A later `set`
  /// wins, so this waits for all of them.
  void checkIdentities();

private:
  bool setPart(const ast::Clause &clause, ir::DeviceId device,
               ir::AdapterId adapter);
  std::optional<std::string> textOf(const ast::Value &value,
                                    llvm::StringRef word);
  bool setDeviceNames(const ast::Clause &clause, ir::AdapterId adapter);
  bool setText(const ast::Clause &clause, ir::DeviceId device,
               ir::AdapterId adapter);
  void checkHostnames();
  void checkGuids();

  PassContext &context;
  Evaluator &eval;
  ir::Fabric &fabric;
  llvm::DenseMap<ir::DeviceId, SourceRange> hostnameRanges;
};

} // namespace fabc::elab
