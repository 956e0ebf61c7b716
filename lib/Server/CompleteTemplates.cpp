// Completion in a `make`, and in the head of a template.
#include "Completer.h"
#include "TemplateHelp.h"

namespace fabc::server {

void withTemplateOf(
    const Workspace &workspace, const Cursor &cursor,
    const UnfinishedStatement &typed,
    llvm::function_ref<void(const SourceManager &, const ast::TemplateStmt &)>
        use) {
  const auto tryIn = [&](Snapshot &snapshot) {
    const FileId file = snapshot.fileAt(cursor.snapshot.pathOf(cursor.file));
    const ast::TemplateStmt *pattern =
        isSet(file)
            ? TemplateIndex(snapshot).find(typed.list->templateName, file)
            : nullptr;
    if (pattern)
      use(snapshot.sources(), *pattern);
    return pattern != nullptr;
  };
  if (!typed.list || !typed.list->isOfMake || tryIn(cursor.snapshot))
    return;
  // A `make` that ends in a comma runs on over the next line, which may be the
  // template's head or its import.
  const llvm::StringRef text = cursor.snapshot.sources().textOf(cursor.file);
  const size_t begin = typed.items.front().data() - text.data();
  std::string edited = text.str();
  edited.erase(begin, text.find('\n', cursor.offset) - begin);
  tryIn(*workspace.browseEdited(cursor, std::move(edited)));
}

void Completer::offerTemplates() {
  const SourceManager &sources = cursor.snapshot.sources();
  for (const ast::TemplateStmt *pattern :
       TemplateIndex(cursor.snapshot).visibleIn(cursor.file)) {
    const std::string comment = commentAbove(sources, *pattern);
    // No template may make itself.
    if (pattern != place.within)
      offer(pattern->name.text, ItemKind::Function,
            comment.empty() ? "template"
                            : llvm::StringRef(comment).split('\n').first,
            describeTemplate(sources, *pattern));
  }
}

void Completer::offerArguments(const SourceManager &sources,
                               const ast::TemplateStmt &pattern,
                               const UnfinishedList &given) {
  const bool hasSign = !typed.laterItems.empty() && typed.laterItems[0] == "=";
  for (const bool isRequired : {true, false})
    for (const ast::Parameter &parameter : pattern.parameters) {
      const llvm::StringRef name = parameter.name.text;
      if ((parameter.usual == nullptr) != isRequired ||
          llvm::is_contained(given.earlier, name) ||
          llvm::is_contained(given.later, name))
        continue;
      std::string detail =
          isRequired ? "must be given" : sources.textOf(parameter.range).str();
      if (const llvm::StringRef comment = commentBeside(sources, parameter);
          !comment.empty())
        detail += "  # " + comment.str();
      const size_t position = list.items.size();
      offer(name, ItemKind::Field, detail);
      if (!hasSign && position < list.items.size())
        list.items.back().textEdit = {replaced, name.str() + " = "};
    }
}

void Completer::inArguments(const UnfinishedList &given) {
  if (given.inText)
    return;
  bool wantsRole = false;
  withTemplateOf(
      workspace, cursor, typed,
      [&](const SourceManager &sources, const ast::TemplateStmt &pattern) {
        if (!given.inValue)
          return offerArguments(sources, pattern, given);
        const ast::Parameter *parameter =
            findParameter(pattern.parameters, given.name);
        wantsRole = parameter && parameter->isRole;
        if (!wantsRole)
          return;
        const ir::RoleId usual =
            parameter->usual
                ? fabric.findRole(sources.textOf(parameter->usual->range))
                : ir::RoleId::None;
        if (isSet(usual) &&
            (isSet(fabric.roles[usual].part) ||
             !fabric.roles[usual].range.isValid()) &&
            !isAdapterRole(fabric.roles[usual]))
          offerRoles(/*ofAdapters=*/false);
        else
          offerRoles();
      });
  if (given.inValue && !wantsRole)
    offerOperands();
}

void Completer::inParameters(const UnfinishedList &head) {
  if (head.inText || (head.isRole && !head.inValue))
    return;
  if (!head.inValue)
    return offerWords("role");
  if (head.isRole)
    return offerRoles();
  for (const llvm::StringRef name : head.earlier)
    if (!name.empty())
      offer(name, ItemKind::Variable, "parameter");
  offerOperands();
}

} // namespace fabc::server
