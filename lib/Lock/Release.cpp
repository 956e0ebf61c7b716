#include "fabc/Lock/Release.h"

#include "llvm/Support/GlobPattern.h"

namespace fabc {
namespace {

using namespace ir;
using What = LockRelease::What;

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
  lock.wiring.resize(kept);
  lock.links.resize(kept);
}

/// Marks the links that the release drops, and does the rest of it.
llvm::Error apply(const LockRelease &release, Lock &lock,
                  Store<ConnectionId, bool> &isDropped) {
  // A label may hold brackets, so a pattern is also tried as plain text.
  const auto glob =
      llvm::expectedToOptional(llvm::GlobPattern::create(release.pattern));
  bool isUsed = false;
  const auto fits = [&](llvm::StringRef name) {
    const bool result = name == release.pattern || (glob && glob->match(name));
    isUsed |= result;
    return result;
  };
  for (const ConnectionId id : lock.wiring.ids()) {
    const Connection &link = lock.wiring[id];
    if (!fits(lock.names[link.ends[0].device]) &&
        !fits(lock.names[link.ends[1].device]) && !fits(lock.labelOf(id)))
      continue;
    if (release.what == What::Row)
      isDropped[id] = true;
    else
      forget(lock, id, release.what);
  }
  const auto fitsTrunk = [&](const LockedTrunk &trunk) {
    return fits(lock.names[trunk.panels[0]]) ||
           fits(lock.names[trunk.panels[1]]);
  };
  if (release.what == What::Row)
    llvm::erase_if(lock.trunks, fitsTrunk);
  for (LockedDevice &device : lock.devices)
    if (release.what == What::Row && isSet(device.cards) &&
        fits(lock.names[device.name]))
      device.cards = Symbol::None;
  for (LockedTrunk &trunk : lock.trunks)
    if (release.what == What::Parts && fitsTrunk(trunk))
      trunk.part = Symbol::None;
  if (isUsed)
    return llvm::Error::success();
  return llvm::createStringError(
      fmt::format("`{}` is the label or device of nothing that is locked",
                  release.pattern));
}

} // namespace

llvm::Error releaseRows(Lock &lock, llvm::ArrayRef<LockRelease> releases) {
  Store<ConnectionId, bool> isDropped(lock.wiring.size());
  for (const LockRelease &release : releases)
    if (llvm::Error error = apply(release, lock, isDropped))
      return error;
  dropRows(lock, isDropped);
  return llvm::Error::success();
}

} // namespace fabc
