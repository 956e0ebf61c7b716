// A link claims a row of the lock by the names of its devices, so the links of
// a renamed device are allocated afresh. That is harmless if they land where
// they were. Here each device that is gone is paired with a new one of its role
// that has all its known neighbours, and is then known itself, so that a group
// which is renamed as a whole is found a tier at a time.
#include "fabc/Change/Successors.h"

#include "RenameAdvice.h"
#include "Renaming.h"

#include "fabc/Lock/Installed.h"
#include "fabc/Support/Codes/Lock.h"
#include "fabc/Support/NaturalOrder.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace {

using namespace ir;

/// One end of a link.
struct LinkSide {
  ConnectionId link = ConnectionId::None;
  size_t end = 0;
};

class SuccessorFinder {
public:
  SuccessorFinder(const Lock &locked, const Lock &current, const Fabric &source)
      : old(locked), now(current), fabric(source),
        oldRows(diff::devicesByName(old)), newRows(diff::devicesByName(now)),
        known(old.names.size(), Symbol::None), isFree(now.names.size()) {
    for (const Symbol name : known.ids())
      known[name] = now.names.find(old.names[name]);
    for (const LockedDevice &row : now.devices)
      isFree[row.name] = true;
    for (const LockedDevice &row : old.devices)
      if (!isSet(fabric.findDevice(old.names[row.name]))) {
        gone[row.name];
        known[row.name] = Symbol::None;
      } else if (isSet(known[row.name])) {
        isFree[known[row.name]] = false;
      }
  }

  void checkDevices(DiagEngine &diags) {
    constexpr unsigned mostTiers = 16;
    if (gone.empty() || !llvm::is_contained(isFree, true))
      return;
    index();
    for (unsigned tier = 0; tier < mostTiers && pairTier();)
      ++tier;
    for (const auto &[site, heirs] : heirsBySite)
      report(site, heirs, diags);
  }

  void checkCards(DiagEngine &diags) const;

private:
  struct Heir {
    Symbol former, name;
    bool keepsCables = false;
  };
  using Pair = std::pair<Symbol, Symbol>;

  const Terminal &farOf(const Lock &lock, LinkSide side) const {
    return lock.wiring[side.link].ends[1 - side.end];
  }

  void index() {
    for (const ConnectionId id : old.wiring.ids())
      for (const size_t end : {0, 1})
        if (const auto found = gone.find(old.wiring[id].ends[end].device);
            found != gone.end())
          found->second.push_back({id, end});
    for (const ConnectionId id : now.wiring.ids())
      for (const size_t end : {0, 1})
        if (const Symbol device = now.wiring[id].ends[end].device;
            isFree[device]) {
          const Terminal &far = farOf(now, {id, end});
          facing[{far.device, far.port}] = {id, end};
          if (touches.insert({device, far.device}).second)
            newNeighbours[{far.device, newRows[device]->role}].push_back(
                device);
        }
    // Candidates are taken from the back.
    for (auto &[neighbour, devices] : newNeighbours)
      llvm::sort(devices, [&](Symbol left, Symbol right) {
        return isNaturallyBefore(now.names[right], now.names[left]);
      });
  }

  Symbol translate(Symbol name) const {
    return isSet(name) ? now.names.find(old.names[name]) : name;
  }

  /// What the known device at the far end of an old link now has in that port.
  LinkSide facingOf(LinkSide side) const {
    const Terminal &far = farOf(old, side);
    return facing.lookup({known[far.device], translate(far.port)});
  }

  bool hasSameParts(LinkSide was, LinkSide is) const {
    const auto partsOf = [](const Lock &lock, LinkSide side) {
      const Terms &terms = lock.termsOf(side.link);
      auto parts = lock.itemsOf(terms.cables);
      llvm::sort(parts);
      for (const size_t end : {side.end, 1 - side.end})
        parts.push_back(lock.names[terms.modules[end]].str());
      return parts;
    };
    return !isSet(old.termsOf(was.link).cables) ||
           partsOf(old, was) == partsOf(now, is);
  }

  /// Whether `heir` has each link of `former` to a known device. Another part,
  /// or another place, may need other modules and cables.
  bool keepsCables(Symbol former, Symbol heir) const {
    const LockedDevice &was = *oldRows[former], &is = *newRows[heir];
    const bool isAlike = old.names[was.part] == now.names[is.part] &&
                         old.names[was.location] == now.names[is.location];
    return llvm::all_of(gone.find(former)->second, [&](LinkSide side) {
      if (!isSet(known[farOf(old, side).device]))
        return true;
      const LinkSide found = facingOf(side);
      if (!isSet(found.link))
        return false;
      const Terminal &own = now.wiring[found.link].ends[found.end];
      return own.device == heir &&
             own.port == translate(old.wiring[side.link].ends[side.end].port) &&
             (!isAlike || hasSameParts(side, found));
    });
  }

