#include "Evaluator.h"

#include "fabc/Catalog/InfiniBand.h"
namespace fabc::elab {
namespace {

bool isWord(const ast::Value &value) {
  return value.name && !value.name->isQuoted && value.name->isPlain();
}

bool isLiteral(const ast::Expr &expr, int64_t value) {
  const auto *number = llvm::dyn_cast<ast::NumberExpr>(&expr);
  return number && number->value.isInteger && number->value.numerator == value;
}

/// Whether a dividend is written so as to round up: `n + d - 1`, `n + (d - 1)`,
/// `n + 7` for a divisor of 8, or the `n - 1` of `(n - 1) / d + 1`.
bool roundsUp(const ast::Expr &dividend, int64_t divisor) {
  const auto *sum = llvm::dyn_cast<ast::BinaryExpr>(&dividend);
  if (sum && sum->op == Operator::Add)
    return (divisor > 0 && isLiteral(*sum->right, divisor - 1)) ||
           roundsUp(*sum->right, divisor);
  return sum && sum->op == Operator::Subtract && isLiteral(*sum->right, 1);
}

} // namespace

const Binding *Evaluator::read(llvm::StringRef name, SourceRange range) {
  const Binding *binding = scope.read(name);
  if (binding && binding->origin.isValid())
    binding->lastUse = range;
  return binding;
}

const Binding *Evaluator::lookUp(llvm::StringRef name, SourceRange range) {
  const Binding *binding = read(name, range);
  if (!binding)
    reportUnknown(name, range);
  return binding;
}

void Evaluator::reportUnknown(llvm::StringRef name, SourceRange range) {
  DiagBuilder diag = report(diag::UnknownValue, range,
                            "no value or index is named `{}` here", name);
  if (!diag)
    return;
  if (const Generation *generation = findGeneration(name)) {
    const std::string speed = (generation->laneRate * 4).str();
    diag.help("a speed is written as a number: a port of {} runs at `{}`",
              generation->name, speed)
        .fix(range, speed);
    return;
  }
  if (isSet(fabric.findRole(name)))
    diag.detail("`{}` is a role, which only a parameter written `role NAME` "
                "takes",
                name);
  const Scope::Sight &sight = scope.sight;
  Speller speller(name);
  for (size_t position = scope.size(); position-- > 0;) {
    if (position >= sight.first) {
      speller.consider(scope[position].name);
    } else if (scope[position].name == name) {
      diag.help("a template sees its arguments and the top-level values before "
                "it; make `{}` an argument",
                name);
      return;
    }
  }
  for (size_t position = sight.topLevelCount; position-- > 0;)
    speller.consider((*sight.topLevel)[position].name);
  // Any one letter is near any other, so only its case is worth a suggestion.
  if (name.size() > 1 || speller.best().equals_insensitive(name))
    diag.suggest(speller.best(), range);

  std::vector<std::string> indices;
  for (const uint32_t position : scope.indices())
    if (position >= sight.first && !scope[position].name.empty())
      indices.push_back(fmt::format("`{}`", scope[position].name));
  if (!indices.empty())
    diag.help("the indices here are {}; a range names its index as in "
              "`[{}=1..8]`",
              listed(indices), name);
  else if (speller.best().empty())
    diag.help("name a value with `let {} = ...` before this line, or put "
              "text in quotes",
              name);
}

SpecValue Evaluator::evaluate(const ast::Expr &expr) {
  using Kind = ast::Expr::Kind;
  switch (expr.kind) {
  case Kind::Number:
    return SpecValue::of(llvm::cast<ast::NumberExpr>(expr).value);
  case Kind::Text: {
    std::optional<std::string> result =
        text(*llvm::cast<ast::TextExpr>(expr).text);
    return result ? SpecValue::ofText(std::move(*result)) : SpecValue();
  }
  case Kind::Variable: {
    const Binding *binding =
        lookUp(llvm::cast<ast::VariableExpr>(expr).name, expr.range);
    return binding ? binding->value : SpecValue();
  }
  case Kind::Unary:
    return evaluateUnary(llvm::cast<ast::UnaryExpr>(expr));
  case Kind::Binary:
    return evaluateBinary(llvm::cast<ast::BinaryExpr>(expr));
  case Kind::Call:
    return evaluateCall(llvm::cast<ast::CallExpr>(expr));
  }
  llvm_unreachable("every kind of expression is handled");
}

SpecValue Evaluator::evaluateCall(const ast::CallExpr &expr) {
  const ast::Word &callee = expr.callee;
  if (isFunction(callee.text)) {
    llvm::SmallVector<SpecValue, 2> arguments;
    for (const ast::Expr *argument : expr.arguments)
      arguments.push_back(evaluate(*argument));
    return call(callee.text, expr.range, arguments);
  }
  Speller speller(callee.text);
  for (const llvm::StringRef name : functionNames)
    speller.consider(name);
  report(diag::MisplacedStatement, expr.range,
         "`{}(...)` is no function, and a metric can stand only in `assert`",
         callee.text)
      .suggest(speller.best(), callee.range)
      .help("the functions are `min`, `max` and `ceil_div`");
  return {};
}

SpecValue Evaluator::evaluateUnary(const ast::UnaryExpr &expr) {
  return apply(expr.op, expr.range,
               {expr.operand->range, [&] { return evaluate(*expr.operand); }});
}

SpecValue Evaluator::evaluateBinary(const ast::BinaryExpr &expr) {
  SourceRange roundedAt;
  const auto operand = [&](const ast::Expr &written, int64_t &whole) {
    SpecValue value = evaluate(written);
    whole = value.isInteger() ? value.number.numerator : 0;
    if (value.roundedAt.isValid())
      roundedAt = value.roundedAt;
    return value;
  };
  int64_t left = 0, right = 0;
  SpecValue result =
      apply(expr.op, expr.range,
            {expr.left->range, [&] { return operand(*expr.left, left); }},
            {expr.right->range, [&] { return operand(*expr.right, right); }});
  if (!result.isInteger())
    return result;
  const bool dropsRemainder = expr.op == Operator::Divide &&
                              result.number.numerator * right != left &&
                              !roundsUp(*expr.left, right);
  result.roundedAt = dropsRemainder ? expr.range : roundedAt;
  return result;
}

SpecValue Evaluator::evaluate(const ast::Value &value) {
  if (value.expr)
    return evaluate(*value.expr);
  if (!isWord(value))
    return valueOrText(value);
  const llvm::StringRef word = value.name->plainText();
  if (word.contains('-')) {
    report(diag::UnknownValue, value.range(), "no value is named `{}`", word)
        .help("a calculation takes parentheses here: `({})`", word)
        .fix(value.range(), fmt::format("({})", word));
    return {};
  }
  const Binding *binding = lookUp(word, value.range());
  return binding ? binding->value : SpecValue();
}

SpecValue Evaluator::valueOrText(const ast::Value &value) {
  if (value.expr)
    return evaluate(*value.expr);
  if (isWord(value))
    if (const Binding *binding = read(value.name->plainText(), value.range()))
      return binding->value;
  std::optional<std::string> result = text(*value.name);
  return result ? SpecValue::ofText(std::move(*result)) : SpecValue();
}

std::optional<std::string> Evaluator::text(const ast::Value &value) {
  SpecValue result = valueOrText(value);
  if (result.isText())
    return std::move(result.text);
  if (result && value.name)
    return value.name->plainText().str();
  if (result)
    report(diag::WrongType, value.range(), "expected a name, but found {}",
           result.describe())
        .help("put it in quotes");
  return std::nullopt;
}

std::optional<std::string> Evaluator::text(const ast::Name &name) {
  NameText out;
  for (const ast::NamePiece &piece : name.pieces) {
    if (piece.range) {
      report(diag::BadName, piece.range->range,
             "one name is needed here, so it cannot hold a range")
          .help("interpolate an index with `<I>`, or repeat the statement "
                "with `for`");
      return std::nullopt;
    }
    if (!append(out, name, piece))
      return std::nullopt;
  }
  return out.text.str().str();
}

std::optional<bool> Evaluator::truth(const ast::Expr &expr) {
  return truthOf({expr.range, [&] { return evaluate(expr); }});
}

std::optional<int64_t> Evaluator::integer(const SpecValue &value,
                                          SourceRange range,
                                          llvm::StringRef what, int64_t least,
                                          int64_t most) {
  if (!value)
    return std::nullopt;
  if (!value.isInteger()) {
    report(diag::WrongType, range, "{} must be a whole number, but is {}", what,
           value.describe());
    return std::nullopt;
  }
  const int64_t number = value.number.numerator;
  if (number >= least && number <= most)
    return number;
  if (number < least)
    report(diag::BadValue, range, "{} must be at least {}, but is {}", what,
           least, number);
  else
    report(diag::LimitExceeded, range, "{} can be at most {}, but is {}", what,
           grouped(most), grouped(number));
  return std::nullopt;
}

std::optional<int64_t> Evaluator::thousandths(const ast::Value &value,
                                              Dimension dimension,
                                              int64_t least) {
  const SpecValue result = evaluate(value);
  if (!result)
    return std::nullopt;
  if (!result.isNumber() || result.number.dimension != dimension) {
    // `20M` is the speed 0.02G, which its writer would not recognise.
    const bool isCapitalM = dimension == Dimension::Length && value.expr &&
                            llvm::isa<ast::NumberExpr>(value.expr) &&
                            result.number.dimension == Dimension::Speed &&
                            result.number.denominator > 1;
    DiagBuilder diag = report(diag::WrongType, value.range(),
                              "expected {}, but found {}", describe(dimension),
                              isCapitalM ? "a speed, since `M` is megabits"
                                         : result.describe());
    if (isCapitalM)
      if (const auto metres = result.number.thousandths())
        diag.suggest(fmt::format("{}m", *metres), value.range());
    if (result.isNumber() && result.number.dimension == Dimension::None) {
      Number meant = result.number;
      meant.dimension = dimension;
      diag.help("give it a unit: `{}`", meant.str());
    }
    return std::nullopt;
  }
  llvm::Expected<int64_t> amount = toThousandths(result.number, dimension);
  if (!amount) {
    report(diag::BadValue, value.range(), "{}",
           llvm::toString(amount.takeError()));
    return std::nullopt;
  }
  if (*amount >= least)
    return *amount;
  report(diag::BadValue, value.range(), "this must be {}, but is {}",
         least > 0 ? "more than zero" : "zero or more", result.describe());
  return std::nullopt;
}

const Part *Evaluator::part(const ast::Value &value) {
  const std::optional<std::string> name = text(value);
  return name ? fabric.catalog.require(*name, value.range(), diags) : nullptr;
}

const ast::Value *Evaluator::onlyValue(const ast::Clause &clause) {
  if (clause.values.size() == 1)
    return &clause.values.front();
  diags.report(diag::UnknownClause, clause.range,
               "`{}` takes one value, but has {}", clause.word.text,
               clause.values.size());
  return nullptr;
}

bool Evaluator::append(NameText &out, const ast::Name &name,
                       const ast::NamePiece &piece) {
  const ast::Expr *expr = piece.interpolation;
  if (!expr) {
    out.text += piece.text;
    return checkSize(out, name);
  }
  const auto *variable = llvm::dyn_cast<ast::VariableExpr>(expr);
  if (!variable)
    return append(out, name, expr->range, evaluate(*expr), piece.paddedWidth);
  const Binding *binding = lookUp(variable->name, expr->range);
  return binding &&
         append(out, name, expr->range, binding->value,
                piece.paddedWidth ? piece.paddedWidth : binding->paddedWidth);
}

bool Evaluator::appendOther(NameText &out, const ast::Name &name,
                            SourceRange range, const SpecValue &value,
                            unsigned paddedWidth) {
  if (!value)
    return false;
  const bool printable = value.isText() || (value.isNumber() && name.isQuoted);
  if (!printable || paddedWidth != 0) {
    report(diag::WrongType, range, "{} cannot {}", value.describe(),
           printable ? "be padded" : "stand in a name");
    return false;
  }
  out.text += value.isText() ? value.text : value.number.str();
  return checkSize(out, name);
}

bool NameText::runsInto(llvm::StringRef digits) const {
  if (numberEnd > text.size())
    return false;
  const llvm::StringRef gap = text.substr(numberEnd);
  if (gap.empty())
    return true;
  if (!llvm::all_of(gap, llvm::isDigit))
    return false;
  // If the gap occurs again before a number, the name reads in two ways.
  const std::string joined = (gap + digits).str();
  for (size_t start = gap.size() + 1; start < joined.size(); ++start)
    if (llvm::StringRef(joined).take_front(start).ends_with(gap) &&
        (joined[start] != '0' || start + 1 == joined.size()))
      return true;
  return false;
}

bool Evaluator::appendInteger(NameText &out, const ast::Name &name,
                              SourceRange range, int64_t number,
                              unsigned paddedWidth) {
  if (number < 0 && (!name.isQuoted || paddedWidth != 0)) {
    report(diag::BadName, range, "a name cannot hold the negative number {}",
           number)
        .help("`%` wraps an index round: `<(I-2)%8+1>` is the one before `I` "
              "in a ring of 8");
    return false;
  }
  const fmt::format_int digits(number);
  if (digits.size() > paddedWidth &&
      out.runsInto({digits.data(), digits.size()})) {
    DiagBuilder diag = report(diag::NumbersTouch, range,
                              "this number runs into the one before it");
    if (out.numberEnd != out.text.size())
      diag.detail("only digits part them, so other numbers give the same name");
    else if (paddedWidth == 0)
      diag.detail("1 then 11, and 11 then 1, would give the same name");
    else
      diag.detail("{} is wider than its {} digits", number, paddedWidth);
    diag.help("put a `-` between them, or pad the second to a fixed width, as "
              "in `<N:02>` or `[01..16]`");
    return false;
  }
  const size_t zeros =
      paddedWidth - std::min<size_t>(paddedWidth, digits.size());
  if (!checkSize(out, name, zeros + digits.size()))
    return false;
  for (size_t i = 0; i < zeros; ++i)
    out.text.push_back('0');
  for (const char digit : llvm::StringRef(digits.data(), digits.size()))
    out.text.push_back(digit);
  out.numberEnd = out.text.size();
  return true;
}

bool Evaluator::reportLongName(size_t bytes, const ast::Name &name) {
  report(diag::LimitExceeded, name.range,
         "this comes to at least {} bytes; the limit is {}", grouped(bytes),
         grouped(NameText::maxBytes));
  return false;
}

} // namespace fabc::elab
