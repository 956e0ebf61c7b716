// Keeps users' text in a CSV file from running as a spreadsheet formula.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace fabc {

/// Written before a cell that `needsFormulaGuard`.
inline constexpr char formulaGuard = '\'';
inline constexpr llvm::StringLiteral formulaStarts = "=+-@\t\r";

/// True also of text that only looks guarded, so that the guard can be undone.
inline bool needsFormulaGuard(llvm::StringRef text) {
  text = text.ltrim(formulaGuard);
  return !text.empty() && formulaStarts.contains(text.front());
}

/// The text that a cell of one of our CSV files stands for.
inline llvm::StringRef withoutFormulaGuard(llvm::StringRef cell) {
  return cell.starts_with(formulaGuard) && needsFormulaGuard(cell)
             ? cell.drop_front()
             : cell;
}

} // namespace fabc
