// Names, strings, numbers and expressions.
#include "Miswritten.h"

#include "Builder.h"

namespace fabc::syntax {
namespace {

/// No name may be longer, so no padding may be wider.
constexpr unsigned maxWidth = 1024;

Operator operatorOf(Token token) {
  switch (token.type) {
  case Tok::OR:
    return Operator::Or;
  case Tok::AND:
    return Operator::And;
  case Tok::EQUAL:
    return Operator::Equal;
  case Tok::NOT_EQUAL:
    return Operator::NotEqual;
  case Tok::LESS:
    return Operator::Less;
  case Tok::LESS_EQUAL:
    return Operator::LessEqual;
  case Tok::GREATER:
    return Operator::Greater;
  case Tok::GREATER_EQUAL:
    return Operator::GreaterEqual;
  case Tok::PLUS:
    return Operator::Add;
  case Tok::MINUS:
    return Operator::Subtract;
  case Tok::TIMES:
    return Operator::Multiply;
  case Tok::DIVIDE:
    return Operator::Divide;
  default:
    return Operator::Modulo;
  }
}

/// The size in bytes of the control character that starts `text`, or 0. Those
/// that reorder or break a line count too: they would disguise a name.
size_t controlSize(llvm::StringRef text) {
  const auto byte = [&](size_t at) {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0;
  };
  if (byte(0) < 0x20 || byte(0) == 0x7F)
    return 1;
  if (byte(0) == 0xC2 && byte(1) < 0xA0)
    return 2;
  const bool isFormatting =
      byte(0) == 0xE2 &&
      ((byte(1) == 0x80 && byte(2) >= 0xA8 && byte(2) <= 0xAE) ||
       (byte(1) == 0x81 && byte(2) >= 0xA6 && byte(2) <= 0xA9));
  return isFormatting ? 3 : 0;
}

void reportNumber(SpecText &source, Token token, const std::string &problem) {
  const llvm::StringRef text = source.textOf(token);
  const llvm::StringRef suffix = text.ltrim("0123456789.");
  const SourceRange range = source.range(token);
  if (const llvm::StringRef unit = unitMeant(suffix);
      !unit.empty() && unit != suffix) {
    source.error(diag::MalformedNumber, range, "`{}` is not a unit", suffix)
        .suggest(excerpt(text.drop_back(suffix.size())) + unit.str(), range);
  } else if (text.size() > 60) {
    source.error(diag::MalformedNumber, range, "`{}` is too long for a number",
                 excerpt(text));
  } else {
    DiagBuilder error =
        source.error(diag::MalformedNumber, range, "{}", problem);
    if (!suffix.empty() && unit.empty())
      error.help(
          "if it is a name, put it in quotes, as it starts with a digit");
  }
}

/// Whether a span reads as a range in Slurm's notation, such as `01-32`.
bool isHyphenRange(const ast::BinaryExpr &binary) {
  const auto isLiteral = [](const ast::Expr *side) {
    return llvm::isa<ast::NumberExpr, ast::TextExpr>(side);
  };
  const auto *first = llvm::dyn_cast<ast::NumberExpr>(binary.left);
  return binary.op == Operator::Subtract && isLiteral(binary.left) &&
         binary.range.begin == binary.left->range.begin &&
         (isLiteral(binary.right) || (first && first->paddedWidth != 0));
}

} // namespace

//===--- Names ------------------------------------------------------------===//

ast::Value Builder::value(Grammar::ValueContext &node) {
  if (node.named)
    return {name(*node.named), nullptr};
  ast::Expr *result = nullptr;
  if (node.formula) {
    result = operand(*node.formula);
  } else {
    ast::NumberExpr *literal = number(tokenOf(node.number));
    if (node.start != node.number)
      literal->value.numerator = -literal->value.numerator;
    result = literal;
  }
  result->range = rangeOf(node);
  return {nullptr, result};
}

const ast::Name *Builder::name(Grammar::NameContext &node) {
  if (node.quoted)
    return string(*node.quoted);

  llvm::SmallVector<ast::NamePiece> pieces;
  const auto addText = [&](const antlr4::Token *text) {
    checkHyphens(tokenOf(text), text == node.stop);
    pieces.push_back({source.textOf(tokenOf(text))});
  };
  if (node.leading)
    pieces.push_back(range(*node.leading, {}));
  else
    addText(node.start);
  for (Grammar::PieceContext *piece : node.pieces) {
    if (piece->repeated)
      pieces.push_back(range(*piece->repeated, pieces.back().text));
    else if (piece->filled)
      pieces.push_back(hole(*piece->filled));
    else
      addText(piece->start);
  }

  return makeName(pieces, rangeOf(node));
}

ast::Name *Builder::makeName(llvm::ArrayRef<ast::NamePiece> pieces,
                             SourceRange where) {
  auto *result = make<ast::Name>();
  result->range = where;
  result->pieces = pieces;
  if (pieces.empty() || !result->isPlain()) {
    result->pieces = copy(pieces);
    return result;
  }
  const ast::NamePiece *&recent =
      recentText[llvm::hash_value(pieces[0].text) % recentText.size()];
  if (!recent || recent->text != pieces[0].text)
    recent = copy(pieces).data();
  result->pieces = {recent, 1};
  return result;
}

void Builder::checkHyphens(Token text, bool endsName) {
  const llvm::StringRef written = source.textOf(text);
  if (const size_t at = written.find("--"); at != llvm::StringRef::npos)
    source
        .error(diag::MalformedName,
               source.range(text.begin + at, text.begin + at + 2),
               "a name without quotes cannot hold two hyphens in a row")
        .help("write one hyphen, or put the name in quotes");
  else if (endsName && written.ends_with("-"))
    source
        .error(diag::MalformedName, source.range(text.end - 1, text.end),
               "a name without quotes cannot end in a hyphen")
        .help("remove the hyphen or the space after it, or put the name in "
              "quotes");
}

const ast::Name *Builder::string(Grammar::StringContext &node) {
  llvm::SmallVector<ast::NamePiece> pieces;
  size_t deepest = 0;
  for (Grammar::StringPieceContext *piece : node.pieces) {
    if (piece->filled) {
      pieces.push_back(hole(*piece->filled));
      deepest = std::max(deepest, height);
    } else {
      pieces.push_back({unescape(tokenOf(piece->start))});
    }
  }
  height = deepest;

  ast::Name *result = makeName(pieces, rangeOf(node));
  result->isQuoted = true;
  return result;
}

llvm::StringRef Builder::unescape(Token text) {
  const llvm::StringRef written = source.textOf(text);
  std::string plain;
  for (size_t i = 0; i < written.size(); ++i) {
    const size_t offset = text.begin + i;
    if (const size_t size = controlSize(written.substr(i)))
      source
          .error(diag::BadCharacter, source.range(offset, offset + size),
                 "a string cannot hold a {}",
                 written[i] == '\t' ? "tab" : "control character")
          .help("delete it, or type a space");
    const bool isEscape = written[i] == '\\';
    i += isEscape ? 1 : 0;
    if (isEscape && !llvm::is_contained("\"\\<", written[i])) {
      const SourceRange backslash = source.range(offset, offset + 1);
      source
          .error(diag::BadEscape, backslash, "`\\{}` is not an escape",
                 llvm::isPrint(written[i]) ? written.substr(i, 1) : "")
          .help("the escapes are `\\\"`, `\\\\` and `\\<`; for a backslash "
                "itself, write `\\\\`")
          .fix(backslash, "\\\\");
    }
    plain += written[i];
  }
  return plain.size() == written.size() ? written
                                        : llvm::StringRef(plain).copy(arena);
}

ast::NamePiece Builder::hole(Grammar::HoleContext &node) {
  ast::NamePiece piece;
  piece.interpolation = expression(*node.formula);
  if (!node.width)
    return piece;
  const ast::Word width = word(node.width);
  if (width.text.getAsInteger(10, piece.paddedWidth) ||
      piece.paddedWidth == 0 || piece.paddedWidth > maxWidth)
    source
        .error(diag::MalformedNumber, width.range,
               "`{}` is not a width from 01 to 0{}", excerpt(width.text),
               maxWidth)
        .help("`<S:02>` pads with zeros to two digits");
  else if (!width.text.starts_with("0"))
    source
        .error(diag::MalformedNumber, width.range,
               "a width starts with the zero that it pads with")
        .suggest("0" + width.text.str(), width.range);
  return piece;
}

ast::NamePiece Builder::range(Grammar::RangeContext &node,
                              llvm::StringRef before) {
  auto *result = make<ast::Range>();
  // The `[` belongs to the enclosing rule, and is the token before this one.
  result->range = rangeOf(node);
  result->range.begin =
      tokenOf(static_cast<RuleNode *>(node.parent)->start).begin;
  result->index = node.index ? word(node.index).text : implicitIndex(before);
  result->spans = each(node.domain->items, &Builder::span);
  ast::NamePiece piece;
  piece.range = result;
  return piece;
}

ast::RangeItem Builder::span(Grammar::SpanContext &node) {
  ast::RangeItem result;
  result.first = expression(*node.first);
  result.last = node.last ? expression(*node.last) : nullptr;
  result.step = node.step ? expression(*node.step) : nullptr;

  const auto *binary = llvm::dyn_cast<ast::BinaryExpr>(result.first);
  if (binary && !result.last && isHyphenRange(*binary)) {
    const SourceRange left = binary->left->range, right = binary->right->range;
    source
        .error(diag::HyphenRange, binary->range,
               "`{}` is a subtraction, not a range",
               excerpt(source.textOf(binary->range)))
        .help("write `{}..{}`; to subtract, use parentheses",
              excerpt(source.textOf(left)), excerpt(source.textOf(right)))
        .fix(source.range(left.end, right.begin), "..");
  }
  return result;
}

ast::NumberExpr *Builder::number(Token token) {
  auto *result = make<ast::NumberExpr>();
  result->range = source.range(token);
  const llvm::StringRef text = source.textOf(token);
  if (llvm::Expected<Number> parsed = parseNumber(text))
    result->value = *parsed;
  else
    reportNumber(source, token, llvm::toString(parsed.takeError()));
  if (text.size() > 1 && text[0] == '0' && llvm::all_of(text, llvm::isDigit))
    result->paddedWidth = text.size();
  return result;
}

//===--- Expressions ------------------------------------------------------===//

void Builder::grow(size_t below, SourceRange where) {
  height = below + 1;
  if (height > maxNesting)
    source
        .error(diag::LimitExceeded, where,
               "this expression is nested more than {} deep, counting each "
               "operator of a chain",
               maxNesting)
        .help("name a part of it with `let`");
}

template <typename N>
ast::Expr *Builder::binary(ast::Expr *left, const antlr4::Token *op, N &right) {
  const size_t leftHeight = height;
  auto *result = make<ast::BinaryExpr>();
  result->op = operatorOf(tokenOf(op));
  result->left = left;
  result->right = operand(right);
  result->range = left->range.through(result->right->range);
  grow(std::max(leftHeight, height), source.range(tokenOf(op)));
  return result;
}

template <typename N> ast::Expr *Builder::chain(N &node) {
  ast::Expr *result = operand(*node.first);
  for (size_t i = 0; i < node.rest.size(); ++i)
    result = binary(result, node.ops[i], *node.rest[i]);
  return result;
}

template <typename N> ast::Expr *Builder::prefixed(N &node, Operator op) {
  ast::Expr *result = operand(*node.operand);
  for (const antlr4::Token *sign : llvm::reverse(node.ops)) {
    auto *unary = make<ast::UnaryExpr>();
    unary->op = op;
    unary->operand = result;
    unary->range = source.range(tokenOf(sign)).through(result->range);
    grow(height, source.range(tokenOf(sign)));
    result = unary;
  }
  return result;
}

const ast::Expr *Builder::expression(Grammar::ExpressionContext &node) {
  return operand(node);
}

ast::Expr *Builder::operand(Grammar::ExpressionContext &node) {
  return chain(node);
}

ast::Expr *Builder::operand(Grammar::ConjunctionContext &node) {
  return chain(node);
}

ast::Expr *Builder::operand(Grammar::NegationContext &node) {
  return prefixed(node, Operator::Not);
}

ast::Expr *Builder::operand(Grammar::ComparisonContext &node) {
  ast::Expr *left = operand(*node.first);
  return node.op ? binary(left, node.op, *node.second) : left;
}

ast::Expr *Builder::operand(Grammar::SumContext &node) { return chain(node); }

ast::Expr *Builder::operand(Grammar::ProductContext &node) {
  return chain(node);
}

ast::Expr *Builder::operand(Grammar::FactorContext &node) {
  return prefixed(node, Operator::Negate);
}

ast::Expr *Builder::operand(Grammar::PrimaryContext &node) {
  ast::Expr *result = nullptr;
  size_t below = 0;
  if (node.inner) {
    result = operand(*node.inner);
    below = height - 1;
  } else if (node.quoted) {
    auto *text = make<ast::TextExpr>();
    text->text = string(*node.quoted);
    below = height;
    result = text;
  } else if (tokenOf(node.start).is(Tok::NUMBER)) {
    result = number(tokenOf(node.start));
  } else if (node.start == node.stop) {
    auto *variable = make<ast::VariableExpr>();
    variable->name = word(node.start).text;
    result = variable;
  } else {
    auto *call = make<ast::CallExpr>();
    call->callee = word(node.start);
    llvm::SmallVector<const ast::Expr *> arguments;
    for (Grammar::ExpressionContext *argument : node.arguments) {
      arguments.push_back(expression(*argument));
      below = std::max(below, height);
    }
    call->arguments = copy<const ast::Expr *>(arguments);
    result = call;
  }
  result->range = rangeOf(node);
  grow(below, result->range);
  return result;
}

} // namespace fabc::syntax
