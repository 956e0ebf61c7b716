// Cuts a file into statements, and those into tokens.
#pragma once

#include "Tokens.h"

#include <mutex>

namespace fabc::syntax {

/// A statement, without the inside of its block.
struct Header {
  std::vector<Token> tokens; ///< may be empty
  /// END, SEMICOLON, BLOCK_OPEN, BLOCK_CLOSE, or none at the end of the file.
  Token ending;
  /// The first token with its keyword's type, if it is one that starts a
  /// statement; of `else if`, the second. In `tokens`, every word is a WORD
  /// until it is parsed.
  Token keyword;
};

/// The blocks that are open, for those who scan a file without parsing it.
class BlockStack {
public:
  /// Enters or leaves a block if `header` ends by doing so.
  void follow(const Header &header);

  size_t depth() const { return blocks.size(); }
  BlockKind kind() const {
    return blocks.empty() ? BlockKind::Statements : blocks.back().first;
  }
  Token opener() const {
    return blocks.empty() ? Token() : blocks.back().second;
  }

private:
  std::vector<std::pair<BlockKind, Token>> blocks;
};

/// Drives the generated lexer. It reports what is wrong with single tokens and
/// with brackets, and always finds its way to the end of the statement.
class Scanner {
public:
  /// Of a line that is cut short at a cursor, nothing is taken for a mistake
  /// because of what does not follow it.
  enum class LastLine : uint8_t { Whole, CutShort };

  explicit Scanner(SpecText &input, LastLine lastLine = LastLine::Whole);
  ~Scanner();

  /// Reads the next statement of the block that `opener` began, if any.
  void scan(BlockKind blockKind, Token opener, Header &result);
  /// Makes the rest of the file read as empty.
  void giveUp();
  /// Whether an error may have hidden a block's `<` or `>`.
  bool mayHaveMissedBlocks() const { return missedBlocks; }
  void doubtBlocks() { missedBlocks = true; }

private:
  class Lexer;
  /// The token that ends the statement, or nothing to read on.
  using Ending = std::optional<Token>;

  Token lex(size_t mode);
  Token previous() const { return tokens.empty() ? Token() : tokens.back(); }
  bool inExpression() const { return !brackets.empty() || takesExpression; }
  bool isOnWholeLine(Token token) const { return token.begin < wholeLinesEnd; }
  bool nameGoesOn() const;
  bool isElseIf(Token token) const;
  Ending add(Token token);
  Ending open(Token token);
  Ending close(Token token);

  Ending step();
  Ending stringStep();
  Ending nameStep();
  Ending word(Token token);
  Ending lineEnd(Token token);
  Ending less(Token token);
  Ending greater(Token token);

  // These report mistakes, and are in Recovery.cpp.
  bool opensBlockAfterName(Token token);
  bool isBareComparison(Token token);
  bool isMisplacedLess(Token token);
  bool isMisplacedGreater(Token token);
  bool isWrongArrow(Token token);
  bool isWrongComment(Token token);
  void checkNumber(Token token);
  Ending brace(Token token);
  Ending strayCharacter(Token token);
  Ending unclosed(uint32_t offset);
  Token skipStatement();

  SpecText &source;
  std::unique_ptr<Lexer> lexer;
  size_t wholeLinesEnd;
  uint32_t position = 0;
  uint32_t lineStart = 0;
  /// Bytes read twice after unclosed brackets.
  size_t reread = 0;
  bool missedBlocks = false;
  /// The errors at `{`, which await the fix for their `}`.
  llvm::SmallVector<DiagBuilder> braces;

  // The statement being read.
  std::vector<Token> tokens;
  llvm::SmallVector<Token> brackets;
  BlockKind place = BlockKind::Statements;
  Token blockOpener, keyword;
  bool takesExpression = false;
  bool afterNamePiece = false;
};

/// To be held while scanning or parsing. ANTLR's caches are global, and older
/// runtimes do not guard them well.
std::mutex &antlrMutex();

/// Whether the text is UTF-8 with ordinary line ends and no merge conflict.
/// Reports the first fault if not.
bool checkText(SpecText &source);

} // namespace fabc::syntax
