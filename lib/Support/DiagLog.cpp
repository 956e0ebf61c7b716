#include "fabc/Support/DiagLog.h"

#include "fabc/Support/DiagPrinter.h"

#include "llvm/Support/FileSystem.h"

namespace fabc {
namespace {

using Place = DiagLog::Place;

std::optional<Place> placeOf(SourceRange range, const SourceManager &sources) {
  if (!range.isValid())
    return std::nullopt;
  const llvm::StringRef name = sources.nameOf(range.file);
  return Place{name.str(),
               !sources.isBuiltIn(range.file) &&
                   llvm::sys::fs::is_regular_file(name),
               sources.locate(range.file, range.begin),
               sources.locate(range.file, std::max(range.begin, range.end))};
}

/// Its own place, that of a note, or the top of the first file.
std::optional<Place> anchorOf(const Diagnostic &diagnostic,
                              const SourceManager &sources) {
  std::vector<SourceRange> candidates = {diagnostic.range};
  for (const Diagnostic::Note &note : diagnostic.notesWithMakes(sources))
    candidates.push_back(note.range);
  for (const FileId file : sources.fileIds())
    candidates.push_back({file, 0, 0});
  for (const SourceRange range : candidates)
    if (auto place = placeOf(range, sources); place && place->isOnDisk)
      return place;
  return std::nullopt;
}

DiagLog::Entry entryOf(const Diagnostic &diagnostic,
                       const SourceManager &sources) {
  DiagLog::Entry entry{diagnostic.code, diagnostic.severity, diagnostic.message,
                       placeOf(diagnostic.range, sources),
                       anchorOf(diagnostic, sources)};
  for (const Diagnostic::Note &note : diagnostic.notesWithMakes(sources))
    entry.notes.push_back({placeOf(note.range, sources), note.message});
  if (std::string more = diagnostic.describeRepeats(); !more.empty()) {
    entry.notes.push_back({std::nullopt, std::move(more)});
    entry.repeats = diagnostic.repeats;
  }
  entry.helps = diagnostic.helps;
  for (const Diagnostic::Fix &fix : diagnostic.fixes)
    entry.edits.push_back({*placeOf(fix.range, sources), fix.replacement});
  return entry;
}

} // namespace

std::string DiagLog::Place::describe() const {
  return fmt::format("{}:{}:{}", file, begin.line, begin.column);
}

std::string DiagLog::Entry::fullText() const {
  std::string text = printable(
      place && !place->isOnDisk ? place->describe() + ": " + message : message);
  for (const Note &note : notes)
    text += "\nnote: " +
            printable(note.place ? note.place->describe() + ": " + note.message
                                 : note.message);
  for (const std::string &help : helps)
    text += "\nhelp: " + printable(help);
  return text;
}

void DiagLog::add(const DiagEngine &diags, const SourceManager &sources) {
  for (const Diagnostic &diagnostic : diags.diagnostics())
    entries.push_back(entryOf(diagnostic, sources));
  errors += diags.count(Severity::Error);
  warnings += diags.count(Severity::Warning);
}

std::vector<std::string> DiagLog::allRemarks() const {
  std::vector<std::string> all = remarks;
  if (const size_t dropped = errors + warnings - entries.size())
    all.push_back(counted(dropped, "more diagnostic") + " not shown");
  return all;
}

} // namespace fabc
