// What is installed, by name: the contents of a lock file, and a side of
// `diff`. docs/formats.md describes the file.
#pragma once

#include "fabc/IR/Records.h"
#include "fabc/IR/Wiring.h"

#include "llvm/ADT/SmallString.h"

#include <map>

namespace fabc::ir {

enum class TermsId : uint32_t { None = UINT32_MAX };

/// What many links have in common. A name is `None` if there is none.
struct Terms {
  Symbol network = Symbol::None;
  Speed speed;
  /// As `Fabric::moduleNameOf` has them; see `Lock::modulesOf`.
  std::array<Symbol, 2> modules = {Symbol::None, Symbol::None};
  /// A list: the part of each segment, trunks included. A passage with no trunk
  /// has an empty item, here and among the ids, so that cords are at even
  /// places in a channel.
  Symbol cables = Symbol::None;
  /// Whether end A is a management port.
  bool isManagement = false;
  Symbol protocol = Symbol::None; ///< as a spec spells it

  auto operator<=>(const Terms &) const = default;
};

/// All of a link but its ports, which are in the Wiring.
struct LockedLink {
  /// Stands for the name of end A, which most labels and cable ids are.
  static constexpr auto afterEndA = static_cast<Symbol>(UINT32_MAX - 1);

  TermsId terms = TermsId::None;
  /// These two are `None` if they are not pinned. The ids are a list.
  Symbol label = Symbol::None, cableIds = Symbol::None;
  std::array<Symbol, 2> cages = {Symbol::None, Symbol::None};
  /// A list: the way in and the way out of each passage, as `spellJack` has it.
  Symbol positions = Symbol::None;
  /// The offset of its row in the file or, from a fabric, its LinkId.
  uint32_t source = 0;
  /// Whether a port that a Terminal calls "N1" is written "N1-P1".
  std::array<bool, 2> spellsFirstPort = {};
};

/// An adapter, or a line card, which is named after its bay and has no slot.
/// The part or the slot may be empty.
struct LockedCard {
  std::string name, part, slot;
};

struct LockedDevice {
  Symbol name = Symbol::None, role = Symbol::None, part = Symbol::None;
  /// A list: "NAME=PART@SLOT" for each card, in natural order.
  Symbol cards = Symbol::None;
  /// A list: its rack and units or, of a rack, its place on the floor alone.
  Symbol location = Symbol::None;
  DeviceKind kind = DeviceKind::Either;
  uint32_t source = 0; ///< as for a link
  /// A list: the names that `rename` statements say it had.
  Symbol formerNames = Symbol::None;
  bool isExternal = false;
};

/// One cable between panels.
struct LockedTrunk {
  std::array<Symbol, 2> panels = {Symbol::None, Symbol::None};
  std::array<uint32_t, 2> firstPositions = {};
  uint32_t positions = 0;
  Symbol part = Symbol::None, id = Symbol::None;
  uint32_t source = 0; ///< as for a link
};

/// Where a cord is plugged into a panel.
struct LockedJack {
  Symbol panel = Symbol::None;
  uint32_t position = 0;
  bool isRear = false;
  /// The position that the trunk behind it has in its row; 0 with no trunk.
  uint32_t trunkPosition = 0;
};

/// "PA:5"; behind a panel with no trunk, "BOX:R5"; in a cassette, with the
/// position of its trunk, "CA:7/R2".
std::string spellJack(llvm::StringRef panel, uint32_t position, bool isRear,
                      uint32_t trunkPosition);

struct Lock {
  Symbols names;
  FileId file = FileId::None;    ///< `None` if it was made from a fabric
  llvm::StringRef text;          ///< of that file
  Symbol through = Symbol::None; ///< the last phase, if later ones are left out
  /// How many devices a `rename` has given other names than the file has.
  size_t renamedDevices = 0;
  /// How many of the file's links `--release` has taken out.
  size_t releasedLinks = 0;

  std::vector<LockedDevice> devices;
  std::vector<LockedTrunk> trunks;
  Wiring wiring;
  Store<ConnectionId, LockedLink> links;
  Store<TermsId, Terms> terms;
  /// The ports that a `move` took the ends of a link from.
  std::map<ConnectionId, std::array<Symbol, 2>> movedFrom;
  /// A link's place among those of its pair, from 1, where the spec has them in
  /// another order than the file.
  std::map<ConnectionId, uint32_t> order;

