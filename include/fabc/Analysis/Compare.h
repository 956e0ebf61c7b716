// The comparator that `diff` and `verify` share.
#pragma once

#include "fabc/IR/Wiring.h"

namespace fabc {

/// Which connection of one table is which of another; `None` for one that has
/// no counterpart. Counterparts that differ in position have moved.
struct Matching {
  Store<ir::ConnectionId, ir::ConnectionId> rightOf, leftOf;

  void join(ir::ConnectionId left, ir::ConnectionId right) {
    rightOf[left] = right;
    leftOf[right] = left;
  }
};

/// Matches connections by position; what is left, by pair. Among the links of a
/// pair, those that keep one port are matched first, and the rest in order.
/// Takes linear time, and at most 20 bytes a connection.
Matching matchWiring(const ir::Wiring &left, const ir::Wiring &right);

} // namespace fabc
