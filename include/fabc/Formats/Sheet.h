// The reader of CSV files, as people and spreadsheets save them.
#pragma once

#include "fabc/Support/Diagnostics.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/Error.h"

#include <optional>

namespace fabc {

/// Whether a file is UTF-8 text. If not, reports how to save it.
bool requireText(FileId file, const SourceManager &sources, DiagEngine &diags);

/// "#REF!", "#N/A": what a spreadsheet shows in place of a value.
bool isSpreadsheetError(llvm::StringRef text);

/// What a cell can give back of a name: it has no outer blanks, and each run of
/// them inside is one.
std::string withPlainBlanks(llvm::StringRef name);

/// Whether two headings have the same letters and digits, in any case:
/// "Lead time" is "lead_time".
bool isSameHeading(llvm::StringRef left, llvm::StringRef right);

/// Whether it is one of `headings`, which are joined by `|`.
bool isOneOfHeadings(llvm::StringRef heading, llvm::StringRef headings);

/// A number as a spreadsheet shows it ("1.234,50", "1,234.50", "1 234,5") in
/// plain form ("1234.50"). "1,234" and "1.234" can each be read in two ways,
/// and are refused unless `decimalMark` says which mark the file uses. The
/// error is a clause that quotes the text.
llvm::Expected<std::string> plainDecimal(llvm::StringRef text,
                                         char decimalMark = 0);

/// The decimal mark, '.' or ',', that a number gives away; else 0. One clear
/// number in a column settles the rest.
char decimalMarkOf(llvm::StringRef text);

/// Reads a sheet a row at a time:
///
///     auto sheet = Sheet::open(file, sources, diags,
///                              {{"part"}, {"lead_time|lead",
///                              Sheet::Optional}});
///     while (sheet && sheet->next())
///       use(sheet->field(0).text, sheet->field(1).range);
///
/// The separator is that of a `sep=` line, else the comma, semicolon or tab
/// under which a header is found. Rows above the header, empty rows and repeats
/// of the header are passed over.
class Sheet {
public:
  /// Its text lives as long as both the Sheet and the SourceManager.
  struct Cell {
    /// Without quotes, surrounding blanks, or the apostrophe that keeps a
    /// spreadsheet from running it as a formula.
    llvm::StringRef text;
    SourceRange range;
  };
  using Row = llvm::ArrayRef<Cell>;

  enum Need : uint8_t { Required, Optional };
  struct Field {
    /// Its heading, then any others that mean the same, joined by `|`.
    llvm::StringRef headings;
    Need need = Required;
  };

  /// How many rows may stand above the header.
  static constexpr unsigned maxTitleRows = 100;

  /// Opens the sheet at the first row that has every required field, and at
  /// least one field. Reports a file that is no text, has no such row, or has a
  /// field twice.
  static std::optional<Sheet> open(FileId file, const SourceManager &sources,
                                   DiagEngine &diags,
                                   llvm::ArrayRef<Field> fields);

  /// Opens the sheet at the first row that `isHeader` accepts, and reports
  /// nothing if there is none. The caller has called `requireText`.
  static std::optional<Sheet> openAt(FileId file, const SourceManager &sources,
                                     DiagEngine &diags,
                                     llvm::function_ref<bool(Row)> isHeader);

  /// Opens a table that is part of a file, and has commas between its cells.
  /// Its first row is the header.
  static std::optional<Sheet>
  openTable(SourceRange table, const SourceManager &sources, DiagEngine &diags);

  /// Whether a row has every required field, and at least one field.
  static bool isHeaderOf(llvm::ArrayRef<Field> fields, Row row);

  /// Moves to the next row; false at the end. A damaged row (an open quote,
  /// more cells than the header, cut short by the end of the file) is reported
  /// as an error and passed over.
  bool next();

  /// The cell under `fields[index]`; empty if the sheet has no such column.
  const Cell &field(size_t index) const { return cell(fieldColumns[index]); }
  bool hasField(size_t index) const { return fieldColumns[index] != noColumn; }
  /// For `cell`.
  size_t columnOf(size_t index) const { return fieldColumns[index]; }

  /// By position, from 0. Past the end of the row, a cell is empty and has the
  /// range of the row.
  const Cell &cell(size_t column) const {
    return column < cells.size() ? cells[column] : absent;
  }
  Row row() const { return cells; }
  SourceRange rowRange() const { return absent.range; }

  Row header() const { return headings; }
  SourceRange headerRange() const {
    return headings.front().range.through(headings.back().range);
  }
  /// The text above the header.
  llvm::StringRef preamble() const {
    return text.take_front(headerRange().begin);
  }
  /// 0 in a worksheet.
  char separator() const { return isWorksheet ? '\0' : mark; }

  /// Whether a worksheet holds it as a number, so that a point in it is the
  /// decimal mark, whatever the country.
  bool isNumber(const Cell &one) const {
    return isWorksheet &&
           text.substr(one.range.begin).ltrim(' ').starts_with(one.text);
  }
  /// Whether it is merged with the cell above, whose text it repeats.
  bool isMerged(const Cell &one) const {
    return isWorksheet && !one.text.empty() && text[one.range.begin] == ' ';
  }

  /// Makes the current row the header of those that follow.
  void takeAsHeader();
  /// Lets the row above the header name the columns that have no heading.
  void borrowHeadings();
  /// Says which columns have had text, other than the fields and those that
  /// `isRead` accepts: "the columns `a` and `b` are not used". Empty if none.
  std::string
  describeUnread(llvm::function_ref<bool(size_t)> isRead = nullptr) const;

private:
  static constexpr size_t noColumn = SIZE_MAX;

  Sheet(FileId source, llvm::StringRef contents, DiagEngine &engine,
        char separatorMark)
      : file(source), text(contents), diags(&engine), mark(separatorMark) {}

  /// Reads the next row that is not empty into `cells`.
  bool scanRow();
  /// The quick way through a row that has no blank, quote or guard; else false.
  bool scanPlainRow();
  void scanCell();
  llvm::StringRef scanQuoted();
  bool isSound();
  bool repeatsHeader() const;
  bool bind(llvm::ArrayRef<Field> fields);

  FileId file;
  llvm::StringRef text;
  DiagEngine *diags;
  char mark;
  bool isWorksheet = false;
  uint32_t offset = 0;
  /// The opening quote of a cell of this row that is not closed as it must be.
  SourceRange badQuote;
  /// How many rows were read, and whether each had all of the header's cells.
  size_t rowsRead = 0;
  bool rowsAreFull = true;

  llvm::SmallVector<Cell, 0> cells, headings, above;
  /// The columns that no row has had text in.
  llvm::SmallVector<size_t, 0> emptyColumns;
  Cell absent;
  llvm::SmallVector<size_t, 0> fieldColumns;
  llvm::BumpPtrAllocator unescaped;
};

} // namespace fabc
