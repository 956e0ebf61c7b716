// Templates choose their own names, so two of them can mean one device by
// accident; or, with numbers that differ, fail to mean the same hosts.
#pragma once

#include "Pass.h"

#include "llvm/ADT/MapVector.h"

namespace fabc::elab {

class MakeOverlaps {
public:
  explicit MakeOverlaps(PassContext &shared) : context(shared) {}

  /// `name`, in a declaration, has stood for `device`.
  void note(const ast::Name &name, ir::DeviceId device);
  void report() const;

private:
  /// Of one declaration and the earlier one that made some of its devices.
  struct Overlap {
    ir::DeviceId example = ir::DeviceId::None;
    uint64_t count = 0;
  };

  PassContext &context;
  /// How many devices each declaration in a template has stood for.
  llvm::DenseMap<ir::SiteId, uint64_t> declared;
  llvm::MapVector<std::pair<ir::SiteId, ir::SiteId>, Overlap> overlaps;
};

} // namespace fabc::elab
