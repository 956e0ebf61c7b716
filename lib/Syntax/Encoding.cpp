// Faults that make a whole file unreadable.
#include "Scanner.h"

#include "fabc/Support/Utf8.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::syntax {
namespace {

constexpr size_t none = llvm::StringRef::npos;

size_t findLoneReturn(llvm::StringRef text) {
  size_t at = text.find('\r');
  while (at != none && text.substr(at).starts_with("\r\n"))
    at = text.find('\r', at + 1);
  return at;
}

size_t findConflictMark(llvm::StringRef text) {
  size_t first = none;
  for (const llvm::StringRef mark : {"\n<<<<<<<", "\n=======", "\n>>>>>>> "}) {
    if (text.starts_with(mark.drop_front()))
      return 0;
    // Seven blocks may close in a row, but then no branch is named.
    const size_t at = text.find(mark);
    if (at != none &&
        (mark[1] != '>' ||
         llvm::isAlnum(text.substr(at + mark.size(), 1).str()[0])))
      first = std::min(first, at + 1);
  }
  return first;
}

} // namespace

bool checkText(SpecText &source) {
  const llvm::StringRef text = source.text;
  size_t at = 0;
  if (at = findNonText(text).value_or(none); at != none) {
    source
        .error(diag::BadEncoding, source.range(at, at + 1),
               "this file is not UTF-8 text: it has the byte 0x{:02X} here",
               static_cast<unsigned char>(source.at(at)))
        .help("save it as UTF-8; Windows PowerShell's `>` and Notepad's "
              "\"Unicode\" write UTF-16");
  } else if (at = findLoneReturn(text); at != none) {
    source
        .error(diag::BadEncoding, source.range(at, at + 1),
               "a carriage return stands here without a line feed")
        .help("save the file with LF or CRLF line ends");
  } else if (at = findConflictMark(text); at != none) {
    source
        .error(diag::MergeConflict, source.range(at, at + 7),
               "this line is the mark of a merge conflict")
        .help("keep one side of each conflict, and delete the marks");
  }
  return !source.statementFailed();
}

} // namespace fabc::syntax
