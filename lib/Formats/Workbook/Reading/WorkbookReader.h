// Reads the sheets of an Office Open XML workbook (.xlsx).
#pragma once

#include "NumberFormat.h"
#include "XmlArchive.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Allocator.h"

#include <vector>

namespace fabc::xlsx {

struct SheetTab {
  std::string name, path;
  bool isHidden = false;
};

/// What the cells of all sheets refer to.
struct SharedParts {
  std::vector<llvm::StringRef> strings;
  std::vector<NumberFormat> formats;
  /// For each cell style, an index into `formats`.
  std::vector<uint32_t> styles;
  bool countsFrom1904 = false;
  llvm::BumpPtrAllocator text;
};

class WorkbookReader {
public:
  /// `bytes` must outlive it.
  explicit WorkbookReader(llvm::StringRef bytes);

  /// False for another kind of archive, and for one that cannot be opened.
  bool isWorkbook() const { return isPackage; }
  /// As `XmlArchive::fault`. After one, nothing that it has given is of use.
  llvm::StringRef fault() const { return archive.fault(); }

  llvm::ArrayRef<SheetTab> tabs() const { return allTabs; }
  /// As SheetFile.h describes it.
  std::string textOf(const SheetTab &tab);

private:
  void readWorkbook(const std::string &path);
  void readStyles(const std::string &path);

  XmlArchive archive;
  bool isPackage;
  std::vector<SheetTab> allTabs;
  SharedParts shared;
  size_t textBytes = 0;
};

} // namespace fabc::xlsx
