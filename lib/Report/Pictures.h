// The pictures of `emit svg`, which the report's page shows too.
#pragma once

#include "Canvas.h"
#include "FloorShades.h"
#include "Groups.h"

#include "fabc/Analysis/RackTotals.h"
#include "fabc/Emit/Backend.h"

namespace fabc::report {

/// What a picture says of a device below its name: `part`, marked if the device
/// is someone else's.
inline std::string captionOf(const ir::Device &device, llvm::StringRef part) {
  if (!device.isExternal)
    return part.str();
  return part.empty() ? "external" : "external · " + part.str();
}

/// What the pictures of one document are drawn from.
struct Scene {
  /// If `inChosenRacks` has entries, all that it leaves out is faded.
  explicit Scene(const EmitInput &input,
                 const Store<ir::DeviceId, bool> &inChosenRacks = {});

  const ir::Fabric &fabric;
  const Store<ir::DeviceId, uint32_t> &tiers;
  /// As they stand after the last selected phase, whatever else is selected.
  std::vector<RackTotals> racks;
  /// The devices that are not faded, and the racks that hold one.
  Store<ir::DeviceId, bool> stressed;
};

/// Groups and bundles are items, numbered as in `network`.
Canvas drawTopology(const Scene &scene, const FoldedNetwork &network);

/// Each kind of mesh in the network, device by device, with a caption. Empty if
/// it has none.
Canvas drawMeshes(const Scene &scene, const FoldedNetwork &network);

/// Whether any rack has a position.
bool hasFloorPlan(const Scene &scene);
/// Racks are items, numbered by their devices, and so are shaded stretches.
/// Each hall has an empty group of the class `routes` with its own coordinates,
/// in millimetres.
Canvas drawFloorPlan(const Scene &scene, const FloorScales &scales = {});

/// One of a rack's totals against its limit, which is zero if not known.
struct Gauge {
  llvm::StringRef name;
  std::string words; ///< "at least 20.64 kW of 40 kW"
  int64_t used = 0, limit = 0;
};
/// Units, power and load.
std::array<Gauge, 3> gaugesOf(const RackTotals &totals);

/// The rack from the front. Devices are items.
Canvas drawElevation(const Scene &scene, const RackTotals &totals);

} // namespace fabc::report
