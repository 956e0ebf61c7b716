// Which columns of a cut sheet hold what.
#pragma once

#include "fabc/Field/Capture.h"
#include "fabc/Formats/Sheet.h"

namespace fabc::capture {

struct Columns {
  /// For each field, the columns that are joined to make it.
  std::array<llvm::SmallVector<size_t, 2>, ColumnChoices::FieldCount> of;
  /// For each end, a `Source Slot` or the like, of which a bare number is a
  /// port.
  std::array<std::optional<size_t>, 2> slots;
  /// Of NetBox's export: whether each cable is in place, and what it carries.
  std::optional<size_t> status, type;
  /// The column that gives the unit of each row's length.
  std::optional<size_t> lengthUnit;
  /// Two columns that could each give one of the devices or ports.
  std::optional<std::pair<size_t, size_t>> rivals;
  /// Whether any was found by its heading, which proves the row a header.
  bool hasHeadings = false;
};

/// What people put in a cell that has nothing to say.
inline bool isBlankCell(llvm::StringRef cell) {
  return cell.empty() || cell == "-" || cell.equals_insensitive("n/a");
}

std::optional<size_t> findColumn(Sheet::Row header, llvm::StringRef heading);

/// The heading of a field in `--column`: "a_device".
llvm::StringRef nameOf(ColumnChoices::Field field);

/// Nothing unless `row` gives both devices, both ports and all that is chosen.
std::optional<Columns> findColumns(Sheet::Row row,
                                   const ColumnChoices &choices);

} // namespace fabc::capture
