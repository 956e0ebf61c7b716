#include "Typed.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::server {
namespace {

bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

/// Reads an item from `at`, and leaves the brackets that are still open.
size_t skipItem(llvm::StringRef text, size_t at, std::string &open) {
  open.clear();
  for (const size_t begin = at; at < text.size() && text[at] != '\n'; ++at) {
    const char c = text[at];
    const char closer = open.empty() ? '\0' : open.back();
    const bool isDecimal = c == '.' && llvm::isDigit(text[begin]);
    if (!open.empty() && c == closer)
      open.pop_back();
    else if (closer == '"' && c == '\\')
      ++at;
    else if (c == '<' && at > begin && (closer == '"' || open.empty()) &&
             !text.substr(at).starts_with("<="))
      open += '>';
    else if (closer == '"')
      continue;
    else if (const size_t which = llvm::StringRef("\"([").find(c);
             which != llvm::StringRef::npos)
      open += "\")]"[which];
    else if (open.empty() && !isDecimal &&
             (llvm::StringRef(" \t\r,.=;#<>").contains(c) ||
              text.substr(at).starts_with("->")))
      break;
  }
  return std::min(at, text.size());
}

class Reader {
public:
  explicit Reader(llvm::StringRef upToCursor) : text(upToCursor) {}

  void step();
  bool isDone() const { return at >= text.size(); }

  Typed typed;
  /// The brackets and quotes that are open at the cursor.
  std::string open;
  /// Whether the last item reaches the cursor.
  bool inItem = false;

private:
  void take(size_t size) {
    typed.items.push_back(text.substr(at, size));
    at += size;
  }
  void endLine();

  llvm::StringRef text;
  size_t at = 0;
};

void Reader::endLine() {
  // Blank lines and comments between two lines of a statement count for
  // nothing.
  llvm::StringRef rest = text.substr(at).ltrim();
  while (rest.starts_with("#") && rest.contains('\n'))
    rest = rest.split('\n').second.ltrim();
  at = text.size() - rest.size();
  const llvm::StringRef last = typed.before(1);
  if (last != "," && last != "=" && last != "->" && !rest.starts_with("->"))
    typed.items.clear();
}

void Reader::step() {
  const llvm::StringRef rest = text.substr(at);
  const char c = rest.front();
  open.clear();
  if (c == '\n') {
    endLine();
  } else if (c == '#') {
    at = text.find('\n', at);
    typed.inComment = isDone();
  } else if (llvm::isSpace(c)) {
    ++at;
  } else if (rest.starts_with("->") || rest.starts_with("<=") ||
             rest.starts_with(">=") || rest.starts_with("==")) {
    take(2);
  } else if (c == ',' || c == '.' || c == '=') {
    take(1);
  } else if (c == ';' || c == '<' || c == '>') {
    if (c == '<')
      typed.blocks.push_back(typed.items.empty() ? "" : typed.items.front());
    if (c == '>' && !typed.blocks.empty())
      typed.blocks.pop_back();
    typed.items.clear();
    ++at;
  } else {
    take(std::max<size_t>(1, skipItem(text, at, open) - at));
    inItem = isDone();
  }
}

/// Where the statement, or the line, ends after `at`.
size_t endOfLine(llvm::StringRef text, size_t at) {
  std::string open;
  while (at < text.size() && !llvm::StringRef("\r\n;#>").contains(text[at]))
    at = std::max(at + 1, skipItem(text, at, open));
  return at;
}

} // namespace

Typed readTyped(llvm::StringRef text, size_t cursor) {
  Reader reader(text.take_front(cursor));
  while (!reader.isDone())
    reader.step();
  Typed typed = std::move(reader.typed);
  const bool inString = reader.open == "\"";
  typed.inExpression = !reader.open.empty() && !inString;
  typed.wordBegin = typed.wordEnd = cursor;
  if (typed.inExpression) {
    while (isWordCharacter(text[typed.wordBegin - 1]))
      --typed.wordBegin;
  } else if (reader.inItem) {
    typed.wordBegin -= typed.items.back().size();
    typed.items.pop_back();
  }
  while (typed.wordEnd < text.size() &&
         (isWordCharacter(text[typed.wordEnd]) ||
          (text[typed.wordEnd] == '-' && !typed.inExpression &&
           !text.substr(typed.wordEnd).starts_with("->"))))
    ++typed.wordEnd;
  if (inString && text.substr(typed.wordEnd).starts_with("\""))
    ++typed.wordEnd;
  typed.end = endOfLine(text, typed.wordEnd);
  return typed;
}

} // namespace fabc::server
