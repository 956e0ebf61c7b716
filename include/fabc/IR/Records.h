// The records of the link IR. There can be millions of each of the small ones,
// so those own no strings and no allocations.
#pragma once

#include "fabc/Catalog/Fault.h"
#include "fabc/Catalog/Part.h"
#include "fabc/IR/Ids.h"

#include <array>
#include <string>
#include <vector>

namespace fabc::ir {

//===--- What the spec says once ------------------------------------------===//

/// What a device is. With no part, a role of the user's own is `Either` a host
/// or a switch.
enum class DeviceKind : uint8_t { Host, Switch, Either, Panel, Rack, Other };

/// A name in the spec, and where it stands.
struct NameAt {
  llvm::StringRef text;
  SourceRange range;
};

struct Pool {
  llvm::StringRef name;
  SourceRange range;
  /// Cages or single ports, as written.
  std::vector<NameAt> members;

  /// What those names mean on one part.
  struct OnPart {
    PartId part = PartId::None;
    std::vector<uint16_t> lanes; ///< for each of its cages, a bit for each lane
  };
  /// Lowering adds one for each part that a device of the role has.
  std::vector<OnPart> onParts;
};

/// A `cards` line of a role.
struct RoleCards {
  PartId card = PartId::None;
  uint32_t count = 0; ///< 0 for as many as the links need
  SourceRange range;
};

struct Role {
  llvm::StringRef name;
  SourceRange range; ///< invalid for a built-in role with no statement
  PartId part = PartId::None;
  std::vector<Pool> pools;
  std::vector<RoleCards> cards;
  /// Ordered with each device or adapter, besides those of its part.
  std::vector<PartCount> accessories;
};

/// The network of whatever stands in no `network` block.
inline constexpr llvm::StringLiteral defaultNetworkName = "default";

struct Network {
  llvm::StringRef name;
  SourceRange range; ///< invalid for the implicit network `default`
  std::optional<Protocol> protocol;
  Speed speed; ///< zero for the fastest that both ends have
  uint32_t planes = 1;
};

struct Phase {
  llvm::StringRef name;
  SourceRange range;
};

/// The parts of a `use` statement or a `via` clause.
struct PartList {
  struct Item {
    PartId part = PartId::None;
    SourceRange range;
  };
  SourceRange range;
  llvm::SmallVector<Item, 3> items;
};

/// A `waive` clause.
struct Waiver {
  struct Item {
    const DiagCode *code = nullptr;
    SourceRange range;
  };
  SourceRange range;
  llvm::StringRef reason;
  llvm::SmallVector<Item, 1> items;
};

enum class Side : uint8_t { A, B };
inline constexpr std::array<Side, 2> bothSides = {Side::A, Side::B};
inline Side opposite(Side side) { return side == Side::A ? Side::B : Side::A; }

/// What the links of one statement share. A statement whose clauses change with
/// an index has several of these, all with the same `range`.
struct Statement {
  SourceRange range;
  std::array<SourceRange, 2> endRanges;
  NetworkId network = NetworkId::None;
  uint32_t count = 1;
  Speed speed;             ///< zero for the fastest that both ends have
  SourceRange speedRange;  ///< the clause; invalid for the network's speed
  SourceRange labelRange;  ///< invalid if there is no clause
  SourceRange lengthRange; ///< the clause, else the enclosing statement
  SourceRange throughRange;
  /// As the spec gives it for the first link. See `Fabric::routeLengthOf`.
  Length route;
  /// The route is measured, so a floor plan does not override it.
  bool hasLengthClause = false;
  PartListId via = PartListId::None;
  PartListId use = PartListId::None;
  WaiverId waiver = WaiverId::None;

  SourceRange rangeOf(Side side) const {
    return endRanges[static_cast<size_t>(side)];
  }
};

//===--- Hardware ---------------------------------------------------------===//

struct Device {
  Symbol name = Symbol::None;     ///< the full name
  Symbol hostname = Symbol::None; ///< an alias, never identity
  PartId part = PartId::None;
  /// Where it was declared or first named, and with which indices.
  SiteId site = SiteId::None;
  FrameId frame = FrameId::None;
  /// The `role` or `set` statement that gave its part.
  SiteId partSite = SiteId::None;
  /// Its part's cages follow from here, in the part's order.
  CageId firstCage = CageId::None;
  AdapterId firstAdapter = AdapterId::None;
  RoleId role = RoleId::None;
  PhaseId phase = PhaseId::First;
  DeviceKind kind = DeviceKind::Either;
  /// See Omittable.h. After lowering no link ends at it.
  bool isOmitted = false;
  /// It is someone else's: nothing in it is bought, or configured.
  bool isExternal = false;
};

/// A line card that a chassis has. Its part is that of its bay.
struct LineCard {
  DeviceId device = DeviceId::None;
  uint16_t bay = 0; ///< index into the `bays` of the device's part
  /// The earliest of its links; with none, its chassis's.
  PhaseId phase = PhaseId::First;
};

/// A card, or a built-in adapter that the spec names.
struct Adapter {
  static constexpr uint16_t none = UINT16_MAX;

