#include "WorksheetText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace fabc::xlsx {
namespace {

/// A line break becomes CR, so that lines go on counting rows.
void appendCell(std::string &csv, llvm::StringRef text, bool isNumber) {
  if (text.find_first_of(isNumber ? ",\"\r\n" : ",\"\r\n.") ==
      llvm::StringRef::npos) {
    csv += text;
    return;
  }
  csv += '"';
  for (const char c : text)
    csv.append(c == '"' ? 2 : 1, c == '\n' ? '\r' : c);
  csv += '"';
}

} // namespace

CellAddress CellAddress::parse(llvm::StringRef text) {
  const llvm::StringRef letters = text.take_while(llvm::isAlpha);
  CellAddress at;
  if (letters.size() > 3 ||
      text.substr(letters.size()).getAsInteger(10, at.row))
    return {};
  for (const char letter : letters)
    at.column = 26 * at.column + (llvm::toUpper(letter) - 'A' + 1);
  return at;
}

void WorksheetText::add(CellAddress at, llvm::StringRef text, bool isNumber) {
  if (text = text.trim(); text.empty())
    return;
  cells.push_back({at, text, isNumber});
  width = std::max(width, at.column);
}

void WorksheetText::merge(CellAddress first, CellAddress last) {
  if (last.row > first.row)
    lastRowsOfMerged.emplace_back(first, last.row);
}

/// A merged cell comes before, and hides, any other at its address.
void WorksheetText::sort() {
  llvm::stable_sort(cells, [](const GridCell &left, const GridCell &right) {
    return left.at != right.at ? left.at < right.at
                               : left.isMerged > right.isMerged;
  });
}

/// Only rows that have a cell of their own are filled.
bool WorksheetText::fillMerged(size_t mostCells) {
  std::vector<GridCell> copies;
  const auto firstFrom = [&](CellAddress at) {
    return llvm::partition_point(
        cells, [&](const GridCell &cell) { return cell.at < at; });
  };
  for (const auto &[first, lastRow] : lastRowsOfMerged) {
    const auto top = firstFrom(first);
    if (top == cells.end() || top->at != first)
      continue;
    for (auto next = firstFrom({first.row + 1, 0});
         next != cells.end() && next->at.row <= lastRow;
         next = firstFrom({next->at.row + 1, 0}))
      copies.push_back(
          {{next->at.row, first.column}, top->text, top->isNumber, true});
    if (copies.size() > mostCells)
      return false;
  }
  llvm::append_range(cells, copies);
  if (!copies.empty())
    sort();
  return true;
}

std::optional<std::string> WorksheetText::finish(size_t mostBytes) {
  sort();
  if (!fillMerged(mostBytes / sizeof(GridCell)))
    return std::nullopt;
  std::string csv;
  CellAddress last{1, 0};
  const auto moveTo = [&](uint32_t column) {
    csv.append(column - std::max(last.column, 1U), ',');
    last.column = column;
  };
  for (const GridCell &cell : cells) {
    if (cell.at == last)
      continue;
    if (cell.at.row > last.row) {
      if (last.column > 0)
        moveTo(width);
      csv.append(cell.at.row - last.row, '\n');
      last = {cell.at.row, 0};
    }
    moveTo(cell.at.column);
    csv.append(cell.isMerged ? 1 : 0, ' ');
    appendCell(csv, cell.text, cell.isNumber);
    if (csv.size() > mostBytes)
      return std::nullopt;
  }
  if (!cells.empty()) {
    moveTo(width);
    csv += '\n';
  }
  return csv;
}

} // namespace fabc::xlsx
