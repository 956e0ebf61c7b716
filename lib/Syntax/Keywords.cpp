// Which types a word can have is the grammar's to say. This file only chooses
// where it allows two, as the head of grammar/FabParser.g4 describes.
#include "fabc/Syntax/Parser.h"

#include "Keywords.h"

namespace fabc {
namespace syntax {
namespace {

/// Whether the statement is a link or heads a host's block. Without this look
/// to its end, `leaf L1 nic N1` could start either of those or a declaration.
bool showsAnEnd(llvm::ArrayRef<Token> after) {
  for (const Token token : after) {
    if (token.is(Tok::ARROW, Tok::DOT, Tok::BLOCK_OPEN))
      return true;
    if (token.is(Tok::END, Tok::SEMICOLON, Tok::BLOCK_CLOSE))
      break;
  }
  return false;
}

/// Whether a statement's first word could be a role, by what follows it: a
/// link; one name and a block; or a value and then pairs of a word and a value,
/// as in `spine P1` or `server S1 nic N1`. A list is a value.
bool couldFollowRole(llvm::ArrayRef<Token> after) {
  int depth = 0;
  size_t items = 0;
  bool wantsValue = true, isList = true;
  for (const Token token : after) {
    if (token.is(Tok::END, Tok::SEMICOLON, Tok::BLOCK_CLOSE))
      break;
    if (depth == 0 && token.is(Tok::ARROW, Tok::DOT))
      return true;
    if (depth == 0 && token.is(Tok::BLOCK_OPEN))
      return items == 1;
    if (depth == 0 && token.is(Tok::COMMA) && std::exchange(wantsValue, true))
      isList = false;
    if (depth == 0 &&
        (token.startsName() || token.is(Tok::NUMBER, Tok::PAREN_OPEN))) {
      wantsValue = !wantsValue;
      ++items;
    }
    depth += (token.opens() ? 1 : 0) - (token.closes() ? 1 : 0);
  }
  return isList && !wantsValue;
}

/// `-> spine P1 waive cage-mismatch` has the shape of a host and its adapter.
bool startsWaiver(llvm::StringRef word, llvm::ArrayRef<Token> after,
                  const SpecText &source) {
  return word == "waive" && llvm::any_of(after, [&](Token token) {
           return token.is(Tok::WORD) && source.textOf(token) == "reason";
         });
}

} // namespace

uint32_t typeOfWord(llvm::StringRef word, const Prospect &prospect,
                    llvm::ArrayRef<Token> after, const SpecText &source) {
  const Token next = after.empty() ? Token() : after.front();
  if (next.continuesName())
    return Tok::WORD;

  const GrammarFacts &facts = grammarFacts();
  const TokenSet &allowed = prospect.tokens;
  // Most words are names, at places where their text makes no difference.
  const bool isName = allowed[Tok::WORD] && !prospect.inExpression &&
                      (allowed & facts.keywords).none();
  const uint32_t keyword = isName ? 0 : facts.findKeyword(word);
  const bool allowsKeyword = keyword != 0 && allowed[keyword];
  const auto suitsNext = [&](uint32_t type) {
    return facts.followersOf(type)[next.type];
  };

  if (allowed[Tok::WORD]) {
    // So `a + not (b)` is refused, and not read as a call.
    const bool isOperator =
        prospect.inExpression && facts.expressionStarts[keyword];
    if ((allowsKeyword || isOperator) && suitsNext(keyword))
      return keyword;
    if (allowed[Tok::INDEX] && suitsNext(Tok::INDEX))
      return Tok::INDEX;
    return Tok::WORD;
  }
  const bool startsStatement =
      (allowed & facts.statementStarts) == facts.statementStarts;
  if (allowsKeyword &&
      (!startsStatement || facts.reserved[keyword] || !couldFollowRole(after)))
    return keyword;

  if (startsStatement) {
    if (facts.reserved[keyword])
      return Tok::WORD;
    return showsAnEnd(after) ? Tok::ROLE : Tok::KEY;
  }
  if (allowed[Tok::ROLE] && !facts.reserved[keyword]) {
    const bool isRequired = (allowed & ~facts.keywords).count() == 1;
    if (isRequired || (suitsNext(Tok::ROLE) && !word.contains('-') &&
                       !startsWaiver(word, after, source)))
      return Tok::ROLE;
  }
  return allowed[Tok::KEY] ? Tok::KEY : Tok::WORD;
}

} // namespace syntax

bool isReservedWord(llvm::StringRef word) {
  const syntax::GrammarFacts &facts = syntax::grammarFacts();
  return facts.reserved[facts.findKeyword(word)];
}

} // namespace fabc
