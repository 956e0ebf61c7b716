#include "LinkSlips.h"

#include "fabc/Support/Codes/Elaborate.h"

#include "llvm/ADT/bit.h"

namespace fabc::elab {
namespace {

using namespace ir;

struct Made {
  uint64_t links = 0;
  uint64_t hash = 0; ///< of those links, in order

  void mix(uint64_t high, uint64_t low) {
    constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;
    hash = (llvm::rotl(hash, 29) ^ (high << 32U) ^ low) * goldenRatio;
  }
  void add(const Fabric &fabric, LinkId id) {
    const Link &link = fabric.links[id];
    ++links;
    for (const End &end : link.ends)
      mix(indexOf(end.device), indexOf(end.adapter));
    mix(indexOf(fabric.givenLabelOf(link)),
        static_cast<uint32_t>(fabric.routeLengthOf(link).thousandths));
    const auto [left, right] = fabric.intent.requestsOf(id);
    mix(indexOf(left), indexOf(right));
  }
};

/// In most specs no two statements start with the same link.
bool mayRepeat(const Fabric &fabric,
               const Store<StatementId, LinkId> &firstLinks) {
  std::vector<uint64_t> hashes;
  for (const LinkId first : firstLinks)
    if (Made made; isSet(first)) {
      made.add(fabric, first);
      hashes.push_back(made.hash);
    }
  llvm::sort(hashes);
  return std::adjacent_find(hashes.begin(), hashes.end()) != hashes.end();
}

Store<StatementId, Made> linksByStatement(const Fabric &fabric) {
  Store<StatementId, Made> made(fabric.statements.size());
  for (const LinkId id : fabric.links.ids())
    made[fabric.links[id].statement].add(fabric, id);
  for (const Patch &patch : fabric.patches)
    made[fabric.links[patch.link].statement].mix(0, indexOf(patch.panel));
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

void warnOfLinkSlips(const Fabric &fabric,
                     const Store<StatementId, LinkId> &firstLinks,
                     DiagEngine &diags) {
  const auto made = mayRepeat(fabric, firstLinks) ? linksByStatement(fabric)
                                                  : Store<StatementId, Made>();
  std::map<
      std::tuple<uint64_t, uint64_t, NetworkId, Speed, std::vector<PartId>>,
      SourceRange>
      seen;
  for (const StatementId id : firstLinks.ids()) {
    if (!isSet(firstLinks[id]))
      continue;
    checkArrow(fabric, fabric.links[firstLinks[id]], diags);
    if (made.empty())
      continue;
    const auto &[links, hash] = made[id];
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
