#include "Scanner.h"

namespace fabc::syntax {
namespace {

/// Bounds the memory that one statement takes while it is parsed.
constexpr size_t maxStatementTokens = 1'000'000;

constexpr size_t lastAscii = 0x7F;

/// Feeds ANTLR bytes, so that its positions are offsets and nothing is copied.
class ByteStream final : public antlr4::CharStream {
public:
  explicit ByteStream(llvm::StringRef contents) : text(contents) {}

  size_t LA(ssize_t ahead) override {
    const size_t at = next + ahead - (ahead > 0 ? 1 : 0);
    if (at >= text.size())
      return antlr4::IntStream::EOF;
    // ANTLR caches moves on ASCII only, and the grammar treats the rest as DEL.
    return std::min<size_t>(static_cast<unsigned char>(text[at]), lastAscii);
  }
  void consume() override { ++next; }
  ssize_t mark() override { return -1; }
  void release(ssize_t) override {}
  size_t index() override { return next; }
  void seek(size_t offset) override { next = offset; }
  size_t size() override { return text.size(); }
  std::string getSourceName() const override { return {}; }
  std::string getText(const antlr4::misc::Interval &) override { return {}; }
  std::string toString() const override { return {}; }

private:
  llvm::StringRef text;
  size_t next = 0;
};

/// ANTLR takes a lock for each character that it looks up in its shared
/// automaton, which is half the cost of parsing. This keeps a table in front.
class Automaton final : public antlr4::atn::LexerATNSimulator {
public:
  Automaton(antlr4::Lexer &lexer, antlr4::atn::PredictionContextCache &cache)
      : LexerATNSimulator(
            &lexer, lexer.getATN(),
            lexer.getInterpreter<LexerATNSimulator>()->_decisionToDFA, cache) {}

private:
  using DfaState = antlr4::dfa::DFAState;

  DfaState *getExistingTargetState(DfaState *from, size_t character) override {
    if (character > lastAscii)
      return LexerATNSimulator::getExistingTargetState(from, character);
    auto &rows = moves[_mode];
    const auto row = static_cast<size_t>(from->stateNumber);
    if (row >= rows.size())
      rows.resize(row + 1);
    DfaState *&target = rows[row][character];
    if (!target)
      target = LexerATNSimulator::getExistingTargetState(from, character);
    return target;
  }

  /// By mode, state and character.
  std::array<std::vector<std::array<DfaState *, lastAscii + 1>>, Tok::KEYWORDS>
      moves;
};

bool pairs(Token opener, Token closer) {
  switch (closer.type) {
  case Tok::PAREN_CLOSE:
    return opener.is(Tok::PAREN_OPEN);
  case Tok::RANGE_CLOSE:
    return opener.is(Tok::RANGE_OPEN, Tok::NAME_RANGE);
  default:
    return true;
  }
}

} // namespace

/// Runs the generated lexer's automaton, without its token objects.
class Scanner::Lexer {
public:
  explicit Lexer(llvm::StringRef text)
      : bytes(text), generated(&bytes), automaton(generated, cache) {}

