#include "Arguments.h"

#include "llvm/Support/SaveAndRestore.h"

namespace fabc::elab {
namespace {

/// A value of the kind that a default has, if it shows that by itself.
SpecValue sampleOf(const ast::Expr *usual) {
  if (const auto *negated = llvm::dyn_cast_or_null<ast::UnaryExpr>(usual))
    usual = negated->operand;
  if (const auto *number = llvm::dyn_cast_or_null<ast::NumberExpr>(usual))
    return SpecValue::of(number->value);
  if (llvm::isa_and_nonnull<ast::TextExpr>(usual))
    return SpecValue::ofText({});
  const auto *word = llvm::dyn_cast_or_null<ast::VariableExpr>(usual);
  return word && (word->name == "true" || word->name == "false")
             ? SpecValue::ofTruth(true)
             : SpecValue();
}

bool areOfOneKind(const SpecValue &a, const SpecValue &b) {
  return a.kind == b.kind && a.number.dimension == b.number.dimension;
}

std::string describeKind(const SpecValue &value) {
  if (value.isInteger())
    return "a whole number";
  if (value.isNumber())
    return std::string(describe(value.number.dimension));
  return value.isText() ? "text in quotes" : "`true` or `false`";
}

bool areEqual(const SpecValue &a, const SpecValue &b) {
  return areOfOneKind(a, b) && a.truth == b.truth && a.text == b.text &&
         a.number.numerator == b.number.numerator &&
         a.number.denominator == b.number.denominator;
}

} // namespace

void MakeArguments::keepTopLevel() {
  for (size_t position = 0; position < eval.scope.size(); ++position)
    topLevel.bind(eval.scope[position].name, eval.scope[position].value);
}

bool MakeArguments::checkRoles(const Instance &instance) {
  bool areSound = true;
  for (const auto [parameter, given] :
       llvm::zip(instance.definition->parameters, instance.given)) {
    if (!parameter.isRole)
      continue;
    if (!given.argument && !isSet(roles.find(given.role))) {
      eval.report(diag::UnknownRole, instance.make->range,
                  "`{}` needs a role `{}`, and there is none",
                  instance.make->name.text, given.role)
          .note(parameter.range, "it is the default here")
          .help("add `role {} = PART`, or give another role: `{} = ROLE`",
                given.role, parameter.name.text);
      areSound = false;
    }
    if (!given.argument)
      continue;
    const auto &word = llvm::cast<ast::VariableExpr>(*given.argument->value);
    const ir::RoleId role = roles.require({word.name, word.range});
    const ir::RoleId usual =
        parameter.usual
            ? roles.find(llvm::cast<ast::VariableExpr>(parameter.usual)->name)
            : ir::RoleId::None;
    areSound &= isSet(role);
    if (!isSet(role) || !isSet(usual) || roles.mayStandFor(role, usual))
      continue;
    eval.report(diag::WrongKind, word.range,
                "`{}` takes the role of {}, but `{}` is {}",
                parameter.name.text, roles.describeKind(usual), given.role,
                roles.describeKind(role))
        .note(parameter.range, "its default is here");
    areSound = false;
  }
  return areSound;
}

SpecValue MakeArguments::evaluate(const ast::Argument &argument,
                                  const ast::Parameter &parameter,
                                  ValueSeen &seen) {
  SpecValue value = eval.evaluate(*argument.value);
  if (!seen.value)
    seen.value = value;
  seen.varies |= !areEqual(seen.value, value);

  const SpecValue sample = sampleOf(parameter.usual);
  if (!value || !sample ||
      (areOfOneKind(value, sample) &&
       (value.isInteger() || !sample.isInteger())))
    return value;
  eval.report(diag::WrongType, argument.value->range,
              "`{}` takes {}, but is given {}", argument.name.text,
              describeKind(sample), value.describe())
      .note(parameter.range, "its default is here");
  return {};
}

bool MakeArguments::run(const Instance &instance,
                        llvm::function_ref<bool()> body) {
  const llvm::ArrayRef<ast::Parameter> parameters = instance.copy->parameters;
  llvm::SmallVector<ValueSeen, 0> &seen = valuesSeen[&instance];
  seen.resize(parameters.size());

  // All are worked out before any is bound, since they are the caller's.
  llvm::SmallVector<std::pair<SpecValue, SourceRange>, 8> values(
      parameters.size());
  bool areSound = true;
  for (const auto [index, given] : llvm::enumerate(instance.given)) {
    if (!given.argument || parameters[index].isRole)
      continue;
    auto &[value, origin] = values[index];
    value = evaluate(*given.argument, instance.definition->parameters[index],
                     seen[index]);
    origin = eval.scope.argumentIn(given.argument->value->range);
    if (!origin.isValid())
      origin = given.argument->value->range;
    areSound &= static_cast<bool>(value);
  }
  if (!areSound)
    return false;

  Scope &scope = eval.scope;
  const size_t outer = scope.size();
  const llvm::SaveAndRestore inBody(
      scope.sight,
      {outer, &topLevel, valuesBefore.lookup(instance.definition)});
  for (const auto [index, parameter] : llvm::enumerate(parameters)) {
    if (parameter.isRole)
      continue;
    auto &[value, origin] = values[index];
    if (!value) {
      value = eval.evaluate(*parameter.usual);
      origin = scope.argumentIn(parameter.usual->range);
    }
    eval.tellValue(parameter.name.range, value);
    scope.bind(parameter.name.text, std::move(value));
    scope.setOrigin(origin);
  }
  const bool goesOn = body();
  scope.popTo(outer);
  return goesOn;
}

void MakeArguments::describeCalls(const Program &program,
                                  SourceManager &sources) const {
  for (const Instance &instance : program.instances) {
    const auto seen = valuesSeen.find(&instance);
    std::vector<std::string> arguments;
    for (const auto [index, given] : llvm::enumerate(instance.given)) {
      if (!given.argument)
        continue;
      std::string value = given.role.str();
      if (seen != valuesSeen.end() && seen->second[index].value &&
          !seen->second[index].varies)
        value = seen->second[index].value.str();
      else if (value.empty())
        value = sources.textOf(given.argument->value->range).str();
      arguments.push_back(
          fmt::format("{} = {}", given.argument->name.text, value));
    }
    sources.setCall(instance.copy->range.file,
                    fmt::format("{}({})", instance.make->name.text,
                                fmt::join(arguments, ", ")));
  }
}

} // namespace fabc::elab