  DeviceId device = DeviceId::None;
  AdapterId next = AdapterId::None; ///< of the same device, as first named
  Symbol name = Symbol::None;
  /// The card; `None` for a built-in adapter, and in a sketch.
  PartId part = PartId::None;
  CageId firstCage = CageId::None; ///< of a card
  SiteId site = SiteId::None;
  RoleId role = RoleId::None;
  uint16_t builtIn = none; ///< index into the host part's `builtIns`
  uint16_t slot = none;    ///< index into the host part's `slots`
  bool isOmitted = false;  ///< also true if its device is

  bool isBuiltIn() const { return builtIn != none; }
};

/// The state of one cage of one device or card.
struct Cage {
  PartId module = PartId::None;
  /// How many ports it is divided into; 0 if no link ends in it.
  uint8_t ways = 0;
  /// If its second half is divided otherwise, the `ways` of that; else 0.
  uint8_t upperWays : 6 = 0;
  bool isDisabled : 1 = false; ///< by the split of a neighbour
  /// As its device is, so what it holds is not bought.
  bool isExternal : 1 = false;
  /// The earliest phase of its links, which is that of its module.
  PhaseId phase = PhaseId::None;

  unsigned waysOfHalf(bool isUpper) const {
    return isUpper && upperWays != 0 ? upperWays : ways;
  }
  /// The logical ports that it makes.
  unsigned portCount() const { return (ways + waysOfHalf(true)) / 2; }
};

/// The RJ45 modules and adapters in a cage.
struct CageConverters {
  llvm::SmallVector<PartId, 2> parts; ///< from the cage outwards
  /// Their names, and then any module's: "QSA + SFP28-25G-SR".
  llvm::StringRef names;
};

/// A lane range of a cage of a part, shared by all devices of that part; or,
/// with no part, just a name.
struct Port {
  /// "J01-A", "3"; on an adapter "P1", or empty for its only port.
  llvm::StringRef name;
  llvm::StringRef vendorName;  ///< empty if not known
  llvm::StringRef vendorAlias; ///< its second name there; empty if it has none
  /// Whether its full name starts with the adapter's: "ST1-P1", "N1".
  bool isOnAdapter = false;

  PartId part = PartId::None;     ///< the owner of the cage: host, card, switch
  const CageType *type = nullptr; ///< null with no part
  uint16_t cage = 0;              ///< index into the part's `cages`
  uint8_t ways = 1;
  uint8_t slot = 0; ///< which of the `ways`, from 0
  /// InfiniBand port numbers, as in VendorPort. A numbered port of a device
  /// with no part has that number.
  uint32_t number = 0, splitReadyNumber = 0;
  /// The native port that holds it ("J01-A" for "J01-A2"), and its whole cage
  /// ("J01"), for naming plugs. Either may be this port itself.
  PortId nativePort = PortId::None, wholeCage = PortId::None;

  unsigned lanes() const { return type->lanes / ways; }
  unsigned firstLane() const { return slot * lanes(); }
  bool isInUpperHalf() const { return 2 * slot >= ways; }
  /// A bit for each of its lanes.
  uint16_t laneMask() const { return ((1U << lanes()) - 1) << firstLane(); }
  /// Which port of its adapter it is, from 1; 0 for a part of a split one.
  unsigned ordinal() const {
    llvm::StringRef digits = name;
    unsigned place = 1;
    const bool isWhole = name.empty() || (digits.consume_front("P") &&
                                          !digits.getAsInteger(10, place));
    return isWhole ? place : 0;
  }
  bool isManagement() const { return type && type->isManagement; }
  bool isSplit() const { return type && ways > type->ports; }
};

/// A place on a device: the end of a link, or what a cable is named after.
struct Endpoint {
  DeviceId device = DeviceId::None;
  AdapterId adapter = AdapterId::None;
  PortId port = PortId::None;
};

struct End : Endpoint {
  CageId cage = CageId::None; ///< `None` with no part
};

/// A link's passage through one cable, going from end A to end B.
struct Segment {
  CableId cable = CableId::None;
  /// Which leg of a splitter or position of a trunk, from 0. Of a shuffle, its
  /// head times the cable's `legs`, plus its leg.
  uint16_t leg = 0;
  /// The end of the link that the cable's head faces.
  Side headSide = Side::A;
  /// A link that fills both connectors of a twin-port module runs on two
  /// channels side by side. All segments of channel 0 come first.
  uint8_t channel = 0;

