// Keeps users' text in a CSV file from running as a spreadsheet formula.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <array>

namespace fabc {

/// Written before a cell that `needsFormulaGuard`.
inline constexpr char formulaGuard = '\'';
inline constexpr llvm::StringLiteral formulaStarts = "=+-@\t\r";

/// By byte: those of `formulaStarts`, and the guard.
inline constexpr std::array<bool, 256> startsFormula = [] {
  std::array<bool, 256> table{};
  table[formulaGuard] = true;
  for (const char start : std::string_view(formulaStarts))
    table[static_cast<unsigned char>(start)] = true;
  return table;
}();

/// True also of text that only looks guarded, so that the guard can be undone.
inline bool needsFormulaGuard(llvm::StringRef text) {
  text = text.drop_while([](char byte) { return byte == formulaGuard; });
  return !text.empty() && startsFormula[text.bytes_begin()[0]];
}

/// The text that a cell of one of our CSV files stands for.
inline llvm::StringRef withoutFormulaGuard(llvm::StringRef cell) {
  return cell.starts_with(formulaGuard) && needsFormulaGuard(cell)
             ? cell.drop_front()
             : cell;
}

} // namespace fabc
