#include "TemplateIndex.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace fabc::server {
namespace {

/// Empty unless the expression is one word.
llvm::StringRef wordOf(const ast::Expr *expr) {
  const auto *word = llvm::dyn_cast_or_null<ast::VariableExpr>(expr);
  return word ? word->name : "";
}

bool startsLine(const SourceManager &sources, SourceRange range) {
  const llvm::StringRef before =
      sources.textOf(range.file).take_front(range.begin).rtrim(" \t");
  return before.empty() || before.back() == '\n';
}

} // namespace

TemplateIndex::TemplateIndex(Snapshot &indexed) : snapshot(indexed) {
  addFile(rootFile);
}

void TemplateIndex::addFile(FileId file) {
  if (!isSet(file) || !visited.insert(file).second)
    return;
  // The catalogs hold no templates, and take long to parse.
  const SourceManager &sources = snapshot.sources();
  if (!sources.isBuiltIn(file) ||
      sources.nameOf(file).contains(topologyLibrary))
    addBlock(snapshot.treeOf(file).statements, nullptr);
}

void TemplateIndex::addBlock(ast::Block block,
                             const ast::TemplateStmt *within) {
  for (const ast::Stmt *statement : block) {
    const auto *pattern = llvm::dyn_cast<ast::TemplateStmt>(statement);
    if (pattern) {
      all.push_back(pattern);
      (snapshot.sources().isBuiltIn(pattern->range.file) ? builtIn : own)
          .try_emplace(pattern->name.text, pattern);
    } else if (const auto *make = llvm::dyn_cast<ast::MakeStmt>(statement)) {
      makes[make->name.text].push_back({make, within});
    } else if (const auto *import =
                   llvm::dyn_cast<ast::ImportStmt>(statement)) {
      addFile(snapshot.targetOf(*import));
    }
    addBlock(blockOf(*statement), pattern ? pattern : within);
  }
}

const ast::TemplateStmt *TemplateIndex::find(llvm::StringRef name,
                                             FileId file) const {
  const ast::TemplateStmt *usersOwn =
      snapshot.sources().isBuiltIn(file) ? nullptr : own.lookup(name);
  return usersOwn ? usersOwn : builtIn.lookup(name);
}

std::vector<const ast::TemplateStmt *>
TemplateIndex::visibleIn(FileId file) const {
  std::vector<const ast::TemplateStmt *> visible;
  for (const bool isBuiltIn : {false, true})
    for (const ast::TemplateStmt *pattern : all)
      if (snapshot.sources().isBuiltIn(pattern->range.file) == isBuiltIn &&
          find(pattern->name.text, file) == pattern)
        visible.push_back(pattern);
  return visible;
}

std::vector<llvm::StringRef>
TemplateIndex::rolesOf(const ast::TemplateStmt &pattern,
                       const ast::Parameter &parameter) const {
  llvm::SetVector<llvm::StringRef> roles;
  // A `make` in a template may pass on a role parameter of that template.
  llvm::SetVector<std::pair<const ast::TemplateStmt *, const ast::Parameter *>>
      sought;
  sought.insert({&pattern, &parameter});
  for (size_t next = 0; next < sought.size(); ++next) {
    const auto [made, wanted] = sought[next];
    for (const auto [make, within] : makes.lookup(made->name.text)) {
      if (find(make->name.text, make->range.file) != made)
        continue;
      const ast::Argument *argument = findArgument(*make, wanted->name.text);
      const llvm::StringRef word =
          wordOf(argument ? argument->value : wanted->usual);
      const ast::TemplateStmt *owner = argument ? within : made;
      const ast::Parameter *passed =
          owner ? findParameter(owner->parameters, word) : nullptr;
      if (passed && passed->isRole && (argument || passed < wanted))
        sought.insert({owner, passed});
      else if (!word.empty())
        roles.insert(word);
    }
  }
  if (roles.empty() && parameter.usual)
    roles.insert(wordOf(parameter.usual));
  return {roles.begin(), roles.end()};
}

const ast::Parameter *findParameter(llvm::ArrayRef<ast::Parameter> parameters,
                                    llvm::StringRef name) {
  for (const ast::Parameter &parameter : parameters)
    if (parameter.name.text == name)
      return &parameter;
  return nullptr;
}

const ast::Argument *findArgument(const ast::MakeStmt &make,
                                  llvm::StringRef name) {
  for (const ast::Argument &argument : make.arguments)
    if (argument.name.text == name)
      return &argument;
  return nullptr;
}

std::string commentAbove(const SourceManager &sources,
                         const ast::TemplateStmt &pattern) {
  if (!startsLine(sources, pattern.range))
    return {};
  std::vector<llvm::StringRef> lines;
  SourceRange line =
      sources.lineAround(pattern.range.file, pattern.range.begin);
  while (line.begin > 0) {
    line = sources.lineAround(line.file, line.begin - 1);
    llvm::StringRef text = sources.textOf(line).trim();
    if (!text.consume_front("#"))
      break;
    text.consume_front(" ");
    lines.push_back(text);
  }
  return llvm::join(llvm::reverse(lines), "\n");
}

llvm::StringRef commentBeside(const SourceManager &sources,
                              const ast::Parameter &parameter) {
  const SourceRange range = parameter.range;
  // After a head that is all on one line, a comment is about no parameter.
  llvm::StringRef rest =
      sources.textOf(range.file)
          .substr(range.end)
          .ltrim(startsLine(sources, range) ? " \t,)<" : " \t,");
  return rest.consume_front("#") ? rest.split('\n').first.trim() : "";
}

} // namespace fabc::server
