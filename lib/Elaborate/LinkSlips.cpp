#include "LinkSlips.h"

#include "fabc/Support/Codes/Elaborate.h"

#include "llvm/ADT/bit.h"

namespace fabc::elab {
namespace {

using namespace ir;

struct Made {
  LinkId first = LinkId::None;
  uint64_t links = 0;
  uint64_t hash = 0; ///< of those links, in order
};

Store<StatementId, Made> linksByStatement(const Fabric &fabric) {
  Store<StatementId, Made> made(fabric.statements.size());
  const auto mix = [](Made &into, uint64_t high, uint64_t low) {
    constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    into.hash = (llvm::rotl(into.hash, 29) ^ (high << 32U) ^ low) * goldenRatio;
  };
  for (const LinkId id : fabric.links.ids()) {
    const Link &link = fabric.links[id];
    Made &own = made[link.statement];
    if (own.links++ == 0)
      own.first = id;
    for (const End &end : link.ends)
      mix(own, indexOf(end.device), indexOf(end.adapter));
    mix(own, indexOf(link.label), static_cast<uint32_t>(link.routeMm));
    const auto [left, right] = fabric.intent.requestsOf(id);
    mix(own, indexOf(left), indexOf(right));
  }
  for (const Patch &patch : fabric.patches)
    mix(made[fabric.links[patch.link].statement], 0, indexOf(patch.panel));
  return made;
}

std::vector<PartId> partsOf(const Fabric &fabric, const Statement &statement) {
  std::vector<PartId> parts;
  if (const PartListId list =
          isSet(statement.via) ? statement.via : statement.use;
      isSet(list))
    for (const PartList::Item &item : fabric.partLists[list].items)
      parts.push_back(item.part);
  return parts;
}

void checkArrow(const Fabric &fabric, const Link &link, DiagEngine &diags) {
  static constexpr std::array<llvm::StringLiteral, 3> tiers = {"leaf", "spine",
                                                               "core"};
  const auto tierOf = [&](const End &end) {
    return llvm::find(tiers,
                      fabric.roles[fabric.devices[end.device].role].name);
  };
  const auto *from = tierOf(link.a()), *to = tierOf(link.b());
  if (from == tiers.end() || to >= from)
    return;
  diags
      .report(diag::ArrowReversed, fabric.statementOf(link).range,
              "this arrow points from a {} to a {}, so it counts as an uplink "
              "of the {}",
              *from, *to, *from)
      .help("an arrow points towards the core; swap the ends");
}

} // namespace

void warnOfLinkSlips(const Fabric &fabric, DiagEngine &diags) {
  const Store<StatementId, Made> made = linksByStatement(fabric);
  std::map<
      std::tuple<uint64_t, uint64_t, NetworkId, Speed, std::vector<PartId>>,
      SourceRange>
      seen;
  for (const StatementId id : made.ids()) {
    const auto &[first, links, hash] = made[id];
    if (links == 0)
      continue;
    checkArrow(fabric, fabric.links[first], diags);
    const Statement &statement = fabric.statements[id];
    const SourceRange earlier =
        seen.try_emplace({hash, links, statement.network, statement.speed,
                          partsOf(fabric, statement)},
                         statement.range)
            .first->second;
    if (earlier != statement.range)
      diags
          .report(diag::RepeatedLinks, statement.range,
                  "this makes the same {} as an earlier statement, so twice as "
                  "many are built",
                  links == 1 ? "link" : counted(links, "link"))
          .note(earlier, "the earlier one is here")
          .help("delete one; for two cables between a pair, write `count 2`");
  }
}

} // namespace fabc::elab
