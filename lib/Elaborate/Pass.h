// One walk over a program. Roles and declarations hold wherever they stand, so
// a program is walked several times, each pass running its own statements.
#pragma once

#include "Arguments.h"
#include "Devices.h"
#include "Expander.h"

#include "fabc/IR/Floor.h"

#include "llvm/ADT/DenseSet.h"

namespace fabc::elab {

/// `hall B` in a `phase`, `omit` or `external`. It waits for the floor plan,
/// which says what is in the hall.
struct HallSelector {
  llvm::StringRef name;
  const ast::EndPattern *written = nullptr;
  ast::Stmt::Kind statement = ast::Stmt::Kind::Phase;
  ir::PhaseId phase = ir::PhaseId::None;
};

/// What the passes share.
struct PassContext {
  PassContext(const Program &elaborated, const Limits &limits,
              ir::Fabric &fabric, const SourceManager &manager,
              DiagEngine &diags)
      : program(elaborated), sources(manager), eval(fabric, diags),
        expander(eval, limits), roles(eval, elaborated), devices(eval, roles),
        arguments(eval, roles) {}

  /// The request for what follows a dot; `None` if nothing does.
  std::optional<ir::RequestId> requestFor(const ast::PortPattern &port);

  const Program &program;
  const SourceManager &sources;
  Evaluator eval;
  Expander expander;
  RoleTable roles;
  DeviceTable devices;
  MakeArguments arguments;
  /// The text that `-D` gives each parameter.
  llvm::StringMap<std::string> defines;
  /// See `ElaborateOptions`.
  llvm::ArrayRef<std::pair<std::string, std::string>> substitutes;
  /// Set if such text does not suit its parameter.
  std::string defineFault;
  /// The selector that put each device in its phase; null if none did.
  Store<ir::DeviceId, const ast::EndPattern *> phaseSelectors;
  std::vector<HallSelector> hallSelectors;
  llvm::StringMap<ir::HallId> halls;
  /// The hall whose block declares a device; empty if several do.
  llvm::DenseMap<ir::DeviceId, std::string> declaringHalls;

private:
  llvm::StringMap<ir::RequestId> requests;
};

/// What a block inherits from those around it.
struct Inherited {
  ir::NetworkId network = ir::NetworkId::None;
  ir::PartListId use = ir::PartListId::None;
  Length length;
  SourceRange lengthRange;
  llvm::StringRef hall; ///< its name; empty outside any
  const ast::HostStmt *hostBlock = nullptr;
  /// The host of that block, in a pass that resolves it.
  ir::DeviceId host = ir::DeviceId::None;
};

class Pass {
public:
  explicit Pass(PassContext &shared, bool measures = false)
      : context(shared), eval(shared.eval), expander(shared.expander),
        roles(shared.roles), devices(shared.devices), fabric(eval.fabric),
        diags(eval.diags), isMeasuring(measures) {}
  virtual ~Pass() = default;

  void run();

protected:
  /// Whether the pass runs this statement. The walk itself runs `let`, `group`,
  /// `for`, `if`, `make` and `import`, and enters a network, hall or host block
  /// that is not wanted; it skips any block with nothing wanted inside.
  virtual bool wants(const ast::Stmt &statement) const = 0;
  /// Returns false after a fault. The statement is then not run again.
  virtual bool visit(const ast::Stmt &statement) = 0;

  /// Returns false if nothing more should run.
  bool walkBlock(ast::Block block);
  /// Reports a clause that is not one of `known`, or is given twice.
  bool checkClauses(llvm::ArrayRef<ast::Clause> clauses,
                    llvm::ArrayRef<llvm::StringLiteral> known,
                    llvm::StringRef statement);
  /// The one name of a clause such as `nic N[1..8]`; else null.
  const ast::Name *onlyName(const ast::Clause &clause);

  PassContext &context;
  Evaluator &eval;
  Expander &expander;
  RoleTable &roles;
  DeviceTable &devices;
  ir::Fabric &fabric;
  DiagEngine &diags;
  Inherited inherited;
  /// Set to leave every `make` that is running or, outside any, the spec.
  bool isRefused = false;

private:
  /// Is called at the end of the spec, with its values still in scope.
  virtual void atEnd() {}
  bool walkStatements(ast::Block block);
  bool walk(const ast::Stmt &statement);
  bool holdsWanted(const ast::Stmt &statement);
  void bindValue(const ast::LetStmt &let);
  /// Every pass binds them, but one reports, once `allow` has been obeyed.
  virtual bool checksParams() const { return false; }
  void checkParam(const ast::LetStmt &let, const SpecValue &value);
  /// The files whose `import` statements are being walked, outermost first.
  std::vector<FileId> importers;
  bool walkGroup(const ast::GroupStmt &group);
  /// `branches` are an `if` and each `else` after it.
  bool walkChoice(ast::Block branches);
  bool walkMake(const ast::Stmt &make);

  bool isMeasuring;
  llvm::DenseMap<const ast::Stmt *, bool> blocksWithWanted;
  llvm::DenseSet<const ast::Stmt *> failed;
};

/// The clause that starts with `word`, or null.
const ast::Clause *findClause(llvm::ArrayRef<ast::Clause> clauses,
                              llvm::StringRef word);

// The passes, in order. One runs only if those before it found no fault.

/// The values that each template sees, and each `refuse` that guards them.
void readTopLevel(PassContext &context);
/// Parts, then roles.
void defineParts(PassContext &context);
/// Sizes everything against the limits, and obeys the rest of `refuse`.
void measure(PassContext &context);
/// Declarations of devices, and directives.
void declareDevices(PassContext &context);
/// Trunks, then links.
void buildLinks(PassContext &context);
/// `set`, `omit`, `reserve`, `external`, `move`, `phase` and `spare`.
void applySelectors(PassContext &context);
void collectFormerNames(PassContext &context);
void collectAssertions(PassContext &context);

} // namespace fabc::elab
