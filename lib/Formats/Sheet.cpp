#include "fabc/Formats/Sheet.h"

#include "fabc/Formats/FormulaGuard.h"
#include "fabc/Support/Codes/Inputs.h"
#include "fabc/Support/Utf8.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

bool isLineEnd(char c) { return c == '\n' || c == '\r'; }

/// Without blanks, among which is the no-break space of pasted web pages.
llvm::StringRef trimmed(llvm::StringRef text) {
  const auto isPlain = [](char c) { return c > ' ' && c < 0x7f; };
  if (text.empty() || (isPlain(text.front()) && isPlain(text.back())))
    return text;
  do
    text = text.trim();
  while (text.consume_front("\xC2\xA0") || text.consume_back("\xC2\xA0"));
  return text;
}

/// Undoes the two ways of making a spreadsheet keep text: `'=A1` and `="007"`.
llvm::StringRef unguarded(llvm::StringRef text) {
  if (text.size() < 2 || (text.front() != formulaGuard && text.front() != '='))
    return text;
  if (text.front() == formulaGuard)
    return withoutFormulaGuard(text);
  if (text[1] == '"' && text.back() == '"' && text.count('"') == 2)
    return text.drop_front(2).drop_back();
  return text;
}

bool hasField(Sheet::Row row, const Sheet::Field &field) {
  return llvm::any_of(row, [&](const Sheet::Cell &cell) {
    return isOneOfHeadings(cell.text, field.headings);
  });
}

/// The separator that a first line such as `sep=;` declares, or 0.
char declaredSeparator(llvm::StringRef text) {
  text.consume_front("\"");
  return text.consume_front_insensitive("sep=") && !text.empty() &&
                 !isLineEnd(text.front())
             ? text.front()
             : '\0';
}

} // namespace

bool requireText(FileId file, const SourceManager &sources, DiagEngine &diags) {
  const llvm::StringRef text = sources.textOf(file),
                        name = sources.nameOf(file);
  if (text.starts_with("PK\3\4") || text.starts_with("\xD0\xCF\x11\xE0")) {
    diags
        .report(diag::NotText, {}, "`{}` is a workbook or an archive, not text",
                name)
        .help("save the sheet as \"CSV UTF-8\" or, unless it is a lock, as an "
              ".xlsx workbook with no password");
    return false;
  }
  const std::optional<size_t> bad = findNonText(text);
  if (!bad)
    return true;
  const auto at = static_cast<uint32_t>(*bad);
  diags
      .report(diag::NotText, {file, at, at + 1},
              "this file is not UTF-8 text: it has the byte 0x{:02X} here",
              static_cast<unsigned char>(text[at]))
      .help("save it as UTF-8 (in a spreadsheet, \"CSV UTF-8\"); \"Unicode "
            "Text\" and Windows PowerShell's `>` write UTF-16");
  return false;
}

bool isSpreadsheetError(llvm::StringRef text) {
  return text.starts_with("#") &&
         (text == "#N/A" || llvm::StringRef("#!?").contains(text.back()));
}

std::string withPlainBlanks(llvm::StringRef name) {
  std::string plain;
  for (const char c : trimmed(name))
    if (static_cast<unsigned char>(c) > ' ')
      plain += c;
    else if (!plain.ends_with(' '))
      plain += ' ';
  return plain;
}

bool isSameHeading(llvm::StringRef left, llvm::StringRef right) {
  const auto isFiller = [](char c) {
    return (llvm::isASCII(c) && !llvm::isAlnum(c)) || c == '\xC2' ||
           c == '\xA0';
  };
  for (;; left = left.drop_front(), right = right.drop_front()) {
    left = left.drop_while(isFiller);
    right = right.drop_while(isFiller);
    if (left.empty() || right.empty())
      return left.empty() && right.empty();
    if (llvm::toLower(left.front()) != llvm::toLower(right.front()))
      return false;
  }
}

bool isOneOfHeadings(llvm::StringRef heading, llvm::StringRef headings) {
  return llvm::any_of(llvm::split(headings, '|'), [&](llvm::StringRef known) {
    return isSameHeading(heading, known);
  });
}

bool Sheet::isHeaderOf(llvm::ArrayRef<Field> fields, Row row) {
  const auto isThere = [&](const Field &field) {
    return fabc::hasField(row, field);
  };
  return llvm::any_of(fields, isThere) &&
         llvm::all_of(fields, [&](const Field &field) {
           return field.need == Optional || isThere(field);
         });
}

std::optional<Sheet> Sheet::openTable(SourceRange table,
                                      const SourceManager &sources,
                                      DiagEngine &diags) {
  Sheet sheet(table.file, sources.textOf(table.file).take_front(table.end),
              diags, ',');
  sheet.offset = table.begin;
  if (!sheet.scanRow())
    return std::nullopt;
  sheet.takeAsHeader();
  return sheet;
}

