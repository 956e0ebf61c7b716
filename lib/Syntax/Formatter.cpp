// Lays out tokens, not the tree, so that literals and parentheses stay as they
// were written.
#include "fabc/Syntax/Formatter.h"

#include "fabc/Syntax/Parser.h"

#include "Reader.h"

namespace fabc {
namespace syntax {
namespace {

constexpr size_t indentWidth = 2;
/// Deeper than a block's body, so that the two cannot be confused.
constexpr size_t continuationWidth = 4;

/// Decides where a statement has a space. It is shown each token in turn.
class Spacer {
public:
  explicit Spacer(const SpecText &input) : source(input) {}

  void startStatement(Token first) {
    takesExpression = first.startsExpressionStatement();
    inLoopHead = first.is(Tok::FOR);
    takesList = first.is(Tok::TEMPLATE, Tok::MAKE);
    inPort = afterSign = false;
    last = {};
  }

  bool spaceBefore(Token token) {
    const bool space = last && separates(token);
    takesExpression |= token.is(Tok::IF);
    afterSign = token.is(Tok::MINUS) && !(inExpression() && last.endsOperand());
    spacedModulo = space && token.is(Tok::MODULO);
    if (token.opens()) {
      tight.push_back(isTight() || !token.is(Tok::PAREN_OPEN));
    } else if (token.closes()) {
      tight.pop_back();
    } else if (tight.empty() &&
               token.is(Tok::DOT, Tok::TO, Tok::KEY, Tok::ROLE)) {
      inPort = token.is(Tok::DOT, Tok::TO);
    }
    last = token;
    return space;
  }

private:
  bool inExpression() const { return takesExpression || !tight.empty(); }
  /// Names and ranges read as one word, so arithmetic in them has no spaces.
  bool isTight() const { return tight.empty() ? inLoopHead : tight.back(); }

  bool separates(Token token) const {
    if (afterSign || last.opens() || token.closes() || token.continuesName() ||
        token.is(Tok::COMMA, Tok::STRING_TEXT, Tok::STRING_HOLE))
      return false;
    const auto either = [&](auto... types) {
      return last.is(types...) || token.is(types...);
    };
    if (either(Tok::DOT, Tok::DOTS, Tok::COLON))
      return false;
    if (token.is(Tok::PAREN_OPEN) &&
        (inExpression() ? last.is(Tok::WORD) : inPort || takesList))
      return false;
    if (!isTight() || either(Tok::FOR, Tok::IN, Tok::BY, Tok::AND, Tok::OR) ||
        last.is(Tok::NOT) || last.compares() || token.compares())
      return true;
    // Closed up, `10 % 3` and `1, 5m` would each be misread as one number.
    return spacedModulo || (token.is(Tok::MODULO) && last.is(Tok::NUMBER)) ||
           (last.is(Tok::COMMA) && token.is(Tok::NUMBER) &&
            !llvm::all_of(source.textOf(token), llvm::isDigit));
  }

  const SpecText &source;
  llvm::SmallVector<bool> tight; ///< for each open bracket
  Token last;
  bool takesExpression = false, inLoopHead = false, inPort = false;
  bool takesList = false, afterSign = false;
  bool spacedModulo = false;
};

struct FormattedLine {
  size_t indent = 0;
  std::string code;
  llvm::StringRef comment;
  /// Where ` =` stands in `role leaf = ...`; 0 on other lines.
  size_t roleEquals = 0;

  bool isBlank() const { return code.empty() && comment.empty(); }
  size_t width() const {
    return indent +
           llvm::count_if(code, [](char c) { return (c & 0xC0) != 0x80; });
  }
};

/// Breaks the tokens into lines, and takes the comments from between them.
class LineBreaker {
public:
  LineBreaker(const SpecText &input, llvm::ArrayRef<Token> all)
      : source(input), tokens(all), spacer(input) {}

