// Reads a file a statement at a time, and puts the blocks together.
#include "fabc/Syntax/Parser.h"

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

#include "Builder.h"
#include "Reader.h"

namespace fabc {
namespace syntax {
namespace {

/// A file with this many errors is not a spec; the rest would go unseen.
constexpr size_t maxErrors = 2 * DiagEngine::maxShown;

class BlockReader {
public:
  BlockReader(SpecText &input, llvm::BumpPtrAllocator &arena,
              std::vector<Token> *log)
      : source(input), scanner(input), recognizer(input), builder(input, arena),
        tokens(log) {}

  ast::Block statements(Token opener);

private:
  template <typename T, typename ReadOne>
  llvm::ArrayRef<T> block(BlockKind blockKind, Token opener, ReadOne readOne);
  template <typename Node>
  Node *recognize(BlockKind blockKind, Node *(Recognizer::*rule)(Header &));
  std::optional<const ast::Stmt *> statement();
  std::optional<RoleLine> roleLine();
  std::optional<ast::Property> property();
  void readRoleLines(Token opener, ast::RoleStmt &role);
  void readProperties(Token opener, ast::Property &owner);
  void readBody(Token opener, ast::Stmt &statement);
  void skipBody(BlockKind blockKind);

  void scan(BlockKind blockKind, Token opener);
  void logTokens();
  llvm::StringRef indentBefore(Token token) const;
  void closeBlock(Token opener, Token first, Token closer);
  void reportStray(Token closer);

