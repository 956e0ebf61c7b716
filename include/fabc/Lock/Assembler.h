// Puts a lock together from rows of others.
#pragma once

#include "fabc/IR/Lock.h"

namespace fabc {

class LockAssembler {
public:
  /// The rows that are added next are of this lock, which must not be the one
  /// that is being made.
  void takeFrom(const ir::Lock &from);
  ir::Symbol translate(ir::Symbol name);
  ir::LockedDevice &add(const ir::LockedDevice &device);
  void add(const ir::LockedTrunk &trunk);
  ir::ConnectionId add(ir::ConnectionId link);

  ir::Lock &lock() { return *result; }
  /// Parallel links come out in the order that their files gave them, which is
  /// what the writer goes by.
  std::unique_ptr<ir::Lock> finish();

private:
  std::unique_ptr<ir::Lock> result = std::make_unique<ir::Lock>();
  const ir::Lock *source = nullptr;
  Store<ir::Symbol, ir::Symbol> symbols;
  Store<ir::TermsId, ir::TermsId> terms;
};

} // namespace fabc
