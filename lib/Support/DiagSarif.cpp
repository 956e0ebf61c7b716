// Diagnostics as a SARIF 2.1.0 log. Section numbers are the standard's.
#include "fabc/Support/DiagLog.h"
#include "fabc/Support/DiagPrinter.h"
#include "fabc/Support/Utf8.h"
#include "fabc/Support/Version.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

namespace fabc {
namespace {

using llvm::json::Array;
using llvm::json::Object;
using Place = DiagLog::Place;

constexpr llvm::StringLiteral schema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/"
    "sarif-schema-2.1.0.json";

/// Braces would be placeholders (3.11.5), and `[a](b)` a link (3.11.6).
Object messageOf(llvm::StringRef lines) {
  std::string text;
  for (const llvm::StringRef line : llvm::split(lines, '\n')) {
    for (const char c : printable(line)) {
      if (c == '{' || c == '}')
        text += c;
      if (c == '(' && text.ends_with(']'))
        text += ' ';
      text += c;
    }
    text += '\n';
  }
  text.pop_back();
  return Object{{"text", std::move(text)}};
}

Object artifactOf(llvm::StringRef file) {
  std::string uri;
  for (const char c : llvm::sys::path::remove_leading_dotslash(file))
    if (llvm::isAlnum(c) || llvm::StringRef("/-._~").contains(c))
      uri += c;
    else
      uri += fmt::format("%{:02X}", static_cast<unsigned char>(c));
  if (llvm::sys::path::is_absolute(file))
    return Object{{"uri", "file://" + uri}};
  return Object{{"uri", std::move(uri)}, {"uriBaseId", "%SRCROOT%"}};
}

Object regionOf(const Place &place) {
  return Object{{"startLine", place.begin.line},
                {"startColumn", place.begin.column},
                {"endLine", place.end.line},
                {"endColumn", place.end.column}};
}

Object locationOf(const Place &place) {
  return Object{
      {"physicalLocation", Object{{"artifactLocation", artifactOf(place.file)},
                                  {"region", regionOf(place)}}}};
}

/// A file may have only one change in a fix.
Object fixOf(llvm::ArrayRef<DiagLog::Edit> edits) {
  std::map<std::string, Array> byFile;
  for (const DiagLog::Edit &edit : edits) {
    const std::string &text = edit.replacement;
    byFile[edit.place.file].push_back(
        Object{{"deletedRegion", regionOf(edit.place)},
               {"insertedContent", Object{{"text", asUtf8(text)}}}});
  }
  Array changes;
  for (auto &[file, replacements] : byFile)
    changes.push_back(Object{{"artifactLocation", artifactOf(file)},
                             {"replacements", std::move(replacements)}});
  return Object{{"artifactChanges", std::move(changes)}};
}

Object resultOf(const DiagLog::Entry &entry, size_t ruleIndex) {
  Object result{{"ruleId", entry.code->name},
                {"ruleIndex", ruleIndex},
                {"level", nameOfSeverity(entry.severity)},
                {"message", messageOf(entry.fullText())},
                {"occurrenceCount", entry.repeats + 1}};
  if (entry.anchor)
    result["locations"] = Array{locationOf(*entry.anchor)};
  Array related;
  for (const DiagLog::Note &note : entry.notes)
    if (note.place && note.place->isOnDisk) {
      Object location = locationOf(*note.place);
      location["id"] = related.size();
      location["message"] = messageOf(note.message);
      related.push_back(std::move(location));
    }
  if (!related.empty())
    result["relatedLocations"] = std::move(related);
  const auto isOnDisk = [](const DiagLog::Edit &edit) {
    return edit.place.isOnDisk;
  };
  if (!entry.edits.empty() && llvm::all_of(entry.edits, isOnDisk))
    result["fixes"] = Array{fixOf(entry.edits)};
  return result;
}

Object ruleOf(const DiagCode &code) {
  return Object{{"id", code.name},
                {"shortDescription", messageOf(code.summary)},
                {"fullDescription", messageOf(code.summary)},
                {"help", messageOf(fmt::format(
                             "Run `fabc explain {0}`, or see "
                             "docs/diagnostics.md#{0} in fabc's manual.",
                             code.name))},
                {"defaultConfiguration",
                 Object{{"level", nameOfSeverity(code.severity)}}}};
}

/// To find errors in a spec is a success of the tool.
Object invocationOf(const DiagLog &log) {
  Array notifications;
  for (const std::string &remark : log.allRemarks())
    notifications.push_back(
        Object{{"level", "note"}, {"message", messageOf(remark)}});
  for (const std::string &failure : log.failures)
    notifications.push_back(
        Object{{"level", "error"}, {"message", messageOf(failure)}});
  return Object{{"executionSuccessful", log.failures.empty()},
                {"toolExecutionNotifications", std::move(notifications)}};
}

} // namespace

void writeDiagSarif(const DiagLog &log, llvm::raw_ostream &out) {
  std::map<const DiagCode *, size_t> ruleIndices;
  Array rules, results;
  for (const DiagLog::Entry &entry : log.entries) {
    const auto [rule, isNew] =
        ruleIndices.try_emplace(entry.code, rules.size());
    if (isNew)
      rules.push_back(ruleOf(*entry.code));
    results.push_back(resultOf(entry, rule->second));
  }
  Object driver{
      {"name", "fabc"}, {"version", version()}, {"rules", std::move(rules)}};
  Object run{{"tool", Object{{"driver", std::move(driver)}}},
             {"columnKind", "unicodeCodePoints"},
             {"invocations", Array{invocationOf(log)}}};
  // An empty list would say that the spec was checked and is clean.
  if (log.failures.empty() || !results.empty())
    run["results"] = std::move(results);
  llvm::json::OStream(out, /*IndentSize=*/2)
      .value(Object{{"$schema", schema},
                    {"version", "2.1.0"},
                    {"runs", Array{std::move(run)}}});
  out << '\n';
}

} // namespace fabc
