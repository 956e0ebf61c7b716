// The changes that let a later mistake through: to assertions, to the policy on
// warnings, and to the lock.
#include "fabc/Change/Changes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

using namespace ir;

std::string spell(const Condition &condition, bool isOperand = false) {
  std::vector<std::string> operands;
  for (const Condition &operand : condition.operands)
    operands.push_back(
        spell(operand, condition.kind == Condition::Kind::Operation));
  switch (condition.kind) {
  case Condition::Kind::Number:
    return condition.number.str();
  case Condition::Kind::Truth:
    return condition.truth ? "true" : "false";
  case Condition::Kind::Text:
    return condition.role.empty() || condition.role == condition.text
               ? condition.text.str()
               : fmt::format("{} = {}", condition.text, condition.role);
  case Condition::Kind::Metric:
  case Condition::Kind::Function:
    return fmt::format("{}({})", condition.text, llvm::join(operands, ", "));
  case Condition::Kind::Operation:
    break;
  }
  const std::string text =
      fmt::format("{}{} {}", operands.size() == 2 ? operands[0] + ' ' : "",
                  spelling(condition.op), operands.back());
  return isOperand ? '(' + text + ')' : text;
}

/// A statement's word and the rest of it.
using Safeguard = std::pair<llvm::StringRef, std::string>;
using Safeguards =
    llvm::MapVector<Safeguard, SourceRange, std::map<Safeguard, unsigned>>;

Safeguards safeguardsOf(const Intent &intent) {
  Safeguards found;
  for (const Assertion &assertion : intent.assertions)
    found.insert(
        {{"assert", spell(assertion.condition) +
                        (assertion.isInEveryPhase ? " in every phase" : "")},
         assertion.range});
  if (intent.requireQualified.isValid())
    found.insert({{"require", "qualified"}, intent.requireQualified});
  for (const NameAt &code : intent.denied)
    found.insert({{"deny", code.text.str()}, code.range});
  for (const NameAt &code : intent.allowed)
    found.insert({{"allow", code.text.str()}, code.range});
  return found;
}

void compareLocks(const Lock *before, const Lock *after,
                  std::vector<SafeguardChange> &changes) {
  if (before && after) {
    // A `rename` may have changed either since it was read.
    if (before->text == after->text)
      return;
    if (const Changes rows = findChanges({*before}, {*after}); !rows.empty())
      changes.push_back({"lock", "changed", rows.describe(), {}});
  } else if (const Lock *only = before ? before : after) {
    changes.push_back({"lock",
                       before ? "removed" : "added",
                       counted(only->links.size(), "link"),
                       {}});
  }
}

} // namespace

std::vector<SafeguardChange> compareSafeguards(const Version &before,
                                               const Version &after) {
  const Safeguards old = safeguardsOf(before.fabric->intent);
  const Safeguards now = safeguardsOf(after.fabric->intent);
  std::vector<SafeguardChange> changes;
  for (const auto &[safeguard, range] : old)
    if (!now.contains(safeguard))
      changes.push_back({safeguard.first, "removed", safeguard.second, range});
  for (const auto &[safeguard, range] : now)
    if (!old.contains(safeguard))
      changes.push_back({safeguard.first, "added", safeguard.second, range});
  compareLocks(before.compiledWith, after.compiledWith, changes);
  return changes;
}

} // namespace fabc
