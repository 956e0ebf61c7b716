// The size, weight, power and airflow of a part. Zero stands for "not known".
#pragma once

#include "fabc/Catalog/Part.h"

namespace fabc {

/// Which way the air moves, told from the ports.
enum class Airflow : uint8_t {
  Unknown,
  InAtPorts,  ///< C2P: the ports face the cold aisle
  OutAtPorts, ///< P2C: the ports face the hot aisle
};

/// A face of a chassis. The front is the one that its maker calls so.
enum class Face : uint8_t { Unknown, Front, Rear };

/// What a rack offers. Its own `PhysicalSpec` gives its mass and outer depth.
struct RackSpec {
  Height units;
  Length width;       ///< outside
  Length usableDepth; ///< from the front rails to the rear door
  Mass maxLoad;
  Power maxPower;
  /// On feed A, and as many again on feed B.
  uint16_t outletsPerFeed = 0;
};

struct PhysicalSpec {
  /// The rack units that it takes, with any mount. A whole number; zero also
  /// for a part that takes none, such as a card.
  Height height;
  /// Two of it stand side by side in the same units.
  bool isHalfWidth = false;
  Length depth;
  Mass mass;

  /// With passive cables: what its modules draw comes on top.
  Power typicalPower;
  Power maxPower;
  /// Whether `maxPower` already allows for a module in every cage and a card in
  /// every slot.
  bool maxIncludesModules = false;
  /// The share of its heat that liquid carries away; air takes the rest.
  Percent liquidCooled;

  Airflow airflow = Airflow::Unknown;
  /// The same device with the opposite airflow, if one is sold.
  PartId oppositeAirflow = PartId::None;
  /// Where its data ports are.
  Face portFace = Face::Unknown;

  /// Power cords, each of which takes an outlet; none on a busbar.
  uint8_t inlets = 0;
  /// How many of `inlets` must be live for it to run at full power.
  uint8_t inletsNeeded = 0;
  /// Each inlet is an external power brick.
  bool hasPowerBricks = false;
  /// It is known to have no inlets.
  bool isOnBusbar = false;

  /// Of a part of the kind `rack`.
  RackSpec rack;
};

} // namespace fabc
