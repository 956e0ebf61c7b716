#include "fabc/Support/DiagPrinter.h"

#include "fabc/Support/Utf8.h"

#include "llvm/Support/Unicode.h"

namespace fabc {
namespace {

using Colour = llvm::raw_ostream::Colors;

/// Bytes of a long line that are shown on each side of the fault.
constexpr size_t excerptMargin = 100;

size_t columnsOf(llvm::StringRef text) {
  const int width = llvm::sys::unicode::columnWidthUTF8(text);
  return width < 0 ? text.size() : width;
}

class TerminalPrinter {
public:
  TerminalPrinter(const SourceManager &manager, llvm::raw_ostream &stream)
      : sources(manager), out(stream) {}

  void printDiagnostic(const Diagnostic &diagnostic) {
    const bool isError = diagnostic.severity == Severity::Error;
    const Colour colour = isError ? Colour::RED : Colour::YELLOW;
    heading(diagnostic.range, isError ? "error" : "warning", colour);
    paint(Colour::SAVEDCOLOR, printable(diagnostic.message));
    out << " [" << diagnostic.code->name << "]\n";
    excerpt(diagnostic.range, colour);

    const std::vector<Diagnostic::Note> notes =
        diagnostic.notesWithMakes(sources);
    for (const Diagnostic::Note &note : notes)
      if (!note.range.isValid())
        detail(note.message);
    if (const std::string more = diagnostic.describeRepeats(); !more.empty())
      detail(more);
    for (const Diagnostic::Note &note : notes) {
      if (!note.range.isValid())
        continue;
      heading(note.range, "note", Colour::CYAN);
      out << printable(note.message) << '\n';
      excerpt(note.range, Colour::CYAN);
    }
    for (const std::string &help : diagnostic.helps) {
      paint(Colour::GREEN, "help: ");
      out << printable(help) << '\n';
    }
  }

private:
  void paint(Colour colour, llvm::StringRef text) {
    out.changeColor(colour, /*Bold=*/true);
    out << text;
    out.resetColor();
  }

  void heading(SourceRange range, llvm::StringRef label, Colour colour) {
    paint(Colour::SAVEDCOLOR,
          (range.isValid() ? printable(sources.describe(range)) : "fabc") +
              ": ");
    paint(colour, label.str() + ": ");
  }

  void detail(llvm::StringRef message) {
    paint(Colour::BLUE, "      = ");
    out << "note: " << printable(message) << '\n';
  }

  /// Shows the first line of `range`, underlined.
  void excerpt(SourceRange range, Colour colour) {
    if (!range.isValid())
      return;
    const SourceRange line = sources.lineAround(range.file, range.begin);
    const llvm::StringRef text = sources.textOf(range.file);
    const size_t begin = std::min(range.begin, line.end);
    const size_t end = std::clamp<size_t>(
        range.end, begin,
        std::min<size_t>(line.end, begin + 2 * excerptMargin));
    const llvm::StringRef before = text.slice(line.begin, begin);
    const llvm::StringRef after = text.slice(end, line.end);

    const std::string head = (before.size() > excerptMargin ? "..." : "") +
                             printable(before.take_back(excerptMargin));
    const std::string fault = printable(text.slice(begin, end));
    const std::string tail = printable(after.take_front(excerptMargin)) +
                             (after.size() > excerptMargin ? "..." : "");

    const std::string number =
        fmt::format("{:5}", sources.locate(range.file, range.begin).line);
    paint(Colour::BLUE, number + " | ");
    out << head << fault << tail << '\n';
    paint(Colour::BLUE, std::string(number.size(), ' ') + " | ");
    out.indent(columnsOf(head));
    paint(colour,
          "^" + std::string(std::max<size_t>(columnsOf(fault), 1) - 1, '~'));
    out << '\n';
  }

  const SourceManager &sources;
  llvm::raw_ostream &out;
};

} // namespace

std::string printable(llvm::StringRef text) {
  std::string clean = asUtf8(text);
  for (size_t i = 0; i < clean.size(); ++i) {
    const auto byte = static_cast<unsigned char>(clean[i]);
    if (byte < 0x20 || byte == 0x7F)
      clean[i] = byte == '\t' ? ' ' : '?';
    // U+0080 to U+009F are controls too.
    else if (byte == 0xC2 && static_cast<unsigned char>(clean[i + 1]) < 0xA0)
      clean.replace(i, 2, "?");
  }
  return clean;
}

void printDiagnostics(const DiagEngine &diags, const SourceManager &sources,
                      llvm::raw_ostream &out) {
  TerminalPrinter printer(sources, out);
  for (const Diagnostic &diagnostic : diags.diagnostics())
    printer.printDiagnostic(diagnostic);
  for (const Severity severity : {Severity::Warning, Severity::Error})
    if (diags.count(severity) > DiagEngine::maxShown)
      print(
          out, "fabc: {} not shown\n",
          counted(diags.count(severity) - DiagEngine::maxShown,
                  severity == Severity::Error ? "more error" : "more warning"));
}

} // namespace fabc
