// The cells of a worksheet, as the text that SheetFile.h describes.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace fabc::xlsx {

/// Both count from 1.
struct CellAddress {
  static constexpr uint32_t mostRows = 1'048'576, mostColumns = 16'384;

  uint32_t row = 0, column = 0;

  /// Reads "B12"; if that fails, the result is not valid.
  static CellAddress parse(llvm::StringRef text);
  bool isValid() const {
    return row >= 1 && row <= mostRows && column >= 1 && column <= mostColumns;
  }
  auto operator<=>(const CellAddress &) const = default;
};

class WorksheetText {
public:
  /// `text` must outlive the grid.
  void add(CellAddress at, llvm::StringRef text, bool isNumber);
  /// A merged cell is repeated downwards, as a device is over its ports. To the
  /// right it stays one cell, or it would be two columns with one heading.
  void merge(CellAddress first, CellAddress last);

  /// Nothing if it has more than `mostBytes`.
  std::optional<std::string> finish(size_t mostBytes);

private:
  struct GridCell {
    CellAddress at;
    llvm::StringRef text;
    bool isNumber = false, isMerged = false;
  };

  void sort();
  bool fillMerged(size_t mostCells);

  std::vector<GridCell> cells;
  std::vector<std::pair<CellAddress, uint32_t>> lastRowsOfMerged;
  uint32_t width = 0;
};

} // namespace fabc::xlsx