std::optional<Sheet> Sheet::openAt(FileId file, const SourceManager &sources,
                                   DiagEngine &diags,
                                   llvm::function_ref<bool(Row)> isHeader) {
  const llvm::StringRef text = sources.textOf(file);
  const bool isWorksheet = sources.isWorksheet(file);
  const char declared = isWorksheet ? ',' : declaredSeparator(text);
  std::optional<Sheet> best;
  for (const char mark :
       declared ? llvm::StringRef(&declared, 1) : llvm::StringRef(",;\t")) {
    Sheet sheet(file, text, diags, mark);
    sheet.isWorksheet = isWorksheet;
    if (declared && !isWorksheet)
      sheet.offset = std::min(text.find_first_of("\r\n"), text.size());
    for (unsigned rows = 0; rows <= maxTitleRows && sheet.scanRow(); ++rows) {
      if (!isHeader(sheet.cells)) {
        sheet.above = sheet.cells;
        continue;
      }
      sheet.takeAsHeader();
      if (!best || sheet.headings.size() > best->headings.size())
        best = std::move(sheet);
      break;
    }
  }
  return best;
}

std::optional<Sheet> Sheet::open(FileId file, const SourceManager &sources,
                                 DiagEngine &diags,
                                 llvm::ArrayRef<Field> fields) {
  if (!requireText(file, sources, diags))
    return std::nullopt;

  // The row that comes nearest to being the header, for the message.
  size_t mostFound = 0;
  SourceRange nearest{file, 0, 0};
  std::vector<std::string> lacking;
  const auto isHeader = [&](Row row) {
    size_t found = 0;
    std::vector<std::string> missing;
    for (const Field &field : fields)
      if (fabc::hasField(row, field))
        ++found;
      else if (field.need == Required)
        missing.push_back(fmt::format("`{}`", field.headings.split('|').first));
    if (found > mostFound) {
      mostFound = found;
      nearest = row.front().range.through(row.back().range);
      lacking = std::move(missing);
    }
    return isHeaderOf(fields, row);
  };
  if (std::optional<Sheet> sheet = openAt(file, sources, diags, isHeader))
    return sheet->bind(fields) ? std::move(sheet) : std::nullopt;

  if (mostFound > 0) {
    diags
        .report(diag::MissingColumn, nearest, "the header has no column {}",
                listed(lacking, "or"))
        .help("add it, or change the heading of the column that holds it");
    return std::nullopt;
  }
  std::vector<std::string> names;
  for (const Field &field : fields)
    names.push_back(fmt::format("`{}`", field.headings.split('|').first));
  diags
      .report(diag::MissingColumn, nearest, "{}",
              sources.textOf(file).trim().empty()
                  ? "this file is empty"
                  : "this file has no header row")
      .help("start it with a row that names the columns: {}",
            listed(names, "and", names.size()));
  return std::nullopt;
}

bool Sheet::bind(llvm::ArrayRef<Field> fields) {
  bool isClear = true;
  for (const Field &field : fields) {
    size_t &found = fieldColumns.emplace_back(noColumn);
    for (const auto &[column, heading] : llvm::enumerate(headings)) {
      if (!isOneOfHeadings(heading.text, field.headings))
        continue;
      if (found == noColumn) {
        found = column;
        continue;
      }
      diags
          ->report(diag::AmbiguousColumn, heading.range,
                   "two columns give `{}`", field.headings.split('|').first)
          .note(headings[found].range, "the other is here")
          .help("rename or remove one of them");
      isClear = false;
    }
  }
  return isClear;
}

void Sheet::takeAsHeader() {
  if (!headings.empty())
    above.clear();
  headings = cells;
  emptyColumns = llvm::to_vector<0>(llvm::seq(headings.size()));
}

void Sheet::borrowHeadings() {
  for (const auto &[heading, upper] : llvm::zip(headings, above))
    if (heading.text.empty())
      heading.text = upper.text;
}

std::string
Sheet::describeUnread(llvm::function_ref<bool(size_t)> isRead) const {
  std::vector<std::string> names;
  for (const auto &[column, heading] : llvm::enumerate(headings))
    if (!llvm::binary_search(emptyColumns, column) &&
        !llvm::is_contained(fieldColumns, column) &&
        !(isRead && isRead(column)))
      names.push_back(heading.text.empty() ? std::to_string(column + 1)
                                           : fmt::format("`{}`", heading.text));
  if (names.empty())
    return {};
  constexpr size_t mostNamed = 40;
  return fmt::format(
      "the {} {} {} not used", names.size() == 1 ? "column" : "columns",
      listed(names, "and", mostNamed), names.size() == 1 ? "is" : "are");
}

bool Sheet::next() {
  while (scanRow())
    if (!repeatsHeader() && isSound()) {
      const auto *const reached = llvm::lower_bound(emptyColumns, cells.size());
      const size_t count = reached - emptyColumns.begin();
      emptyColumns.erase(
          std::remove_if(emptyColumns.begin(), emptyColumns.begin() + count,
                         [&](size_t at) { return !cells[at].text.empty(); }),
          reached);
      return true;
    }
  return false;
}

