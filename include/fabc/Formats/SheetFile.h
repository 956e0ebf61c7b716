// A file of rows: text, or an .xlsx workbook.
//
// Each sheet of a workbook becomes a source of its own, "FILE:SHEET", which is
// CSV with a line for each row. So one reader serves both, and a message can
// show its row. A number stands bare in that text, and text with a point has
// quotes. A cell that is merged with the one above starts with a blank.
#pragma once

#include "fabc/Formats/Sheet.h"

#include "llvm/Support/VirtualFileSystem.h"

namespace fabc {

/// The most bytes that a workbook may unpack to, and that its sheets may have
/// as text.
inline constexpr size_t mostWorkbookBytes = size_t{1} << 29;

struct SheetFile {
  FileId file = FileId::None;
  /// The file itself if it is text. Of a workbook, the sheet that was named or
  /// else all that are not hidden; none after an error.
  std::vector<FileId> sheets;

  bool isWorkbook() const { return sheets.size() != 1 || sheets[0] != file; }

  /// Of several sheets, those with a row that `isHeader` accepts. A remark
  /// names the others; if that is all, an error says that none has `columns`.
  /// An only sheet is returned as it is, for its reader to judge.
  std::vector<FileId> sheetsWith(llvm::function_ref<bool(Sheet::Row)> isHeader,
                                 llvm::StringRef columns,
                                 const SourceManager &sources,
                                 DiagEngine &diags) const;
};

/// "FILE" or "FILE:SHEET".
struct SheetPath {
  llvm::StringRef file, sheet;

  /// A file that has the whole name comes first.
  SheetPath(llvm::vfs::FileSystem &files, llvm::StringRef operand);
};

/// Splits "NAME=PATH", where PATH is a `SheetPath`. The name is empty if there
/// is no `=`, or if the whole is the path of a file.
std::pair<llvm::StringRef, llvm::StringRef>
splitNamedPath(llvm::vfs::FileSystem &files, llvm::StringRef operand);

/// Whether a file starts as a workbook does.
bool isArchive(llvm::StringRef bytes);

/// Adds the sheets of `file` to `sources`, if it is a workbook. `sheet` may be
/// empty.
SheetFile unpackSheets(FileId file, llvm::StringRef sheet,
                       SourceManager &sources, DiagEngine &diags);

/// Reads a `SheetPath`, and unpacks it. An Error is a file that cannot be read.
llvm::Expected<SheetFile> loadSheetFile(llvm::vfs::FileSystem &files,
                                        llvm::StringRef operand,
                                        SourceManager &sources,
                                        DiagEngine &diags);

} // namespace fabc
