// Makes tree nodes from what the generated parser recognised.
#pragma once

#include "fabc/Syntax/AST.h"

#include "Grammar.h"

#include <variant>

namespace fabc::syntax {

using RoleLine = std::variant<ast::PoolDefinition, ast::RoleSupply>;

/// After it reports an error, what it returns is to be thrown away. Blocks are
/// left empty, for the caller to fill.
class Builder {
public:
  Builder(SpecText &input, llvm::BumpPtrAllocator &allocator)
      : source(input), arena(allocator) {}

  ast::Stmt *statement(Grammar::StatementContext &node);
  RoleLine roleLine(Grammar::RoleLineContext &node);
  ast::Property property(Grammar::PropertyContext &node);

  template <typename T> llvm::ArrayRef<T> copy(llvm::ArrayRef<T> items) {
    return items.empty() ? llvm::ArrayRef<T>() : items.copy(arena);
  }

private:
  using RuleNode = antlr4::ParserRuleContext;

  template <typename T> T *make() { return new (arena.Allocate<T>()) T(); }
  /// Builds each of `nodes` into an array in the arena.
  template <typename N, typename T>
  llvm::ArrayRef<T> each(llvm::ArrayRef<N *> nodes, T (Builder::*build)(N &)) {
    if (nodes.empty())
      return {};
    T *items = arena.Allocate<T>(nodes.size());
    for (size_t i = 0; i < nodes.size(); ++i)
      std::construct_at(items + i, (this->*build)(*nodes[i]));
    return {items, nodes.size()};
  }
  template <typename N, typename T>
  llvm::ArrayRef<T> each(const std::vector<N *> &nodes,
                         T (Builder::*build)(N &)) {
    return each(llvm::ArrayRef<N *>(nodes), build);
  }
  SourceRange rangeOf(const RuleNode &node) const {
    return source.range(tokenOf(node.start).begin, tokenOf(node.stop).end);
  }
  ast::Word word(const antlr4::Token *token) const {
    return {source.textOf(tokenOf(token)), source.range(tokenOf(token))};
  }

  // BuildStatements.cpp
  ast::Stmt *definition(Grammar::StatementContext &node);
  ast::Stmt *scope(Grammar::StatementContext &node);
  ast::Stmt *change(Grammar::StatementContext &node);
  ast::Stmt *wiring(Grammar::StatementContext &node);
  ast::Parameter parameter(Grammar::ParameterContext &node);
  ast::Argument argument(Grammar::ArgumentContext &node);
  ast::Word roleName(const antlr4::Token *token);
  /// Of the rule `reference` or `target`.
  template <typename N> ast::Reference reference(N &node);
  /// Of the rule `end` or `selector`.
  template <typename N> ast::EndPattern end(N &node);
  ast::PortPattern port(Grammar::PortContext &node);
  const ast::Name *portName(Grammar::PortNameContext &node);
  ast::Clause clause(Grammar::ClauseContext &node);
  ast::Clause setting(Grammar::SettingContext &node);

  // BuildValues.cpp
  ast::Value value(Grammar::ValueContext &node);
  const ast::Name *name(Grammar::NameContext &node);
  const ast::Name *string(Grammar::StringContext &node);
  ast::Name *makeName(llvm::ArrayRef<ast::NamePiece> pieces, SourceRange where);
  void checkHyphens(Token text, bool endsName);
  llvm::StringRef unescape(Token text);
  ast::NamePiece hole(Grammar::HoleContext &node);
  ast::NamePiece range(Grammar::RangeContext &node, llvm::StringRef before);
  ast::RangeItem span(Grammar::SpanContext &node);
  ast::NumberExpr *number(Token token);

  const ast::Expr *expression(Grammar::ExpressionContext &node);
  ast::Expr *operand(Grammar::ExpressionContext &node);
  ast::Expr *operand(Grammar::ConjunctionContext &node);
  ast::Expr *operand(Grammar::NegationContext &node);
  ast::Expr *operand(Grammar::ComparisonContext &node);
  ast::Expr *operand(Grammar::SumContext &node);
  ast::Expr *operand(Grammar::ProductContext &node);
  ast::Expr *operand(Grammar::FactorContext &node);
  ast::Expr *operand(Grammar::PrimaryContext &node);
  template <typename N> ast::Expr *chain(N &node);
  template <typename N> ast::Expr *prefixed(N &node, Operator op);
  template <typename N>
  ast::Expr *binary(ast::Expr *left, const antlr4::Token *op, N &right);
  void grow(size_t below, SourceRange where);

  SpecText &source;
  llvm::BumpPtrAllocator &arena;
  /// The depth of the expression or string that was built last.
  size_t height = 0;
  /// Plain names by hash. A flat spec repeats a few ports and parts on every
  /// line, and sharing them saves a quarter of its tree.
  std::array<const ast::NamePiece *, 1024> recentText = {};
};

} // namespace fabc::syntax
