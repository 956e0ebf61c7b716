// The labels of cables: one for each plug, naming both ends.
#pragma once

#include "Legs.h"

namespace fabc {

struct Label {
  /// One end. For a trunk, the port is a span of positions: "R1-R8".
  struct End {
    llvm::StringRef device, vendorPort;
    llvm::SmallString<32> port, location;
  };

  /// The leg that it is on; at a common end and on a trunk, the first.
  const CableLeg *leg = nullptr;
  ir::Side side = ir::Side::A;
  /// Whether it stands for all legs, on a splitter's common end or a trunk.
  bool isOnWhole = false;
  /// The labels of the links that it carries. Empty on a trunk, whose cords can
  /// be moved, and on an unused leg.
  llvm::SmallString<64> links;
  llvm::SmallString<64> cableId;
  End near; ///< empty on an unused leg
  /// Several at a common end: one for each leg that is used.
  llvm::SmallVector<End, 2> far;
};

/// Visits the selected labels, those of a cable together.
void forEachLabel(const EmitInput &input,
                  llvm::function_ref<void(const Label &)> visit);

} // namespace fabc
