// Folds statements that differ only by evenly stepping numbers into one.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace fabc::site {

/// A statement with its numbers taken out.
class Pattern {
public:
  /// Where a number stands, which decides how it can be made to vary.
  enum class Position : char {
    Subject = 1,   ///< in a bare name of the left end: may become a range
    QuotedSubject, ///< in a string there: sees only the indices of `for`
    Elsewhere,     ///< sees every index
    PortNumber,    ///< the same, but is a whole port
  };
  /// A number, and the widths to which padding gives its digits.
  struct Number {
    int64_t value = 0;
    unsigned minWidth = 1, maxWidth = 1;
  };

  /// Text whose digits are fixed.
  Pattern &text(llvm::StringRef words) {
    shape += words;
    return *this;
  }
  /// A name as the language spells it.
  Pattern &name(llvm::StringRef spelt, Position position);

  /// With a `Position` for each number.
  std::string shape;
  llvm::SmallVector<Number, 0> numbers;
};

/// The statements that say the same, in the order of their first patterns.
/// Folds are found among patterns of one shape that follow each other.
std::vector<std::string> fold(llvm::ArrayRef<Pattern> patterns);

} // namespace fabc::site
