// The page is embedded through the link embed/diagnostics.md. Its topics are
// `##` headings. An entry is a `###` heading, a paragraph and a `diff` block;
// test/Emit/Explain holds it to that form.
#include "fabc/Emit/Explanation.h"

#include "fabc/Formats/Wrap.h"
#include "fabc/Support/EmbeddedFile.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc {

llvm::ArrayRef<EmbeddedFile> embeddedEmitFiles();

namespace {

llvm::StringRef page() {
  return llvm::find_if(embeddedEmitFiles(),
                       [](const EmbeddedFile &file) {
                         return file.name == "diagnostics.md";
                       })
      ->text;
}

void printHeading(llvm::raw_ostream &out, llvm::StringRef text) {
  out.changeColor(llvm::raw_ostream::SAVEDCOLOR, /*Bold=*/true) << text;
  out.resetColor() << '\n';
}

llvm::StringRef nameOf(Severity severity) {
  return severity == Severity::Error ? "error" : "warning";
}

/// Prints a paragraph of Markdown with the targets of its links after it.
void printProse(llvm::raw_ostream &out, llvm::StringRef markdown) {
  std::string text;
  std::vector<std::string> targets;
  while (markdown.contains("](")) {
    const auto [before, after] = markdown.split("](");
    const auto [plain, label] = before.rsplit('[');
    const auto [target, rest] = after.split(')');
    text += fmt::format("{}{}", plain, label);
    targets.push_back(fmt::format("docs/{}", target));
    markdown = rest;
  }
  text += markdown;
  llvm::replace(text, '\n', ' ');
  printWrapped(out, "", text);
  if (!targets.empty())
    print(out, "\nSee {}.\n", listed(targets));
}

/// Prints the common lines of `diff`, and those that start with `sign`.
void printExample(llvm::raw_ostream &out, llvm::StringRef title,
                  llvm::StringRef diff, char sign,
                  llvm::raw_ostream::Colors colour) {
  out << '\n';
  printHeading(out, title);
  out << '\n';
  for (const llvm::StringRef line : llvm::split(diff, '\n')) {
    if (line.starts_with(sign))
      out.changeColor(colour);
    else if (!line.starts_with(' '))
      continue;
    out.indent(4) << line.substr(2);
    out.resetColor() << '\n';
  }
}

} // namespace

void printDiagCodes(llvm::raw_ostream &out) {
  for (llvm::StringRef line : llvm::split(page(), '\n')) {
    if (line.consume_front("## ")) {
      printHeading(out, line);
    } else if (line.consume_front("### ")) {
      if (const DiagCode *code = findDiagCode(line))
        print(out, "  {:22} {:7}  {}\n", code->name, nameOf(code->severity),
              code->summary);
    }
  }
  out << "\n`fabc explain CODE` gives a wrong and a right example.\n";
}

void printExplanation(const DiagCode &code, llvm::raw_ostream &out) {
  const llvm::StringRef entry =
      page().split(fmt::format("\n### {}\n\n", code.name)).second;
  const auto [paragraph, rest] = entry.split("\n\n```diff\n");
  const llvm::StringRef diff = rest.split("\n```").first;

  printHeading(out, fmt::format("{} ({})", code.name, nameOf(code.severity)));
  out << '\n';
  // The paragraph starts with the severity, in bold.
  printProse(out, paragraph.split("** ").second);
  printExample(out, "Wrong:", diff, '-', llvm::raw_ostream::RED);
  printExample(out, "Right:", diff, '+', llvm::raw_ostream::GREEN);
  if (code.severity == Severity::Warning)
    print(out,
          "\nIn a spec, `allow {0}` silences this warning,\nand `deny {0}` "
          "makes it an error.\n",
          code.name);
}

} // namespace fabc
