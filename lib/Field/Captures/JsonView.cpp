#include "JsonView.h"

namespace fabc::capture {
namespace {

/// The parser recurses, and no real document is a quarter as deep.
constexpr unsigned maxDepth = 64;

/// The length of the object that starts `text`; 0 if it is not closed.
size_t lengthOfObject(llvm::StringRef text, unsigned &deepest) {
  unsigned depth = 0;
  bool isInString = false;
  for (size_t index = 0; index < text.size(); ++index) {
    const char c = text[index];
    if (c == '"')
      isInString = !isInString;
    else if (isInString)
      index += c == '\\' ? 1 : 0;
    else if (c == '{' || c == '[')
      deepest = std::max(deepest, ++depth);
    else if ((c == '}' || c == ']') && --depth == 0)
      return index + 1;
  }
  return 0;
}

} // namespace

std::optional<llvm::json::Value>
takeJson(llvm::StringRef &rest, SourceRange start, DiagEngine &diags) {
  unsigned depth = 0;
  const llvm::StringRef text = rest.take_front(lengthOfObject(rest, depth));
  rest = rest.drop_front(text.empty() ? rest.size() : text.size());
  if (text.empty()) {
    diags
        .report(diag::TruncatedFile, start,
                "the file ends before this JSON object does")
        .help("capture it again, straight into a file");
    return std::nullopt;
  }
  if (depth > maxDepth) {
    diags.report(diag::UnknownFormat, start,
                 "this JSON is nested more than {} deep", maxDepth);
    return std::nullopt;
  }
  llvm::Expected<llvm::json::Value> root = llvm::json::parse(text);
  if (root)
    return std::move(*root);
  diags.report(diag::DamagedLine, start,
               "the JSON that starts here is damaged: {}",
               llvm::toString(root.takeError()));
  return std::nullopt;
}

} // namespace fabc::capture
