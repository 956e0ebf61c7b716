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

/// How likely it is that `left` is `right`, if end `kept` of `left` has stayed
/// in its port: from 1 to 15, or 0 if it cannot be.
using Likelihood = llvm::function_ref<unsigned(
    ir::ConnectionId left, size_t kept, ir::ConnectionId right)>;

/// Matches connections by position. Of the rest it matches as many as it can
/// that keep one port, so that the fewest plugs move; and then those of each
/// pair, in order. With no `likelihood`, no plug moves to another device or
/// adapter. Takes linear time.
Matching matchWiring(const ir::Wiring &left, const ir::Wiring &right,
                     Likelihood likelihood = nullptr);

} // namespace fabc
