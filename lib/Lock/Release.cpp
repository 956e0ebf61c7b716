#include "fabc/Lock/Release.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/GlobPattern.h"

namespace fabc {
namespace {

using namespace ir;
using What = LockRelease::What;

constexpr const char *globMarks = "*?[{\\";

void forget(Lock &lock, ConnectionId id, What what) {
  LockedLink &link = lock.links[id];
  if (what == What::Label) {
    link.label = Symbol::None;
    return;
  }
  Terms terms = lock.termsOf(id);
  terms.cables = link.cableIds = Symbol::None;
  if (what == What::Parts)
    terms.speed = {};
  else
    link.positions = Symbol::None;
  link.terms = lock.intern(terms);
}

void dropRows(Lock &lock, const Store<ConnectionId, bool> &isDropped) {
  const auto movedFrom = std::exchange(lock.movedFrom, {});
  const auto order = std::exchange(lock.order, {});
  size_t kept = 0;
  for (const ConnectionId id : lock.wiring.ids()) {
    if (isDropped[id])
      continue;
    const auto to = static_cast<ConnectionId>(kept++);
    lock.wiring[to] = lock.wiring[id];
    lock.links[to] = lock.links[id];
    if (const auto found = movedFrom.find(id); found != movedFrom.end())
      lock.movedFrom[to] = found->second;
    if (const auto found = order.find(id); found != order.end())
      lock.order[to] = found->second;
  }
  lock.releasedLinks += lock.wiring.size() - kept;
  lock.wiring.resize(kept);
  lock.links.resize(kept);
}

/// The patterns of the releases of one kind.
class Patterns {
public:
  Patterns(llvm::ArrayRef<LockRelease> releases, What what) {
    for (const LockRelease &release : releases) {
      // A label may hold brackets, so a pattern is also tried as plain text.
      if (release.what != what ||
          !isUsed.insert({release.pattern, false}).second)
        continue;
      if (release.pattern.find_first_of(globMarks) != std::string::npos)
        if (auto glob = llvm::expectedToOptional(
                llvm::GlobPattern::create(release.pattern)))
          globs.emplace_back(release.pattern, std::move(*glob));
    }
  }

  bool empty() const { return isUsed.empty(); }
  bool wasUsed(llvm::StringRef pattern) const { return isUsed.lookup(pattern); }

  /// Whether a pattern fits one of the names.
  bool fit(std::initializer_list<llvm::StringRef> names) {
    bool result = false;
    for (const llvm::StringRef name : names) {
      if (const auto plain = isUsed.find(name); plain != isUsed.end())
        result = plain->second = true;
      for (const auto &[pattern, glob] : globs)
        if (glob.match(name))
          result = isUsed[pattern] = true;
    }
    return result;
  }

private:
  llvm::StringMap<bool> isUsed;
  std::vector<std::pair<llvm::StringRef, llvm::GlobPattern>> globs;
};

/// Marks the links that the releases drop, and does the rest of them.
void apply(What what, Patterns &patterns, Lock &lock,
           Store<ConnectionId, bool> &isDropped) {
  for (const ConnectionId id : lock.wiring.ids()) {
    const auto &[a, b] = lock.wiring[id].ends;
    if (!patterns.fit(
            {lock.names[a.device], lock.names[b.device], lock.labelOf(id)}))
      continue;
    if (what == What::Row)
      isDropped[id] = true;
    else
      forget(lock, id, what);
  }
  const auto fitsTrunk = [&](const LockedTrunk &trunk) {
    return patterns.fit(
        {lock.names[trunk.panels[0]], lock.names[trunk.panels[1]]});
  };
  if (what == What::Row)
    llvm::erase_if(lock.trunks, fitsTrunk);
  for (LockedDevice &device : lock.devices)
    if (what == What::Row && isSet(device.cards) &&
        patterns.fit({lock.names[device.name]}))
      device.cards = Symbol::None;
  for (LockedTrunk &trunk : lock.trunks)
    if (what == What::Parts && fitsTrunk(trunk))
      trunk.part = Symbol::None;
}

/// The names of all that releases of the kind could apply to and these do not,
/// sorted.
std::vector<std::string> sparedNames(const Lock &lock, What what,
                                     Patterns &patterns) {
  std::vector<std::string> spared;
  const auto spare = [&](std::initializer_list<llvm::StringRef> names) {
    if (!patterns.fit(names))
      spared.insert(spared.end(), names.begin(), names.end());
  };
  for (const ConnectionId id : lock.wiring.ids()) {
    const auto &[a, b] = lock.wiring[id].ends;
    spare({lock.names[a.device], lock.names[b.device], lock.labelOf(id)});
  }
  for (const LockedTrunk &trunk : lock.trunks)
    if (what == What::Row || what == What::Parts)
      spare({lock.names[trunk.panels[0]], lock.names[trunk.panels[1]]});
  for (const LockedDevice &device : lock.devices)
    if (what == What::Row && isSet(device.cards))
      spare({lock.names[device.name]});
  llvm::sort(spared);
  return spared;
}

llvm::StringRef commonPrefix(llvm::StringRef one, llvm::StringRef other) {
  return one.take_front(std::ranges::mismatch(one, other).in1 - one.begin());
}

constexpr std::array allKinds = {What::Row, What::Parts, What::Positions,
                                 What::Label};

} // namespace

llvm::Error releaseRows(Lock &lock, llvm::ArrayRef<LockRelease> releases) {
  Store<ConnectionId, bool> isDropped(lock.wiring.size());
  for (const What what : allKinds) {
    Patterns patterns(releases, what);
    if (patterns.empty())
      continue;
    apply(what, patterns, lock, isDropped);
    for (const LockRelease &release : releases)
      if (release.what == what && !patterns.wasUsed(release.pattern))
        return llvm::createStringError(
            fmt::format("`{}` is the label or device of nothing that is locked",
                        release.pattern));
  }
  dropRows(lock, isDropped);
  return llvm::Error::success();
}

std::vector<LockRelease> foldReleases(const Lock &lock,
                                      llvm::ArrayRef<LockRelease> exact) {
  std::vector<LockRelease> folded;
  for (const What what : allKinds) {
    Patterns patterns(exact, what);
    if (patterns.empty())
      continue;
    const std::vector<std::string> spared = sparedNames(lock, what, patterns);
    const auto sparesAll = [&](llvm::StringRef prefix) {
      const auto next = llvm::lower_bound(spared, prefix);
      return prefix.find_first_of(globMarks) == llvm::StringRef::npos &&
             (next == spared.end() || !next->starts_with(prefix));
    };
    std::vector<llvm::StringRef> names;
    for (const LockRelease &release : exact)
      if (release.what == what)
        names.push_back(release.pattern);
    llvm::sort(names);
    for (size_t first = 0, last = 0; first < names.size(); first = ++last) {
      while (last + 1 < names.size() &&
             sparesAll(commonPrefix(names[first], names[last + 1])))
        ++last;
      folded.push_back({what, commonPrefix(names[first], names[last]).str() +
                                  (first == last ? "" : "*")});
    }
  }
  return folded;
}

} // namespace fabc
