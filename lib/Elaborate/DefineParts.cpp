// The pass that builds the catalog and the roles.
#include "FitChassis.h"
#include "Pass.h"

#include "fabc/Catalog/Definition.h"
#include "fabc/Support/Codes/Ports.h"
#include "fabc/Support/Stage.h"

namespace fabc::elab {
namespace {

constexpr size_t maxParts = 100'000, maxPools = 256;
constexpr int64_t maxSupplied = 1000;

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
    if (diags.hasErrors())
      return;
    for (const auto &[designed, other] : context.substitutes)
      if (const Part *from = fabric.catalog.find(designed),
          *to = fabric.catalog.find(other);
          from && to)
        fabric.catalog.substitute(*from, *to);
    const bool areSupplied = llvm::all_of(
        supplies, [&](const RoleSupply &pending) { return supply(pending); });
    if (!areSupplied)
      return;
    for (const RolePart &pending : roleParts)
      givePart(pending);
    if (!diags.hasErrors())
      checkCardsHaveBays();
  }

private:
  struct RolePart {
    ir::RoleId role;
    std::string name;
    SourceRange range;
  };

  struct RoleSupply : RolePart {
    const ast::RoleSupply *written;
    uint32_t count; ///< 0 if none is given
  };

  /// `imprt nvidia` reads as a declaration, which a later pass would refuse;
  /// but by then each part of that catalog would have had an error of its own.
  void findMisspeltImports() {
    for (const ast::File &file : context.program.files)
      for (const ast::Stmt *statement : file.statements) {
        const auto *declaration =
            llvm::dyn_cast<ast::DeclarationStmt>(statement);
        if (!declaration || isSet(roles.find(declaration->head.word)))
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
    Definition &definition = definitions.emplace_back();
    definition.catalogFile =
        context.program.catalogFiles.lookup(statement.range.file);
    return convert(llvm::cast<ast::PartStmt>(statement).definition, definition);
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
    for (const ast::RoleSupply &written : statement.supplies) {
      std::optional<std::string> name = eval.text(written.part);
      const std::optional<int64_t> count =
          written.count
              ? eval.integer(eval.evaluate(written.count),
                             written.count.range(), "a count", 1, maxSupplied)
              : 0;
      if (!name || !count)
        return false;
      supplies.push_back({{role, std::move(*name), written.part.range()},
                          &written,
                          static_cast<uint32_t>(*count)});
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

  bool supply(const RoleSupply &pending) {
    const Part *part =
        fabric.catalog.require(pending.name, pending.range, diags);
    if (!part)
      return false;
    const bool isCards = pending.written->isCards;
    if (part->kind != (isCards ? PartKind::LineCard : PartKind::Accessory)) {
      diags.report(diag::WrongKind, pending.range,
                   "{} is of the kind `{}`, not {}", part->name,
                   spelling(part->kind),
                   isCards ? "a line card" : "an accessory");
      return false;
    }
    ir::Role &role = fabric.roles[pending.role];
    if (isCards)
      role.cards.push_back({part->id, pending.count, pending.written->range});
    else
      role.accessories.push_back({part->id, std::max(pending.count, 1U)});
    return true;
  }

  void checkCardsHaveBays() {
    for (const ir::Role &role : fabric.roles)
      if (const Part *part = fabric.partOrNull(role.part);
          !role.cards.empty() && (!part || part->bays.empty()))
        diags
            .report(diag::BadCards, role.cards.front().range,
                    "line cards need a chassis, but {}",
                    part ? fmt::format("{} has no bays", part->name)
                         : "the role has no part")
            .help("a host's cards are its adapters: `server S1 nic N1`");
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
    else if (part->kind == PartKind::LineCard)
      diags
          .report(diag::WrongKind, pending.range,
                  "{} is a line card, which a role cannot stand for",
                  part->name)
          .help("write `role NAME = CHASSIS < cards {} >`", part->name);
    else if (const Part *fitted = withCards(fabric, fabric.roles[pending.role],
                                            *part, pending.range, diags))
      fabric.roles[pending.role].part = fitted->id;
  }

  /// A std::vector would copy them all as it grows, since a move may throw.
  llvm::SmallVector<Definition, 0> definitions;
  std::vector<RolePart> roleParts;
  std::vector<RoleSupply> supplies;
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
