#include "fabc/Formats/Wrap.h"

#include "fabc/Support/DiagPrinter.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Unicode.h"

namespace fabc {

size_t widthOf(llvm::StringRef text) {
  const int width = llvm::sys::unicode::columnWidthUTF8(text);
  return width < 0 ? text.size() : width;
}

void printWrapped(llvm::raw_ostream &out, llvm::StringRef lead,
                  llvm::StringRef text) {
  constexpr size_t lineWidth = 78;
  const std::string safe = printable(text);
  out << lead;
  size_t column = lead.size();
  for (const llvm::StringRef word : llvm::split(safe, ' ')) {
    if (column > lead.size() && column + 1 + widthOf(word) > lineWidth) {
      (out << '\n').indent(lead.size());
      column = lead.size();
    } else if (column > lead.size()) {
      out << ' ';
      ++column;
    }
    out << word;
    column += widthOf(word);
  }
  out << '\n';
}

} // namespace fabc
