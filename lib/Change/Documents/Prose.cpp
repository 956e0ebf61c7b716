// An outline as text for a terminal, and as Markdown for a pull request.
#include "Outline.h"

#include "fabc/Formats/TextGrid.h"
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
    writeTextGrid(grid.rows, grid.firstNumber, out);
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
      print(out, "\n- {}\n", escapedMarkdown(group.heading));
      if (group.lines.empty())
        continue;
      print(out, "  {}text\n", fence);
      for (const std::string &line : group.lines)
        print(out, "  {}\n", printable(line));
      print(out, "  {}\n", fence);
    }
  }
  for (const Outline::Grid &grid : outline.grids) {
    print(out, "\n### {}\n\n", escapedMarkdown(grid.title));
    std::vector<std::vector<std::string>> rows = grid.rows;
    for (auto &row : rows)
      llvm::transform(row, row.begin(), escapedMarkdown);
    writeMarkdownGrid(rows, grid.firstNumber, out);
  }
}

void writeDiffText(const DiffReport &report, llvm::raw_ostream &out) {
  diff::writeText(diff::outlineOf(report), out);
}

void writeDiffMarkdown(const DiffReport &report, llvm::raw_ostream &out) {
  diff::writeMarkdown(diff::outlineOf(report), report, out);
}

} // namespace fabc
