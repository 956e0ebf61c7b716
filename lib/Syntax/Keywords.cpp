#include "fabc/Syntax/Parser.h"

#include "Keywords.h"

namespace fabc {
namespace syntax {
namespace {

constexpr StatementForm forms[] = {
    {"import", Tok::IMPORT, "import nvidia"},
    {"let", Tok::LET, "let n = 4"},
    {"param", Tok::PARAM, "param pods = 8"},
    {"role", Tok::ROLE_IS, "role leaf = MQM9700-NS2F"},
    {"part", Tok::PART, "part switch NAME < ... >"},
    {"network", Tok::NETWORK, "network compute infiniband 400G < ... >"},
    {"use", Tok::USE, "use MMA4Z00-NS, MFP7E10"},
    {"length", Tok::LENGTH, "length 30m"},
    {"group", Tok::GROUP, "group G[1..8] < ... >"},
    {"for", Tok::FOR, "for I in 1..8 < ... >"},
    {"if", Tok::IF, "if pods >= 2 < ... >"},
    {"set", Tok::SET, "set leaf L3 part MQM9700-NS2R"},
    {"omit", Tok::OMIT, "omit server S31, server S32"},
    {"reserve", Tok::RESERVE, "reserve leaf L[1..8].J[31..32]"},
    {"move", Tok::MOVE, "move leaf L1.J03-A to J16-B"},
    {"phase", Tok::PHASE, "phase B = group G[5..8], leaf L9"},
    {"spare", Tok::SPARE, "spare server 8"},
    {"assert", Tok::ASSERT, "assert count(link) == 4096"},
    {"floor", Tok::FLOOR, "floor tray 3m slack 2m"},
};

constexpr llvm::StringLiteral clauseWords[] = {
    "pool", "planes", "in",      "to", "count",   "speed",
    "via",  "label",  "through", "at", "hostname"};

/// Walks a statement item by item: a whole name, number or bracket at a time.
/// Where the form is not the expected one it leaves the rest to the parser.
class Classifier {
public:
  Classifier(const SpecText &input, Header &statement)
      : source(input), tokens(statement.tokens), ending(statement.ending) {}

  void statement();
  void clauses();
  void operators();
  bool keyword(llvm::StringRef word, uint32_t type);

private:
  Token at(size_t index) const {
    return index < tokens.size() ? tokens[index] : Token();
  }
  /// The next item if it is a single word; else empty.
  llvm::StringRef word() const {
    return at(next).is(Tok::WORD) && !at(next + 1).continuesName()
               ? source.textOf(tokens[next])
               : llvm::StringRef();
  }
  bool take(uint32_t type) {
    const bool found = at(next).is(type);
    next += found ? 1 : 0;
    return found;
  }
  void skipItem();
  void reference(bool allowsGroup);
  void end(bool allowsGroup);
  void selectors();
  void afterKeyword(uint32_t type);

