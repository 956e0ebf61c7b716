// Which columns of a cut sheet hold what.
#pragma once

#include "fabc/Field/Capture.h"
#include "fabc/Formats/Sheet.h"

namespace fabc::capture {

struct Columns {
  /// For each field, the columns that are joined to make it.
  std::array<llvm::SmallVector<size_t, 2>, ColumnChoices::FieldCount> of;
  /// Two columns that could each give one of the devices or ports.
  std::optional<std::pair<size_t, size_t>> rivals;
  /// Whether any was found by its heading, which proves the row a header.
  bool hasHeadings = false;
};

/// The heading of a field in `--column`: "a_device".
llvm::StringRef nameOf(ColumnChoices::Field field);

/// Nothing unless `row` gives both devices, both ports and all that is chosen.
std::optional<Columns> findColumns(Sheet::Row row,
                                   const ColumnChoices &choices);

} // namespace fabc::capture
