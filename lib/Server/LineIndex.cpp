#include "LineIndex.h"

namespace fabc::server {
namespace {

/// The UTF-16 units of the character that `byte` starts; 0 inside one.
int unitsOf(char byte) {
  if ((byte & 0xC0) == 0x80)
    return 0;
  return (byte & 0xF8) == 0xF0 ? 2 : 1;
}

} // namespace

LineIndex::LineIndex(llvm::StringRef contents, bool afterMark)
    : text(contents), hasMark(afterMark) {
  for (size_t at = text.find_first_of("\r\n"); at != llvm::StringRef::npos;
       at = text.find_first_of("\r\n", starts.back()))
    starts.push_back(at + (text.substr(at).starts_with("\r\n") ? 2 : 1));
}

lsp::Position LineIndex::positionOf(size_t offset) const {
  const size_t line = llvm::upper_bound(starts, offset) - starts.begin() - 1;
  int column = firstColumn(line);
  for (const char byte : text.slice(starts[line], offset))
    column += unitsOf(byte);
  return {static_cast<int>(line), column};
}

size_t LineIndex::offsetOf(lsp::Position position) const {
  const size_t line = std::max(position.line, 0);
  if (line >= starts.size())
    return text.size();
  size_t offset = starts[line];
  const size_t end = std::min(text.find_first_of("\r\n", offset), text.size());
  for (int column = firstColumn(line);
       offset < end &&
       (column < position.character || unitsOf(text[offset]) == 0);
       ++offset)
    column += unitsOf(text[offset]);
  return offset;
}

} // namespace fabc::server