  Token match(uint32_t offset, size_t mode) {
    bytes.seek(offset);
    const auto type = static_cast<uint32_t>(automaton.match(&bytes, mode));
    return {type, offset, static_cast<uint32_t>(bytes.index())};
  }

private:
  ByteStream bytes;
  fabc_grammar::FabLexer generated;
  antlr4::atn::PredictionContextCache cache;
  Automaton automaton;
};

std::mutex &antlrMutex() {
  static std::mutex mutex;
  return mutex;
}

void BlockStack::follow(const Header &header) {
  if (header.ending.is(Tok::BLOCK_OPEN))
    blocks.emplace_back(header.keyword.is(Tok::PART) ? BlockKind::Properties
                        : header.keyword.is(Tok::ROLE_IS) ? BlockKind::RoleLines
                                                          : kind(),
                        header.ending);
  else if (header.ending.is(Tok::BLOCK_CLOSE) && !blocks.empty())
    blocks.pop_back();
}

Scanner::Scanner(SpecText &input, LastLine lastLine)
    : source(input), lexer(std::make_unique<Lexer>(input.text)),
      wholeLinesEnd(lastLine == LastLine::Whole ? input.text.size()
                                                : input.text.rfind('\n') + 1) {}

Scanner::~Scanner() = default;

void Scanner::scan(BlockKind blockKind, Token opener, Header &result) {
  tokens.clear();
  brackets.clear();
  place = blockKind;
  blockOpener = opener;
  keyword = {};
  takesExpression = afterNamePiece = false;

  Ending ending;
  while (!ending)
    ending = step();
  result.ending = *ending;
  result.keyword = keyword;
  result.tokens.swap(tokens);
}

void Scanner::giveUp() {
  position = source.text.size();
  missedBlocks = true;
}

Token Scanner::lex(size_t mode) {
  const Token token = lexer->match(position, mode);
  position = token.end;
  return token;
}

Scanner::Ending Scanner::add(Token token) {
  tokens.push_back(token);
  if (tokens.size() <= maxStatementTokens)
    return std::nullopt;
  source
      .error(diag::LimitExceeded, source.range(tokens.front()),
             "this statement has more than {} words and signs",
             grouped(maxStatementTokens))
      .help("split it into several statements");
  giveUp();
  return Token();
}

Scanner::Ending Scanner::open(Token token) {
  brackets.push_back(token);
  if (brackets.size() <= maxNesting)
    return add(token);
  source.error(diag::LimitExceeded, source.range(token),
               "brackets are nested more than {} deep", maxNesting);
  giveUp();
  return Token();
}

Scanner::Ending Scanner::close(Token token) {
  if (brackets.empty()) {
    source
        .error(diag::UnmatchedDelimiter, source.range(token),
               "this `{}` has no `{}` to close", source.textOf(token),
               token.is(Tok::PAREN_CLOSE) ? '(' : '[')
        .help("remove it, or add the opening bracket");
    return std::nullopt;
  }
  if (!pairs(brackets.back(), token))
    return unclosed(token.begin);
  brackets.pop_back();
  afterNamePiece =
      !inExpression() && token.is(Tok::RANGE_CLOSE, Tok::HOLE_CLOSE);
  return add(token);
}

bool Scanner::nameGoesOn() const {
  const char next = source.at(position);
  if (next == '-')
    return !source.text.substr(position).ltrim('-').starts_with(">");
  if (next == '<')
    return source.at(position + 1) != '=';
  return next == '[' || isWordCharacter(next);
}

Scanner::Ending Scanner::step() {
  if (position == source.text.size())
    return brackets.empty() || !isOnWholeLine(brackets.front())
               ? Token()
               : unclosed(position);
  if (!brackets.empty() && brackets.back().is(Tok::QUOTE))
    return stringStep();
  if (std::exchange(afterNamePiece, false) && nameGoesOn())
    return nameStep();

  const Token token = lex(Tok::DEFAULT_MODE);
  switch (token.type) {
  case Tok::SPACE:
    return std::nullopt;
  case Tok::WORD:
    return word(token);
  case Tok::NUMBER:
    checkNumber(token);
    return add(token);
  case Tok::END:
    return lineEnd(token);
  case Tok::SEMICOLON:
    return brackets.empty() ? token : unclosed(token.begin);
  case Tok::ARROW:
    return brackets.empty() ? add(token) : unclosed(token.begin);
  case Tok::PAREN_OPEN:
  case Tok::RANGE_OPEN:
  case Tok::QUOTE:
    return open(token);
  case Tok::PAREN_CLOSE:
  case Tok::RANGE_CLOSE:
    return close(token);
  case Tok::LESS:
    return less(token);
  case Tok::GREATER:
  case Tok::GREATER_EQUAL:
    return greater(token);
  case Tok::ASSIGN:
  case Tok::MINUS:
    return isWrongArrow(token) ? add({Tok::ARROW, token.begin, position})
                               : add(token);
  case Tok::DIVIDE:
    return isWrongComment(token) ? std::nullopt : add(token);
  case Tok::OTHER:
    return strayCharacter(token);
  default:
    return add(token);
  }
}

Scanner::Ending Scanner::stringStep() {
  const Token token = lex(Tok::IN_STRING);
  switch (token.type) {
  case Tok::STRING_TEXT:
    return add(token);
  case Tok::STRING_HOLE:
    return open(token);
  case Tok::STRING_CLOSE:
    return close(token);
  default:
    return unclosed(token.begin);
  }
}

Scanner::Ending Scanner::nameStep() {
  const Token token = lex(Tok::IN_NAME);
  if (token.is(Tok::HOLE_OPEN) && isOnWholeLine(token) &&
      opensBlockAfterName(token))
    return Token{Tok::BLOCK_OPEN, token.begin, token.end};
  if (!token.is(Tok::NAME_TEXT))
    return open(token);

  afterNamePiece = true;
  if (!previous().is(Tok::WORD, Tok::NAME_TEXT))
    return add(token);
  tokens.back().end = token.end;
  return std::nullopt;
}

/// Where `else` is a role, `if` may name a device; but no block follows that.
bool Scanner::isElseIf(Token token) const {
  if (tokens.size() != 1 || !keyword.is(Tok::ELSE) ||
      source.textOf(token) != "if")
    return false;
  const llvm::StringRef line = source.restOfLine(token.end);
  return line.take_front(line.find("->")).contains(" <") ||
         line.ltrim(" \t").starts_with("(") || !isOnWholeLine(token);
}

Scanner::Ending Scanner::word(Token token) {
  if ((tokens.empty() || isElseIf(token)) && place == BlockKind::Statements &&
      !nameGoesOn()) {
    keyword = {grammarFacts().findStatementKeyword(source.textOf(token)),
               token.begin, token.end};
    takesExpression = keyword.startsExpressionStatement();
  }
  afterNamePiece = !inExpression();
  return add(token);
}

Scanner::Ending Scanner::lineEnd(Token token) {
  lineStart = token.end;
  if (!brackets.empty()) {
    const bool mustClose = brackets.back().is(Tok::HOLE_OPEN) ||
                           llvm::any_of(brackets, [](Token bracket) {
                             return bracket.is(Tok::QUOTE);
                           });
    return mustClose ? unclosed(token.begin) : std::nullopt;
  }
  if (tokens.empty())
    return token;

  const llvm::StringRef next = source.text.substr(position);
  if (previous().is(Tok::COMMA, Tok::ASSIGN, Tok::ARROW) ||
      next.starts_with("->"))
    return std::nullopt;
  if (next.starts_with("{"))
    return std::nullopt;
  if (!next.starts_with("<") || next.starts_with("<-") ||
      next.starts_with("<="))
    return token;

  const Token opener{Tok::BLOCK_OPEN, position, position + 1};
  position = opener.end;
  source
      .error(diag::BadBlock, source.range(opener),
             "a block must open on the line of its statement")
      .help("move the `<` to the end of the line before")
      .fix(source.range(previous().end, previous().end), " <")
      .fix(source.range(opener), "");
  return opener;
}

Scanner::Ending Scanner::less(Token token) {
  if (!brackets.empty()) {
    // Directly in a range or an interpolation, the parser refuses it.
    if (!brackets.back().is(Tok::PAREN_OPEN))
      token.type = Tok::BLOCK_OPEN;
    return add(token);
  }
  if (isOnWholeLine(token) && isMisplacedLess(token))
    return std::nullopt;
  return Token{Tok::BLOCK_OPEN, token.begin, token.end};
}

Scanner::Ending Scanner::greater(Token token) {
  if (!brackets.empty() &&
      brackets.back().is(Tok::HOLE_OPEN, Tok::STRING_HOLE)) {
    // In "x<I>=1" the `=` is text.
    position = token.begin + 1;
    return close({Tok::HOLE_CLOSE, token.begin, position});
  }
  if (token.is(Tok::GREATER_EQUAL) ||
      (!brackets.empty() && brackets.back().is(Tok::PAREN_OPEN)))
    return add(token);
  token.type = Tok::BLOCK_CLOSE;
  if (!brackets.empty())
    return add(token);
  return isOnWholeLine(token) && isMisplacedGreater(token) ? Ending() : token;
}

} // namespace fabc::syntax
