// What each piece of hardware draws at most. Racks, roles and networks add up
// the same draws, so their figures agree.
#pragma once

#include "fabc/Analysis/Selection.h"
#include "fabc/Catalog/Physical.h"

namespace fabc {

/// All zero for no part, and for a part with no figures.
const PhysicalSpec &physicalOfPart(const Part *part);

struct PowerDraw {
  enum class Kind : uint8_t {
    Device,
    Card,
    LineCard,
    Plug,     ///< a module, a converter or the end of an active cable
    Unchosen, ///< whatever a link with no media will need in its cage
  };
  Kind kind = Kind::Device;
  /// It is this, or is in this. Only a plug has a cage.
  ir::End place;
  const ir::LineCard *lineCard = nullptr; ///< of the kind `LineCard`
  const ir::Link *link = nullptr;         ///< of the kind `Unchosen`
  PartId part = PartId::None;
  Power power;
  /// If not, `power` is a lower bound.
  bool isKnown = false;
  /// Whether the figure of its card or line card, or that of its device,
  /// already allows for it.
  bool isInCardFigure = false, isInDeviceFigure = false;

  bool addsToDevice() const { return !isInCardFigure && !isInDeviceFigure; }
};

/// Of the device alone. A panel or a rack is known to draw nothing.
PowerDraw ownDrawOf(const ir::Fabric &fabric, ir::DeviceId device);

/// Visits what the selected phases put into devices, on every network: all
/// kinds but `Device`. It takes one pass over the links.
void forEachFittedDraw(const ir::Fabric &fabric, const Selection &selection,
                       llvm::function_ref<void(const PowerDraw &)> visit);

} // namespace fabc
