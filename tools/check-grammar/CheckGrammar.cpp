// Asks the generated parser what test/Syntax/grammar*.test need to know.
//
//   check-grammar conflicts          decisions that one token cannot make
//   check-grammar sample-conflicts   the same, of Conflicts.g4
//   check-grammar keywords           the statements' and the reserved, as JSON
//   check-grammar verdicts FILE      on each spec of a JSON array, as JSON
#include "fabc/Syntax/Parser.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

#include "Grammar.h"

#include "Conflicts.h"

namespace fabc::syntax {
namespace {

namespace json = llvm::json;

/// Prints each token that two alternatives of a decision can both start with,
/// and returns the exit status. The sets are ANTLR's, not those of fabc.
int reportConflicts(const antlr4::Parser &parser) {
  const antlr4::atn::ATN &atn = parser.getATN();
  size_t conflicts = 0;
  for (antlr4::atn::DecisionState *decision : atn.decisionToState) {
    const std::string &rule = parser.getRuleNames()[decision->ruleIndex];
    std::set<ssize_t> taken;
    for (const antlr4::misc::IntervalSet &lookahead :
         antlr4::atn::LL1Analyzer(atn).getDecisionLookahead(decision)) {
      // ANTLR gives none where it cannot tell, as after a predicate.
      if (lookahead.isEmpty()) {
        llvm::outs() << rule << ": an alternative has no lookahead\n";
        ++conflicts;
      }
      for (const ssize_t type : lookahead.toList())
        if (!taken.insert(type).second) {
          llvm::outs() << rule << ": two alternatives start with "
                       << parser.getVocabulary().getDisplayName(type) << '\n';
          ++conflicts;
        }
    }
  }
  llvm::outs() << atn.decisionToState.size() << " decisions, " << conflicts
               << " conflicts\n";
  return conflicts == 0 ? 0 : 1;
}

json::Value keywords() {
  const GrammarFacts &facts = grammarFacts();
  return json::Object{{"statements", facts.keywordsIn(facts.statementStarts)},
                      {"reserved", facts.keywordsIn(facts.reserved)}};
}

/// The tokens of the whole file; nothing if the scanner finds a mistake.
std::optional<std::vector<Token>> scanWhole(SpecText &source) {
  if (!checkText(source))
    return std::nullopt;
  Scanner scanner(source);
  BlockStack open;
  Header header;
  std::vector<Token> tokens;
  do {
    scanner.scan(open.kind(), open.opener(), header);
    if (source.statementFailed())
      return std::nullopt;
    open.follow(header);
    llvm::append_range(tokens, header.tokens);
    if (header.ending)
      tokens.push_back(header.ending);
    if (header.ending.is(Tok::BLOCK_CLOSE))
      tokens.push_back({Tok::END, header.ending.end, header.ending.end});
  } while (header.ending);
  return tokens;
}

/// What the rule `spec` says of a text, and the errors of fabc's own parser.
json::Value verdictOn(llvm::StringRef text) {
  SourceManager sources;
  const FileId file =
      sources.add("spec.fab", llvm::MemoryBuffer::getMemBufferCopy(text));
  DiagEngine unseen;
  SpecText source(file, sources.textOf(file), unseen);
  std::optional<std::vector<Token>> tokens = scanWhole(source);
  const char *verdict = !tokens                                 ? "unscanned"
                        : Recognizer(source).wholeFile(*tokens) ? "accepted"
                                                                : "refused";
  DiagEngine diags;
  parse(file, sources, diags);
  json::Array errors;
  for (const Diagnostic &error : diags.diagnostics())
    errors.push_back(error.code->name.str() + ": " + error.message);
  return json::Object{{"grammar", verdict}, {"errors", std::move(errors)}};
}

llvm::Expected<json::Value> verdictsOn(llvm::StringRef path) {
  auto contents = llvm::MemoryBuffer::getFile(path);
  if (!contents)
    return llvm::createFileError(path, contents.getError());
  auto specs = json::parse<std::vector<std::string>>((*contents)->getBuffer());
  if (!specs)
    return specs.takeError();
  json::Array verdicts;
  for (const std::string &spec : *specs)
    verdicts.push_back(verdictOn(spec));
  return json::Value(std::move(verdicts));
}

int obey(llvm::ArrayRef<const char *> arguments) {
  const llvm::ExitOnError exitOnError("check-grammar: ", 2);
  const llvm::StringRef command = arguments.empty() ? "" : arguments.front();
  if (command == "conflicts")
    return reportConflicts(Grammar(nullptr));
  if (command == "sample-conflicts")
    return reportConflicts(fabc_grammar::Conflicts(nullptr));
  if (command == "keywords")
    llvm::outs() << keywords();
  else if (command == "verdicts" && arguments.size() == 2)
    llvm::outs() << exitOnError(verdictsOn(arguments[1]));
  else
    exitOnError(llvm::createStringError(
        "expected conflicts, sample-conflicts, keywords or verdicts FILE"));
  return 0;
}

} // namespace
} // namespace fabc::syntax

int main(int argc, const char **argv) {
  return fabc::syntax::obey({argv + 1, argv + argc});
}
