#include "fabc/Analysis/Compare.h"

#include "llvm/Support/MathExtras.h"

#include <vector>

namespace fabc {
namespace {

using ir::Connection;
using ir::ConnectionId;
using ir::Terminal;

uint64_t hashOf(const Terminal &end) {
  uint64_t hash = 0;
  for (const ir::Symbol name : {end.device, end.adapter, end.port}) {
    hash = (hash ^ indexOf(name)) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 29;
  }
  return hash;
}

/// The same for both orders of the ends.
uint64_t hashOf(const Connection &key) {
  return hashOf(key.ends[0]) + hashOf(key.ends[1]);
}

/// What a pass compares of a connection.
using KeyOf = Connection (*)(const Connection &);

Connection whole(const Connection &connection) { return connection; }
Connection pairOnly(const Connection &connection) { return connection.pair(); }
Connection keepingFirst(const Connection &connection) {
  return {{connection.ends[0], connection.ends[1].owner()}};
}
Connection keepingSecond(const Connection &connection) {
  return {{connection.ends[0].owner(), connection.ends[1]}};
}

/// The unmatched connections of a table, in hash chains made of ids alone: a
/// map of keys would take several times the memory of the table itself.
class Unmatched {
public:
  Unmatched(const ir::Wiring &table,
            const Store<ConnectionId, ConnectionId> &partners, KeyOf keyOf)
      : wiring(table), key(keyOf),
        heads(llvm::NextPowerOf2(llvm::count(partners, ConnectionId::None)),
              ConnectionId::None),
        next(table.size(), ConnectionId::None) {
    for (const ConnectionId id : llvm::reverse(table.ids()))
      if (!isSet(partners[id]))
        next[id] = std::exchange(headOf(key(wiring[id])), id);
  }

  /// Removes and returns the first with that key.
  ConnectionId take(const Connection &wanted) {
    for (ConnectionId *link = &headOf(wanted); isSet(*link);
         link = &next[*link])
      if (key(wiring[*link]).hasPositionOf(wanted))
        return std::exchange(*link, next[*link]);
    return ConnectionId::None;
  }

private:
  ConnectionId &headOf(const Connection &wanted) {
    return heads[hashOf(wanted) & (heads.size() - 1)];
  }

  const ir::Wiring &wiring;
  KeyOf key;
  std::vector<ConnectionId> heads;
  Store<ConnectionId, ConnectionId> next;
};

} // namespace

Matching matchWiring(const ir::Wiring &left, const ir::Wiring &right) {
  using Partners = Store<ConnectionId, ConnectionId>;
  Matching matching{Partners(left.size(), ConnectionId::None),
                    Partners(right.size(), ConnectionId::None)};
  size_t open = std::min(left.size(), right.size());

  // As in a diff of text, most tables have a common start and end.
  const auto joinIfSame = [&](size_t inLeft, size_t inRight) {
    const auto one = static_cast<ConnectionId>(inLeft),
               other = static_cast<ConnectionId>(inRight);
    if (open == 0 || !left[one].hasPositionOf(right[other]))
      return false;
    matching.join(one, other);
    --open;
    return true;
  };
  for (size_t index = 0; joinIfSame(index, index);)
    ++index;
  for (size_t back = 1; joinIfSame(left.size() - back, right.size() - back);)
    ++back;

  const auto pass = [&](KeyOf leftKey, std::initializer_list<KeyOf> rightKeys) {
    if (open == 0)
      return;
    Unmatched candidates(left, matching.rightOf, leftKey);
    for (const ConnectionId id : right.ids())
      for (const KeyOf rightKey : rightKeys) {
        if (isSet(matching.leftOf[id]))
          break;
        if (const ConnectionId found = candidates.take(rightKey(right[id]));
            isSet(found)) {
          matching.join(found, id);
          --open;
        }
      }
  };
  pass(whole, {whole});
  pass(keepingFirst, {keepingFirst, keepingSecond});
  pass(keepingSecond, {keepingFirst, keepingSecond});
  pass(pairOnly, {pairOnly});
  return matching;
}

} // namespace fabc