  std::vector<Symbol> knownNeighboursOf(Symbol former) const {
    std::vector<Symbol> neighbours;
    for (const LinkSide side : gone.find(former)->second)
      if (const Symbol far = known[farOf(old, side).device]; isSet(far))
        neighbours.push_back(far);
    llvm::sort(neighbours);
    neighbours.erase(llvm::unique(neighbours), neighbours.end());
    return neighbours;
  }

  /// The new device that is where `former` was.
  Symbol findInPlace(Symbol former, Symbol role) const {
    for (const LinkSide side : gone.find(former)->second)
      if (isSet(known[farOf(old, side).device])) {
        const LinkSide found = facingOf(side);
        if (!isSet(found.link))
          break;
        const Symbol heir = now.wiring[found.link].ends[found.end].device;
        return isFree[heir] && newRows[heir]->role == role &&
                       keepsCables(former, heir)
                   ? heir
                   : Symbol::None;
      }
    return Symbol::None;
  }

  /// The first new device that has all these neighbours.
  Symbol findByNeighbours(llvm::ArrayRef<Symbol> neighbours, Symbol role) {
    std::vector<Symbol> *fewest = nullptr;
    for (const Symbol neighbour : neighbours) {
      const auto found = newNeighbours.find({neighbour, role});
      if (found == newNeighbours.end())
        return Symbol::None;
      while (!found->second.empty() && !isFree[found->second.back()])
        found->second.pop_back();
      if (!fewest || found->second.size() < fewest->size())
        fewest = &found->second;
    }
    for (const Symbol heir : llvm::reverse(*fewest))
      if (isFree[heir] && llvm::all_of(neighbours, [&](Symbol neighbour) {
            return touches.contains({heir, neighbour});
          }))
        return heir;
    return Symbol::None;
  }

  /// Returns whether it has paired any.
  bool pairTier() {
    // A role, a place that has not changed, and neighbours.
    using Likeness = std::tuple<Symbol, Symbol, std::vector<Symbol>>;
    std::map<Likeness, std::array<std::vector<Symbol>, 2>> alike;
    llvm::DenseSet<Symbol> paired;
    for (const bool mustBeInPlace : {true, false})
      for (const auto &[former, sides] : gone) {
        const Symbol role = translate(oldRows[former]->role);
        if (isSet(known[former]) || paired.contains(former) || !isSet(role))
          continue;
        std::vector<Symbol> neighbours = knownNeighboursOf(former);
        const Symbol heir = neighbours.empty() ? Symbol::None
                            : mustBeInPlace
                                ? findInPlace(former, role)
                                : findByNeighbours(neighbours, role);
        if (!isSet(heir))
          continue;
        isFree[heir] = false;
        paired.insert(former);
        const Symbol place = newRows[heir]->location;
        auto &[formers, heirs] =
            alike[{role,
                   place == translate(oldRows[former]->location) ? place
                                                                 : Symbol::None,
                   std::move(neighbours)}];
        formers.push_back(former);
        heirs.push_back(heir);
      }

    // Devices that only their ports tell apart are renamed in order. That S2
    // has the port of T1 does not make it T1.
    std::vector<Heir> found;
    for (auto &[likeness, both] : alike) {
      for (const Lock *lock : {&old, &now})
        llvm::sort(both[lock == &now ? 1 : 0], [&](Symbol left, Symbol right) {
          return isNaturallyBefore(lock->names[left], lock->names[right]);
        });
      for (const auto &[former, heir] : llvm::zip(both[0], both[1]))
        found.push_back({former, heir, keepsCables(former, heir)});
    }
    for (const Heir &heir : found) {
      known[heir.former] = heir.name;
      const auto device = static_cast<DeviceId>(newRows[heir.name]->source);
      heirsBySite[fabric.devices[device].site].push_back(heir);
    }
    return !found.empty();
  }

  void report(SiteId site, llvm::ArrayRef<Heir> heirs,
              DiagEngine &diags) const {
    std::vector<diff::NamePair> names;
    for (const Heir &heir : heirs)
      names.emplace_back(old.names[heir.former], now.names[heir.name]);
    for (const Heir &heir : heirs) {
      if (heir.keepsCables)
        continue;
      DiagBuilder diag = diags.report(
          diag::UndeclaredRename, fabric.sites[site],
          "`{}` takes the place of the locked `{}`, but not its ports and "
          "parts",
          now.names[heir.name], old.names[heir.former]);
      if (diag) {
        std::vector<std::string> statements =
            diff::spellRenames(now.names[newRows[heir.name]->role], names);
        for (std::string &statement : statements)
          statement = fmt::format("`{}`", statement);
        diag.counting("device")
            .note(old.rowAt(oldRows[heir.former]->source), "it is locked here")
            .help("to keep the cables where they are, add {}",
                  listed(statements));
      }
      diag.remedy(LockRelease::What::Row, old.names[heir.former],
                  "to cable it afresh");
    }
  }

