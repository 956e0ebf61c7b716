#include "fabc/Formats/TextGrid.h"

#include "fabc/Formats/Wrap.h"
#include "fabc/Support/DiagPrinter.h"

#include "llvm/ADT/STLExtras.h"

namespace fabc {

void writeTextGrid(GridRows rows, size_t firstNumber, llvm::raw_ostream &out) {
  std::vector<size_t> widths(rows.front().size());
  const auto runsOn = [&](const auto &row, size_t column) {
    return row.size() < widths.size() && column + 1 == row.size();
  };
  for (const auto &row : rows)
    for (const auto &[column, cell] : llvm::enumerate(row))
      if (!runsOn(row, column))
        widths[column] = std::max(widths[column], widthOf(printable(cell)));
  for (const auto &row : rows) {
    std::string line;
    for (const auto &[column, cell] : llvm::enumerate(row)) {
      const std::string text = printable(cell);
      const std::string padding(
          runsOn(row, column) ? 0 : widths[column] - widthOf(text), ' ');
      line += "  ";
      line += column < firstNumber ? text + padding : padding + text;
    }
    out << llvm::StringRef(line).rtrim(' ') << '\n';
  }
}

void writeMarkdownGrid(GridRows rows, size_t firstNumber,
                       llvm::raw_ostream &out) {
  for (const auto &row : rows) {
    for (const std::string &cell : row)
      out << "| " << cell << ' ';
    out << "|\n";
    if (&row != rows.data())
      continue;
    for (size_t column = 0; column < row.size(); ++column)
      out << (column < firstNumber ? "|---" : "|--:");
    out << "|\n";
  }
}

std::string escapedMarkdown(llvm::StringRef text) {
  std::string result;
  for (const char letter : printable(text)) {
    if (llvm::StringRef("\\`*_[]<>|~&$!#").contains(letter))
      result += '\\';
    result += letter;
    if (letter == '@' || letter == '#')
      result += "<!-- -->";
  }
  return result;
}

} // namespace fabc
