#include "Grammar.h"

namespace fabc::syntax {
namespace {

/// A token as ANTLR sees it. The parser asks only for types.
class GrammarToken final : public antlr4::Token {
public:
  explicit GrammarToken(syntax::Token scanned) : token(scanned) {}

  size_t getType() const override {
    return token ? token.type : antlr4::Token::EOF;
  }
  std::string getText() const override { return {}; }
  size_t getLine() const override { return 0; }
  size_t getCharPositionInLine() const override { return 0; }
  size_t getChannel() const override { return DEFAULT_CHANNEL; }
  size_t getTokenIndex() const override { return 0; }
  size_t getStartIndex() const override { return token.begin; }
  size_t getStopIndex() const override { return token.end - 1; }
  antlr4::TokenSource *getTokenSource() const override { return nullptr; }
  antlr4::CharStream *getInputStream() const override { return nullptr; }
  std::string toString() const override { return {}; }

  syntax::Token token;
};

class HeaderStream final : public antlr4::TokenStream {
public:
  void load(const Header &header) {
    tokens.clear();
    for (const syntax::Token token : header.tokens)
      tokens.emplace_back(token);
    if (const syntax::Token opener = header.ending;
        opener.is(Tok::BLOCK_OPEN)) {
      tokens.emplace_back(opener);
      tokens.emplace_back(
          syntax::Token{Tok::BLOCK_CLOSE, opener.begin, opener.end});
    }
    tokens.emplace_back(syntax::Token());
    next = 0;
  }

  antlr4::Token *LT(ssize_t ahead) override {
    return get(next + ahead - (ahead > 0 ? 1 : 0));
  }
  antlr4::Token *get(size_t at) const override {
    return &tokens[std::min(at, tokens.size() - 1)];
  }
  size_t LA(ssize_t ahead) override { return LT(ahead)->getType(); }
  void consume() override { ++next; }
  ssize_t mark() override { return -1; }
  void release(ssize_t) override {}
  size_t index() override { return next; }
  void seek(size_t at) override { next = at; }
  size_t size() override { return tokens.size(); }
  antlr4::TokenSource *getTokenSource() const override { return nullptr; }
  std::string getSourceName() const override { return {}; }
  std::string getText() override { return {}; }
  std::string getText(const antlr4::misc::Interval &) override { return {}; }
  std::string getText(antlr4::RuleContext *) override { return {}; }
  std::string getText(antlr4::Token *, antlr4::Token *) override { return {}; }

private:
  mutable std::vector<GrammarToken> tokens;
  size_t next = 0;
};

/// Leaves the parser at the first error, with what it expected there.
class StopAtMismatch final : public antlr4::DefaultErrorStrategy {
public:
  void sync(antlr4::Parser *) override {}
  void reportMatch(antlr4::Parser *) override {}
  antlr4::Token *recoverInline(antlr4::Parser *parser) override {
    throw describe(*parser);
  }
  void reportError(antlr4::Parser *parser,
                   const antlr4::RecognitionException &) override {
    throw describe(*parser);
  }

private:
  static Mismatch describe(antlr4::Parser &parser) {
    Mismatch mismatch;
    mismatch.index = parser.getTokenStream()->index();
    mismatch.rule = parser.getContext()->getRuleIndex();
    for (const ssize_t type : parser.getExpectedTokens().toList()) {
      if (type > 0)
        mismatch.expected.push_back(type);
      else
        mismatch.expectsEnd = true;
    }
    return mismatch;
  }
};

} // namespace

struct Recognizer::Implementation {
  HeaderStream stream;
  Grammar parser{&stream};
  Mismatch mismatch;

  template <typename Entry>
  decltype(Entry::it) run(const Header &header, Entry *(Grammar::*rule)()) {
    parser.reset();
    stream.load(header);
    try {
      return (parser.*rule)()->it;
    } catch (const Mismatch &found) {
      mismatch = found;
      return nullptr;
    }
  }
};

Recognizer::Recognizer() : state(std::make_unique<Implementation>()) {
  state->parser.setBuildParseTree(false);
  state->parser.removeErrorListeners();
  state->parser.setErrorHandler(std::make_shared<StopAtMismatch>());
}

Recognizer::~Recognizer() = default;

Grammar::StatementContext *Recognizer::statement(const Header &header) {
  return state->run(header, &Grammar::oneStatement);
}

Grammar::PoolContext *Recognizer::pool(const Header &header) {
  return state->run(header, &Grammar::onePool);
}

Grammar::PropertyContext *Recognizer::property(const Header &header) {
  return state->run(header, &Grammar::oneProperty);
}

const Mismatch &Recognizer::mismatch() const { return state->mismatch; }

Token tokenOf(const antlr4::Token *token) {
  return static_cast<const GrammarToken *>(token)->token;
}

} // namespace fabc::syntax
