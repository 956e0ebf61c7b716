#include "fabc/Syntax/Unfinished.h"

#include "Grammar.h"

namespace fabc {
namespace syntax {
namespace {

constexpr llvm::StringLiteral spaces = " \t\r\n";

/// A statement's tokens, gathered into items.
struct Itemized {
  std::vector<llvm::StringRef> items;
  /// The index of the last item's first token.
  size_t lastStart = 0;
  /// The brackets and quotes that are still open at the end.
  llvm::SmallVector<Token> brackets;
};

bool standsAlone(Token token) {
  return token.is(Tok::COMMA, Tok::DOT, Tok::ASSIGN, Tok::ARROW) ||
         token.compares();
}

Itemized itemize(const SpecText &source, const Header &header) {
  const llvm::ArrayRef<Token> tokens = header.tokens;
  Itemized result;
  size_t end = 0; // of the last item
  for (size_t i = 0; i < tokens.size(); ++i) {
    const Token token = tokens[i];
    if (result.brackets.empty() &&
        (i == 0 || end < token.begin || standsAlone(token) ||
         standsAlone(tokens[i - 1]))) {
      result.items.emplace_back();
      result.lastStart = i;
    }
    if (token.opens())
      result.brackets.push_back(token);
    else if (token.closes())
      result.brackets.pop_back();

    // A mistake leaves text with no token, such as the tail of `900-9X81E`.
    const Token next = i + 1 < tokens.size() ? tokens[i + 1] : header.ending;
    const llvm::StringRef gap =
        source.text.slice(token.end, next ? next.begin : source.text.size());
    end = token.end;
    if (!result.brackets.empty())
      end += gap.size();
    else if (!standsAlone(token))
      end += std::min({gap.find_first_of(spaces), gap.find('#'), gap.size()});
    result.items.back() =
        source.text.slice(tokens[result.lastStart].begin, end);
  }
  return result;
}

/// The indices of the ranges that are closed.
std::vector<llvm::StringRef> indicesIn(const SpecText &source,
                                       llvm::ArrayRef<Token> tokens) {
  std::vector<llvm::StringRef> indices;
  llvm::StringRef index;
  for (size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].is(Tok::RANGE_CLOSE) && !index.empty())
      indices.push_back(index);
    if (!tokens[i].is(Tok::RANGE_OPEN, Tok::NAME_RANGE))
      continue;
    if (i + 2 < tokens.size() && tokens[i + 2].is(Tok::ASSIGN))
      index = source.textOf(tokens[i + 1]);
    else
      index = implicitIndex(source.text.take_front(tokens[i].begin));
  }
  return indices;
}

bool opensList(const SpecText &source, llvm::ArrayRef<Token> tokens) {
  return tokens.size() >= 3 &&
         llvm::is_contained({"make", "template"}, source.textOf(tokens[0])) &&
         tokens[1].is(Tok::WORD) && tokens[2].is(Tok::PAREN_OPEN);
}

/// Whether there are only blanks and comments.
bool holdsNoCode(llvm::StringRef text) {
  while ((text = text.ltrim(spaces)).starts_with("#"))
    text = text.split('\n').second;
  return text.empty();
}

/// Whether `token` starts the next statement, after a list that lacks its `)`.
bool breaksOff(const SpecText &source, Token previous, Token token) {
  const auto isOperand = [&](Token each) {
    return !llvm::is_contained({"and", "or", "not"}, source.textOf(each));
  };
  return token.is(Tok::WORD) && isOperand(token) && isOperand(previous) &&
         (previous.is(Tok::WORD, Tok::NUMBER) || previous.closes()) &&
         source.text.slice(previous.end, token.begin).contains('\n');
}

/// The list that is open at the end of `source`, if `tokens` reach that far.
/// The scanner takes one that was opened on an earlier line for a mistake.
std::optional<UnfinishedList> listAtEnd(const SpecText &source,
                                        llvm::ArrayRef<Token> tokens) {
  if (!opensList(source, tokens) ||
      !holdsNoCode(source.text.substr(tokens.back().end)))
    return std::nullopt;
  UnfinishedList list;
  list.isOfMake = source.textOf(tokens[0]) == "make";
  list.templateName = source.textOf(tokens[1]);
  llvm::SmallVector<Token> brackets;
  for (size_t i = 3; i < tokens.size(); ++i) {
    const Token token = tokens[i];
    if (breaksOff(source, tokens[i - 1], token))
      return std::nullopt;
    if (token.opens()) {
      brackets.push_back(token);
    } else if (token.closes()) {
      if (brackets.empty())
        return std::nullopt;
      brackets.pop_back();
    } else if (brackets.empty() && token.is(Tok::COMMA)) {
      if (!list.isRole)
        list.earlier.push_back(list.name);
      list.name = {};
      list.isRole = list.inValue = false;
    } else if (token.is(Tok::ASSIGN)) {
      list.inValue = true;
    } else if (token.is(Tok::WORD) && !list.inValue) {
      list.name = source.textOf(token);
      list.isRole |= !list.isOfMake && list.name == "role" &&
                     token.end < source.text.size();
    }
  }
  list.inText = !brackets.empty() && brackets.back().is(Tok::QUOTE);
  return list;
}

/// The names that are given values after the cursor's word. `source` starts
/// with the statement, and that word ends at `wordEnd`.
std::vector<llvm::StringRef> laterArguments(SpecText &source, size_t wordEnd) {
  Header header;
  Scanner(source).scan(BlockKind::Statements, {}, header);
  const llvm::ArrayRef<Token> tokens = header.tokens;
  std::vector<llvm::StringRef> names;
  int depth = 0;
  for (size_t i = 1; i + 1 < tokens.size(); ++i) {
    depth += (tokens[i].opens() ? 1 : 0) - (tokens[i].closes() ? 1 : 0);
    if (depth == 1 && tokens[i].begin > wordEnd &&
        tokens[i + 1].is(Tok::ASSIGN) &&
        (tokens[i - 1].is(Tok::COMMA) || tokens[i - 1].end <= wordEnd))
      names.push_back(source.textOf(tokens[i]));
  }
  return names;
}

/// Reads to the end of `source`, which is the cursor.
void readBeforeCursor(SpecText &source, UnfinishedStatement &statement) {
  Scanner scanner(source, Scanner::LastLine::CutShort);
  BlockStack open;
  Header header;
  size_t codeEnd = 0; // of the last token that is no line end or comment
  // Whether each open block has a condition, and the statement before does.
  std::vector<bool> conditions;
  bool allowsElse = false;
  for (;;) {
    scanner.scan(open.kind(), open.opener(), header);
    statement.list = listAtEnd(source, header.tokens);
    if (statement.list)
      header.ending = {};
    if (!header.tokens.empty())
      codeEnd = header.tokens.back().end;
    if (!header.ending)
      break;
    if (!header.ending.is(Tok::END))
      codeEnd = header.ending.end;
    allowsElse &= header.tokens.empty();
    if (header.ending.is(Tok::BLOCK_CLOSE))
      allowsElse = !conditions.empty() && conditions.back();
    else if (header.ending.is(Tok::BLOCK_OPEN))
      conditions.push_back(header.keyword.is(Tok::IF));
    open.follow(header);
    conditions.resize(open.depth());
    if (header.ending.is(Tok::BLOCK_OPEN))
      statement.blocks.push_back(
          header.tokens.empty() ? "" : itemize(source, header).items.front());
    statement.blocks.resize(open.depth());
  }

  const size_t cursor = source.text.size();
  const size_t lineStart = source.text.rfind('\n') + 1;
  Itemized read = itemize(source, header);
  statement.inString =
      read.brackets.size() == 1 && read.brackets[0].is(Tok::QUOTE);
  statement.inExpression = !read.brackets.empty() && !statement.inString;
  statement.inComment =
      source.text.substr(std::max(codeEnd, lineStart)).contains('#');
  statement.indices = indicesIn(source, header.tokens);
  statement.wordBegin = cursor;
  if (statement.inExpression) {
    while (isWordCharacter(source.at(statement.wordBegin - 1)))
      --statement.wordBegin;
  } else {
    if (!read.items.empty() && read.items.back().end() == source.text.end() &&
        !standsAlone(header.tokens[read.lastStart])) {
      statement.wordBegin -= read.items.back().size();
      read.items.pop_back();
      header.tokens.resize(read.lastStart);
    }
    statement.keywords = grammarFacts().keywordsIn(
        Recognizer(source).allowedAfter(open.kind(), std::move(header)));
    if (!allowsElse)
      llvm::erase(statement.keywords, "else");
  }
  statement.items = std::move(read.items);
}

/// The end of the word that `cursor` is in.
size_t endOfWord(llvm::StringRef text, size_t cursor, bool holdsHyphens) {
  while (cursor < text.size() && (isWordCharacter(text[cursor]) ||
                                  (holdsHyphens && text[cursor] == '-' &&
                                   !text.substr(cursor).starts_with("->"))))
    ++cursor;
  return cursor;
}

std::vector<llvm::StringRef> firstItemsOf(SpecText &source) {
  Header header;
  Scanner(source, Scanner::LastLine::CutShort)
      .scan(BlockKind::Statements, {}, header);
  return itemize(source, header).items;
}

} // namespace
} // namespace syntax

UnfinishedStatement readUnfinished(llvm::StringRef text, size_t cursor) {
  using namespace syntax;
  const std::scoped_lock guard(antlrMutex());
  DiagEngine unseen;
  UnfinishedStatement statement;
  SpecText before(FileId::None, text.take_front(cursor), unseen);
  readBeforeCursor(before, statement);

  statement.wordEnd = endOfWord(text, cursor, !statement.inExpression);
  if (statement.inString && text.substr(statement.wordEnd).starts_with("\""))
    ++statement.wordEnd;
  if (statement.list) {
    const size_t begin = statement.items.front().data() - text.data();
    SpecText whole(FileId::None, text.substr(begin), unseen);
    statement.list->later = laterArguments(whole, statement.wordEnd - begin);
  }
  SpecText after(FileId::None,
                 text.slice(statement.wordEnd,
                            text.find_first_of("\r\n", statement.wordEnd)),
                 unseen);
  statement.laterItems = firstItemsOf(after);
  return statement;
}

} // namespace fabc
