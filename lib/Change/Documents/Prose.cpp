// An outline as text for a terminal, and as Markdown for a pull request.
#include "Outline.h"

#include "fabc/Support/DiagPrinter.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

using diff::Outline;

/// Whether a group is the first of its statement.
bool startsCause(const Outline::Section &section, const Outline::Group &group) {
  const diff::Cause *previous =
      &group == section.groups.data() ? nullptr : &(&group - 1)->cause;
  return group.cause.range.isValid() &&
         (!previous || previous->sources != group.cause.sources ||
          previous->range != group.cause.range);
}

void writeGrid(const Outline::Grid &grid, llvm::raw_ostream &out) {
  std::vector<size_t> widths(grid.rows.front().size());
  for (const auto &row : grid.rows)
    for (const auto &[width, cell] : llvm::zip(widths, row))
      width = std::max(width, cell.size());
  for (const auto &row : grid.rows) {
    for (const auto &[column, cell] : llvm::enumerate(row))
      out << "  "
          << (column < grid.firstNumber
                  ? fmt::format("{:<{}}", printable(cell), widths[column])
                  : fmt::format("{:>{}}", printable(cell), widths[column]));
    out << '\n';
  }
}

/// Users' text as Markdown that shows it as it is. `@` and `#` would make
/// mentions, so they are kept from the word after them.
std::string escaped(llvm::StringRef text) {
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

/// A run of backticks longer than any in the text.
std::string fenceFor(llvm::StringRef text, size_t least) {
  std::string fence(least, '`');
  while (text.contains(fence))
    fence += '`';
  return fence;
}

std::string code(llvm::StringRef text) {
  const std::string fence = fenceFor(text, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, text.contains('`') ? " " : "",
                     printable(text));
}

void writeMarkdownGrid(const Outline::Grid &grid, llvm::raw_ostream &out) {
  for (const auto &row : grid.rows) {
    for (const std::string &cell : row)
      out << "| " << escaped(cell) << ' ';
    out << "|\n";
    if (&row != grid.rows.data())
      continue;
    for (size_t column = 0; column < row.size(); ++column)
      out << (column < grid.firstNumber ? "|---" : "|--:");
    out << "|\n";
  }
}

} // namespace

void diff::writeText(const Outline &outline, llvm::raw_ostream &out) {
  print(out, "{}\n{}\n", outline.headline, outline.summary);
  for (const Outline::Section &section : outline.sections) {
    print(out, "\n{}\n", section.title);
    for (const Outline::Group &group : section.groups) {
      if (startsCause(section, group))
        print(out, "  {}: {}\n", printable(group.cause.place()),
              printable(group.cause.text()));
      const unsigned depth = group.cause.range.isValid() ? 4 : 2;
      out.indent(depth) << printable(group.heading) << '\n';
      for (const std::string &line : group.lines)
        out.indent(depth + 2) << printable(line) << '\n';
    }
  }
  for (const Outline::Grid &grid : outline.grids) {
    print(out, "\n{}\n", printable(grid.title));
    writeGrid(grid, out);
  }
}

void diff::writeMarkdown(const Outline &outline, const DiffReport &report,
                         llvm::raw_ostream &out) {
  print(out, "## {}\n\nFrom {} to {}: {}.\n", outline.headline,
        code(report.before.name), code(report.after.name), outline.summary);
  for (const Outline::Section &section : outline.sections) {
    print(out, "\n### {}\n", section.title);
    for (const Outline::Group &group : section.groups) {
      if (startsCause(section, group))
        print(out, "\n{}: {}\n", code(group.cause.place()),
              code(group.cause.text()));
      const std::string fence = fenceFor(llvm::join(group.lines, "\n"), 3);
      print(out, "\n- {}\n", escaped(group.heading));
      if (group.lines.empty())
        continue;
      print(out, "  {}text\n", fence);
      for (const std::string &line : group.lines)
        print(out, "  {}\n", printable(line));
      print(out, "  {}\n", fence);
    }
  }
  for (const Outline::Grid &grid : outline.grids) {
    print(out, "\n### {}\n\n", escaped(grid.title));
    writeMarkdownGrid(grid, out);
  }
}

void writeDiffText(const DiffReport &report, llvm::raw_ostream &out) {
  diff::writeText(diff::outlineOf(report), out);
}

void writeDiffMarkdown(const DiffReport &report, llvm::raw_ostream &out) {
  diff::writeMarkdown(diff::outlineOf(report), report, out);
}

} // namespace fabc
