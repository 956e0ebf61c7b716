// What a cell's format adds to the meaning of its number.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace fabc::xlsx {

/// A format may hold a currency, a unit or leading zeros, or make a date. Its
/// rounding and its marks between digits are left out.
class NumberFormat {
public:
  NumberFormat() = default;
  /// `code` is empty for a format that is built in.
  NumberFormat(unsigned id, llvm::StringRef code);

  /// "€1234.5", "007". A date is "#DATE:2031-01-02!", like an error: no reader
  /// wants one, and it is what a spreadsheet makes of the port "1/2".
  std::string show(double value, bool countsFrom1904) const;

private:
  void read(llvm::StringRef code);

  std::string before, after;
  unsigned leastDigits = 0;
  bool isDate = false, isPercent = false;
};

} // namespace fabc::xlsx
