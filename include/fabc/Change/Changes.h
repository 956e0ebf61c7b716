// What a change does to the hardware. docs/change.md defines each kind.
#pragma once

#include "fabc/IR/Fabric.h"
#include "fabc/IR/Lock.h"

namespace fabc {

/// The hardware before or after a change.
struct Version {
  const ir::Lock &lock;
  const ir::Fabric *fabric = nullptr; ///< that `lock` was made from, if any
  /// The lock that `fabric` was compiled with; null if all of it is installed.
  const ir::Lock *installed = nullptr;

  /// Null with no fabric.
  const ir::Link *linkOf(ir::ConnectionId id) const {
    return fabric && isSet(id)
               ? &fabric->links[static_cast<ir::LinkId>(lock.links[id].source)]
               : nullptr;
  }
};

struct LinkChange {
  /// A link has the first of these that is true of it.
  enum class Kind : uint8_t {
    Added,
    Removed,
    Moved,
    Recabled,
    Reconfigured, ///< another speed, protocol or network, on the same parts
    Relabelled,
    Unchanged, ///< listed for its side effect alone
  };
  /// Why it goes down, although nothing about it was asked to change.
  enum class SideEffect : uint8_t {
    None,
    DeviceReplaced,
    DeviceRelocated,
    SharedModule,
    SharedCable,
  };

  Kind kind = Kind::Unchanged;
  SideEffect sideEffect = SideEffect::None;
  bool isReversed = false; ///< end A before is end B after
  /// Whether each end, as it is after, is on another port.
  std::array<bool, 2> hasMoved = {};
  /// Whether it was in the old version's lock, or that has none.
  bool isInstalled = false;
  ir::ConnectionId before = ir::ConnectionId::None;
  ir::ConnectionId after = ir::ConnectionId::None;

  size_t endBefore(size_t endAfter) const {
    return isReversed ? 1 - endAfter : endAfter;
  }
};

struct DeviceChange {
  enum class Kind : uint8_t {
    Added,
    Removed,
    Renamed,
    Replaced, ///< by another part
    Relocated,
    Reassigned, ///< to another role
  };
  Kind kind = Kind::Added;
  const ir::LockedDevice *before = nullptr, *after = nullptr;
  /// Set if it is a card of the device that is added, removed, replaced or
  /// relocated to another slot.
  std::string card;
  /// The part; of the later kinds, the name, part, location or role.
  std::string was, now;
  bool isInstalled = false; ///< as for a link
};

/// A trunk cable that is added, removed, or has another part, size or id.
struct TrunkChange {
  const ir::LockedTrunk *before = nullptr, *after = nullptr;
  bool isInstalled = false; ///< as for a link
};

/// A change to what no lock records, which only two specs can show.
struct DetailChange {
  enum class Subject : uint8_t { Device, Card, Link, Fabric };

  Subject subject = Subject::Device;
  llvm::StringRef detail; ///< "phase", "hostname"
  std::string name;       ///< of the subject, as it is after
  std::string was, now;   ///< empty for none
};

/// "added", "device-replaced": as JSON has them.
llvm::StringRef spelling(LinkChange::Kind kind);
llvm::StringRef spelling(LinkChange::SideEffect effect);
llvm::StringRef spelling(DeviceChange::Kind kind);
llvm::StringRef spelling(DetailChange::Subject subject);

struct Changes {
  /// Those of the new version in its order, and then those removed.
  std::vector<LinkChange> links;
  std::vector<DeviceChange> devices;
  std::vector<TrunkChange> trunks;
  std::vector<DetailChange> details;
  /// The installed cables that must be unplugged. A link with no media counts
  /// as one.
  size_t cablesTouched = 0;

  bool empty() const {
    return links.empty() && devices.empty() && trunks.empty() &&
           details.empty();
  }
  size_t count(LinkChange::Kind kind) const;
  size_t count(DeviceChange::Kind kind, bool ofCards) const;
  size_t countSideEffects() const;
  /// "4 links added, 8 links moved, 2 devices added".
  std::string describe() const;
};

/// The result points into both locks.
Changes findChanges(const Version &before, const Version &after);

struct PartChange {
  std::string part;
  int64_t before = 0, after = 0;
  std::string phase = {}; ///< if it counts what one phase adds
};

/// How many of each part.
using PartCounts = llvm::StringMap<int64_t>;
/// Devices, cards, modules and cables, with no spares or accessories.
PartCounts countInstalledParts(const ir::Lock &lock);
/// Those that differ, in natural order.
std::vector<PartChange> compareParts(const PartCounts &before,
                                     const PartCounts &after);

/// What each phase adds, in the order of phases.
using PhaseCounts = std::vector<std::pair<std::string, PartCounts>>;
/// By phase, as the new version orders them. Empty if neither has phases.
std::vector<PartChange> compareParts(const PhaseCounts &before,
                                     const PhaseCounts &after);

/// A change to what keeps mistakes out, though not to the hardware.
struct SafeguardChange {
  llvm::StringRef kind;   ///< "assert", "require", "deny", "allow" or "lock"
  llvm::StringRef change; ///< "added", "removed" or "changed"
  /// The rest of the statement, with its values filled in; of a lock, what it
  /// holds or how it differs.
  std::string text;
  /// In the old version if it is removed, else in the new. May be invalid.
  SourceRange range;
};

/// Both versions have fabrics.
std::vector<SafeguardChange> compareSafeguards(const Version &before,
                                               const Version &after);

/// One figure of merit of one network.
struct Figure {
  std::string network;
  llvm::StringRef name, title; ///< "hosts_lost_by_switch", and in words
  std::string text;            ///< "1.5", "12.5%", "unbounded", "n/a"
  std::optional<double> value;
};

struct Selection;
/// Oversubscription, connectivity and resilience of each selected network.
std::vector<Figure> measureFigures(const ir::Fabric &fabric,
                                   const Selection &selection);

} // namespace fabc