  TermsId intern(const Terms &shared);
  const Terms &termsOf(ConnectionId link) const {
    return terms[links[link].terms];
  }
  /// The row of the file that starts at a record's `source`.
  SourceRange rowAt(uint32_t source) const;

  /// As the schedule prints them.
  std::string portOf(ConnectionId link, size_t end) const;
  std::string labelOf(ConnectionId link) const;
  llvm::SmallVector<std::string, 1> cableIdsOf(ConnectionId link) const;
  /// How many items each channel has: a cord, and for each passage two more.
  size_t cablesInChannel(ConnectionId link) const;
  /// The ids, and the parts, of all its cables but the trunks.
  llvm::SmallVector<std::string, 1> cordIdsOf(ConnectionId link) const;
  llvm::SmallVector<std::string, 1> cordPartsOf(ConnectionId link) const;
  /// Where it goes in and out of each passage. A panel with no row may be
  /// `None`.
  llvm::SmallVector<LockedJack, 2> jacksOf(ConnectionId link) const;
  /// "L1 J01-A".
  std::string describe(ConnectionId link, size_t end) const;
  llvm::SmallVector<std::string, 1> itemsOf(Symbol list) const;
  /// The names of the parts in one of `Terms::modules`, from the cage outwards.
  llvm::SmallVector<llvm::StringRef, 2> modulesOf(Symbol modules) const;
  std::vector<LockedCard> cardsOf(const LockedDevice &device) const;
  /// "C1-02 U2-U9".
  std::string locationOf(const LockedDevice &device) const;
  /// `None` if it is in none.
  Symbol rackOf(const LockedDevice &device) const;

private:
  std::map<Terms, TermsId> termsIds;
};

/// The first cell of a lock file is this and the version of its format.
inline constexpr llvm::StringLiteral lockMagic = "fabc_lock_v";
inline constexpr unsigned lockVersion = 1;

/// The columns of a lock file, in the order written.
enum LockColumn : uint8_t {
  KindColumn,
  ADeviceColumn,
  AAdapterColumn,
  APortColumn,
  BDeviceColumn,
  BAdapterColumn,
  BPortColumn,
  LabelColumn,
  NetworkColumn,
  SpeedColumn,
  ProtocolColumn,
  AModuleColumn,
  CablesColumn,
  BModuleColumn,
  CableIdsColumn,
  ACageColumn,
  BCageColumn,
  PositionsColumn,
  AMovedFromColumn,
  BMovedFromColumn,
  OrderColumn,
  RoleColumn,
  PartColumn,
  CardsColumn,
  LocationColumn,
  LockColumnCount,
};
llvm::ArrayRef<llvm::StringRef> lockHeadings();
/// The first cell of a device's row, for each DeviceKind in order.
llvm::ArrayRef<llvm::StringRef> lockDeviceKinds();
/// Stands before that for an external device.
inline constexpr llvm::StringLiteral lockExternalMark = "external ";

/// Percent-encodes what a cell or an item of a list could not hold as it is:
/// `%`, `|`, `=`, `@`, control characters and blanks at either end.
void appendEscaped(llvm::SmallVectorImpl<char> &out, llvm::StringRef text);
std::string unescaped(llvm::StringRef text);
/// Adds to a list, whose items are escaped and joined by `|`.
void appendItem(llvm::SmallVectorImpl<char> &list, llvm::StringRef item);

/// The connections of each pair, in order.
class PairIndex {
public:
  explicit PairIndex(const Wiring &table);

  /// The first connection of that pair; its ports are ignored. It is found
  /// quickest if it is `likely`, which may be any number.
  ConnectionId find(const Connection &pair,
                    ConnectionId likely = ConnectionId::None) const {
    return indexOf(likely) < wiring.size() && isFirst(likely) &&
                   wiring[likely].pair().hasPositionOf(pair.pair())
               ? likely
               : slots[slotOf(pair)];
  }
  bool isFirst(ConnectionId connection) const { return !isLater[connection]; }
  ConnectionId next(ConnectionId connection) const { return chain[connection]; }

private:
  enum class Slot : uint32_t { None = UINT32_MAX };

  /// Where the search for a pair starts, and where it ends.
  Slot homeOf(const Connection &connection) const;
  Slot slotOf(const Connection &connection) const;

  const Wiring &wiring;
  Store<Slot, ConnectionId> slots;
  Store<ConnectionId, ConnectionId> chain;
  Store<ConnectionId, bool> isLater;
};

} // namespace fabc::ir