  SpecText &source;
  Scanner scanner;
  Recognizer recognizer;
  Builder builder;
  std::vector<Token> *tokens;
  Header header;
  size_t depth = 0;
  /// In a host's block, or in a template, which may be made in one.
  bool inHost = false;
  /// What the statement before, in the same block, means for an `else`.
  enum class Before : uint8_t { Other, Condition, Fault };
  Before preceding = Before::Other;
  /// The end of the block that was closed last.
  uint32_t blockEnd = 0;
  /// The first block whose `>` is indented as if it closed an outer one.
  Token suspect;
  bool reportedUnclosed = false;
};

void BlockReader::scan(BlockKind blockKind, Token opener) {
  if (source.errorCount() >= maxErrors)
    scanner.giveUp();
  source.startStatement();
  scanner.scan(blockKind, opener, header);
}

void BlockReader::logTokens() {
  if (!tokens)
    return;
  if (!header.tokens.empty()) {
    const uint32_t start = header.tokens.front().begin;
    tokens->push_back({Tok::END, start, start});
  }
  llvm::append_range(*tokens, header.tokens);
  if (header.ending && !header.ending.is(Tok::END))
    tokens->push_back(header.ending);
}

template <typename T, typename ReadOne>
llvm::ArrayRef<T> BlockReader::block(BlockKind blockKind, Token opener,
                                     ReadOne readOne) {
  const llvm::SaveAndRestore nesting(depth, depth + (opener ? 1 : 0));
  if (depth > maxBlockNesting) {
    source.startStatement();
    source.error(diag::LimitExceeded, source.range(opener),
                 "blocks are nested more than {} deep", maxBlockNesting);
    scanner.giveUp();
    return {};
  }

  const Token first = header.tokens.empty() ? opener : header.tokens.front();
  llvm::SmallVector<T> items;
  for (;;) {
    scan(blockKind, opener);
    const Token ending = header.ending;
    if (header.tokens.empty() && !ending.is(Tok::BLOCK_OPEN))
      logTokens();
    else if (const std::optional<T> item = (this->*readOne)())
      items.push_back(*item);
    if (ending && !ending.is(Tok::BLOCK_CLOSE))
      continue;
    if (opener) {
      closeBlock(opener, first, ending);
    } else if (ending) {
      reportStray(ending);
      continue;
    }
    return builder.copy<T>(items);
  }
}

/// The blanks before `token` if it starts its line; else a null string.
llvm::StringRef BlockReader::indentBefore(Token token) const {
  const llvm::StringRef before = source.text.take_front(token.begin);
  const llvm::StringRef rest = before.rtrim(" \t");
  return rest.empty() || rest.back() == '\n' ? before.substr(rest.size())
                                             : llvm::StringRef();
}

void BlockReader::closeBlock(Token opener, Token first, Token closer) {
  blockEnd = closer ? closer.end : source.text.size();
  if (closer) {
    const llvm::StringRef indent = indentBefore(closer);
    if (!suspect && depth > 1 && indent.data() &&
        indent.size() < indentBefore(first).size())
      suspect = opener;
    if (depth == 1)
      suspect = {};
    return;
  }
  if (scanner.mayHaveMissedBlocks() || std::exchange(reportedUnclosed, true))
    return;
  source.startStatement();
  source
      .error(diag::UnclosedDelimiter, source.range(suspect ? suspect : opener),
             "this block is not closed")
      .help("add `>` after its last statement");
}

void BlockReader::reportStray(Token closer) {
  if (scanner.mayHaveMissedBlocks())
    return;
  const SourceRange range = source.range(closer);
  source
      .error(diag::UnmatchedDelimiter, range, "this `>` has no block to close")
      .help("remove it, or open the block with `<`");
}

template <typename Node>
Node *BlockReader::recognize(BlockKind blockKind,
                             Node *(Recognizer::*rule)(Header &)) {
  if (source.statementFailed())
    return nullptr;
  Node *node = (recognizer.*rule)(header);
  logTokens();
  checkUnits(source, header);
  if (source.statementFailed())
    return nullptr;
  if (node)
    return node;
  explainMismatch(source, blockKind, header, recognizer.mismatch());
  // Without its `<`, the block's `>` is not a second mistake.
  if (recognizer.mismatch().expects(Tok::BLOCK_OPEN) &&
      !header.ending.is(Tok::BLOCK_OPEN) && !header.tokens[0].is(Tok::ROLE))
    scanner.doubtBlocks();
  return nullptr;
}

ast::Block BlockReader::statements(Token opener) {
  preceding = Before::Other;
  return block<const ast::Stmt *>(BlockKind::Statements, opener,
                                  &BlockReader::statement);
}

void BlockReader::readRoleLines(Token opener, ast::RoleStmt &role) {
  llvm::SmallVector<ast::PoolDefinition> pools;
  llvm::SmallVector<ast::RoleSupply> supplies;
  for (const RoleLine &line :
       block<RoleLine>(BlockKind::RoleLines, opener, &BlockReader::roleLine)) {
    if (const auto *pool = std::get_if<ast::PoolDefinition>(&line))
      pools.push_back(*pool);
    else
      supplies.push_back(std::get<ast::RoleSupply>(line));
  }
  role.pools = builder.copy<ast::PoolDefinition>(pools);
  role.supplies = builder.copy<ast::RoleSupply>(supplies);
}

void BlockReader::readProperties(Token opener, ast::Property &owner) {
  const llvm::ArrayRef<ast::Property> nested = block<ast::Property>(
      BlockKind::Properties, opener, &BlockReader::property);
  owner.nested = nested.data();
  owner.nestedCount = nested.size();
}

std::optional<const ast::Stmt *> BlockReader::statement() {
  auto *node = recognize(BlockKind::Statements, &Recognizer::statement);
  ast::Stmt *result = node ? builder.statement(*node) : nullptr;
  if (node && node->own && !inHost)
    source
        .error(diag::UnexpectedToken,
               llvm::cast<ast::LinkStmt>(result)->left.range,
               "a port stands alone only in the block of a host")
        .help("name its device, as in `server S1.bmc`");
  const auto *branch = llvm::dyn_cast_or_null<ast::IfStmt>(result);
  const bool isStray =
      branch && branch->isElse && preceding != Before::Condition;
  if (isStray && preceding == Before::Other)
    source
        .error(diag::UnexpectedToken, source.range(header.tokens.front()),
               "this `else` does not follow the block of an `if`")
        .help("a choice is written `if a < ... > else if b < ... > else < ... "
              ">`");
  if (!result || source.statementFailed() || isStray) {
    skipBody(BlockKind::Statements);
    preceding = Before::Fault;
    return std::nullopt;
  }
  if (header.ending.is(Tok::BLOCK_OPEN)) {
    readBody(header.ending, *result);
    result->range.end = blockEnd;
  }
  preceding = branch && branch->condition ? Before::Condition : Before::Other;
  return result;
}

std::optional<RoleLine> BlockReader::roleLine() {
  if (auto *node = recognize(BlockKind::RoleLines, &Recognizer::roleLine))
    if (const RoleLine result = builder.roleLine(*node);
        !source.statementFailed())
      return result;
  skipBody(BlockKind::RoleLines);
  return std::nullopt;
}

std::optional<ast::Property> BlockReader::property() {
  auto *node = recognize(BlockKind::Properties, &Recognizer::property);
  ast::Property result = node ? builder.property(*node) : ast::Property();
  if (source.statementFailed()) {
    skipBody(BlockKind::Properties);
    return std::nullopt;
  }
  if (header.ending.is(Tok::BLOCK_OPEN))
    readProperties(header.ending, result);
  return result;
}

void BlockReader::readBody(Token opener, ast::Stmt &statement) {
  const llvm::SaveAndRestore host(
      inHost, inHost || llvm::isa<ast::HostStmt, ast::TemplateStmt>(statement));
  llvm::TypeSwitch<ast::Stmt *>(&statement)
      .Case([&](ast::RoleStmt *role) { readRoleLines(opener, *role); })
      .Case([&](ast::PartStmt *part) {
        readProperties(opener, part->definition);
      })
      .Case<ast::NetworkStmt, ast::GroupStmt, ast::ForStmt, ast::IfStmt,
            ast::HostStmt, ast::TemplateStmt>(
          [&](auto *owner) { owner->body = statements(opener); });
}

/// Reads the block of a faulty statement, if it has one, for its own errors.
void BlockReader::skipBody(BlockKind blockKind) {
  Token opener = header.ending;
  if (!opener.is(Tok::BLOCK_OPEN))
    return;
  const llvm::StringRef first =
      header.tokens.empty() ? "" : source.textOf(header.tokens.front());
  scanner.doubtBlocks();
  // The `<` may be the mistake, so the rest of its line is not judged.
  size_t open = 1;
  while (!isBlank(source.restOfLine(header.ending.end)) ||
         !header.ending.is(Tok::BLOCK_OPEN)) {
    scanner.scan(blockKind, opener, header);
    open += header.ending.is(Tok::BLOCK_OPEN) ? 1 : 0;
    open -= header.ending.is(Tok::BLOCK_CLOSE) ? 1 : 0;
    if (open == 0 || !header.ending || header.ending.is(Tok::END))
      return;
  }
  opener = header.ending;

  Speller keyword(first.take_front(16));
  if (!isReservedWord(first) && first != "core" && first != "rack") {
    keyword.consider("role");
    keyword.consider("part");
  }

  const llvm::SaveAndRestore host(inHost, true);
  ast::Property unused;
  ast::RoleStmt unusedRole;
  if (blockKind == BlockKind::Properties || first == "part" ||
      keyword.best() == "part")
    readProperties(opener, unused);
  else if (blockKind == BlockKind::RoleLines || first == "role" ||
           keyword.best() == "role")
    readRoleLines(opener, unusedRole);
  else
    (void)statements(opener);
}

} // namespace

ast::File read(SpecText &source, std::vector<Token> *tokens) {
  const std::scoped_lock guard(antlrMutex());
  ast::File file;
  file.id = source.file;
  if (checkText(source))
    file.statements = BlockReader(source, file.arena, tokens).statements({});
  return file;
}

} // namespace syntax

ast::File parse(FileId file, const SourceManager &sources, DiagEngine &diags) {
  syntax::SpecText source(file, sources.textOf(file), diags);
  return syntax::read(source);
}

} // namespace fabc
