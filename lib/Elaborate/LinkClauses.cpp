#include "LinkClauses.h"

namespace fabc::elab {

ir::PartListId ClauseTable::partList(llvm::ArrayRef<ast::Value> values,
                                     SourceRange range) {
  ir::PartList list{range, {}};
  llvm::SmallVector<PartId, 4> parts;
  for (const ast::Value &value : values) {
    const Part *part = eval.part(value);
    if (!part)
      continue;
    if (part->kind != PartKind::Module && part->kind != PartKind::Cable) {
      eval.report(diag::WrongKind, value.range(),
                  "{} is of the kind `{}`, not a module or cable", part->name,
                  spelling(part->kind))
          .help("{}", part->kind == PartKind::Panel
                          ? "a link passes a panel by `through NAME`"
                          : "a device gets its part from `role` or `set`");
      continue;
    }
    list.items.push_back({part->id, value.range()});
    parts.push_back(part->id);
  }
  if (parts.size() != values.size())
    return ir::PartListId::None;
  auto [entry, isNew] = partLists.try_emplace({range, std::move(parts)},
                                              fabric.partLists.nextId());
  if (isNew)
    fabric.partLists.add(std::move(list));
  return entry->second;
}

bool ClauseTable::applyClause(const ast::Clause &clause,
                              ir::Statement &statement, LinkClauses &terms) {
  const llvm::StringRef word = clause.word.text;
  if (word == "via") {
    statement.via = partList(clause.values, clause.range);
    return isSet(statement.via);
  }
  if (word == "through") {
    statement.throughRange = clause.range;
    return true;
  }

  const ast::Value *value = eval.onlyValue(clause);
  if (!value)
    return false;
  if (word == "label") {
    statement.labelRange = clause.range;
    return true;
  }
  if (word == "count") {
    const SpecValue amount = eval.evaluate(*value);
    const std::optional<int64_t> count =
        eval.integer(amount, value->range(), "a count", 1, INT32_MAX);
    if (count && amount.roundedAt.isValid())
      eval.report(diag::CountRounded, value->range(),
                  "this count is rounded down to {}", *count)
          .note(amount.roundedAt, "this division leaves a remainder")
          .help("choose numbers that divide, or round up with "
                "`(a + b - 1) / b`");
    statement.count = terms.count = count.value_or(0);
    return count.has_value();
  }
  if (word == "speed") {
    statement.speed = eval.quantity<Speed>(*value).value_or(Speed());
    statement.speedRange = clause.range;
    return static_cast<bool>(statement.speed);
  }
  terms.route = eval.quantity<Length>(*value).value_or(Length());
  statement.lengthRange = clause.range;
  statement.hasLengthClause = true;
  return static_cast<bool>(terms.route);
}

std::optional<LinkClauses> ClauseTable::termsOf(const ast::LinkStmt &link,
                                                const Inherited &inherited) {
  ir::Statement statement;
  statement.range = link.range;
  statement.endRanges = {link.left.range, link.right.range};
  statement.network = inherited.network;
  if (isSet(inherited.network))
    statement.speed = fabric.networks[inherited.network].speed;
  statement.lengthRange = inherited.lengthRange;
  statement.use = inherited.use;

  LinkClauses terms;
  terms.route = inherited.length;
  bool valid = true;
  for (const ast::Clause &clause : link.clauses)
    valid &= applyClause(clause, statement, terms);
  if (!valid)
    return std::nullopt;

  auto [entry, isNew] =
      statements.try_emplace({&link, statement.network, statement.count,
                              statement.speed, statement.via, statement.use},
                             fabric.statements.nextId());
  if (isNew)
    fabric.statements.add(statement);
  terms.statement = entry->second;
  return terms;
}

} // namespace fabc::elab