  const SpecText &source;
  std::vector<Token> &tokens;
  Token ending;
  size_t next = 0;
};

bool Classifier::keyword(llvm::StringRef wanted, uint32_t type) {
  if (word() != wanted)
    return false;
  tokens[next++].type = type;
  return true;
}

void Classifier::skipItem() {
  take(Tok::MINUS);
  for (size_t depth = 0; next < tokens.size();) {
    depth += tokens[next].opens() ? 1 : 0;
    depth -= tokens[next].closes() ? 1 : 0;
    if (!at(++next).continuesName() && depth == 0)
      return;
  }
}

void Classifier::reference(bool allowsGroup) {
  const llvm::StringRef role = word();
  if (role.empty() ||
      (isReservedWord(role) && !(allowsGroup && role == "group")))
    return;
  tokens[next++].type = Tok::ROLE;
  if (at(next).startsName())
    skipItem();
}

void Classifier::end(bool allowsGroup) {
  reference(allowsGroup);
  if (at(next + 1).startsName() && !word().contains('-'))
    reference(false);
  if (take(Tok::DOT)) {
    skipItem();
    if (at(next).is(Tok::PAREN_OPEN))
      skipItem();
  }
}

void Classifier::selectors() {
  do
    end(true);
  while (take(Tok::COMMA));
}

void Classifier::clauses() {
  while (!word().empty()) {
    tokens[next++].type = Tok::KEY;
    do
      skipItem();
    while (take(Tok::COMMA));
  }
}

void Classifier::afterKeyword(uint32_t type) {
  switch (type) {
  case Tok::PART:
  case Tok::FLOOR:
    return clauses();
  case Tok::NETWORK:
    skipItem();
    skipItem();
    if (word() != "planes" || !at(next + 1).is(Tok::NUMBER))
      skipItem();
    keyword("planes", Tok::PLANES);
    return;
  case Tok::FOR:
    skipItem();
    keyword("in", Tok::IN);
    return;
  case Tok::SET:
    reference(true);
    return clauses();
  case Tok::MOVE:
    end(false);
    keyword("to", Tok::TO);
    return;
  case Tok::PHASE:
    skipItem();
    if (take(Tok::ASSIGN))
      selectors();
    return;
  case Tok::OMIT:
  case Tok::RESERVE:
    return selectors();
  default:
    return;
  }
}

void Classifier::statement() {
  if (const StatementForm *form = findStatementForm(word())) {
    tokens[next++].type = form->type;
    return afterKeyword(form->type);
  }
  if (isReservedWord(word()))
    return;
  const auto showsAnEnd = [](Token token) {
    return token.is(Tok::ARROW, Tok::DOT);
  };
  if (ending.is(Tok::BLOCK_OPEN) || llvm::any_of(tokens, showsAnEnd)) {
    end(false);
    if (!take(Tok::ARROW))
      return;
    end(false);
  }
  clauses();
}

void Classifier::operators() {
  size_t depth = at(0).startsExpressionStatement() ? 1 : 0;
  for (size_t index = 1; index < tokens.size(); ++index) {
    const Token before = tokens[index - 1], after = at(index + 1);
    depth += before.opens() ? 1 : 0;
    depth -= before.closes() ? 1 : 0;
    Token &token = tokens[index];
    if (depth == 0 || !token.is(Tok::WORD))
      continue;

    const llvm::StringRef text = source.textOf(token);
    if (before.is(Tok::RANGE_OPEN, Tok::NAME_RANGE) && after.is(Tok::ASSIGN))
      token.type = Tok::INDEX;
    else if (!before.endsOperand() && text == "not" &&
             after.is(Tok::WORD, Tok::NUMBER, Tok::PAREN_OPEN, Tok::QUOTE,
                      Tok::MINUS))
      token.type = Tok::NOT;
    else if (before.endsOperand())
      token.type = text == "and"  ? Tok::AND
                   : text == "or" ? Tok::OR
                   : text == "by" ? Tok::BY
                                  : Tok::WORD;
  }
}

} // namespace

llvm::ArrayRef<StatementForm> statementForms() { return forms; }

const StatementForm *findStatementForm(llvm::StringRef word) {
  const auto *form = llvm::find_if(
      forms, [&](const StatementForm &known) { return known.word == word; });
  return form == std::end(forms) ? nullptr : form;
}

void classifyWords(const SpecText &source, BlockKind blockKind,
                   Header &header) {
  Classifier classifier(source, header);
  switch (blockKind) {
  case BlockKind::Statements:
    classifier.statement();
    break;
  case BlockKind::Pools:
    classifier.keyword("pool", Tok::POOL);
    break;
  case BlockKind::Properties:
    classifier.clauses();
    break;
  }
  classifier.operators();
}

} // namespace syntax

bool isReservedWord(llvm::StringRef word) {
  return syntax::findStatementForm(word) ||
         llvm::is_contained(syntax::clauseWords, word);
}

} // namespace fabc
