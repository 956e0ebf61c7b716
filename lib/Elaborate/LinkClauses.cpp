#include "LinkClauses.h"

namespace fabc::elab {

void reportLoneWaiver(DiagEngine &diags, SourceRange where) {
  diags
      .report(diag::BadWaiver, where,
              "a waiver names a check, and gives the reason")
      .help("write such as `waive cage-mismatch reason \"approved by the "
            "maker, case 4711\"`");
}

const DiagCode *ClauseTable::waivedCode(const ast::Value &value) {
  const std::optional<std::string> name = eval.text(value);
  if (!name)
    return nullptr;
  const DiagCode *code = findDiagCode(*name);
  if (code && waivableBy(*code))
    return code;
  Speller speller(*name);
  std::vector<std::string> waivable;
  for (const DiagCode *known : allDiagCodes())
    if (waivableBy(*known)) {
      speller.consider(known->name);
      waivable.push_back(fmt::format("`{}`", known->name));
    }
  DiagBuilder diag =
      eval.report(diag::BadWaiver, value.range(), "`{}` {}", *name,
                  code ? "cannot be waived" : "is not the code of a check");
  if (code && code->severity == Severity::Warning)
    diag.help("it is a warning, which `allow {}` turns off", *name);
  else if (!code && !speller.best().empty())
    diag.suggest(speller.best(), value.range());
  else
    diag.help("a waiver is for checks of modules and cables: {}",
              listed(waivable, "or", waivable.size()));
  return nullptr;
}

ir::WaiverId ClauseTable::waiverOf(const ast::Clause *codes,
                                   const ast::Clause *reason) {
  if (!codes || !reason) {
    reportLoneWaiver(eval.diags, (codes ? codes : reason)->range);
    return ir::WaiverId::None;
  }
  const ast::Value *written = eval.onlyValue(*reason);
  const std::optional<std::string> text =
      written ? eval.text(*written) : std::nullopt;
  if (!text)
    return ir::WaiverId::None;
  if (llvm::StringRef(*text).trim().empty()) {
    reportLoneWaiver(eval.diags, reason->range);
    return ir::WaiverId::None;
  }
  ir::Waiver waiver{codes->range, {}, {}};
  std::string key = *text;
  for (const ast::Value &value : codes->values) {
    const DiagCode *code = waivedCode(value);
    if (!code)
      return ir::WaiverId::None;
    if (llvm::none_of(waiver.items,
                      [&](const auto &item) { return item.code == code; }))
      waiver.items.push_back({code, value.range()});
    key.append("\n").append(code->name);
  }
  const auto [entry, isNew] =
      waivers.try_emplace({codes, std::move(key)}, fabric.waivers.nextId());
  if (isNew) {
    waiver.reason = fabric.symbols.save(*text);
    fabric.waivers.add(std::move(waiver));
  }
  return entry->second;
}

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

  if (word == "waive" || word == "reason")
    return true;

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
                "`ceil_div(a, b)`");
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
  const ast::Clause *waive = findClause(link.clauses, "waive"),
                    *reason = findClause(link.clauses, "reason");
  if (waive || reason)
    valid &= isSet(statement.waiver = waiverOf(waive, reason));
  if (!valid)
    return std::nullopt;
  statement.route = terms.route;

  auto [entry, isNew] = statements.try_emplace(
      {&link, statement.network, statement.count, statement.speed,
       statement.via, statement.use, statement.waiver},
      fabric.statements.nextId());
  if (isNew)
    fabric.statements.add(statement);
  terms.statement = entry->second;
  return terms;
}

} // namespace fabc::elab
