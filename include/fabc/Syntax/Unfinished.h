// The statement that is being typed, which the parser would refuse.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <vector>

namespace fabc {

/// The parentheses of a `make`, or of a template's head, around the cursor.
struct UnfinishedList {
  bool isOfMake = false;
  llvm::StringRef templateName;
  /// The arguments or value parameters before the cursor's own, and after it.
  std::vector<llvm::StringRef> earlier, later;
  /// The cursor's own, as far as it has been typed.
  llvm::StringRef name;
  /// The cursor's own starts with `role`; the cursor is past its `=`; and there
  /// in the text of a string.
  bool isRole = false, inValue = false, inText = false;
};

/// An item is a whole name, number, string or parenthesis with whatever touches
/// it, or a comparison, or one of `,` `.` `=` `->`. Items point into the text.
struct UnfinishedStatement {
  /// The items before the cursor's own.
  std::vector<llvm::StringRef> items;
  /// The statement's items after the cursor's word, to the end of the line.
  std::vector<llvm::StringRef> laterItems;
  /// The first item of the head of each open block, outermost first.
  std::vector<llvm::StringRef> blocks;
  /// The indices that its ranges bind before the cursor.
  std::vector<llvm::StringRef> indices;
  /// Those that the grammar allows after `items`, unless `inExpression`.
  std::vector<llvm::StringRef> keywords;
  std::optional<UnfinishedList> list;
  /// The word at the cursor, which a completion replaces; it may be empty.
  size_t wordBegin = 0, wordEnd = 0;
  bool inComment = false;
  /// In a string that is an item by itself.
  bool inString = false;
  /// In a parenthesis, range or interpolation. `items` then ends with the part
  /// of that item before the cursor.
  bool inExpression = false;

  /// Counted back from the cursor, from 1; empty if there are too few.
  llvm::StringRef before(size_t count) const {
    return count <= items.size() ? items[items.size() - count] : "";
  }
};

/// Reads up to `cursor` with the compiler's scanner, which reads on after
/// mistakes as it does in a compile. It takes any text, and reports nothing.
UnfinishedStatement readUnfinished(llvm::StringRef text, size_t cursor);

} // namespace fabc
