// Between byte offsets and the protocol's lines and UTF-16 columns.
#pragma once

#include "llvm/Support/LSP/Protocol.h"

namespace fabc::server {

namespace lsp = llvm::lsp;
namespace json = llvm::json;

inline constexpr llvm::StringLiteral byteOrderMark = "\xEF\xBB\xBF";

class LineIndex {
public:
  /// `afterMark` says that the editor's copy has a byte-order mark before
  /// `contents`, which takes a column. `contents` must outlive this.
  explicit LineIndex(llvm::StringRef contents, bool afterMark = false);

  lsp::Position positionOf(size_t offset) const;
  lsp::Range rangeOf(size_t begin, size_t end) const {
    return {positionOf(begin), positionOf(end)};
  }
  /// A position past the end of its line, or of the text, means that end.
  size_t offsetOf(lsp::Position position) const;

private:
  int firstColumn(size_t line) const { return line == 0 && hasMark ? 1 : 0; }

  llvm::StringRef text;
  bool hasMark;
  std::vector<size_t> starts = {0};
};

} // namespace fabc::server
