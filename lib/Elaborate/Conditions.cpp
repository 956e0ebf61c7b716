// The pass that carries assertions into the IR, where their metrics are known.
#include "Pass.h"

namespace fabc::elab {
namespace {

constexpr size_t maxAssertions = 100'000;

class AssertionPass : public Pass {
public:
  using Pass::Pass;

private:
  bool wants(const ast::Stmt &statement) const override {
    return llvm::isa<ast::AssertStmt>(statement);
  }

  bool visit(const ast::Stmt &statement) override {
    if (fabric.intent.assertions.size() >= maxAssertions) {
      diags.report(diag::LimitExceeded, statement.range,
                   "this is assertion number {}; the limit is {}",
                   grouped(maxAssertions + 1), grouped(maxAssertions));
      return false;
    }
    const auto &written = llvm::cast<ast::AssertStmt>(statement);
    ir::Assertion assertion{
        statement.range, eval.scope.frame(), {}, written.isInEveryPhase};
    if (!convert(*written.condition, assertion.condition))
      return false;
    fabric.intent.assertions.push_back(std::move(assertion));
    return true;
  }

  /// Operations are kept, not folded: their division is exact here, and a
  /// failure shows their operands.
  bool convert(const ast::Expr &expr, ir::Condition &out) {
    out.range = expr.range;
    if (const auto *call = llvm::dyn_cast<ast::CallExpr>(&expr)) {
      const bool isMetric = !isFunction(call->callee.text);
      out.kind = isMetric ? ir::Condition::Kind::Metric
                          : ir::Condition::Kind::Function;
      out.text = fabric.symbols.save(call->callee.text);
      return llvm::all_of(call->arguments, [&](const ast::Expr *argument) {
        ir::Condition &operand = out.operands.emplace_back();
        return isMetric ? convertArgument(*argument, operand)
                        : convert(*argument, operand);
      });
    }
    out.kind = ir::Condition::Kind::Operation;
    if (const auto *unary = llvm::dyn_cast<ast::UnaryExpr>(&expr)) {
      out.op = unary->op;
      return convert(*unary->operand, out.operands.emplace_back());
    }
    if (const auto *binary = llvm::dyn_cast<ast::BinaryExpr>(&expr)) {
      out.op = binary->op;
      out.operands.resize(2);
      return convert(*binary->left, out.operands[0]) &&
             convert(*binary->right, out.operands[1]);
    }

    const SpecValue value = eval.evaluate(expr);
    out.kind = ir::Condition::Kind::Truth;
    if (value.isNumber())
      out.kind = ir::Condition::Kind::Number;
    else if (value.isText())
      out.kind = ir::Condition::Kind::Text;
    out.number = value.number;
    out.truth = value.truth;
    out.text = fabric.symbols.save(value.text);
    return static_cast<bool>(value);
  }

  /// A bare word is itself, unless it names a text value. A role parameter is
  /// both, since only the metric knows where it takes a role.
  bool convertArgument(const ast::Expr &expr, ir::Condition &out) {
    const auto *word = llvm::dyn_cast<ast::VariableExpr>(&expr);
    if (!word)
      return convert(expr, out);
    out.role = fabric.symbols.save(
        context.program.roleArgument({word->name, expr.range}));
    const Binding *binding = eval.scope.read(word->name);
    if (out.role.empty() && binding && binding->value.isText())
      return convert(expr, out);
    out.kind = ir::Condition::Kind::Text;
    out.range = expr.range;
    out.text = fabric.symbols.save(word->name);
    return true;
  }
};

} // namespace

void collectAssertions(PassContext &context) { AssertionPass(context).run(); }

} // namespace fabc::elab
