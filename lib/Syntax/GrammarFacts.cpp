// ANTLR's automaton has a graph of states for each rule. An edge takes a token,
// calls a rule, or does neither. These are the textbook FIRST, LAST and FOLLOW
// sets on those graphs; the runtime has some of them, but is slow to start.
#include "GrammarFacts.h"

#include "Grammar.h"

namespace fabc::syntax {

class GrammarFacts::AtnWalker {
public:
  AtnWalker(const antlr4::atn::ATN &automaton, GrammarFacts &result);

  const TokenSet &firstOf(size_t rule) { return pointAt(startOf(rule)).next; }
  /// The rules that `rule` calls last must not be recursive or match nothing.
  TokenSet lastOf(size_t rule);
  /// The tokens that `rule` itself names.
  TokenSet tokensOf(size_t rule) const;
  /// Marks the states of `rule` and of all that it calls as an expression's.
  void markExpression(size_t rule);
  /// The keywords of `rule` that an expression can follow before any bracket,
  /// string or block opens.
  TokenSet beforeExpressions(size_t rule) const;
  /// Fills in the points, the followers and the order of the keywords.
  void visitAll();

private:
  static constexpr size_t noRule = SIZE_MAX;

  struct AtnEdge {
    TokenSet tokens;
    size_t callee = noRule;
    /// A state of the same rule: where it goes on after the token or the call.
    size_t target = 0;
  };

  size_t startOf(size_t rule) const {
    return atn.ruleToStartState[rule]->stateNumber;
  }
  const RulePoint &pointAt(size_t state);
  bool leadsToExpression(size_t start) const;