  bool operator==(const Segment &) const = default;
};

/// One logical connection. End A is the left of the arrow, further from the
/// core. Elaboration fills in devices and adapters; lowering, the rest.
struct Link {
  std::array<End, 2> ends;
  /// `None` at an end with no part.
  std::array<ModeId, 2> modes = {ModeId::None, ModeId::None};
  StatementId statement = StatementId::None;
  /// See `Fabric::segmentsOf`. Most links have one, and hold it themselves.
  union {
    Segment only{};
    SegmentId first;
  } segments;
  uint8_t segmentCount = 0; ///< 0 if it has no media
  /// Whether it is the first of the `count` links of its pair.
  bool startsCount = true;
  /// The later phase of its ends.
  PhaseId phase = PhaseId::First;

  End &end(Side side) { return ends[static_cast<size_t>(side)]; }
  const End &end(Side side) const { return ends[static_cast<size_t>(side)]; }
  const End &a() const { return ends[0]; }
  const End &b() const { return ends[1]; }
  ModeId mode(Side side) const { return modes[static_cast<size_t>(side)]; }
};

/// One physical assembly. A splitter carries several links, and a patched link
/// runs over several cables.
struct Cable {
  PartId part = PartId::None; ///< one length of a family
  /// Its id is the "device:port" of this port, of the device or adapter with
  /// that index. See `Fabric::namesakeOf`.
  PortId port = PortId::None;
  uint32_t owner : 31 = 0;
  uint32_t isOwnerAdapter : 1 = 0;
};

/// Where a trunk cable is plugged in. Its head is at the first panel.
struct TrunkCable {
  std::array<DeviceId, 2> panels = {DeviceId::None, DeviceId::None};
  /// The position of leg 0 in each panel, from 1.
  std::array<uint32_t, 2> firstPositions = {};
  uint32_t positions = 0; ///< the legs that are plugged in
  Length route;
  StatementId statement = StatementId::None;
};

/// An end that a `move` has put where it is.
struct MovedEnd {
  Endpoint now;
  PortId from = PortId::None; ///< where it was allocated
  SourceRange range;          ///< of the last `move`, if the spec still has it
};

/// `panel PA -> panel PB count 64 via TRUNK`: not a link, but positions for
/// links to pass through. Its statement has the count and the part. As with a
/// link, elaboration makes it and lowering fills in the rest.
struct Trunk {
  std::array<DeviceId, 2> panels = {DeviceId::None, DeviceId::None};
  StatementId statement = StatementId::None;
  FrameId frame = FrameId::None;
  Length route; ///< zero if there is none
  /// Where a lock has it start in each panel, from 1; 0 for the next free.
  std::array<uint32_t, 2> firstPositions = {};
  bool isLocked = false; ///< its statement's `via` is a row of the lock
};

/// Where a cord is plugged into a panel.
struct PanelJack {
  DeviceId panel = DeviceId::None;
  uint32_t position = 0; ///< from 1
  /// Only a panel with no trunk has cords behind.
  bool isRear = false;

  bool operator==(const PanelJack &) const = default;
};

/// "5", or behind a panel "R5".
inline std::string spellPosition(uint32_t position, bool isRear) {
  return (isRear ? "R" : "") + std::to_string(position);
}
inline std::string spellPosition(const PanelJack &jack) {
  return spellPosition(jack.position, jack.isRear);
}

/// Where a channel goes in, and where it comes out.
using Jacks = std::array<PanelJack, 2>;
inline constexpr Jacks noJacks = {PanelJack(), PanelJack()};

/// A panel that a link's `through` clause names. They are in the order of
/// links, and for one link in the order written.
struct Patch {
  /// For `trunk`: it has found no way, or it comes out of the same panel.
  static constexpr uint32_t noWay = UINT32_MAX, noTrunk = UINT32_MAX - 1;

  LinkId link = LinkId::None;
  DeviceId panel = DeviceId::None;
  /// The index of the trunk that it takes from there; lowering fills it in.
  uint32_t trunk = noWay;
  /// That of its first channel in `Fabric::passages`, if its link has media.
  uint32_t passage = 0;
  /// Where a lock has each channel go in and come out; with no panel for the
  /// next free position.
  std::array<Jacks, 2> locked = {noJacks, noJacks};
};

/// One channel of a link from one cord to the next: through a trunk and its two
/// panels, or through one coupler, cassette or shuffle box.
struct Passage {
  uint32_t trunk = Patch::noTrunk; ///< index into `Fabric::trunks`
  Jacks jacks;                     ///< towards ends A and B
  /// The trunk's position behind each of those, which differs from the jack's
  /// in a cassette; 0 with no trunk.
  std::array<uint32_t, 2> rears = {};
  Segment segment; ///< its cable is `None` unless it has a trunk with media

  bool hasTrunk() const { return trunk != Patch::noTrunk; }
};

// The memory of a large compile is mostly these.
static_assert(sizeof(Link) == 52 && sizeof(Cable) == 12 && sizeof(Cage) == 8);

} // namespace fabc::ir
