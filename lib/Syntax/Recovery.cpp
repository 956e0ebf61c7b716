// The mistakes that the scanner knows by sight, and how it reads on after them.
#include "Miswritten.h"

#include "llvm/Support/ConvertUTF.h"

#include "Scanner.h"

namespace fabc::syntax {
namespace {

constexpr llvm::StringLiteral blanks = " \t";

bool isLogicalWord(llvm::StringRef word) {
  return grammarFacts().expressionTokens[grammarFacts().findKeyword(word)];
}

/// Whether `word` starts a statement that goes on with an expression.
bool precedesCondition(llvm::StringRef word) {
  const GrammarFacts &facts = grammarFacts();
  const uint32_t keyword = facts.findStatementKeyword(word);
  return keyword != 0 && facts.followersOf(keyword) == facts.expressionStarts;
}

bool startsOperand(llvm::StringRef line) {
  line = line.ltrim(blanks);
  return !line.empty() && !line.starts_with("->") &&
         (isNameCharacter(line[0]) || line[0] == '(' || line[0] == '"');
}

/// Whether `line` starts as a statement does, and no expression can.
bool startsStatement(llvm::StringRef line) {
  line = line.ltrim(blanks);
  if (line.starts_with("."))
    return true;
  const llvm::StringRef word = line.take_while(isNameCharacter);
  const llvm::StringRef rest = line.drop_front(word.size());
  const llvm::StringRef next = rest.ltrim(blanks);
  if (word.empty() || !isWordStart(word[0]) || word.ends_with("-") ||
      next.empty() || next.size() == rest.size() || isLogicalWord(word))
    return false;
  if (precedesCondition(word))
    return startsOperand(next);
  if (word == "else" && next[0] == '<')
    return true;
  // `b and c <` is the rest of a condition, but a device may be named `and`.
  if (isLogicalWord(next.take_while(isNameCharacter)))
    return !next.take_front(next.find("->")).contains('<');
  return isWordCharacter(next[0]) ||
         llvm::is_contained({'"', '[', '('}, next[0]);
}

/// A character that word processors and web pages put for a plain one.
struct Lookalike {
  llvm::UTF32 first, last;
  llvm::StringLiteral description, plain;
};

constexpr Lookalike lookalikes[] = {
    {0x00A0, 0x00A0, "a non-breaking space", " "},
    {0x202F, 0x202F, "a non-breaking space", " "},
    {0x2000, 0x200A, "a typographic space", " "},
    {0x3000, 0x3000, "a typographic space", " "},
    {0x00AD, 0x00AD, "an invisible character", ""},
    {0x200B, 0x200F, "an invisible character", ""},
    {0x202A, 0x202E, "an invisible character", ""},
    {0x2060, 0x2069, "an invisible character", ""},
    {0xFEFF, 0xFEFF, "a byte-order mark", ""},
    {0x2028, 0x2029, "a Unicode line separator", "\n"},
    {0x2010, 0x2015, "a typographic dash", "-"},
    {0x2212, 0x2212, "a typographic minus", "-"},
    {0x2025, 0x2026, "an ellipsis", ".."},
    {0x00D7, 0x00D7, "a multiplication sign", "*"},
    {0x2260, 0x2260, "a mathematical sign", "!="},
    {0x2264, 0x2264, "a mathematical sign", "<="},
    {0x2265, 0x2265, "a mathematical sign", ">="},
    {0xFF0C, 0xFF0C, "a full-width comma", ","},
};

bool isArrow(llvm::UTF32 c) {
  return llvm::is_contained({0x2192U, 0x21D2U, 0x2794U, 0x279CU, 0x27F6U}, c);
}

/// Reports quotation marks other than `"`, and returns the end of the string.
size_t reportQuotes(SpecText &source, SourceRange opener) {
  DiagBuilder error =
      source.error(diag::BadCharacter, opener,
                   "a string cannot start with `{}`", source.textOf(opener));
  error.help("strings stand in straight double quotes: \"like this\"")
      .fix(opener, "\"");
  const llvm::StringRef line = source.restOfLine(opener.end);
  size_t nearest = line.size(), size = 0;
  for (const llvm::StringRef mark : {"\"", "'", "`", "“", "”", "‘", "’"})
    if (const size_t at = line.find(mark); at < nearest)
      std::tie(nearest, size) = std::pair(at, mark.size());
  if (size == 0)
    return opener.end;
  const size_t closer = opener.end + nearest;
  error.fix(source.range(closer, closer + size), "\"");
  return closer + size;
}

void reportCharacter(SpecText &source, SourceRange range, llvm::UTF32 c) {
  for (const Lookalike &known : lookalikes) {
    if (c < known.first || c > known.last)
      continue;
    DiagBuilder error =
        source.error(diag::BadCharacter, range,
                     "{} (U+{:04X}) cannot stand here", known.description, c);
    if (known.plain.empty())
      error.help("delete it");
    else if (known.plain.trim().empty())
      error.help("type an ordinary {} instead",
                 known.plain == " " ? "space" : "line end");
    else
      error.help("type `{}` instead", known.plain);
    error.fix(range, known.plain);
    return;
  }
  if (c < 0x20 || (c >= 0x7F && c < 0xA0)) {
    source
        .error(diag::BadCharacter, range,
               "a control character (U+{:04X}) cannot stand here", c)
        .help("delete it")
        .fix(range, "");
    return;
  }
  DiagBuilder error =
      source.error(diag::BadCharacter, range,
                   "`{}` cannot stand outside a string", source.textOf(range));
  if (c == '$')
    error.help("a name takes a value between `<` and `>`, as in `L<N>`");
  else if (c == '\\')
    error.help("a statement goes on by itself after `,`, `=` or `->`");
  else
    error.help("a name that holds more than ASCII letters, digits, `_` and "
               "`-` stands in quotes");
}

} // namespace

bool Scanner::opensBlockAfterName(Token token) {
  const llvm::StringRef line = source.restOfLine(token.end);
  if (!isBlank(line) && !startsStatement(line))
    return false;
  source
      .error(diag::BadBlock, source.range(token),
             "a `<` that touches a name opens an interpolation, not a block")
      .help("put a space before the `<`")
      .fix(source.range(token), " <");
  return true;
}

bool Scanner::isBareComparison(Token token) {
  const llvm::StringRef line = source.restOfLine(token.end);
  if (!takesExpression || !previous().endsOperand() || !startsOperand(line))
    return false;
  const bool isLess = token.is(Tok::LESS);
  const bool mayBeBlock = isLess ? keyword.is(Tok::IF, Tok::FOR)
                                 : blockOpener && blockOpener.end > lineStart;
  if (mayBeBlock && (startsStatement(line) || keyword.is(Tok::FOR)))
    return false;

  // The comparison starts after the keyword, or after the `=` of a `let`.
  size_t first = keyword.begin == tokens[0].begin ? 1 : 2;
  if (tokens.size() > 3 && tokens[2].is(Tok::ASSIGN))
    first = 3;
  if (first >= tokens.size())
    return false;
  llvm::StringRef right = line.take_front(line.find_first_of("#;")).rtrim();
  if (keyword.is(Tok::IF))
    right = right.take_front(right.find(" <")).rtrim();
  else if (blockOpener)
    right = right.rtrim("> \t");
  const SourceRange whole =
      source.range(tokens[first].begin, token.end + right.size());
  source
      .error(diag::BareComparison, source.range(token),
             "`{}` compares only inside parentheses; here it would {} a block",
             source.textOf(token), isLess ? "open" : "close")
      .help("write `({})`", excerpt(source.textOf(whole)))
      .fix(source.range(whole.begin, whole.begin), "(")
      .fix(source.range(whole.end, whole.end), ")");
  tokens.push_back({Tok::LESS, token.begin, token.end});
  return true;
}

bool Scanner::isMisplacedLess(Token token) {
  if (takesExpression) {
    if (isBareComparison(token))
      return true;
    if (previous().is(Tok::WORD) && previous().touches(token))
      opensBlockAfterName(token);
  }
  const llvm::StringRef line = source.restOfLine(token.end);
  if (!takesExpression && line.starts_with("-")) {
    position += line.take_while([](char c) { return c == '-'; }).size();
    position += source.at(position) == '>' ? 1 : 0;
    source
        .error(diag::BadArrow, source.range(token.begin, position),
               "a link is written with `->`, not `{}`",
               excerpt(source.text.slice(token.begin, position)))
        .help("the arrow points towards the core, so that end comes second: "
              "`leaf L1 -> spine P1`");
    return true;
  }

  // No block of statements is a single word.
  const size_t size = line.find_first_of("> \t#");
  if (place != BlockKind::Statements || size == 0 || size >= line.size() ||
      line[size] != '>' || tokens.empty() || keyword.is(Tok::PART))
    return false;
  position += size + 1;
  DiagBuilder error =
      source.error(diag::MalformedName, source.range(token.begin, position),
                   "an interpolation must touch the start of a name");
  if (takesExpression)
    error.help("an expression takes a value by its name alone: `{}`",
               excerpt(line.take_front(size)));
  else
    error.help("write `L<{0}>` with no space, or the string `\"<{0}>\"`",
               excerpt(line.take_front(size)));
  return true;
}

bool Scanner::isMisplacedGreater(Token token) {
  if (isBareComparison(token))
    return true;
  const llvm::StringRef rest = source.restOfLine(token.end).ltrim(blanks);
  if (tokens.empty() || isBlank(rest) || rest[0] == ';' || rest[0] == '>' ||
      (blockOpener && rest.take_while(isNameCharacter) == "else") ||
      (blockOpener && blockOpener.end > lineStart && startsStatement(rest)))
    return false;

  missedBlocks = true;
  const bool hasArrow =
      llvm::any_of(llvm::ArrayRef(tokens).take_back(maxNesting),
                   [](Token earlier) { return earlier.is(Tok::ARROW); });
  if (!hasArrow && startsStatement(rest))
    source
        .error(diag::BadArrow, source.range(token),
               "a link is written with `->`, not `>`")
        .suggest("->", source.range(token));
  else
    source
        .error(diag::UnmatchedDelimiter, source.range(token),
               "this `>` stands in the middle of a statement")
        .help("remove it, or add the `<` of the interpolation");
  return true;
}

bool Scanner::isWrongArrow(Token token) {
  const llvm::StringRef line = source.restOfLine(token.begin);
  if (inExpression()) {
    if (!line.starts_with("=>") && !line.starts_with("=<"))
      return false;
    // `[K=<n>..8]` has another fault.
    if (line[1] == '<' && tokens.size() >= 2 &&
        !tokens[tokens.size() - 2].is(Tok::WORD, Tok::PAREN_OPEN, Tok::NUMBER))
      return false;
    const SourceRange range = source.range(token.begin, ++position);
    source
        .error(diag::UnexpectedToken, range, "`{}` is not an operator",
               source.textOf(range))
        .suggest(line[1] == '>' ? ">=" : "<=", range);
    return true;
  }
  llvm::StringRef rest = line.ltrim(line[0]);
  if (line[0] == '-')
    rest = rest.ltrim(blanks);
  if (!rest.consume_front(">") && !line.starts_with("--"))
    return false;
  position = token.begin + line.drop_back(rest.size()).rtrim().size();
  const SourceRange range = source.range(token.begin, position);
  source
      .error(diag::BadArrow, range, "a link is written with `->`, not `{}`",
             excerpt(source.textOf(range)))
      .suggest("->", range);
  return true;
}

bool Scanner::isWrongComment(Token token) {
  const char next = source.at(token.end);
  if (next != '/' && next != '*')
    return false;
  const SourceRange range = source.range(token.begin, token.end + 1);
  DiagBuilder error =
      source.error(diag::BadComment, range,
                   "a comment starts with `#`, not `{}`", source.textOf(range));
  const llvm::StringRef rest = source.text.substr(range.end);
  size_t size = 0;
  if (next == '*') {
    error.help("start each line of the comment with `#`");
    size = std::min(rest.find("*/"), rest.size()) + 2;
    missedBlocks |= size > rest.size();
  } else if (!brackets.empty()) {
    // A fix here could turn half of a division into a comment.
    error.help("to divide, write `/`; it rounds integers down");
  } else {
    size = rest.find_first_of("\r\n");
    if (takesExpression)
      error.help("write `#` for a comment, or `/` to divide");
    else
      error.suggest("#", range);
  }
  position = range.end + std::min(size, rest.size());
  return true;
}

void Scanner::checkNumber(Token token) {
  const llvm::StringRef text = source.textOf(token);
  const bool isWhole = llvm::all_of(text, llvm::isDigit);
  if (tokens.size() >= 2 && previous().is(Tok::COMMA) &&
      previous().touches(token) && !isWhole && !text.contains('.')) {
    const Token units = tokens[tokens.size() - 2];
    if (units.is(Tok::NUMBER) && units.touches(previous()) &&
        llvm::all_of(source.textOf(units), llvm::isDigit)) {
      const SourceRange range = source.range(units.begin, token.end);
      DiagBuilder error = source.error(diag::MalformedNumber, range,
                                       "a number cannot hold a comma");
      const std::string left = excerpt(source.textOf(units));
      // `1,500W` may have either kind of comma.
      if (text.take_while(llvm::isDigit).size() == 3)
        error.help("write `{0}{1}` or `{0}.{1}`", left, excerpt(text));
      else
        error.help("decimals follow a point: `{}.{}`", left, excerpt(text))
            .fix(source.range(previous()), ".");
    }
  }

  if (inExpression() || source.at(token.end) != '-' ||
      !isWordCharacter(source.at(token.end + 1)))
    return;
  llvm::StringRef name =
      source.text.substr(token.begin).take_while(isNameCharacter).rtrim('-');
  position = token.begin + name.size();
  const SourceRange range = source.range(token.begin, position);
  DiagBuilder error =
      source.error(diag::MalformedName, range,
                   "a name that starts with a digit must stand in quotes");
  error.help("write `{}`", spellString(excerpt(name)));
  if (name.count('-') == 1 && isWhole)
    error.help("to subtract, write `({})`", excerpt(name));
  else
    error.fix(range, spellString(name));
}

Scanner::Ending Scanner::brace(Token token) {
  const SourceRange range = source.range(token);
  if (source.at(token.begin) == '}') {
    if (!braces.empty()) {
      braces.pop_back_val().fix(range, ">");
      return Token{Tok::BLOCK_CLOSE, token.begin, token.end};
    }
    source.error(diag::BadBlock, range, "a block closes with `>`, not `}}`")
        .suggest(">", range);
    missedBlocks = true;
    const bool closes = blockOpener && isBlank(source.restOfLine(token.end)) &&
                        !previous().touches(token);
    return closes ? Token{Tok::BLOCK_CLOSE, token.begin, token.end} : Ending();
  }

  const llvm::StringRef line = source.restOfLine(token.end);
  const llvm::StringRef inside = line.take_front(line.find('}'));
  if (inside.size() < line.size() && !inside.trim().empty() &&
      !startsStatement(inside)) {
    position += inside.size() + 1;
    const bool isRange = inside.contains("..") || inside.contains(',');
    const SourceRange whole = source.range(token.begin, position);
    source
        .error(diag::BadCharacter, whole, "{} stands in `{}`, not in `{{ }}`",
               isRange ? "a range" : "an interpolation",
               isRange ? "[ ]" : "< >")
        .suggest(isRange ? fmt::format("[{}]", inside)
                         : fmt::format("<{}>", inside),
                 whole);
    return std::nullopt;
  }
  braces.push_back(source
                       .error(diag::BadBlock, range,
                              "a block stands in `< >`, not in `{{ }}`")
                       .help("write `<` here, and `>` where the block ends")
                       .fix(range, previous().touches(token) ? " <" : "<"));
  return Token{Tok::BLOCK_OPEN, token.begin, token.end};
}

Scanner::Ending Scanner::strayCharacter(Token token) {
  const auto *bytes = source.text.bytes_begin() + token.begin;
  llvm::UTF32 c = 0;
  llvm::convertUTF8Sequence(&bytes, source.text.bytes_end(), &c,
                            llvm::strictConversion);
  // Only unfinished text can be invalid UTF-8, of which nothing is converted.
  position = token.end =
      std::max<uint32_t>(token.end, bytes - source.text.bytes_begin());
  if (c == '{' || c == '}')
    return brace(token);

  // A word processor turns the hyphen of `->` into a dash.
  const bool isDashArrow =
      c >= 0x2010 && c <= 0x2015 && source.at(position) == '>';
  const bool isDoubled =
      (c == '&' || c == '|') && source.at(position) == static_cast<char>(c);
  position += isDashArrow || isDoubled ? 1 : 0;
  const SourceRange range = source.range(token.begin, position);

  if (isArrow(c) || isDashArrow) {
    source
        .error(diag::BadArrow, range, "a link is written with `->`, not `{}`",
               source.textOf(range))
        .suggest("->", range);
    return add({Tok::ARROW, range.begin, range.end});
  }
  if (c == '\'' || c == '`' || (c >= 0x2018 && c <= 0x201F)) {
    position = reportQuotes(source, range);
  } else if (inExpression() && (c == '&' || c == '|' || c == '!')) {
    const llvm::StringRef word = c == '&' ? "and" : c == '|' ? "or" : "not";
    source
        .error(diag::BadCharacter, range, "`{}` is not an operator",
               source.textOf(range))
        .help("write `{}`", word)
        .fix(range, fmt::format(" {} ", word));
  } else if (c == '!') {
    source.error(diag::BadComment, range, "a comment starts with `#`, not `!`")
        .suggest("#", range);
    position = std::min(source.text.find_first_of("\r\n", position),
                        source.text.size());
  } else {
    reportCharacter(source, range, c);
  }
  // As a comma, a backslash keeps the next line in this statement.
  return c == '\\' ? add({Tok::COMMA, range.begin, range.end}) : std::nullopt;
}

Scanner::Ending Scanner::unclosed(uint32_t offset) {
  Token opener = brackets.back();
  const auto *string = llvm::find_if(
      brackets, [](Token bracket) { return bracket.is(Tok::QUOTE); });
  if (string != brackets.end()) {
    const bool hasSecondQuote = source.restOfLine(string->end).contains('"');
    opener =
        hasSecondQuote && string + 1 != brackets.end() ? string[1] : *string;
  }

  const SourceRange range = source.range(opener);
  if (opener.is(Tok::QUOTE)) {
    source.error(diag::UnclosedDelimiter, range, "this string is not closed")
        .help("end it with `\"` on the same line");
  } else if (opener.is(Tok::HOLE_OPEN) && source.at(opener.end) == '-') {
    source
        .error(diag::BadArrow, source.range(opener.begin, opener.end + 1),
               "a link is written with `->`, not `<-`")
        .help("the arrow points towards the core, so that end comes second: "
              "`leaf L1 -> spine P1`");
  } else if (opener.is(Tok::HOLE_OPEN, Tok::STRING_HOLE)) {
    DiagBuilder error = source.error(diag::UnclosedDelimiter, range,
                                     "this interpolation is not closed");
    error.help("end it with `>` on the same line");
    if (opener.is(Tok::STRING_HOLE))
      error.help("for the character itself, write `\\<`");
  } else {
    const char closer = opener.is(Tok::PAREN_OPEN) ? ')' : ']';
    DiagBuilder error =
        source.error(diag::UnclosedDelimiter, range, "this `{}` is not closed",
                     source.textOf(opener));
    if (source.at(offset) == ')' || source.at(offset) == ']')
      error.note(source.range(offset, offset + 1), "`{}` does not close it",
                 source.at(offset));
    error.help("add the missing `{}`", closer);
  }

  // The brackets may have run on over other statements, so go back to them.
  reread += position - brackets.front().begin;
  position = brackets.front().begin;
  if (reread > 4 * source.text.size() + 1'000'000)
    giveUp();
  return skipStatement();
}

/// With brackets untrustworthy, only spaces tell which `<` and `>` are blocks'.
Token Scanner::skipStatement() {
  Token last;
  while (position < source.text.size()) {
    Token token = lex(Tok::DEFAULT_MODE);
    if (token.is(Tok::END)) {
      lineStart = token.end;
      if (!last.is(Tok::COMMA, Tok::ASSIGN, Tok::ARROW, Tok::DOTS, Tok::PLUS) &&
          !source.text.substr(position).starts_with("->"))
        return token;
    } else if (token.is(Tok::SEMICOLON)) {
      return token;
    } else if (token.is(Tok::QUOTE)) {
      position += source.restOfLine(position).find('"') + 1;
    } else if (token.is(Tok::LESS, Tok::GREATER)) {
      missedBlocks = true;
      const llvm::StringRef rest = source.restOfLine(position).ltrim(blanks);
      const bool isLess = token.is(Tok::LESS);
      const bool fits =
          isBlank(rest) ||
          (isLess ? startsStatement(rest) : rest[0] == ';' || rest[0] == '>');
      if (fits && !last.touches(token)) {
        token.type = isLess ? Tok::BLOCK_OPEN : Tok::BLOCK_CLOSE;
        return token;
      }
    }
    if (!token.is(Tok::SPACE, Tok::END))
      last = token;
  }
  return {};
}

} // namespace fabc::syntax
