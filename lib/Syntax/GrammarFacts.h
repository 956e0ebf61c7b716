// What the grammar says of its tokens, read from the automaton (the ATN) and
// the vocabulary that ANTLR generates with the parser.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <bitset>
#include <string>
#include <vector>

namespace antlr4 {
class Parser;
} // namespace antlr4

namespace fabc::syntax {

/// Indexed by token type.
using TokenSet = std::bitset<128>;

/// What the parser could take as its next token.
struct Prospect {
  TokenSet tokens;
  bool inExpression = false;
};

class GrammarFacts {
public:
  GrammarFacts();

  /// The type of the keyword that is spelled `word`, or 0.
  uint32_t findKeyword(llvm::StringRef word) const {
    for (const uint32_t type : keywordsByInitial[bucketOf(word)])
      if (word == spellings[type])
        return type;
    return 0;
  }
  /// Likewise, but only one that starts a statement.
  uint32_t findStatementKeyword(llvm::StringRef word) const {
    const uint32_t type = findKeyword(word);
    return statementStarts[type] ? type : 0;
  }
  /// The keywords among `tokens`, in the order that the grammar names them.
  std::vector<llvm::StringRef> keywordsIn(const TokenSet &tokens) const;
  /// Empty unless the type has just one spelling.
  llvm::StringRef spellingOf(size_t type) const { return spellings[type]; }
  /// What can stand straight after a token of `type`, in any rule that has it.
  const TokenSet &followersOf(uint32_t type) const { return followers[type]; }
  /// `parser` is a FabParser in the middle of a rule.
  Prospect prospectOf(antlr4::Parser &parser) const;

  TokenSet keywords;
  /// The keywords that cannot name a role.
  TokenSet reserved;
  TokenSet statementStarts, nameStarts, namePieceStarts, expressionStarts;
  TokenSet operandEnds, comparisons;
  /// All that an expression can hold.
  TokenSet expressionTokens;
  /// The reserved words whose statements have an expression outside brackets.
  TokenSet expressionStatements;

private:
  class AtnWalker;

  static constexpr size_t buckets = 32;
  static size_t bucketOf(llvm::StringRef word) {
    return word.empty() ? 0 : static_cast<unsigned char>(word[0]) % buckets;
  }

  /// A state of the parser's automaton.
  struct RulePoint {
    /// What can come next without leaving the rule.
    TokenSet next;
    bool canEndRule = false;
    bool inExpression = false;
    /// If it calls a rule, the state at which its own goes on.
    size_t afterCall = 0;
  };

  std::vector<RulePoint> points;      ///< by state number
  std::vector<std::string> spellings; ///< by type
  std::vector<TokenSet> followers;    ///< by type
  std::vector<uint32_t> keywordOrder;
  /// Quicker to search than a hash table, and most words are looked up.
  std::array<llvm::SmallVector<uint32_t, 6>, buckets> keywordsByInitial;
};

inline const GrammarFacts &grammarFacts() {
  static const GrammarFacts facts;
  return facts;
}

} // namespace fabc::syntax
