// Diagnostics in fabc's own JSON; docs/formats.md describes it.
#include "fabc/Support/DiagLog.h"
#include "fabc/Support/Utf8.h"

#include "llvm/Support/JSON.h"

namespace fabc {
namespace {

namespace json = llvm::json;

void writeTexts(json::OStream &out, llvm::StringRef key,
                llvm::ArrayRef<std::string> texts) {
  out.attributeArray(key, [&] {
    for (const std::string &text : texts)
      out.value(asUtf8(text));
  });
}

void writePlace(json::OStream &out,
                const std::optional<DiagLog::Place> &place) {
  if (!place)
    return out.attribute("location", nullptr);
  out.attributeObject("location", [&] {
    out.attribute("file", asUtf8(place->file));
    out.attribute("line", place->begin.line);
    out.attribute("column", place->begin.column);
    out.attribute("end_line", place->end.line);
    out.attribute("end_column", place->end.column);
  });
}

void writeEntry(json::OStream &out, const DiagLog::Entry &entry) {
  out.attribute("severity", nameOfSeverity(entry.severity));
  out.attribute("code", entry.code->name);
  out.attribute("message", asUtf8(entry.message));
  writePlace(out, entry.place);
  out.attribute("repeats", entry.repeats);
  out.attributeArray("notes", [&] {
    for (const DiagLog::Note &note : entry.notes)
      out.object([&] {
        out.attribute("message", asUtf8(note.message));
        writePlace(out, note.place);
      });
  });
  writeTexts(out, "helps", entry.helps);
  out.attributeArray("fix", [&] {
    for (const DiagLog::Edit &edit : entry.edits)
      out.object([&] {
        writePlace(out, edit.place);
        out.attribute("replacement", asUtf8(edit.replacement));
      });
  });
}

} // namespace

void writeDiagJson(const DiagLog &log, llvm::raw_ostream &out) {
  json::OStream stream(out, /*IndentSize=*/2);
  stream.object([&] {
    stream.attribute("version", 1);
    stream.attribute("errors", log.errors);
    stream.attribute("warnings", log.warnings);
    stream.attributeArray("diagnostics", [&] {
      for (const DiagLog::Entry &entry : log.entries)
        stream.object([&] { writeEntry(stream, entry); });
    });
    writeTexts(stream, "notes", log.allRemarks());
    writeTexts(stream, "failures", log.failures);
  });
  out << '\n';
}

} // namespace fabc