bool Sheet::repeatsHeader() const {
  for (size_t column = 0; column < headings.size(); ++column)
    if (cell(column).text != headings[column].text)
      return false;
  return true;
}

bool Sheet::isSound() {
  if (badQuote.isValid()) {
    diags
        ->report(diag::DamagedRow, badQuote,
                 "this quote is not closed at the end of a cell")
        .help("if the file is whole, close it, and double each quote inside");
    return false;
  }
  for (size_t column = headings.size(); column < cells.size(); ++column)
    if (!cells[column].text.empty()) {
      diags
          ->report(diag::DamagedRow, cells[column].range,
                   "this row has {}, but the header has {}",
                   counted(cells.size(), "cell"), headings.size())
          .help("put quotes around a cell that holds the separator, or give "
                "the column a heading");
      return false;
    }
  if (cells.size() < headings.size()) {
    // Some programs leave out the empty cells that end a row.
    if (rowsAreFull && rowsRead > 0 && rowRange().end == text.size()) {
      diags
          ->report(diag::TruncatedFile, rowRange(),
                   "the file ends in the middle of this row, after {} of {}",
                   cells.size(), counted(headings.size(), "cell"))
          .help("copy or save the file again");
      return false;
    }
    rowsAreFull = false;
  }
  ++rowsRead;
  return true;
}

bool Sheet::scanRow() {
  const size_t size = text.size();
  const char *const data = text.data();
  while (offset < size) {
    cells.clear();
    badQuote = {};
    const uint32_t begin = offset;
    if (!scanPlainRow())
      for (scanCell(); offset < size && data[offset] == mark; scanCell())
        ++offset;
    absent.range = {file, begin, offset};
    while (offset < size && isLineEnd(data[offset]))
      ++offset;
    for (const Cell &each : cells)
      if (!each.text.empty())
        return true;
  }
  cells.clear();
  return false;
}

bool Sheet::scanPlainRow() {
  const char *const data = text.data();
  // The bound keeps a file whose lines end in CR alone from being quadratic.
  constexpr size_t longestRow = 512;
  const llvm::StringRef ahead = text.substr(offset, longestRow);
  llvm::StringRef row = ahead.take_front(ahead.find('\n'));
  if (row.size() == ahead.size())
    return false;
  row.consume_back("\r");
  uint8_t isSpecial = 0;
  for (const uint8_t byte : row.bytes())
    isSpecial |=
        static_cast<uint8_t>(byte <= '\'' || byte == '=' || byte > '~');
  if (isSpecial != 0)
    return false;

  // Cells are too short for a branch on each byte to be foreseen.
  std::array<uint32_t, longestRow> ends;
  size_t count = 0;
  const char separator = mark;
  const auto rowEnd = static_cast<uint32_t>(row.end() - data);
  for (uint32_t at = offset; at < rowEnd; ++at) {
    ends[count] = at;
    count += static_cast<size_t>(data[at] == separator);
  }
  ends[count++] = rowEnd;
  cells.resize_for_overwrite(count);
  uint32_t start = offset;
  for (const auto &[cell, end] : llvm::zip_first(cells, ends)) {
    cell = {{data + start, end - start}, {file, start, end}};
    start = end + 1;
  }
  offset = rowEnd;
  return true;
}

void Sheet::scanCell() {
  const char *const data = text.data();
  const size_t size = text.size();
  const uint32_t begin = offset;
  uint32_t end = begin;
  while (end < size && data[end] == ' ')
    ++end;

  llvm::StringRef contents;
  if (end < size && data[end] == '"') {
    offset = end;
    contents = scanQuoted();
  } else {
    while (end < size && data[end] != mark && !isLineEnd(data[end]))
      ++end;
    offset = end;
    contents = {data + begin, end - begin};
  }
  cells.push_back({trimmed(isWorksheet ? contents : unguarded(contents)),
                   {file, begin, offset}});
}

llvm::StringRef Sheet::scanQuoted() {
  const uint32_t open = offset;
  size_t close = text.find('"', open + 1);
  bool hasEscapes = false;
  while (close != llvm::StringRef::npos &&
         text.substr(close + 1).starts_with("\"")) {
    hasEscapes = true;
    close = text.find('"', close + 2);
  }
  const size_t end =
      close == llvm::StringRef::npos
          ? close
          : std::min(text.find_first_not_of(' ', close + 1), text.size());
  if (end == llvm::StringRef::npos ||
      (end < text.size() && text[end] != mark && !isLineEnd(text[end]))) {
    // Give up on this line alone, so that the rows after it are still read.
    badQuote = {file, open, open + 1};
    offset = std::min(text.find_first_of("\r\n", open), text.size());
    return text.slice(open, offset);
  }

  offset = end;
  const llvm::StringRef inside = text.slice(open + 1, close);
  if (!hasEscapes)
    return inside;
  char *const copy = unescaped.Allocate<char>(inside.size());
  size_t length = 0;
  for (size_t index = 0; index < inside.size();
       index += inside[index] == '"' ? 2 : 1)
    copy[length++] = inside[index];
  return {copy, length};
}

} // namespace fabc
