// The parameters of the `make` that is being typed.
#include "Completer.h"
#include "Features.h"

namespace fabc::server {
namespace {

/// The protocol counts in units of UTF-16.
int64_t unitsIn(llvm::StringRef text) {
  return llvm::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }) +
         llvm::count_if(text, [](char byte) { return (byte & 0xF8) == 0xF0; });
}

json::Object signatureOf(const SourceManager &sources,
                         const ast::TemplateStmt &pattern,
                         const UnfinishedList &given) {
  std::string label = pattern.name.text.str() + "(";
  int64_t units = unitsIn(label);
  json::Array parameters;
  for (const ast::Parameter &parameter : pattern.parameters) {
    const llvm::StringRef gap = parameters.empty() ? "" : ", ";
    const std::string written = asUtf8(sources.textOf(parameter.range));
    const int64_t begin = units + unitsIn(gap);
    units = begin + unitsIn(written);
    label += gap.str() + written;
    parameters.push_back(json::Object{
        {"label", json::Array{begin, units}},
        {"documentation", asUtf8(commentBeside(sources, parameter))}});
  }
  // Before its `=`, it is the first parameter that the name could still become.
  const auto *active =
      llvm::find_if(pattern.parameters, [&](const ast::Parameter &parameter) {
        const llvm::StringRef name = parameter.name.text;
        return given.inValue ? name == given.name
                             : name.starts_with(given.name) &&
                                   !llvm::is_contained(given.earlier, name) &&
                                   !llvm::is_contained(given.later, name);
      });
  return json::Object{
      {"signatures",
       json::Array{json::Object{
           {"label", label + ")"},
           {"documentation", asUtf8(commentAbove(sources, pattern))},
           {"parameters", std::move(parameters)}}}},
      {"activeSignature", 0},
      {"activeParameter", active - pattern.parameters.begin()}};
}

} // namespace

json::Value signatureHelp(const Workspace &workspace, const Cursor &cursor) {
  const UnfinishedStatement typed = readUnfinished(
      cursor.snapshot.sources().textOf(cursor.file), cursor.offset);
  json::Value help = nullptr;
  if (const std::optional<UnfinishedList> &given = typed.list)
    withTemplateOf(
        workspace, cursor, typed,
        [&](const SourceManager &sources, const ast::TemplateStmt &pattern) {
          help = signatureOf(sources, pattern, *given);
        });
  return help;
}

} // namespace fabc::server
