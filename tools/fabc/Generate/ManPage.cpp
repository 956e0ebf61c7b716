// fabc(1), in the man macros.
#include "../Help.h"
#include "Manual.h"

#include "fabc/Support/Version.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::tool {
namespace {

/// One line of text, in which troff finds no request, hyphen or curly quote.
std::string roff(llvm::StringRef text) {
  std::string result = text.starts_with(".") ? "\\&" : "";
  for (const char c : text)
    switch (c) {
    case '\\':
      result += "\\e";
      break;
    case '-':
      result += "\\-";
      break;
    case '`':
      result += "\\(ga";
      break;
    case '\'':
      result += "\\(aq";
      break;
    default:
      result += c;
    }
  return result;
}

void writeOption(const OptionManual &option, llvm::raw_ostream &out) {
  print(out, ".TP\n\\fB{}\\fR{}\n{}\n", roff(option.name),
        option.value.empty() ? "" : " \\fI" + roff(option.value) + "\\fR",
        roff(option.meaning));
}

/// An indented line of `--help` is a term, two spaces and its meaning; one with
/// no term continues the entry before it.
void writeMoreHelp(llvm::StringRef text, llvm::raw_ostream &out) {
  for (llvm::StringRef line : llvm::split(text.rtrim(), '\n')) {
    if (line.empty()) {
      out << ".PP\n";
    } else if (!line.consume_front("  ")) {
      out << roff(line) << '\n';
    } else if (const auto [term, meaning] = line.split("  "); term.empty()) {
      print(out, ".br\n{}\n", roff(meaning.trim()));
    } else {
      print(out, ".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(meaning.trim()));
    }
  }
}

bool isCommon(const OptionManual &option, Manual manual) {
  return llvm::all_of(manual, [&](const CommandManual &command) {
    return llvm::any_of(command.options, [&](const OptionManual &other) {
      return other.name == option.name;
    });
  });
}

} // namespace

void writeManPage(Manual manual, llvm::raw_ostream &out) {
  print(out, R"(.TH FABC 1 "" "fabc {}" "User Commands"
.nh
.ad l
.SH NAME
fabc \- compile network fabric specifications
.SH SYNOPSIS
\fBfabc\fR \fICOMMAND\fR [\fIOPTIONS\fR] \fIOPERANDS\fR
.br
\fBfabc \-\-version\fR
.SH DESCRIPTION
fabc checks the spec of a network fabric, gives each link its ports and parts,
and writes the documents to order, install and verify it.
Options follow the command, before or after the operands.
.SH OPTIONS OF EVERY COMMAND
)",
        version());
  for (const OptionManual &option : manual.front().options)
    if (isCommon(option, manual))
      writeOption(option, out);
  out << ".SH COMMANDS\n";
  for (const CommandManual &command : manual) {
    const CommandInfo &info = *command.info;
    print(out, ".SS fabc {} {}\n{}{}.\n", roff(info.name), roff(info.operands),
          llvm::toUpper(info.summary.front()), roff(info.summary.drop_front()));
    for (const OptionManual &option : command.options)
      if (!isCommon(option, manual))
        writeOption(option, out);
    if (!command.moreHelp.empty())
      writeMoreHelp(command.moreHelp, out);
  }
  out << ".SH EXIT STATUS\n";
  writeMoreHelp(exitStatusHelp, out);
  out << ".SH SEE ALSO\nThe manual and the examples, in "
         "\\fIshare/doc/fabc\\fR of the installation.\n";
}

} // namespace fabc::tool
