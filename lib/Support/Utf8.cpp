#include "fabc/Support/Utf8.h"

#include "llvm/Support/JSON.h"

namespace fabc {

std::optional<size_t> findNonText(llvm::StringRef bytes) {
  size_t end = std::min(bytes.find('\0'), bytes.size());
  if (llvm::json::isUTF8(bytes.take_front(end), &end) && end == bytes.size())
    return std::nullopt;
  return end;
}

std::string asUtf8(llvm::StringRef bytes) {
  return llvm::json::isUTF8(bytes) ? bytes.str() : llvm::json::fixUTF8(bytes);
}

} // namespace fabc
