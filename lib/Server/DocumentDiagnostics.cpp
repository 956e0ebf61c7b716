// The compiler's diagnostics and fixes, as the protocol has them.
#include "Features.h"

#include "llvm/Support/Path.h"

namespace fabc::server {
namespace {

using Level = lsp::DiagnosticSeverity;

json::Object plainDiagnostic(const lsp::Range &range, Level level,
                             llvm::StringRef message) {
  return json::Object{{"range", range},
                      {"severity", static_cast<int>(level)},
                      {"source", "fabc"},
                      {"message", asUtf8(message)}};
}

/// Those limits are the server's own, so to pass one is no fault of the spec.
bool passesServerLimit(const Diagnostic &diagnostic) {
  return diagnostic.code->name == "limit-exceeded" &&
         llvm::any_of(diagnostic.helps, [](llvm::StringRef help) {
           return help.contains("--max-");
         });
}

json::Object tooLarge(const lsp::Range &range, llvm::StringRef reason) {
  return plainDiagnostic(
      range, Level::Information,
      fmt::format("too large to check while typing: {}\nhelp: run `fabc "
                  "check`, or raise the limits with `fabc lsp --max-links N`",
                  reason));
}

/// Where to show it, as written. A fault in a built-in template is at the
/// user's `make`.
SourceRange placeOf(const Snapshot &snapshot, const Diagnostic &diagnostic) {
  const SourceManager &sources = snapshot.sources();
  return sources.asWritten(sources.inUsersFile(diagnostic.range));
}

json::Object convert(const Workspace &workspace, Snapshot &snapshot,
                     const Diagnostic &diagnostic, const lsp::Range &range,
                     llvm::StringRef prefix = {}) {
  if (passesServerLimit(diagnostic))
    return tooLarge(range, diagnostic.message);
  std::string message = prefix.str() + diagnostic.message;
  if (const std::string repeats = diagnostic.describeRepeats();
      !repeats.empty())
    message += fmt::format(" ({})", repeats);
  json::Array related;
  const auto relate = [&](SourceRange place, llvm::StringRef text) {
    const auto location = workspace.locate(snapshot, place);
    if (location)
      related.push_back(json::Object{{"location", jsonOf(*location)},
                                     {"message", asUtf8(text)}});
    return location.has_value();
  };
  const SourceManager &sources = snapshot.sources();
  const SourceRange place = placeOf(snapshot, diagnostic);
  const bool isMoved = place != sources.asWritten(diagnostic.range);
  if (!prefix.empty() || isMoved)
    relate(diagnostic.range, "the fault is here");
  for (const Diagnostic::Note &note : diagnostic.notesWithMakes(sources)) {
    const bool pointsAtItself =
        isMoved && prefix.empty() && sources.asWritten(note.range) == place;
    if (pointsAtItself || !relate(note.range, note.message))
      message += "\nnote: " + note.message;
  }
  for (const std::string &help : diagnostic.helps)
    message += "\nhelp: " + help;

  json::Object result = plainDiagnostic(
      range,
      diagnostic.severity == Severity::Error ? Level::Error : Level::Warning,
      message);
  result["code"] = llvm::StringRef(diagnostic.code->name);
  if (!related.empty())
    result["relatedInformation"] = std::move(related);
  return result;
}

/// Where in the spec itself to tell of a fault that lies in another file.
lsp::Range anchorOf(Snapshot &snapshot, const Diagnostic &diagnostic) {
  const SourceManager &sources = snapshot.sources();
  for (const Diagnostic::Note &note : diagnostic.notesWithMakes(sources))
    if (sources.fileOf(note.range.file) == rootFile)
      return snapshot.rangeOf(note.range);
  const FileId file = placeOf(snapshot, diagnostic).file;
  if (!isSet(file) || snapshot.pathOf(file).ends_with(".lock"))
    return {};
  // Files are numbered as they are read, each before those that it imports.
  SourceRange anchor{rootFile};
  FileId nearest = rootFile;
  for (const ast::Stmt *statement : snapshot.treeOf(rootFile).statements)
    if (const auto *import = llvm::dyn_cast<ast::ImportStmt>(statement))
      if (const FileId target = snapshot.targetOf(*import);
          nearest < target && target <= file) {
        nearest = target;
        anchor = import->range;
      }
  return snapshot.rangeOf(anchor);
}

/// The one of `list` that agrees with `object` in those members; or null.
json::Object *findAlike(json::Array &list, const json::Object &object,
                        std::initializer_list<llvm::StringRef> keys) {
  for (json::Value &each : list)
    if (llvm::all_of(keys, [&](llvm::StringRef key) {
          return *each.getAsObject()->get(key) == *object.get(key);
        }))
      return each.getAsObject();
  return nullptr;
}

class Collector {
public:
  explicit Collector(const Workspace &open) : workspace(open) {}

  void addSpec(const Document &spec);
  std::map<std::string, json::Array> byPath;

private:
  void add(const std::string &path, json::Object diagnostic);
  void addDiagnostic(Snapshot &snapshot, const Diagnostic &diagnostic);

