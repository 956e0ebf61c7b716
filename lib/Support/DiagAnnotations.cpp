// Diagnostics as the workflow commands that GitHub Actions shows on a diff.
#include "fabc/Support/DiagLog.h"
#include "fabc/Support/DiagPrinter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace fabc {
namespace {

/// One line, in which nothing can end a field or start another command.
std::string escaped(llvm::StringRef text, llvm::StringRef reserved = "%") {
  std::vector<std::string> lines;
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    std::string &result = lines.emplace_back();
    for (const char c : printable(line))
      if (reserved.contains(c))
        result += fmt::format("%{:02X}", static_cast<unsigned char>(c));
      else
        result += c;
  }
  return llvm::join(lines, "%0A");
}

/// Columns are allowed only within one line, and the last one is included.
void writePlace(const DiagLog::Place &place, llvm::raw_ostream &out) {
  print(out, "file={},line={},endLine={},",
        escaped(llvm::sys::path::remove_leading_dotslash(place.file), "%:,"),
        place.begin.line, place.end.line);
  if (place.begin.line == place.end.line)
    print(out, "col={},endColumn={},", place.begin.column,
          std::max(place.begin.column, place.end.column - 1));
}

} // namespace

void writeDiagAnnotations(const DiagLog &log, llvm::raw_ostream &out) {
  for (const DiagLog::Entry &entry : log.entries) {
    print(out, "::{} ", nameOfSeverity(entry.severity));
    if (entry.anchor)
      writePlace(*entry.anchor, out);
    print(out, "title={}::{}\n", entry.code->name, escaped(entry.fullText()));
  }
  for (const std::string &remark : log.allRemarks())
    print(out, "::notice title=fabc::{}\n", escaped(remark));
  for (const std::string &failure : log.failures)
    print(out, "::error title=fabc::{}\n", escaped(failure));
}

} // namespace fabc
