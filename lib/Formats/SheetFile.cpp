#include "fabc/Formats/SheetFile.h"

#include "Workbook/Reading/WorkbookReader.h"

#include "fabc/Support/Codes/Inputs.h"
#include "fabc/Support/InputFile.h"

namespace fabc {
namespace {

std::string inQuotes(llvm::StringRef name) { return fmt::format("`{}`", name); }

/// Nothing after an error.
std::optional<std::vector<xlsx::SheetTab>>
chooseTabs(llvm::ArrayRef<xlsx::SheetTab> tabs, llvm::StringRef path,
           llvm::StringRef named, DiagEngine &diags) {
  std::vector<xlsx::SheetTab> chosen;
  std::vector<std::string> others;
  for (const xlsx::SheetTab &tab : tabs)
    if (named.empty() ? !tab.isHidden : named.equals_insensitive(tab.name))
      chosen.push_back(tab);
    else
      others.push_back(inQuotes(tab.name));
  if (chosen.empty()) {
    diags
        .report(diag::BadWorkbook, {}, "`{}` has no sheet {}", path,
                named.empty() ? "that is shown" : inQuotes(named))
        .help("it has {}", others.empty() ? "none" : listed(others, "and", 20));
    return std::nullopt;
  }
  if (named.empty() && !others.empty())
    diags.remark(fmt::format("{}: not read, since hidden: the {} {}", path,
                             others.size() == 1 ? "sheet" : "sheets",
                             listed(others)));
  return chosen;
}

} // namespace

SheetPath::SheetPath(llvm::vfs::FileSystem &files, llvm::StringRef operand)
    : file(operand) {
  // No sheet has a colon in its name.
  if (const auto [book, name] = operand.rsplit(':');
      !name.empty() && !files.exists(operand) && files.exists(book)) {
    file = book;
    sheet = name;
  }
}

std::pair<llvm::StringRef, llvm::StringRef>
splitNamedPath(llvm::vfs::FileSystem &files, llvm::StringRef operand) {
  if (operand.contains('=') && !files.exists(SheetPath(files, operand).file))
    return operand.split('=');
  return {{}, operand};
}

bool isArchive(llvm::StringRef bytes) { return bytes.starts_with("PK\3\4"); }

SheetFile unpackSheets(FileId file, llvm::StringRef sheet,
                       SourceManager &sources, DiagEngine &diags) {
  const std::string path = sources.nameOf(file).str();
  if (!isArchive(sources.textOf(file))) {
    if (sheet.empty())
      return {file, {file}};
    diags.report(diag::BadWorkbook, {},
                 "`{}` is no .xlsx workbook, so it has no sheet `{}`", path,
                 sheet);
    return {file, {}};
  }

  xlsx::WorkbookReader book(sources.textOf(file));
  SheetFile result{file, {}};
  if (book.fault().empty())
    if (const auto tabs = chooseTabs(book.tabs(), path, sheet, diags))
      for (const xlsx::SheetTab &tab : *tabs)
        result.sheets.push_back(sources.addPart(file, tab.name,
                                                book.textOf(tab),
                                                /*isWorksheet=*/true));
  if (book.fault().empty())
    return result;
  diags
      .report(book.isWorkbook() ? diag::BadWorkbook : diag::NotText, {},
              "`{}` {}", path, book.fault())
      .help("save the sheet as \"CSV UTF-8\", or again as an .xlsx workbook");
  return {file, {}};
}

llvm::Expected<SheetFile> loadSheetFile(llvm::vfs::FileSystem &files,
                                        llvm::StringRef operand,
                                        SourceManager &sources,
                                        DiagEngine &diags) {
  const SheetPath path(files, operand);
  InputFile contents = readInputFile(files, path.file);
  if (!contents)
    return contents.takeError();
  return unpackSheets(sources.add(path.file.str(), std::move(*contents)),
                      path.sheet, sources, diags);
}

std::vector<FileId>
SheetFile::sheetsWith(llvm::function_ref<bool(Sheet::Row)> isHeader,
                      llvm::StringRef columns, const SourceManager &sources,
                      DiagEngine &diags) const {
  if (sheets.size() <= 1)
    return sheets;
  const llvm::StringRef path = sources.nameOf(file);
  std::vector<FileId> chosen;
  std::vector<std::string> read, others;
  for (const FileId sheet : sheets) {
    const bool isKnown =
        Sheet::openAt(sheet, sources, diags, isHeader).has_value();
    if (isKnown)
      chosen.push_back(sheet);
    if (!sources.textOf(sheet).empty())
      (isKnown ? read : others)
          .push_back(inQuotes(sources.nameOf(sheet).substr(path.size() + 1)));
  }
  if (chosen.empty())
    diags
        .report(diag::MissingColumn, {}, "no sheet of `{}` has the columns {}",
                path, columns)
        .detail("it has {}", others.empty() ? "empty ones" : listed(others))
        .help("to see what one of them lacks, name it: `{}:SHEET`", path);
  else if (read.size() + others.size() > 1)
    diags.remark(fmt::format(
        "{}: the {} {} {} read{}", path, read.size() == 1 ? "sheet" : "sheets",
        listed(read), read.size() == 1 ? "is" : "are",
        others.empty() ? "" : ", but not " + listed(others, "or", 40)));
  return chosen;
}

} // namespace fabc
