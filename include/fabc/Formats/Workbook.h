// Tables as the sheets of an Office Open XML workbook (.xlsx).
#pragma once

#include "fabc/Formats/Table.h"

namespace fabc {

/// The colour of a heading, which shows the columns that belong together.
enum class Tone : uint8_t { Plain, First, Second, ToFillIn };

struct WorkbookTable {
  /// Its tab: at most 25 characters, none special to XML or to a formula. A
  /// table that is too long for one sheet goes on in "NAME (2)".
  llvm::StringRef name;
  llvm::function_ref<void(Table &)> fill;
  Tone (*toneOf)(llvm::StringRef heading);
};

/// Text stays text, whatever it looks like, and so does what is typed in later.
void writeWorkbook(llvm::ArrayRef<WorkbookTable> tables,
                   llvm::raw_ostream &out);

} // namespace fabc
