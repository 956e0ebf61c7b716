// Faults that make a whole file unreadable.
#include "llvm/Support/JSON.h"

#include "Scanner.h"

namespace fabc::syntax {
namespace {

constexpr size_t none = llvm::StringRef::npos;

bool looksLikeUtf16(llvm::StringRef text) {
  return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") ||
         (text.size() >= 4 && text[0] != text[1] &&
          ((!text[0] && !text[2]) || (!text[1] && !text[3])));
}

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

bool checkText(Source &source) {
  const llvm::StringRef text = source.text;
  size_t at = 0;
  if (looksLikeUtf16(text)) {
    source
        .error(diag::BadEncoding, source.range(0, 0),
               "this file looks like UTF-16, but a spec must be UTF-8")
        .help("save it as UTF-8; Windows PowerShell's `>` and Notepad's "
              "\"Unicode\" write UTF-16");
  } else if (at = text.find('\0'); at != none) {
    source
        .error(diag::BadEncoding, source.range(at, at + 1),
               "this file holds a NUL byte, so it is not text")
        .help("a spec is a plain text file in UTF-8");
  } else if (!llvm::json::isUTF8(text, &at)) {
    source
        .error(diag::BadEncoding, source.range(at, at + 1),
               "the byte 0x{:02X} is not valid UTF-8",
               static_cast<unsigned char>(source.at(at)))
        .help("save the file as UTF-8");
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
