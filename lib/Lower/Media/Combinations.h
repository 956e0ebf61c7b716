// Shares the catalog's judgements among links, so that each is made once.
//
// Links whose ports and modes are alike share a Shape, which remembers every
// part that was tried on it. References stay valid while the Combinations live.
#pragma once

#include "Choices.h"
#include "MemoKey.h"

#include "fabc/Catalog/Channel.h"
#include "fabc/Catalog/PatchCord.h"

#include "llvm/ADT/DenseMap.h"

#include <memory>

namespace fabc::lower::media {

/// The parts of a link that shares no connector, chosen as if it were alone.
struct PlainFit {
  const Choice *choice = nullptr;
  const Part *medium = nullptr;
  Length route = {};

  std::array<PartId, 2> modules = {PartId::None, PartId::None};
  PartId cable = PartId::None; ///< `None` if there are no such parts
  ir::Side head = ir::Side::A;
  bool fillsCage = false; ///< the module at end A has one connector
};

/// Port 0 is at end A.
struct Shape : PortPair {
  Shape(PortPair pair, const std::array<const Part *, 2> &parts)
      : PortPair(std::move(pair)), owners(parts) {}

  std::array<const Part *, 2> owners; ///< that have the ports; null if open
  PlainFit lastPlain = {};
};

struct ChannelFit {
  Channel channel;
  FaultSet waived;
  std::optional<ChannelMisfit> fault;
};

inline void addElement(MemoKey &key, const Channel::Element &element) {
  key.add(element.part->id, uint32_t{element.connectors[0]} << 16U |
                                uint32_t{element.connectors[1]} << 1U |
                                (element.isReversed ? 1U : 0U));
}

enum class ShapeId : uint32_t { None = UINT32_MAX };

class Combinations {
public:
  explicit Combinations(const ir::Fabric &fabric);

  /// The link takes media. This leaves out its converters and its waiver.
  ShapeId shapeIdOf(const ir::Link &link) {
    const uint32_t a = portKinds[link.a().port], b = portKinds[link.b().port];
    const ShapeKey key(uint64_t{a} << 32U | b,
                       indexOf(link.modes[0]) << 16U | indexOf(link.modes[1]));
    auto &[recentKey, id] = recentShapes[(a * 8 + b) % recentShapes.size()];
    if (!isSet(id) || recentKey != key) {
      recentKey = key;
      id = findOrAddShape(key, link);
    }
    return id;
  }
  Shape &operator[](ShapeId id) { return *shapes[id]; }
  /// The same ports with these in their cages, and with those faults excused.
  ShapeId variantOf(ShapeId plain, const std::array<Converters, 2> &converters,
                    FaultSet waived);

  /// A patch cord's family between two sockets, in a channel from `module`.
  const CordFit &fit(const Part &cord, const std::array<CordSocket, 2> &sockets,
                     const Part &module, FaultSet waived);
  const ChannelFit &fit(const Channel &channel, FaultSet waived);

private:
  /// The kinds of a link's ports, and its modes.
  using ShapeKey = std::pair<uint64_t, uint32_t>;
  struct RecentShape {
    ShapeKey key;
    ShapeId id = ShapeId::None;
  };

  ShapeId findOrAddShape(const ShapeKey &key, const ir::Link &link);

  const ir::Fabric &fabric;
  /// Equal for ports that differ only in which cage of a part they are in.
  Store<ir::PortId, uint32_t> portKinds;
  llvm::DenseMap<ShapeKey, ShapeId> shapeIds;
  std::array<RecentShape, 64> recentShapes;
  Store<ShapeId, std::unique_ptr<Shape>> shapes;
  llvm::StringMap<ShapeId> variants;
  llvm::StringMap<CordFit> cords;
  llvm::StringMap<ChannelFit> channels;
};

} // namespace fabc::lower::media
