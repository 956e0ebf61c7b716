// Where each plug of a cable is, and what that place is called. The names are
// made from those of the links' ends, so none can differ from the schedule's.
#pragma once

#include "fabc/IR/Fabric.h"

namespace fabc {
struct Channel;
struct PortUse;
} // namespace fabc

namespace fabc::ir {

/// Where an end of a cable is plugged in: at ports of a device, at a position
/// of a panel, or nowhere.
struct Socket {
  /// With no `port` at a panel, and where only its `ends` can name it.
  Endpoint place;
  /// The ends of the links that it serves, in the order of links. Only these
  /// have vendors' names: a vendor gives the name of a cage or of an unsplit
  /// port to other lanes, or to none, once that is split.
  llvm::SmallVector<Endpoint, 1> ends;
  CageId cage = CageId::None; ///< at a device with a part
  PartId module = PartId::None;
  /// Of the module, from 1, if `place` is a cage that the plug does not fill.
  unsigned connector = 0;
  uint32_t position = 0; ///< in a panel, from 1
  bool isRear = false;   ///< of the panel

  bool isPluggedIn() const { return isSet(place.device); }
};

inline bool isTrunk(const Fabric &fabric, CableId cable) {
  return indexOf(cable) < fabric.trunkCables.size();
}

/// The ports of a link that `takesMedia`, before any converters.
std::array<PortUse, 2> portUsesOf(const Fabric &fabric, const Link &link);

/// The end of a link, whether or not it has media.
Socket socketAt(const Fabric &fabric, const End &end);

/// Where the cable of segment `index` of `link` is plugged in, towards one end
/// of that link. Of a plug that links share, it is this link's port.
Socket socketOf(const Fabric &fabric, const Link &link, size_t index,
                Side towards);

/// Which plug of its cable a segment has towards one end of its link, from 0.
unsigned plugTowards(const CableSpec &cable, const Segment &segment, Side side);

/// Null if the device is no panel, or has no part.
const PanelSpec *panelOf(const Fabric &fabric, DeviceId device);
/// Whether it is a box of cassettes or shuffles, rather than of adapters.
bool hasOwnFibre(const Fabric &fabric, DeviceId device);

/// Adds what a channel goes through between two cords: a panel, or a trunk and
/// its two.
void appendPassage(const Fabric &fabric, const Passage &passage,
                   Channel &channel);

/// Calls `visit` for each cord's place in a panel, channel by channel from end
/// A. `rear` is the position of the trunk behind it, or 0.
void forEachJack(
    const Fabric &fabric, const Link &link,
    llvm::function_ref<void(const PanelJack &, uint32_t rear)> visit);

/// Where a position of a trunk, from 0, is plugged in at its first or second
/// panel.
Socket trunkSocket(const Fabric &fabric, CableId trunk, size_t panel,
                   unsigned leg);

/// Where a splitter's common end is as a whole, apart from any link: the
/// lettered port that it fills ("J01-A"), else the cage.
Socket commonSocket(const Fabric &fabric, CableId splitter);

/// Makes `socket` serve the link of `other` too, which is in the same plug.
/// `isWholePlug` is false for one leg's share of a common end.
void shareSocket(const Fabric &fabric, Socket &socket, const Socket &other,
                 bool isWholePlug);

/// What documents call a socket. What is not known is empty.
struct SocketName {
  llvm::StringRef device;
  /// "J01-A2"; "J01" or "J01-3 + J01-4" for several; a panel's "17" or "R17".
  llvm::SmallString<32> port;
  /// The interface of each of its links: "swp1s0 + swp1s1".
  llvm::SmallString<32> vendorPort;

  SocketName() = default;
  SocketName(const Fabric &fabric, const Socket &socket);
};

/// Between several values of one name or cell.
inline constexpr llvm::StringLiteral valueSeparator = " + ";

/// Appends the next of several values: "A + B".
inline void appendAnother(llvm::SmallVectorImpl<char> &out,
                          llvm::StringRef text) {
  if (!out.empty())
    out.append(valueSeparator.begin(), valueSeparator.end());
  out.append(text.begin(), text.end());
}

} // namespace fabc::ir
