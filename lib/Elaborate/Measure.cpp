// The pass that sizes a spec before anything is expanded, and obeys `refuse`.
#include "Refusal.h"

#include "fabc/Support/Stage.h"

namespace fabc::elab {
namespace {

class MeasurePass : public Pass {
public:
  explicit MeasurePass(PassContext &shared) : Pass(shared, /*measures=*/true) {}

private:
  bool wants(const ast::Stmt &statement) const override {
    return llvm::isa<ast::LinkStmt, ast::DeclarationStmt, ast::SetStmt,
                     ast::PlaceStmt, ast::OmitStmt, ast::ReserveStmt,
                     ast::MoveStmt, ast::ExternalStmt, ast::PhaseStmt,
                     ast::RenameStmt>(statement);
  }

  bool visit(const ast::Stmt &statement) override {
    if (const auto *link = llvm::dyn_cast<ast::LinkStmt>(&statement))
      return measureLinks(*link);
    if (const auto *declaration =
            llvm::dyn_cast<ast::DeclarationStmt>(&statement))
      return isRefusal(context, statement)
                 ? refuse(statement)
                 : measureDevices(nameOf(declaration->head),
                                  adapterOf(declaration->clauses));
    if (const auto *set = llvm::dyn_cast<ast::SetStmt>(&statement))
      return forEach(set->target.name, adapterOf(set->clauses),
                     [] { return true; });
    if (const auto *place = llvm::dyn_cast<ast::PlaceStmt>(&statement))
      return llvm::all_of(place->targets, [&](const ast::Reference &target) {
        return forEach(target.name, [] { return true; });
      });
    if (const auto *omit = llvm::dyn_cast<ast::OmitStmt>(&statement))
      return measureSelectors(omit->selectors);
    if (const auto *reserve = llvm::dyn_cast<ast::ReserveStmt>(&statement))
      return measureSelectors(reserve->selectors);
    if (const auto *external = llvm::dyn_cast<ast::ExternalStmt>(&statement))
      return measureSelectors(external->selectors);
    if (const auto *move = llvm::dyn_cast<ast::MoveStmt>(&statement))
      return measureSelectors(move->source);
    // Each old name is kept, as a device's is.
    if (const auto *rename = llvm::dyn_cast<ast::RenameStmt>(&statement))
      return measureDevices(rename->former.name, nullptr);
    return measureSelectors(llvm::cast<ast::PhaseStmt>(statement).selectors);
  }

  bool refuse(const ast::Stmt &statement) {
    reportRefusal(context, statement);
    isRefused = true;
    return false;
  }

  const ast::Name *nameOf(const ast::Clause &clause) const {
    return isSet(roles.find(clause.word)) && !clause.values.empty()
               ? clause.values.front().name
               : nullptr;
  }

  const ast::Name *adapterOf(llvm::ArrayRef<ast::Clause> clauses) const {
    return clauses.empty() ? nullptr : nameOf(clauses.front());
  }

  /// A null name has one element.
  bool forEach(const ast::Name *name, Expander::Body body) {
    return name ? expander.forEachName(*name,
                                       [&](llvm::StringRef) { return body(); })
                : body();
  }

  bool forEach(const ast::Name *device, const ast::Name *adapter,
               Expander::Body body) {
    return forEach(device, [&] { return forEach(adapter, body); });
  }

  bool forEach(const ast::EndPattern &end, Expander::Body body) {
    return forEach(end.first.name, end.second.name, body);
  }

  bool measureDevices(const ast::Name *device, const ast::Name *adapter) {
    const auto count = [&] {
      Expander::add(expander.size.devices, 1);
      return true;
    };
    return !device || forEach(device, [&] {
      return count() && (!adapter || forEach(adapter, count));
    });
  }

  bool measureSelectors(llvm::ArrayRef<ast::EndPattern> selectors) {
    return llvm::all_of(selectors, [&](const ast::EndPattern &selector) {
      return forEach(selector, [] { return true; });
    });
  }

  bool measureLinks(const ast::LinkStmt &link) {
    const ast::Clause *clause = findClause(link.clauses, "count");
    const ast::Value *count = clause ? eval.onlyValue(*clause) : nullptr;
    if (clause && !count)
      return false;
    const bool measured = forEach(link.left, [&] {
      return forEach(link.right, [&] {
        const std::optional<int64_t> links =
            count ? eval.integer(eval.evaluate(*count), count->range(),
                                 "a count", 1, INT64_MAX)
                  : 1;
        Expander::add(expander.size.links, links.value_or(0));
        return links.has_value();
      });
    });
    if (!measured || !expander.checkLimits(eval.scope.indices().empty()))
      return false;

    // Ends name the same devices again and again, so only the elements of one
    // end at a time are certain to be that many devices.
    const Size before = expander.size;
    expander.size = {};
    const bool fits =
        measureDevices(link.left.first.name, link.left.second.name) &&
        expander.checkLimits();
    expander.size = before;
    return fits;
  }
};

} // namespace

void measure(PassContext &context) {
  const Stage stage("measuring");
  MeasurePass(context).run();
  if (context.eval.diags.hasErrors())
    return;
  // Growing by steps would cost its huge pages.
  context.eval.fabric.links.reserve(context.expander.size.links);
}

} // namespace fabc::elab
