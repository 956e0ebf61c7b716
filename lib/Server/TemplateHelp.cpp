#include "TemplateHelp.h"

#include "fabc/Support/Operators.h"
#include "fabc/Support/Utf8.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::server {
namespace {

constexpr FunctionHelp functions[] = {
    {"min", "min(a, b, ...)", "the least of two or more values of one kind"},
    {"max", "max(a, b, ...)", "the greatest of two or more values of one kind"},
    {"ceil_div", "ceil_div(a, b)", "a / b, rounded up: ceil_div(100, 48) is 3"},
};
static_assert(std::size(functions) == std::size(functionNames));

std::string joinValues(Snapshot::ValueTexts values) {
  if (values.size() > Snapshot::maxValues)
    values.back() = "...";
  return llvm::join(values, ", ");
}

/// As the `make` or the default has it; empty if neither does.
llvm::StringRef writtenValue(const SourceManager &sources,
                             const ast::Parameter &parameter,
                             const ast::MakeStmt &make) {
  const ast::Argument *argument = findArgument(make, parameter.name.text);
  const ast::Expr *value = argument ? argument->value : parameter.usual;
  return value ? sources.textOf(value->range) : "";
}

} // namespace

std::string describeTemplate(const SourceManager &sources,
                             const ast::TemplateStmt &pattern) {
  constexpr size_t widestAligned = 32;
  std::string text = commentAbove(sources, pattern);
  text +=
      fmt::format("{}template {}({}", text.empty() ? "" : "\n",
                  pattern.name.text, pattern.parameters.empty() ? "" : "\n");
  size_t width = 0;
  for (const ast::Parameter &parameter : pattern.parameters)
    if (!commentBeside(sources, parameter).empty())
      width = std::max(width, sources.textOf(parameter.range).size() + 1);
  for (const ast::Parameter &parameter : pattern.parameters) {
    const std::string written =
        sources.textOf(parameter.range).str() +
        (&parameter == &pattern.parameters.back() ? "" : ",");
    const llvm::StringRef comment = commentBeside(sources, parameter);
    text += comment.empty()
                ? fmt::format("  {}\n", written)
                : fmt::format("  {:{}}  # {}\n", written,
                              std::min(width, widestAligned), comment);
  }
  return text + ")\n";
}

std::string describeArguments(Snapshot &snapshot,
                              const ast::TemplateStmt &pattern,
                              const ast::MakeStmt &make) {
  std::vector<std::string> given;
  for (const ast::Argument &argument : make.arguments) {
    const ast::Parameter *parameter =
        findParameter(pattern.parameters, argument.name.text);
    if (!parameter)
      continue;
    const std::string values =
        joinValues(snapshot.valuesOf(parameter->name.range, make.range));
    given.push_back(fmt::format(
        "{} = {}", argument.name.text,
        values.empty() ? snapshot.sources().textOf(argument.value->range).str()
                       : values));
  }
  return given.empty() ? "" : fmt::format("with {}\n", llvm::join(given, "; "));
}

std::string describeParameter(Snapshot &snapshot,
                              const CursorMention &mention) {
  const SourceManager &sources = snapshot.sources();
  const ast::Parameter &parameter = *mention.parameter;
  std::string text =
      fmt::format("parameter of {}: {}{}\n", mention.pattern->name.text,
                  sources.textOf(parameter.range),
                  parameter.usual ? "" : " (must be given)");
  if (const llvm::StringRef comment = commentBeside(sources, parameter);
      !comment.empty())
    text += comment.str() + "\n";
  if (!parameter.isRole)
    return text + describeValues(snapshot.valuesOf(
                      parameter.name.range,
                      mention.make ? mention.make->range : SourceRange()));
  const std::string roles =
      mention.make ? writtenValue(sources, parameter, *mention.make).str()
                   : llvm::join(TemplateIndex(snapshot).rolesOf(
                                    *mention.pattern, parameter),
                                ", ");
  return roles.empty() ? text : fmt::format("{}stands for: {}\n", text, roles);
}

std::string describeValues(Snapshot::ValueTexts values) {
  const char *noun = values.size() == 1 ? "value" : "values";
  return values.empty()
             ? ""
             : fmt::format("{}: {}\n", noun, joinValues(std::move(values)));
}

const FunctionHelp &helpOnFunction(llvm::StringRef name) {
  return *llvm::find_if(
      functions, [&](const FunctionHelp &each) { return each.name == name; });
}

std::string fenced(llvm::StringRef text) {
  std::string fence = "```";
  while (text.contains(fence))
    fence += fence;
  return fmt::format("{0}text\n{1}{0}", fence, asUtf8(text));
}

} // namespace fabc::server
