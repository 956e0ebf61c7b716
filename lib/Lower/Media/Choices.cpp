#include "Choices.h"

#include "fabc/Catalog/PatchCord.h"
#include "fabc/IR/Report.h"
#include "fabc/Support/Codes/Lock.h"
#include "fabc/Support/Codes/Media.h"

namespace fabc::lower::media {
using namespace ir;
namespace {

bool isSameMedium(const Part &left, const Part &right) {
  if (left.module && right.module)
    return haveSameSignal(*left.module, *right.module);
  return left.cable && right.cable && left.family == right.family;
}

Length longestCord(const Catalog &catalog, const Part &module,
                   llvm::ArrayRef<const Part *> cables) {
  Length longest;
  for (const Part *listed : cables) {
    if (!takesCord(catalog, module, *listed))
      continue;
    for (const PartId id : listed->lengths) {
      const Part &cord = catalog[id];
      const Reach *reach = reachOn(*module.module, cord.grade);
      if (reach && cord.length <= reach->length)
        longest = std::max(longest, cord.length);
    }
  }
  return longest;
}

llvm::StringRef describeKind(const Part &part) {
  if (part.module)
    return "a module";
  if (isCord(part))
    return "a fibre cord";
  return isTrunk(part) ? "a trunk" : "a cable with fixed ends";
}

/// The first item that is out of place in the exact list of a link through so
/// many trunks; the list's size if only its length is wrong.
std::optional<size_t> misplacedItem(const Catalog &catalog,
                                    const PartList &list, size_t trunks) {
  const size_t size = list.items.size();
  if (size == 1 && trunks == 0 && isDirect(catalog[list.items[0].part]))
    return std::nullopt;
  if (size != trunks + 3)
    return size;
  for (size_t i = 0; i < size; ++i) {
    const Part &part = catalog[list.items[i].part];
    if (i == 0 || i + 1 == size ? !part.module : !isCord(part))
      return i;
  }
  return std::nullopt;
}

std::string describe(const Catalog &catalog, const PartList &list) {
  std::string text;
  for (const PartList::Item &item : list.items)
    text += (text.empty() ? "" : ", ") + catalog[item.part].name.str();
  return text;
}

} // namespace

const Part *shortestCovering(const Catalog &catalog, const Part &listed,
                             Length route) {
  for (const PartId id : listed.lengths)
    if (catalog[id].length >= route)
      return &catalog[id];
  return nullptr;
}

Choices::Choices(const Fabric &fabric)
    : fabric(fabric), byList(fabric.partLists.size(), nullptr) {}

const Choice &Choices::intern(PartListId list, Choice::Kind kind) {
  std::vector<PartId> parts;
  for (const PartList::Item &item : fabric.partLists[list].items)
    parts.push_back(item.part);
  auto [entry, isNew] = byContent.try_emplace({kind, parts});
  Choice &choice = entry->second;
  if (!isNew)
    return choice;

  choice.kind = kind;
  for (const PartId id : parts) {
    const Part &part = fabric.catalog[id];
    if (part.module)
      choice.modules.push_back({&part, {}});
    else if (!isTrunk(part))
      choice.cables.push_back(&part);
    const auto isKnown = [&](const Part *first) {
      return choice.isExact() || isSameMedium(*first, part);
    };
    if ((part.module || isDirect(part)) && llvm::none_of(choice.media, isKnown))
      choice.media.push_back(&part);
  }
  for (Choice::Option &offer : choice.modules)
    offer.longest = longestCord(fabric.catalog, *offer.module, choice.cables);
  return choice;
}

bool Choices::checkVia(const Link &link, size_t trunks,
                       DiagEngine &diags) const {
  const Statement &statement = fabric.statementOf(link);
  const PartList &list = fabric.partLists[statement.via];
  const std::optional<size_t> index =
      misplacedItem(fabric.catalog, list, trunks);
  if (!index)
    return true;

  const bool isCount = *index == list.items.size();
  const PartList::Item &item = list.items[isCount ? 0 : *index];
  const Part &part = fabric.catalog[item.part];
  const bool atEnd = *index == 0 || *index + 1 == list.items.size();
  DiagBuilder diag =
      isCount
          ? reportLink(diags, fabric, link, diag::MalformedVia, list.range,
                       "`via` names {}, but this link needs a module, {} and a "
                       "module",
                       counted(list.items.size(), "part"),
                       counted(trunks + 1, "cord"))
          : reportLink(diags, fabric, link, diag::MalformedVia, item.range,
                       "{} is {}, but {} belongs here", part.name,
                       describeKind(part), atEnd ? "a module" : "a fibre cord");
  if (trunks > 0)
    diag.note(statement.throughRange, "it passes through {}",
              counted(trunks, "trunk"))
        .help("name the left module, each cord in order and the right module; "
              "a trunk's part is in its own statement");
  else
    diag.help("write `via MODULE, CABLE, MODULE` from left to right, or name a "
              "DAC, ACC, AOC or RJ45 cord alone");
  return false;
}

bool Choices::checkPinned(LinkId id, size_t trunks, DiagEngine &diags) const {
  const Link &link = fabric.links[id];
  const Statement &statement = fabric.statementOf(link);
  const Catalog &catalog = fabric.catalog;
  const PartList &pinned = fabric.partLists[pinnedListOf(id)];
  const auto agrees = [&](const PartList::Item &asked,
                          const PartList::Item &installed) {
    return covers(catalog[asked.part], catalog[installed.part]);
  };
  const PartList *via =
      isSet(statement.via) ? &fabric.partLists[statement.via] : nullptr;
  if (!misplacedItem(catalog, pinned, trunks) &&
      (!via || std::equal(via->items.begin(), via->items.end(),
                          pinned.items.begin(), pinned.items.end(), agrees)))
    return true;
  DiagBuilder diag = reportLink(
      diags, fabric, link, diag::LockClash, via ? via->range : statement.range,
      "this link is locked with {}, which is not what the spec asks for",
      describe(catalog, pinned));
  noteLockRow(diag, fabric, id);
  adviseRecabling(diag, fabric, link);
  return false;
}

bool Choices::check(LinkId id, size_t trunks, DiagEngine &diags) {
  const Link &link = fabric.links[id];
  Choice::Kind kind = Choice::Kind::Use;
  if (isSet(fabric.statementOf(link).via)) {
    if (!checkVia(link, trunks, diags))
      return false;
    kind = Choice::Kind::Via;
  }
  if (isSet(pinnedListOf(id))) {
    if (!checkPinned(id, trunks, diags))
      return false;
    kind = Choice::Kind::Pinned;
  }
  const PartListId list = listOf(id);
  if (!byList[list])
    byList[list] = &intern(list, kind);
  return true;
}

} // namespace fabc::lower::media
