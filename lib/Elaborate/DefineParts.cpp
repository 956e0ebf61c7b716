// The pass that builds the catalog and the roles.
#include "Pass.h"

#include "fabc/Catalog/Definition.h"
#include "fabc/Support/Stage.h"

namespace fabc::elab {
namespace {

constexpr size_t maxParts = 100'000, maxPools = 256;

class DefinePass : public Pass {
public:
  using Pass::Pass;

  /// Parts are all known before any role takes one.
  void finish() {
    if (!diags.hasErrors())
      findMisspeltImports();
    if (diags.hasErrors())
      return;
    fabric.catalog = Catalog::build(definitions, diags);
    if (!diags.hasErrors())
      for (const RolePart &pending : roleParts)
        givePart(pending);
  }

private:
  struct RolePart {
    ir::RoleId role;
    std::string name;
    SourceRange range;
  };

  /// `imprt nvidia` reads as a declaration, which a later pass would refuse;
  /// but by then each part of that catalog would have had an error of its own.
  void findMisspeltImports() {
    for (const ast::File &file : context.program.files)
      for (const ast::Stmt *statement : file.statements) {
        const auto *declaration =
            llvm::dyn_cast<ast::DeclarationStmt>(statement);
        if (!declaration || isSet(roles.find(declaration->head.word.text)))
          continue;
        Speller speller(declaration->head.word.text);
        speller.consider("import");
        if (!speller.best().empty())
          roles.require(declaration->head.word, {"import"});
      }
  }

  bool wants(const ast::Stmt &statement) const override {
    return llvm::isa<ast::PartStmt, ast::RoleStmt>(statement);
  }

  bool visit(const ast::Stmt &statement) override {
    if (const auto *role = llvm::dyn_cast<ast::RoleStmt>(&statement))
      return defineRole(*role);
    if (definitions.size() >= maxParts) {
      diags.report(diag::LimitExceeded, statement.range,
                   "this is part number {}; the limit is {}",
                   grouped(maxParts + 1), grouped(maxParts));
      expander.isOverLimit = true;
      return false;
    }
    return convert(llvm::cast<ast::PartStmt>(statement).definition,
                   definitions.emplace_back());
  }

  bool convert(const ast::Property &property, Definition &out) {
    bool converted = convert(property.head, out.head);
    out.clauses.reserve(property.clauses.size());
    for (const ast::Clause &clause : property.clauses)
      converted &= convert(clause, out.clauses.emplace_back());
    out.block.reserve(property.block().size());
    for (const ast::Property &nested : property.block())
      converted &= convert(nested, out.block.emplace_back());
    return converted;
  }

  /// A bare word in a part is always text, so that no `let` can change what a
  /// catalog says; a value is written in parentheses.
  bool convert(const ast::Clause &clause, Field &out) {
    out.word = clause.word.text;
    out.range = clause.word.range;
    return llvm::all_of(clause.values, [&](const ast::Value &value) {
      if (value.expr)
        return convert(*value.expr, out);
      if (value.name->isPlain()) {
        out.values.push_back({value.range(), value.name->plainText(), {}});
        return true;
      }
      return expander.forEachListed(*value.name, [&](llvm::StringRef name) {
        out.values.push_back({value.range(), name.copy(arena), {}});
        return true;
      });
    });
  }

  bool convert(const ast::Expr &expr, Field &out) {
    const SpecValue value = eval.evaluate(expr);
    if (value.isNumber())
      out.values.push_back({expr.range, {}, value.number});
    else if (value.isText())
      out.values.push_back(
          {expr.range, llvm::StringRef(value.text).copy(arena), {}});
    else if (value)
      eval.report(diag::WrongType, expr.range, "a part cannot hold {}",
                  value.describe());
    return value.isNumber() || value.isText();
  }

  bool defineRole(const ast::RoleStmt &statement) {
    const ir::RoleId role = roles.define(statement.name, statement.range);
    if (!isSet(role))
      return false;
    if (statement.part) {
      std::optional<std::string> name = eval.text(statement.part);
      if (!name)
        return false;
      roleParts.push_back({role, std::move(*name), statement.part.range()});
    }
    return llvm::all_of(statement.pools, [&](const ast::PoolDefinition &pool) {
      return definePool(pool, fabric.roles[role]);
    });
  }

  bool definePool(const ast::PoolDefinition &written, ir::Role &role) {
    const std::optional<std::string> name = eval.text(*written.name);
    if (!name)
      return false;
    if (role.pools.size() >= maxPools) {
      diags.report(diag::LimitExceeded, written.range,
                   "this is pool number {}; the limit is {}", maxPools + 1,
                   maxPools);
      return false;
    }
    for (const ir::Pool &other : role.pools) {
      if (other.name != *name)
        continue;
      diags
          .report(diag::Redefinition, written.name->range,
                  "the pool `{}` is given twice", *name)
          .note(other.range, "it is first given here")
          .help("list all its cages at once: `J[01..04], J[09..12]`");
      return false;
    }
    ir::Pool &pool = role.pools.emplace_back();
    pool.name = fabric.symbols.save(*name);
    pool.range = written.range;
    return llvm::all_of(written.cages, [&](const ast::Name *cages) {
      return expander.forEachListed(*cages, [&](llvm::StringRef cage) {
        pool.members.push_back({fabric.symbols.save(cage), cages->range});
        return true;
      });
    });
  }

  void givePart(const RolePart &pending) {
    const Part *part =
        fabric.catalog.require(pending.name, pending.range, diags);
    if (!part)
      return;
    if (part->kind == PartKind::Module || part->kind == PartKind::Cable)
      diags
          .report(diag::WrongKind, pending.range,
                  "{} is a {}, which a role cannot stand for", part->name,
                  spelling(part->kind))
          .help("name modules and cables in `use` or `via`");
    else
      fabric.roles[pending.role].part = part->id;
  }

  std::vector<Definition> definitions;
  std::vector<RolePart> roleParts;
  llvm::BumpPtrAllocator arena;
};

} // namespace

void defineParts(PassContext &context) {
  const Stage stage("defining parts");
  DefinePass pass(context);
  pass.run();
  pass.finish();
}

} // namespace fabc::elab
