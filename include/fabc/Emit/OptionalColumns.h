// Columns that a table has only if the spec has a use for them, so that the
// documents of other specs keep their shape.
#pragma once

#include "fabc/Analysis/Totals.h"
#include "fabc/Catalog/Media.h"
#include "fabc/Formats/Table.h"

namespace fabc {

class TrimmedTable {
public:
  /// So many columns, which are left out unless they are wanted.
  struct Optional {
    bool isWanted = false;
    size_t count = 1;
  };

  /// `optional` stands for the last of `columns`, in their order.
  TrimmedTable(Table &whole, llvm::ArrayRef<llvm::StringRef> columns,
               std::initializer_list<Optional> optional)
      : table(whole), groups(optional) {
    const auto kept = trim<llvm::StringRef>(columns);
    table.setColumns(kept);
    width = kept.size();
    hasGap = llvm::ArrayRef(kept) != columns.take_front(width);
  }
  /// Only the last `count` are optional.
  TrimmedTable(Table &whole, llvm::ArrayRef<llvm::StringRef> columns,
               bool isWanted, size_t count = 1)
      : TrimmedTable(whole, columns, {{isWanted, count}}) {}

  /// One cell for each column, the optional ones included.
  void addRow(llvm::ArrayRef<Cell> cells) {
    if (hasGap)
      table.addRow(trim<Cell>(cells));
    else
      table.addRow(cells.take_front(width));
  }

private:
  template <typename T>
  llvm::SmallVector<T, 32> trim(llvm::ArrayRef<T> all) const {
    llvm::SmallVector<T, 32> kept(all);
    size_t end = kept.size();
    for (const auto &[isWanted, count] : llvm::reverse(groups)) {
      if (!isWanted)
        kept.erase(kept.begin() + end - count, kept.begin() + end);
      end -= count;
    }
    return kept;
  }

  Table &table;
  llvm::SmallVector<Optional, 2> groups;
  size_t width = 0;
  bool hasGap = false; ///< else a row need only be cut short
};

/// Whether any is ordered by a number that is not its name.
inline bool hasOrderNumbers(llvm::ArrayRef<PartTotal> lines) {
  return llvm::any_of(lines, [](const PartTotal &line) {
    return line.part->orderNumber != line.part->name;
  });
}

inline bool hasShuffles(const ir::Fabric &fabric) {
  return llvm::any_of(fabric.cables, [&](const ir::Cable &cable) {
    return isSet(cable.part) && fabric.catalog[cable.part].cable->isShuffle();
  });
}

} // namespace fabc