  const Lock &old, &now;
  const Fabric &fabric;
  const Store<Symbol, const LockedDevice *> oldRows, newRows;
  /// The new name of each old device; `None` for one that is gone and unpaired.
  Store<Symbol, Symbol> known;
  /// The new devices that are unpaired.
  Store<Symbol, bool> isFree;
  llvm::MapVector<Symbol, std::vector<LinkSide>> gone;
  /// The end at a new device, by the device and port at its far end.
  llvm::DenseMap<Pair, LinkSide> facing;
  llvm::DenseSet<Pair> touches; ///< a new device, and a neighbour
  /// By a neighbour and their role.
  llvm::DenseMap<Pair, std::vector<Symbol>> newNeighbours;
  llvm::MapVector<SiteId, std::vector<Heir>> heirsBySite;
};

// A card under another name is the same case, with one neighbour for each link.
void SuccessorFinder::checkCards(DiagEngine &diags) const {
  llvm::MapVector<Pair, std::vector<LinkSide>> lost; // by host and neighbour
  llvm::DenseSet<Pair> lockedCards;
  for (const ConnectionId id : old.wiring.ids())
    for (const auto &[end, own] : llvm::enumerate(old.wiring[id].ends)) {
      const Symbol host = known[own.device],
                   far = known[farOf(old, {id, end}).device];
      if (!isSet(own.adapter) || !isSet(host) || !isSet(far) || !newRows[host])
        continue;
      lockedCards.insert({host, known[own.adapter]});
      if (!isSet(
              fabric.findAdapter(static_cast<DeviceId>(newRows[host]->source),
                                 old.names[own.adapter])))
        lost[{host, far}].push_back({id, end});
    }
  if (lost.empty())
    return;
  llvm::DenseMap<Pair, size_t> taken;
  for (const ConnectionId id : now.wiring.ids())
    for (const auto &[end, own] : llvm::enumerate(now.wiring[id].ends)) {
      const Terminal &far = farOf(now, {id, end});
      const auto rows = lost.find({own.device, far.device});
      if (!isSet(own.adapter) || rows == lost.end() ||
          lockedCards.contains({own.device, own.adapter}) ||
          taken[rows->first] == rows->second.size())
        continue;
      const LinkSide was = rows->second[taken[rows->first]++];
      if (translate(farOf(old, was).port) == far.port)
        continue;
      const Link &link =
          fabric.links[static_cast<LinkId>(now.links[id].source)];
      const llvm::StringRef card =
          old.names[old.wiring[was.link].ends[was.end].adapter];
      diags
          .report(diag::UndeclaredRename,
                  fabric.statementOf(link).endRanges[end],
                  "`{}` takes the place of the locked card `{}`, but is linked "
                  "to `{}` instead of `{}`",
                  now.describe(id, end), card, now.describe(id, 1 - end),
                  old.describe(was.link, 1 - was.end))
          .counting("link")
          .note(old.rowAt(old.links[was.link].source), "it is locked here")
          .help("to keep the cable where it is, call the card `{}`, or name "
                "the port at the other end",
                card)
          .remedy(LockRelease::What::Row, old.labelOf(was.link),
                  "to cable it afresh");
    }
}

} // namespace

void requireDeclaredRenames(const Lock &locked, const Fabric &fabric,
                            DiagEngine &diags) {
  if (fabric.pinned.claims == locked.links.size())
    return;
  const auto current = lockOf(fabric, phasesOf(locked, fabric), &locked);
  SuccessorFinder finder(locked, *current, fabric);
  finder.checkDevices(diags);
  if (!diags.hasErrors())
    finder.checkCards(diags);
}

std::vector<std::string> suggestRenames(const Lock &before, const Lock &after,
                                        const Changes &changes) {
  std::vector<std::string> statements;
  if (changes.count(DeviceChange::Kind::Removed, /*ofCards=*/false) == 0)
    return statements;
  const diff::Renaming guessed(before, after, Renames::Guessed);
  std::map<llvm::StringRef, std::vector<diff::NamePair>> byRole;
  for (const LockedDevice &row : before.devices)
    if (guessed.isRenamed(row.name) && !changes.names->isRenamed(row.name))
      byRole[before.names[row.role]].emplace_back(
          before.names[row.name], after.names[guessed.device(row.name)]);
  for (const auto &[role, pairs] : byRole)
    llvm::append_range(statements, diff::spellRenames(role, pairs));
  return statements;
}

} // namespace fabc
