// The statement that is being typed, which the parser would refuse.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace fabc::server {

struct Typed {
  /// The items before the cursor's own: each a whole name, number, string or
  /// parenthesis, or one of `,` `.` `=` `->`. They point into the text.
  std::vector<llvm::StringRef> items;
  /// The first item of the head of each open block, outermost first.
  std::vector<llvm::StringRef> blocks;
  /// The word at the cursor, which a completion replaces; it may be empty.
  size_t wordBegin = 0, wordEnd = 0;
  /// Where the line's part of the statement ends.
  size_t end = 0;
  bool inComment = false;
  /// In a parenthesis, range or interpolation. `items` then ends with the part
  /// of that item before the cursor.
  bool inExpression = false;

  /// Counted back from the cursor, from 1; empty if there are too few.
  llvm::StringRef before(size_t count) const {
    return count <= items.size() ? items[items.size() - count] : "";
  }
};

/// It follows the language's rules for where statements end, and takes any
/// text.
Typed readTyped(llvm::StringRef text, size_t cursor);

} // namespace fabc::server
