// Where each part that is installed goes. Each goes to one place, so that the
// places add up to the bill of materials.
#pragma once

#include "fabc/Emit/Backend.h"
#include "fabc/IR/Floor.h"

namespace fabc {

struct PlacedPart {
  const Part *part = nullptr; ///< null for a device or card with no part
  llvm::StringRef category;
  int64_t quantity = 1;
  /// `None` for what is in no rack. A rack's own part is in that rack.
  ir::RackId rack = ir::RackId::None;
  ir::DeviceId device = ir::DeviceId::None;    ///< `None` for cables
  ir::AdapterId adapter = ir::AdapterId::None; ///< of a card
  llvm::StringRef bay = {};                    ///< of a line card

  /// Whether it is one device or card, which can have a serial number.
  bool isAsset() const {
    return isSet(device) && bay.empty() &&
           !(part && part->kind == PartKind::Module);
  }
};

/// A cable is delivered to the rack of the end that it is named after.
inline ir::RackId homeOf(const ir::Fabric &fabric, ir::CableId cable) {
  return ir::homeOf(fabric, fabric.namesakeOf(cable).device);
}

/// Visits what the filters and `--rack` select: each device with its cards,
/// line cards and modules, and then the cables of each rack. Accessories, packs
/// and spares are left out.
void forEachPlacedPart(const EmitInput &input,
                       llvm::function_ref<void(const PlacedPart &)> visit);

} // namespace fabc
