#include "SharedCords.h"

namespace fabc::diff {
using namespace ir;
namespace {

/// The links on some cords of one lock.
class CordUsers {
public:
  explicit CordUsers(const Lock &source) : lock(source) {}

  void watch(ConnectionId link) {
    for (const std::string &cord : lock.cordIdsOf(link))
      users[cord];
  }
  void find() {
    for (const ConnectionId link : lock.wiring.ids())
      if (lock.links[link].cableIds != LockedLink::afterEndA)
        for (const std::string &cord : lock.cordIdsOf(link))
          if (const auto found = users.find(cord); found != users.end())
            found->second.push_back(link);
  }

  bool isInCageOf(ConnectionId link, ConnectionId other, size_t end) const {
    return llvm::any_of(llvm::seq<size_t>(2), [&](size_t own) {
      return lock.wiring[link].ends[own].device ==
                 lock.wiring[other].ends[end].device &&
             lock.links[link].cages[own] == lock.links[other].cages[end];
    });
  }
  /// The links that have the same plug at that end.
  llvm::SmallVector<ConnectionId> onPlugOf(ConnectionId link,
                                           size_t end) const {
    llvm::SmallVector<ConnectionId> found;
    for (const std::string &cord : lock.cordIdsOf(link))
      for (const ConnectionId other : users.at(cord))
        if (isInCageOf(other, link, end))
          found.push_back(other);
    return found;
  }
  /// "-A2" of `J01-A2`.
  llvm::StringRef legOf(ConnectionId link, size_t end) const {
    llvm::StringRef port = lock.names[lock.wiring[link].ends[end].port];
    return port.consume_front(lock.names[lock.links[link].cages[end]]) ? port
                                                                       : "";
  }

private:
  const Lock &lock;
  llvm::StringMap<llvm::SmallVector<ConnectionId, 4>> users;
};

} // namespace

// A cable that links share is named after a cage, or a port that is split.
bool hasCableToItself(const Lock &lock, ConnectionId id) {
  const Symbol ids = lock.links[id].cableIds;
  return ids == LockedLink::afterEndA || !isSet(ids) ||
         llvm::any_of(llvm::seq<size_t>(2), [&](size_t end) {
           return lock.cableIdsOf(id).front() ==
                  fmt::format("{}:{}",
                              lock.names[lock.wiring[id].ends[end].device],
                              lock.portOf(id, end));
         });
}

void markOtherLegs(const Lock &old, const Lock &now, const Matching &matching,
                   Changes &changes) {
  CordUsers before(old), after(now);
  std::vector<LinkChange *> moved;
  for (LinkChange &change : changes.links)
    if (change.kind == LinkChange::Kind::Moved && !change.changesCables &&
        !(hasCableToItself(old, change.before) &&
          hasCableToItself(now, change.after))) {
      moved.push_back(&change);
      before.watch(change.before);
      after.watch(change.after);
    }
  if (moved.empty())
    return;
  before.find();
  after.find();
  for (LinkChange *change : moved)
    for (const size_t end : {0, 1}) {
      if (!change->hasMoved[end])
        continue;
      const size_t oldEnd = change->endBefore(end);
      const auto staysBehind = [&](ConnectionId other) {
        const ConnectionId is = matching.rightOf[other];
        return isSet(is) && !after.isInCageOf(is, change->after, end);
      };
      const auto isThereAlready = [&](ConnectionId other) {
        const ConnectionId was = matching.leftOf[other];
        return isSet(was) && !before.isInCageOf(was, change->before, oldEnd);
      };
      change->changesCables |=
          before.legOf(change->before, oldEnd) !=
              after.legOf(change->after, end) ||
          llvm::any_of(before.onPlugOf(change->before, oldEnd), staysBehind) ||
          llvm::any_of(after.onPlugOf(change->after, end), isThereAlready);
    }
}

} // namespace fabc::diff
