// The physical attributes of modules, cables and panels.
#pragma once

#include "fabc/Catalog/Cage.h"

namespace fabc {

/// What goes into a cage: a module, or an end of a DAC, ACC or AOC.
struct Plug {
  llvm::StringRef form;
  Top top = Top::Any;
  uint8_t lanes = 0; ///< electrical lanes that are wired
  uint8_t ports = 1; ///< 2 for a twin-port shell
  Power power;       ///< its most; zero if passive or not known
};

enum class Ferrule : uint8_t { MPO12, MPO16, LC, RJ45 };
enum class Polish : uint8_t { None, UPC, APC };

struct Connector {
  Ferrule ferrule = Ferrule::MPO12; ///< LC is duplex
  Polish polish = Polish::None;
  bool isPinned = false; ///< male; MPO only
};

/// Multimode grades are in order of quality.
enum class Grade : uint8_t { None, OM3, OM4, OM5, OS2 };

/// The fibre map of a cable, or the keying of an adapter. An ordinary crossed
/// duplex cord is B.
enum class Polarity : uint8_t { A, B, C };

struct Reach {
  Grade grade = Grade::None;
  Length length;
  Loss budget; ///< zero if not known
};

struct ModuleSpec {
  Plug plug;
  Protocols protocols;
  /// The electrical lane rates that it runs at. They differ from the optical
  /// one in a module with a gearbox.
  llvm::SmallVector<Speed, 2> hostLaneRates;
  Connector connector;
  uint8_t connectors = 1;
  uint8_t opticalLanes = 0; ///< of each connector
  Speed opticalLaneRate;
  /// Both ends must name the same plan: "850nm", "1310nm", "CWDM4".
  llvm::StringRef wavelengths;
  /// Whether each lane has fibres of its own, so that a splitter can part them.
  bool isParallel = true;
  /// One entry for each fibre grade that it works on.
  llvm::SmallVector<Reach, 2> reaches;
};

enum class CableKind : uint8_t {
  Fibre,       ///< a cord or splitter between modules or panels
  Trunk,       ///< fibre between panels, with several positions
  TwistedPair, ///< RJ45
  DAC,
  ACC,
  AOC,
};

/// An assembly has `plug`; other cables have `connector`.
struct CableEnd {
  Plug plug;
  Connector connector;
};

/// What all lengths of a cable family share.
struct CableSpec {
  CableKind kind = CableKind::Fibre;
  Protocols protocols;
  CableEnd head;
  CableEnd tail;    ///< each leg's
  uint8_t legs = 1; ///< more than 1 for a splitter
  /// The lanes that reach each leg. Leg 1 has the head's first lanes.
  uint8_t lanesPerLeg = 0;
  Length legLength; ///< from the fork to each tail; zero if not known
  /// What an assembly or a twisted pair carries on each lane.
  llvm::SmallVector<Speed, 2> laneRates;
  Polarity polarity = Polarity::B;
  uint16_t positions = 1; ///< connectors at each end of a trunk
  /// The longest channel that it may be part of; zero for no limit of its own.
  Length maxChannel;
  Loss connectionLoss; ///< of a mating of its connector; zero if not known
  Length bendRadius;   ///< zero if not known

  /// Whether its ends are fixed, so that it takes no modules.
  bool isAssembly() const { return kind >= CableKind::DAC; }
};

/// A patch panel: a row of adapters, with trunks behind and cords in front.
struct PanelSpec {
  uint16_t positions = 0;
  Ferrule ferrule = Ferrule::MPO12;
  Polarity keying = Polarity::A;
};

} // namespace fabc
