// The floor plan: where racks stand, what is in them, and the trays above.
//
// Seen from above, x grows to the east and y to the north. A row runs along x.
#pragma once

#include "fabc/Catalog/Physical.h"
#include "fabc/IR/Fabric.h"

namespace fabc::ir {

enum class RackId : uint32_t { None = UINT32_MAX };
enum class RowId : uint32_t { None = UINT32_MAX };

/// The height of a rack unit.
inline constexpr int64_t micronsPerUnit = 44'450;

struct Point {
  Length x, y;
  bool operator==(const Point &) const = default;
};

/// Where the front of a rack looks.
enum class Facing : uint8_t { Unknown, North, South };
enum class AisleKind : uint8_t { Cold, Hot };
/// The width that a device takes, seen from the front of its rack.
enum class Half : uint8_t { Whole, Left, Right };

/// "north", "cold", "left", "rear"; empty for `Unknown` and `Whole`.
llvm::StringRef spelling(Facing facing);
llvm::StringRef spelling(AisleKind kind);
llvm::StringRef spelling(Half half);
llvm::StringRef spelling(Face face);

/// An aisle runs along x, between rows.
struct Aisle {
  Length y;
  AisleKind kind = AisleKind::Cold;
  SourceRange range;
};

/// The air at one face of a rack.
struct Air {
  AisleKind kind = AisleKind::Cold;
  /// The `aisle` statement; invalid if the kind follows from the other face, or
  /// from the rule that a front is cold.
  SourceRange range;
};

/// Where a device is in its rack.
struct Mount {
  RackId rack = RackId::None;
  SiteId site = SiteId::None; ///< the last `set` that placed it
  uint16_t unit = 0;          ///< its lowest, from 1 at the bottom
  uint16_t units = 1;         ///< 1 if its height is not known
  Half half = Half::Whole;
  Face ports = Face::Unknown; ///< the face of the rack that its ports are at
  /// Its maker's front is at the rack's rear.
  bool isReversed = false;

  unsigned topUnit() const { return unit + units - 1U; }
};

/// Units that are kept empty.
struct Blank {
  uint16_t unit = 0, units = 1;
  SourceRange range;
};

struct Rack {
  /// Its name, part and phase. It may be omitted: skip it then.
  DeviceId device = DeviceId::None;
  /// The middle of its footprint; nothing if it has no `at`.
  std::optional<Point> position;
  RowId row = RowId::None; ///< `None` with no position
  Facing facing = Facing::Unknown;
  Air front, rear = {AisleKind::Hot, {}};
  /// Its part's figures, with the limits that the spec sets. Zero is not known.
  RackSpec spec;
  Length depth; ///< outside
  /// From the bottom up, left before right. None is omitted.
  std::vector<DeviceId> devices;
  /// From the bottom up. No two share a unit.
  std::vector<Blank> blanks;
  /// The nearest cross tray at or to the west of it, and at or to the east.
  std::optional<Length> westCross, eastCross;
  /// The clauses; each is invalid if there is none.
  SourceRange positionRange, facingRange, powerRange, loadRange, outletsRange;

  const Air &airAt(Face face) const {
    return face == Face::Front ? front : rear;
  }
};

/// The racks with one y, and the tray above them. Rows are numbered from 1, in
/// the order of their ids, from south to north.
struct Row {
  Length y;
  std::vector<RackId> racks; ///< from west to east, with omitted ones
};

struct Floor {
  /// The first `floor` statement. With one, every link needs a route from the
  /// plan or a `length` clause; without, only links inside a rack get a route.
  SourceRange range;
  /// Above the floor; negative under a raised one. Nothing if there are none.
  std::optional<Length> trayHeight;
  /// Added to each cable that leaves its rack, and to each that stays in it.
  Length slack, dress{500};
  /// The x of each tray that joins all rows, ascending.
  std::vector<Length> crossTrays;
  std::vector<Aisle> aisles; ///< from south to north
  SourceRange trayRange;

  /// Every device of the kind `Rack`, in the order of devices.
  Store<RackId, Rack> racks;
  Store<RowId, Row> rows;
  /// These two have an entry for every device.
  Store<DeviceId, Mount> mounts;
  Store<DeviceId, RackId> rackIds; ///< `None` unless the device is a rack

  bool isPlan() const { return range.isValid(); }
  /// Null for a device that is in no rack.
  const Mount *mountOf(DeviceId device) const {
    return isSet(mounts[device].rack) ? &mounts[device] : nullptr;
  }
  /// The rack that a device is in; null if there is none.
  const Rack *rackOf(DeviceId device) const {
    const RackId rack = mounts[device].rack;
    return isSet(rack) ? &racks[rack] : nullptr;
  }
};

/// Null also if the fabric has no floor.
inline const Mount *mountOf(const Fabric &fabric, DeviceId device) {
  return fabric.floor ? fabric.floor->mountOf(device) : nullptr;
}

/// The name of the rack that a device is in; empty if there is none.
inline llvm::StringRef rackNameOf(const Fabric &fabric, DeviceId device) {
  const Rack *rack = fabric.floor ? fabric.floor->rackOf(device) : nullptr;
  return rack ? fabric.nameOf(rack->device) : llvm::StringRef();
}

/// The racks that are not omitted, in the natural order of their names.
std::vector<RackId> racksByName(const Fabric &fabric);

/// "U2", "U2-U9" or "U2-U3 left".
std::string describeUnits(const Mount &mount);

} // namespace fabc::ir
