// The first pass, over what stands outside any block but an `if`.
#include "Refusal.h"

namespace fabc::elab {
namespace {

/// A `make` may come before its template, and so before the values that the
/// template sees. And a `refuse` must guard the values after it, which every
/// later pass works out.
class TopLevelPass : public Pass {
public:
  using Pass::Pass;

private:
  /// Other blocks are wanted so as not to be entered: they are not yet sized.
  bool wants(const ast::Stmt &statement) const override {
    return llvm::isa<ast::TemplateStmt, ast::MakeStmt, ast::GroupStmt,
                     ast::ForStmt, ast::HostStmt, ast::NetworkStmt>(
               statement) ||
           isRefusal(context, statement);
  }

  bool visit(const ast::Stmt &statement) override {
    if (llvm::isa<ast::TemplateStmt>(statement))
      context.arguments.noteTemplate(statement);
    isRefused = llvm::isa<ast::DeclarationStmt>(statement);
    if (isRefused)
      reportRefusal(context, statement);
    return !isRefused;
  }

  void atEnd() override { context.arguments.keepTopLevel(); }
};

} // namespace

void readTopLevel(PassContext &context) { TopLevelPass(context).run(); }

} // namespace fabc::elab