  const antlr4::atn::ATN &atn;
  GrammarFacts &facts;
  std::vector<llvm::SmallVector<AtnEdge, 1>> edges; ///< by state
  /// Each token of each edge with its target, in the order of the grammar.
  std::vector<std::pair<uint32_t, size_t>> tokenTargets;
  std::vector<llvm::SmallVector<size_t, 16>> statesOfRule;
  std::vector<bool> isKnown; ///< by state
  TokenSet openers;          ///< of brackets, strings and blocks
};

GrammarFacts::AtnWalker::AtnWalker(const antlr4::atn::ATN &automaton,
                                   GrammarFacts &result)
    : atn(automaton), facts(result), edges(atn.states.size()),
      statesOfRule(atn.ruleToStartState.size()), isKnown(atn.states.size()) {
  for (uint32_t type = 1; type <= atn.maxTokenType; ++type)
    openers.set(type, Token{type}.opens() || type == Tok::BLOCK_OPEN);
  facts.points.resize(atn.states.size());
  for (const antlr4::atn::ATNState *state : atn.states) {
    if (!state)
      continue;
    statesOfRule[state->ruleIndex].push_back(state->stateNumber);
    // The edges from the end of a rule lead back to all its callers.
    if (state == atn.ruleToStopState[state->ruleIndex]) {
      facts.points[state->stateNumber].canEndRule = true;
      continue;
    }
    for (const auto &transition : state->transitions) {
      AtnEdge &edge = edges[state->stateNumber].emplace_back();
      edge.target = transition->target->stateNumber;
      if (!transition->isEpsilon()) {
        // EOF is negative; it stands at 0, like the lack of a token.
        for (const ssize_t label : transition->label().toList()) {
          const auto type = static_cast<uint32_t>(std::max<ssize_t>(label, 0));
          edge.tokens.set(type);
          tokenTargets.emplace_back(type, edge.target);
        }
      } else if (transition->target ==
                 atn.ruleToStartState[transition->target->ruleIndex]) {
        edge.callee = transition->target->ruleIndex;
        edge.target =
            static_cast<const antlr4::atn::RuleTransition &>(*transition)
                .followState->stateNumber;
        facts.points[state->stateNumber].afterCall = edge.target;
      }
    }
  }
}

// It ends, since an LL(1) grammar has no loop that takes no token.
const GrammarFacts::RulePoint &GrammarFacts::AtnWalker::pointAt(size_t state) {
  RulePoint &point = facts.points[state];
  if (isKnown[state])
    return point;
  for (const AtnEdge &edge : edges[state]) {
    point.next |= edge.tokens;
    bool takesNothing = edge.tokens.none();
    if (edge.callee != noRule) {
      const RulePoint &callee = pointAt(startOf(edge.callee));
      point.next |= callee.next;
      takesNothing = callee.canEndRule;
    }
    if (takesNothing) {
      const RulePoint &target = pointAt(edge.target);
      point.next |= target.next;
      point.canEndRule |= target.canEndRule;
    }
  }
  isKnown[state] = true;
  return point;
}

TokenSet GrammarFacts::AtnWalker::lastOf(size_t rule) {
  TokenSet last;
  for (const size_t state : statesOfRule[rule])
    for (const AtnEdge &edge : edges[state])
      if (pointAt(edge.target).canEndRule)
        last |= edge.callee == noRule ? edge.tokens : lastOf(edge.callee);
  return last;
}

TokenSet GrammarFacts::AtnWalker::tokensOf(size_t rule) const {
  TokenSet tokens;
  for (const size_t state : statesOfRule[rule])
    for (const AtnEdge &edge : edges[state])
      tokens |= edge.tokens;
  return tokens;
}

void GrammarFacts::AtnWalker::markExpression(size_t rule) {
  for (const size_t state : statesOfRule[rule]) {
    if (std::exchange(facts.points[state].inExpression, true))
      return;
    for (const AtnEdge &edge : edges[state]) {
      facts.expressionTokens |= edge.tokens;
      if (edge.callee != noRule)
        markExpression(edge.callee);
    }
  }
}

TokenSet GrammarFacts::AtnWalker::beforeExpressions(size_t rule) const {
  TokenSet tokens;
  for (const size_t state : statesOfRule[rule])
    for (const AtnEdge &edge : edges[state])
      if ((edge.tokens & facts.keywords).any() &&
          leadsToExpression(edge.target))
        tokens |= edge.tokens;
  return tokens;
}

bool GrammarFacts::AtnWalker::leadsToExpression(size_t start) const {
  llvm::SmallVector<size_t> pending = {start};

  std::vector<bool> isSeen(edges.size());
  while (!pending.empty()) {
    const size_t state = pending.pop_back_val();
    if (isSeen[state])
      continue;
    isSeen[state] = true;
    for (const AtnEdge &edge : edges[state]) {
      if (edge.callee == Grammar::RuleExpression)
        return true;
      if (edge.callee != noRule)
        pending.push_back(startOf(edge.callee));
      if ((edge.tokens & openers).none())
        pending.push_back(edge.target);
    }
  }
  return false;
}

void GrammarFacts::AtnWalker::visitAll() {
  for (size_t state = 0; state < edges.size(); ++state)
    pointAt(state);
  for (const auto &[type, target] : tokenTargets) {
    facts.followers[type] |= facts.points[target].next;
    if (facts.keywords[type] && !llvm::is_contained(facts.keywordOrder, type))
      facts.keywordOrder.push_back(type);
  }
}

GrammarFacts::GrammarFacts() {
  const Grammar parser(nullptr);
  const antlr4::atn::ATN &atn = parser.getATN();
  spellings.resize(atn.maxTokenType + 1);
  followers.resize(atn.maxTokenType + 1);
  for (uint32_t type = 1; type <= atn.maxTokenType; ++type) {
    const std::string quoted(parser.getVocabulary().getLiteralName(type));
    if (quoted.empty())
      continue;
    spellings[type] = quoted.substr(1, quoted.size() - 2);
    if (isWordStart(spellings[type].front())) {
      keywords.set(type);
      keywordsByInitial[bucketOf(spellings[type])].push_back(type);
    }
  }

  AtnWalker walker(atn, *this);
  walker.visitAll();
  walker.markExpression(Grammar::RuleExpression);
  statementStarts = walker.firstOf(Grammar::RuleStatement);
  nameStarts = walker.firstOf(Grammar::RuleName);
  namePieceStarts = walker.firstOf(Grammar::RulePiece);
  expressionStarts = walker.firstOf(Grammar::RuleExpression);
  operandEnds = walker.lastOf(Grammar::RulePrimary);
  comparisons = walker.tokensOf(Grammar::RuleComparison);
  reserved = (statementStarts & keywords &
              ~walker.tokensOf(Grammar::RuleYieldingWord)) |
             walker.tokensOf(Grammar::RuleOtherReservedWord);
  expressionStatements = reserved & statementStarts &
                         walker.beforeExpressions(Grammar::RuleStatement);
}

std::vector<llvm::StringRef>
GrammarFacts::keywordsIn(const TokenSet &tokens) const {
  std::vector<llvm::StringRef> words;
  for (const uint32_t type : keywordOrder)
    if (tokens[type])
      words.emplace_back(spellings[type]);
  return words;
}

Prospect GrammarFacts::prospectOf(antlr4::Parser &parser) const {
  const RulePoint *point = &points[parser.getState()];
  Prospect prospect{point->next, point->inExpression};
  for (const antlr4::RuleContext *rule = parser.getContext();
       point->canEndRule && rule->parent;
       rule = static_cast<const antlr4::RuleContext *>(rule->parent)) {
    point = &points[points[rule->invokingState].afterCall];
    prospect.tokens |= point->next;
  }
  return prospect;
}

} // namespace fabc::syntax