  const Workspace &workspace;
};

/// Two specs may import one file, and several `make` statements meet one fault
/// of their template. It is shown once, with the related places of all.
void Collector::add(const std::string &path, json::Object diagnostic) {
  constexpr llvm::StringLiteral key = "relatedInformation";
  json::Array &list = byPath[path];
  json::Object *known =
      findAlike(list, diagnostic, {"range", "severity", "message"});
  if (!known)
    return list.push_back(std::move(diagnostic));
  json::Array *more = diagnostic.getArray(key);
  if (!more)
    return;
  json::Array &related =
      *known->try_emplace(key, json::Array()).first->second.getAsArray();
  for (json::Value &place : *more)
    if (!llvm::is_contained(related, place))
      related.push_back(std::move(place));
}

void Collector::addDiagnostic(Snapshot &snapshot,
                              const Diagnostic &diagnostic) {
  const SourceRange place = placeOf(snapshot, diagnostic);
  const FileId file = place.file;
  if (isSet(file) && !snapshot.sources().isBuiltIn(file))
    add(snapshot.pathOf(file),
        convert(workspace, snapshot, diagnostic, snapshot.rangeOf(place)));
  if (isSet(file) && workspace.findByPath(snapshot.pathOf(file)) &&
      !snapshot.sources().isBuiltIn(file))
    return;
  const std::string prefix =
      isSet(file)
          ? fmt::format("in {}: ",
                        llvm::sys::path::filename(snapshot.pathOf(file)))
          : "";
  add(snapshot.pathOf(rootFile),
      convert(workspace, snapshot, diagnostic, anchorOf(snapshot, diagnostic),
              prefix));
}

void Collector::addSpec(const Document &spec) {
  Snapshot &snapshot = *spec.checked;
  if (snapshot.files().refusedLargeFile())
    return add(
        spec.path,
        tooLarge({}, fmt::format("a file has more than {} bytes",
                                 grouped(maxBytesOf(workspace.options())))));
  if (!snapshot.failure().empty())
    return add(spec.path,
               plainDiagnostic({}, Level::Error, snapshot.failure()));
  const DiagEngine &diags = snapshot.diags();
  for (const Diagnostic &diagnostic : diags.diagnostics())
    addDiagnostic(snapshot, diagnostic);
  const size_t hidden = diags.count(Severity::Error) +
                        diags.count(Severity::Warning) -
                        diags.diagnostics().size();
  if (hidden > 0)
    add(spec.path, plainDiagnostic({}, Level::Information,
                                   fmt::format("not shown: {}",
                                               counted(hidden, "more fault"))));
}

std::string titleOf(const Snapshot &snapshot, const Diagnostic &diagnostic) {
  constexpr size_t longestQuote = 40;
  const Diagnostic::Fix &fix = diagnostic.fixes.front();
  const llvm::StringRef old = snapshot.sources().textOf(fix.range);
  const llvm::StringRef replacement = llvm::StringRef(fix.replacement).trim();
  if (diagnostic.fixes.size() > 1 || old.size() > longestQuote ||
      old.trim() == replacement)
    return "Fix: " + (diagnostic.helps.empty() ? diagnostic.message
                                               : diagnostic.helps.front());
  if (old.empty())
    return fmt::format("Insert `{}`", replacement);
  if (fix.replacement.empty())
    return fmt::format("Delete `{}`", old);
  return fmt::format("Replace `{}` with `{}`", old, replacement);
}

/// The fixes of one diagnostic go together.
std::optional<lsp::WorkspaceEdit> editOf(const Workspace &workspace,
                                         Snapshot &snapshot,
                                         const Diagnostic &diagnostic) {
  lsp::WorkspaceEdit edit;
  for (const Diagnostic::Fix &fix : diagnostic.fixes) {
    const auto place = workspace.locate(snapshot, fix.range);
    if (!place || snapshot.sources().isBuiltIn(fix.range.file))
      return std::nullopt;
    edit.changes[place->uri.uri().str()].push_back(
        {place->range, asUtf8(fix.replacement)});
  }
  return edit;
}

} // namespace

std::map<std::string, json::Array> collectDiagnostics(Workspace &workspace) {
  Collector collector(workspace);
  for (const Document *spec : workspace.specs())
    collector.addSpec(*spec);
  for (const auto &[path, text] : workspace.buffers())
    collector.byPath.try_emplace(path);
  return std::move(collector.byPath);
}

json::Array quickFixes(Workspace &workspace, const Document &document,
                       const lsp::Range &range) {
  json::Array actions;
  for (const Document *spec : workspace.specs()) {
    Snapshot &snapshot = *spec->checked;
    const FileId file = snapshot.fileAt(document.path);
    for (const Diagnostic &diagnostic : snapshot.diags().diagnostics()) {
      const SourceRange place = placeOf(snapshot, diagnostic);
      if (!isSet(file) || place.file != file || diagnostic.fixes.empty())
        continue;
      const lsp::Range at = snapshot.rangeOf(place);
      if (at.end.line < range.start.line || at.start.line > range.end.line)
        continue;
      const auto edit = editOf(workspace, snapshot, diagnostic);
      if (!edit)
        continue;
      json::Object action{
          {"title", asUtf8(titleOf(snapshot, diagnostic))},
          {"kind", "quickfix"},
          {"isPreferred", true},
          {"diagnostics",
           json::Array{convert(workspace, snapshot, diagnostic, at)}},
          {"edit", *edit}};
      if (!findAlike(actions, action, {"title", "edit"}))
        actions.push_back(std::move(action));
    }
  }
  return actions;
}

} // namespace fabc::server
