// Hover: what a name stands for, and what a statement expands to.
#include "Expansion.h"
#include "Features.h"
#include "TemplateHelp.h"

#include "fabc/Analysis/Waivers.h"
#include "fabc/Emit/PartsPages.h"

namespace fabc::server {
namespace {

std::string describePool(const ir::Pool &pool) {
  return "pool " + pool.name.str() + ": " +
         (pool.members.empty() ? "empty\n"
                               : describeSeries(pool.members, "member",
                                                [](const ir::NameAt &cage) {
                                                  return cage.text;
                                                }));
}

std::string describeRole(Snapshot &snapshot, ir::RoleId id) {
  const ir::Fabric &fabric = snapshot.fabric();
  const ir::Role &role = fabric.roles[id];
  std::string text = "role " + role.name.str();
  if (const Part *part = fabric.partOrNull(role.part))
    text += fmt::format(" = {}\n{}", part->name, part->description);
  text = llvm::StringRef(text).rtrim().str() + "\n";
  for (const ir::Pool &pool : role.pools)
    text += describePool(pool);
  for (const ir::RoleCards &cards : role.cards)
    text += fmt::format("cards {}: {}\n", fabric.catalog[cards.card].name,
                        cards.count == 0 ? "as many as the links need"
                                         : grouped(cards.count) + " each");
  for (const auto &[part, count] : role.accessories)
    text += fmt::format("accessory {}: {} each\n", fabric.catalog[part].name,
                        grouped(count));
  if (!snapshot.hasAllLinks())
    return text;
  const size_t adapters =
      llvm::count_if(fabric.adapters, [&](const ir::Adapter &adapter) {
        return adapter.role == id;
      });
  if (adapters > 0)
    text += counted(adapters, "adapter") + "\n";
  const size_t lineCards =
      llvm::count_if(fabric.lineCards, [&](const ir::LineCard &card) {
        return fabric.devices[card.device].role == id;
      });
  if (lineCards > 0)
    text += counted(lineCards, "line card") + "\n";
  text += describeDevices(
      fabric, [&](const ir::Device &device) { return device.role == id; });
  return text + describeExternal(fabric, id);
}

std::string describeVariable(const Snapshot &snapshot,
                             const Variable &variable) {
  const SourceManager &sources = snapshot.sources();
  if (!variable.let)
    return fmt::format("index {}, over {}\n", variable.name,
                       sources.textOf(variable.range));
  return sources.textOf(variable.let->range).str() + "\n" +
         describeValues(snapshot.valuesOf(variable.range));
}

/// What the statement at the cursor expands to, after its template if it is a
/// `make` or the template itself.
std::string describeWhole(Snapshot &snapshot, const CursorMention &mention) {
  const auto *make = llvm::dyn_cast<ast::MakeStmt>(mention.statement);
  const ast::TemplateStmt *pattern =
      make ? TemplateIndex(snapshot).find(make->name.text, make->range.file)
           : llvm::dyn_cast<ast::TemplateStmt>(mention.statement);
  std::string text = describeStatement(snapshot, *mention.statement);
  if (mention.within && !text.empty())
    text = fmt::format("over every `make {}`:\n{}", mention.within->name.text,
                       text);
  if (make)
    text = pattern ? describeArguments(snapshot, *pattern, *make) + text : "";
  return pattern ? describeTemplate(snapshot.sources(), *pattern) + "\n" + text
                 : text;
}

std::string describeMention(Snapshot &snapshot, const CursorMention &mention) {
  const ir::Fabric &fabric = snapshot.fabric();
  std::string text;
  if (mention.kind == CursorMention::Kind::Variable) {
    text = describeVariable(snapshot, mention.variable);
  } else if (mention.kind == CursorMention::Kind::Template) {
    text = describeWhole(snapshot, mention);
  } else if (mention.kind == CursorMention::Kind::Parameter) {
    text = describeParameter(snapshot, mention);
  } else if (mention.kind == CursorMention::Kind::Function) {
    const FunctionHelp &help = helpOnFunction(mention.text);
    text = fmt::format("{}\n{}\n", help.call, help.meaning);
  } else if (mention.kind == CursorMention::Kind::Role) {
    if (const ir::RoleId role = fabric.findRole(mention.text); isSet(role))
      text = describeRole(snapshot, role);
  } else if (mention.kind == CursorMention::Kind::Part) {
    llvm::raw_string_ostream out(text);
    if (const Part *part = fabric.catalog.find(mention.text))
      printPart(*part, fabric.catalog, out);
  } else if (mention.kind == CursorMention::Kind::Port) {
    if (const ir::Pool *pool = poolOf(fabric, mention))
      text = describePool(*pool);
    else if (const Bay *bay = bayOf(snapshot, mention))
      text = fmt::format("bay {} = {}\n{}\n", bay->name,
                         fabric.catalog[bay->card].name,
                         fabric.catalog[bay->card].description);
  } else if (mention.kind == CursorMention::Kind::Code) {
    if (const DiagCode *code = findDiagCode(mention.text))
      text = fmt::format("{}: {}\n{}", code->name, code->summary,
                         waivableBy(*code) ? "" : "it cannot be waived\n");
  }
  return text;
}

} // namespace

json::Value hover(const Cursor &cursor) {
  const CursorMention mention = mentionAt(cursor);
  SourceRange range = mention.range;
  std::string text = describeMention(cursor.snapshot, mention);
  if (text.empty() && mention.statement) {
    // The blank lines and comments in a block are no part of its head.
    range = mention.statement->range;
    if (const ast::Block block = blockOf(*mention.statement); !block.empty())
      range.end = std::min(
          block.front()->range.begin,
          cursor.snapshot.sources().lineAround(range.file, range.begin).end);
    if (cursor.offset <= range.end)
      text = describeWhole(cursor.snapshot, mention);
  }
  if (text.empty())
    return nullptr;
  lsp::Hover result(cursor.snapshot.rangeOf(range));
  result.contents.value = fenced(text);
  return result;
}

} // namespace fabc::server
