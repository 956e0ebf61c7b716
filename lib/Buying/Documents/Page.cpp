#include "Page.h"

#include "fabc/Formats/Wrap.h"
#include "fabc/Support/DiagPrinter.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::buying {

Page::Page(llvm::raw_ostream &stream, llvm::StringRef title,
           const EmitInput &input)
    : out(stream) {
  print(out, "{}\n{}\n", title, std::string(title.size(), '='));
  const Selection &selection = input.selection;
  std::vector<std::string> filters;
  if (isSet(selection.lastPhase))
    filters.push_back(fmt::format(
        "phase {}{}", input.fabric.nameOf(selection.lastPhase),
        selection.firstPhase == selection.lastPhase ? ""
                                                    : " with those before it"));
  if (isSet(selection.network))
    filters.push_back(
        fmt::format("the network {}", input.fabric.nameOf(selection.network)));
  if (!filters.empty())
    paragraph(fmt::format("This covers only {}.", listed(filters)));
}

void Page::section(llvm::StringRef title) {
  const std::string text = printable(title);
  print(out, "\n{}\n{}\n", text, std::string(widthOf(text), '-'));
}

void Page::paragraph(llvm::StringRef text) {
  out << '\n';
  printWrapped(out, "", text);
}

void Page::bullets(llvm::ArrayRef<std::string> items) {
  out << '\n';
  for (const std::string &item : items)
    printWrapped(out, "- ", item);
}

void Page::table(llvm::ArrayRef<llvm::StringRef> headings,
                 llvm::ArrayRef<TextRow> rows) {
  if (rows.empty())
    return;
  std::vector<std::string> lines(rows.size() + 1);
  std::vector<std::string> cells(lines.size());
  for (size_t column = 0; column < headings.size(); ++column) {
    if (llvm::all_of(rows,
                     [&](const TextRow &row) { return row[column].empty(); }))
      continue;
    llvm::StringRef heading = headings[column];
    const bool isRight = heading.consume_front(">");
    size_t width = 0;
    for (auto [index, cell] : llvm::enumerate(cells)) {
      cell = index == 0 ? heading.str() : printable(rows[index - 1][column]);
      width = std::max(width, widthOf(cell));
    }
    for (auto [line, cell] : llvm::zip(lines, cells)) {
      const std::string padding(width - widthOf(cell), ' ');
      line += "  ";
      line += isRight ? padding + cell : cell + padding;
    }
  }
  out << '\n';
  for (const llvm::StringRef line : lines)
    out << line.rtrim(' ') << '\n';
}

} // namespace fabc::buying
