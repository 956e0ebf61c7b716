// The geometry of a sheet of labels.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace fabc {

struct LabelSheet {
  /// Across and down.
  struct Pair {
    double x = 0, y = 0;
  };

  // In millimetres, but for `grid`, which counts labels.
  Pair page, label, grid;
  Pair origin; ///< from the page's top left corner to the first label's
  Pair pitch;  ///< from one label's corner to the next one's

  /// Reads the name of a known sheet, or what `str` gives; with no `pitch`
  /// labels touch, and with no `origin` they are centred. Empty text is the
  /// default sheet.
  static llvm::Expected<LabelSheet> parse(llvm::StringRef text);
  /// "page=210x297,label=63.5x38.1,grid=3x7,origin=7.2x15.15,pitch=66x38.1".
  std::string str() const;
};

} // namespace fabc
