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
Connection firstOnly(const Connection &connection) {
  return {{connection.ends[0], Terminal()}};
}
Connection secondOnly(const Connection &connection) {
  return {{connection.ends[1], Terminal()}};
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

/// The unmatched connections that share a port. Each has two ports, so they
/// form paths and rings, in which a left one and a right one take turns.
class SharedPorts {
public:
  SharedPorts(const ir::Wiring &left, const ir::Wiring &right,
              Matching &partial, Likelihood likelihood)
      : matching(partial), edgesOfLeft(left.size(), {none, none}),
        edgesOfRight(right.size(), {none, none}) {
    for (const size_t kept : {0, 1}) {
      Unmatched ports(left, matching.rightOf, kept ? secondOnly : firstOnly);
      for (const ConnectionId id : right.ids())
        for (const size_t side : {0, 1}) {
          if (isSet(matching.leftOf[id]) || edgesOfRight[id][side] != none)
            continue;
          const ConnectionId found =
              ports.take({{right[id].ends[side], Terminal()}});
          const unsigned weight =
              isSet(found) ? likelihood(found, kept, id) : 0;
          if (weight == 0)
            continue;
          edgesOfLeft[found][kept] = edgesOfRight[id][side] = edges.size();
          edges.push_back({found, id, weight});
        }
    }
  }

  /// Returns how many it has matched.
  size_t matchMost() {
    size_t count = 0;
    // Paths are walked from an end. What is then left is rings.
    for (const bool takesRings : {false, true})
      for (uint32_t edge = 0; edge < edges.size(); ++edge)
        for (const bool goesLeft : {false, true})
          if (!edges[edge].isWalked &&
              (takesRings || nextOf(edge, !goesLeft) == none))
            count += matchAlong(walk(edge, goesLeft), takesRings);
    return count;
  }

private:
  static constexpr uint32_t none = UINT32_MAX;

  struct Edge {
    ConnectionId left, right;
    unsigned weight;
    bool isWalked = false;
  };

  uint32_t nextOf(uint32_t edge, bool goesLeft) const {
    const auto &both = goesLeft ? edgesOfLeft[edges[edge].left]
                                : edgesOfRight[edges[edge].right];
    return both[both[0] == edge ? 1 : 0];
  }

  std::vector<uint32_t> walk(uint32_t edge, bool goesLeft) {
    std::vector<uint32_t> path;
    for (; edge != none && !edges[edge].isWalked; goesLeft = !goesLeft) {
      edges[edge].isWalked = true;
      path.push_back(edge);
      edge = nextOf(edge, goesLeft);
    }
    return path;
  }

  /// Takes every other edge. On a path of an even number of them, it may change
  /// from the even ones to the odd ones at any place, and on a ring only at the
  /// ends; it takes the likeliest of these choices.
  size_t matchAlong(llvm::ArrayRef<uint32_t> path, bool isRing) {
    size_t change = path.size();
    if (path.size() % 2 == 0) {
      int64_t gain = 0, bestGain = 0;
      for (size_t at = path.size(); at > 0; at -= 2) {
        gain +=
            int64_t{edges[path[at - 1]].weight} - edges[path[at - 2]].weight;
        if (gain > bestGain && (!isRing || at == 2)) {
          bestGain = gain;
          change = at - 2;
        }
      }
    }
    for (size_t at = 0; at < path.size(); at += 2) {
      const Edge &edge = edges[path[at < change ? at : at + 1]];
      matching.join(edge.left, edge.right);
    }
    return (path.size() + 1) / 2;
  }

  Matching &matching;
  std::vector<Edge> edges;
  /// By the end of the connection that is shared.
  Store<ConnectionId, std::array<uint32_t, 2>> edgesOfLeft, edgesOfRight;
};

} // namespace

Matching matchWiring(const ir::Wiring &left, const ir::Wiring &right,
                     Likelihood likelihood) {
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

  const auto pass = [&](KeyOf key) {
    if (open == 0)
      return;
    Unmatched candidates(left, matching.rightOf, key);
    for (const ConnectionId id : right.ids())
      if (!isSet(matching.leftOf[id]))
        if (const ConnectionId found = candidates.take(key(right[id]));
            isSet(found)) {
          matching.join(found, id);
          --open;
        }
  };
  const auto withinPair = [&](ConnectionId one, size_t kept,
                              ConnectionId other) -> unsigned {
    return left[one].pair().hasPositionOf(right[other].pair()) ? 2 - kept : 0;
  };
  pass(whole);
  if (open > 0)
    open -= SharedPorts(left, right, matching,
                        likelihood ? likelihood : Likelihood(withinPair))
                .matchMost();
  pass(pairOnly);
  return matching;
}

} // namespace fabc
