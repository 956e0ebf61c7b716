#include "Messages.h"

#include "fabc/Support/DiagLog.h"
#include "fabc/Support/DiagPrinter.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::tool {
namespace {

using LogWriter = void (*)(const DiagLog &, llvm::raw_ostream &);

struct LogFormat {
  llvm::StringLiteral name;
  LogWriter write;
};
constexpr LogFormat formats[] = {{"text", nullptr},
                                 {"json", writeDiagJson},
                                 {"sarif", writeDiagSarif},
                                 {"github", writeDiagAnnotations}};

LogWriter writeLog = nullptr;
DiagLog gathered;

} // namespace

std::vector<llvm::StringRef> diagnosticFormats() {
  std::vector<llvm::StringRef> names;
  for (const LogFormat &format : formats)
    names.push_back(format.name);
  return names;
}

llvm::Error chooseDiagnosticFormat(llvm::StringRef name) {
  for (const LogFormat &format : formats)
    if (format.name == name) {
      writeLog = format.write;
      return llvm::Error::success();
    }
  return unknownName("--diagnostics", name, diagnosticFormats());
}

void reportDiagnostics(const DiagEngine &diags, const SourceManager &sources) {
  if (writeLog)
    gathered.add(diags, sources);
  else
    printDiagnostics(diags, sources, llvm::errs());
  if (!diags.hasErrors())
    for (const std::string &remark : diags.remarks())
      printNote(remark);
}

void printNote(llvm::StringRef message) {
  if (writeLog)
    gathered.remarks.push_back(message.str());
  else
    print(llvm::errs(), "fabc: note: {}\n", printable(message));
}

void reportFailure(const llvm::ErrorInfoBase &failure) {
  const std::string message = failure.message();
  if (writeLog)
    return gathered.failures.push_back(message);
  // Whoever closed the pipe, such as `head`, has seen enough.
  if (failure.convertToErrorCode() == std::errc::broken_pipe)
    return;
  llvm::raw_ostream &out = llvm::errs();
  out << "fabc: ";
  out.changeColor(llvm::raw_ostream::RED, /*Bold=*/true) << "error: ";
  out.resetColor();
  for (const llvm::StringRef line : llvm::split(message, '\n'))
    out << printable(line) << '\n';
}

void finishMessages() {
  if (!writeLog)
    return;
  // In one piece, so that the lines of parallel runs do not mix.
  std::string document;
  llvm::raw_string_ostream stream(document);
  writeLog(gathered, stream);
  llvm::errs() << document;
}

} // namespace fabc::tool
