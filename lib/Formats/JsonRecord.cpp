#include "fabc/Formats/JsonRecord.h"

#include "llvm/Support/JSON.h"

#include <fmt/format.h>

namespace fabc {

void JsonRecord::writeText(llvm::StringRef value) {
  const bool isPlain = llvm::all_of(value.bytes(), [](unsigned char byte) {
    return byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\';
  });
  if (value.empty())
    out << "null";
  else if (isPlain)
    out << '"' << value << '"';
  else
    llvm::json::OStream(out).value(value);
}

void JsonRecord::writeNumber(std::optional<uint64_t> value) {
  if (!value) {
    out << "null";
    return;
  }
  const fmt::format_int digits(*value);
  out << llvm::StringRef(digits.data(), digits.size());
}

} // namespace fabc