  std::vector<FormattedLine> run();

private:
  enum class Blanks : uint8_t { Keep, Drop, DropLast };

  bool gap(uint32_t end, size_t indent, Blanks blanks);
  void newLine(size_t indent) { lines.push_back({indent}); }
  size_t bodyIndent() const { return isSpread.size() * indentWidth; }
  bool spansLines(size_t opener) const;
  void startStatement(Token first);
  void closeBlock(Token closer);
  void add(Token token);

  const SpecText &source;
  llvm::ArrayRef<Token> tokens;
  Spacer spacer;
  std::vector<FormattedLine> lines;
  /// For each open block, whether it takes several lines.
  llvm::SmallVector<bool> isSpread;
  Token last;        ///< the token written last
  uint32_t done = 0; ///< the end of the text that has been laid out
  bool inRole = false;
};

/// Keeps the comments up to `end`, and says whether a line ended before it.
bool LineBreaker::gap(uint32_t end, size_t indent, Blanks blanks) {
  llvm::StringRef text = source.text.slice(std::exchange(done, end), end);
  const bool hasBreak = text.contains('\n');
  bool followsCode = !lines.empty();
  bool allowsBlank = followsCode && !last.is(Tok::BLOCK_OPEN);
  while (!text.empty()) {
    const bool isWholeLine = !followsCode && text.contains('\n');
    llvm::StringRef line;
    std::tie(line, text) = text.split('\n');
    const llvm::StringRef comment = line.substr(line.find('#')).rtrim(" \t\r");
    if (std::exchange(followsCode, false)) {
      if (!comment.empty())
        lines.back().comment = comment;
    } else if (!comment.empty()) {
      lines.push_back({indent, {}, comment});
      allowsBlank = true;
    } else if (isWholeLine && blanks != Blanks::Drop &&
               std::exchange(allowsBlank, false)) {
      newLine(0);
    }
  }
  if (blanks == Blanks::DropLast && !lines.empty() && lines.back().isBlank())
    lines.pop_back();
  return hasBreak;
}

bool LineBreaker::spansLines(size_t opener) const {
  // Stopping at the first line end keeps this linear in the file.
  size_t depth = 1;
  for (size_t i = opener + 1; depth > 0; ++i) {
    if (source.text.slice(tokens[i - 1].end, tokens[i].begin).contains('\n'))
      return true;
    depth += tokens[i].is(Tok::BLOCK_OPEN) ? 1 : 0;
    depth -= tokens[i].is(Tok::BLOCK_CLOSE) ? 1 : 0;
  }
  return false;
}

void LineBreaker::startStatement(Token first) {
  const bool opensBody = last.is(Tok::BLOCK_OPEN);
  const bool startsLine = gap(first.begin, bodyIndent(), Blanks::Keep) ||
                          !last || (opensBody && isSpread.back());
  if (startsLine)
    newLine(bodyIndent());
  else
    lines.back().code += opensBody || first.is(Tok::ELSE) ? " " : "; ";
  inRole = startsLine && first.is(Tok::ROLE_IS);
  spacer.startStatement(first);
}

void LineBreaker::closeBlock(Token closer) {
  gap(closer.begin, bodyIndent(), Blanks::DropLast);
  if (isSpread.pop_back_val())
    newLine(bodyIndent());
  else
    lines.back().code += ' ';
}

void LineBreaker::add(Token token) {
  const bool space = spacer.spaceBefore(token);
  const size_t indent = bodyIndent() + continuationWidth;
  if (gap(token.begin, indent, Blanks::Drop))
    newLine(token.closes() ? bodyIndent() : indent);
  else if (space)
    lines.back().code += ' ';
  if (token.is(Tok::ASSIGN) && std::exchange(inRole, false))
    lines.back().roleEquals = lines.back().code.size() - 1;
}

std::vector<FormattedLine> LineBreaker::run() {
  for (size_t i = 0; i < tokens.size(); ++i) {
    const Token token = tokens[i];
    switch (token.type) {
    case Tok::SEMICOLON:
      continue;
    case Tok::END:
      startStatement(tokens[i + 1]);
      continue;
    case Tok::BLOCK_OPEN:
      lines.back().code += ' ';
      isSpread.push_back(spansLines(i));
      break;
    case Tok::BLOCK_CLOSE:
      closeBlock(token);
      break;
    default:
      add(token);
    }
    lines.back().code += source.textOf(token);
    last = token;
    done = token.end;
  }
  gap(source.text.size(), 0, Blanks::DropLast);
  return std::move(lines);
}

/// Calls `align` on each longest stretch of wanted lines with one indent.
void forEachStretch(
    llvm::MutableArrayRef<FormattedLine> lines,
    llvm::function_ref<bool(const FormattedLine &)> isWanted,
    llvm::function_ref<void(llvm::MutableArrayRef<FormattedLine>)> align) {
  while (!(lines = lines.drop_until(isWanted)).empty()) {
    const size_t size =
        lines
            .take_while([&](const FormattedLine &line) {
              return isWanted(line) && line.indent == lines[0].indent;
            })
            .size();
    align(lines.take_front(size));
    lines = lines.drop_front(size);
  }
}

/// One very long line is not worth the padding of all its neighbours.
constexpr size_t widestColumn = 100;

void alignRoles(llvm::MutableArrayRef<FormattedLine> lines) {
  size_t column = 0;
  for (const FormattedLine &line : lines)
    column = std::max(column, line.roleEquals);
  for (FormattedLine &line : lines)
    line.code.insert(line.roleEquals, column - line.roleEquals, ' ');
}

void alignComments(llvm::MutableArrayRef<FormattedLine> lines) {
  size_t column = 0;
  for (const FormattedLine &line : lines)
    if (line.width() <= widestColumn)
      column = std::max(column, line.width());
  for (FormattedLine &line : lines)
    line.code.append(std::max(column, line.width()) - line.width() + 2, ' ');
}

std::string render(llvm::MutableArrayRef<FormattedLine> lines,
                   llvm::StringRef lineEnd) {
  forEachStretch(
      lines,
      [](const FormattedLine &line) {
        return line.roleEquals != 0 && line.roleEquals <= widestColumn;
      },
      alignRoles);
  forEachStretch(
      lines,
      [](const FormattedLine &line) {
        return !line.code.empty() && !line.comment.empty();
      },
      alignComments);
  std::string text;
  for (const FormattedLine &line : lines) {
    text.append(line.indent, ' ');
    text += line.code;
    text += line.comment;
    text += lineEnd;
  }
  return text;
}

/// The printed tree of `source`, or nothing if it has errors.
std::optional<std::string> meaningOf(SpecText &source,
                                     std::vector<Token> *tokens) {
  const ast::File tree = read(source, tokens);
  if (source.errorCount() > 0)
    return std::nullopt;
  std::string text;
  llvm::raw_string_ostream out(text);
  printAst(tree, out);
  return text;
}

} // namespace
} // namespace syntax

std::optional<std::string> formatSpec(FileId file, const SourceManager &sources,
                                      DiagEngine &diags) {
  using namespace syntax;
  SpecText source(file, sources.textOf(file), diags);
  std::vector<Token> tokens;
  const std::optional<std::string> meaning = meaningOf(source, &tokens);
  if (!meaning)
    return std::nullopt;

  const bool usesCrLf = source.text.split('\n').first.ends_with("\r");
  std::vector<FormattedLine> lines = LineBreaker(source, tokens).run();
  std::string text = render(lines, usesCrLf ? "\r\n" : "\n");
  if (text == source.text)
    return text;

  DiagEngine unseen;
  SpecText result(file, text, unseen);
  if (meaningOf(result, nullptr) != meaning ||
      result.text.count('#') != source.text.count('#'))
    return std::nullopt;
  return text;
}

} // namespace fabc
