// The answers of the compatibility functions, each worked out once.
//
// Links whose ports and modes are alike share a Shape. It remembers how each
// module fits its ends, and each Pairing of modules how each cable joins them.
// References stay valid while the Combinations live.
#pragma once

#include "Choices.h"

#include "fabc/Catalog/Channel.h"

#include "llvm/ADT/DenseMap.h"

#include <memory>

namespace fabc::lower::media {

using Modules = std::array<const Part *, 2>;

struct ModuleFit {
  const Part *module = nullptr;
  FitVerdict misfit;
  LaneSpan lanes; ///< if it fits
};

/// One channel of a link on one cable family, with no panel between.
struct CableFit {
  struct Sold {
    const Part *part = nullptr;
    Length length;
    std::unique_ptr<Misfit> misfit; ///< of a channel of this length
  };

  PartId family = PartId::None;
  unsigned channel = 0;
  ir::Side head = ir::Side::A;
  unsigned leg = 0;
  FitVerdict misfit;
  std::optional<ir::Side> faultySide;
  llvm::SmallVector<Sold, 0> lengths; ///< shortest first
};

/// A module at each end, or none at either.
struct Pairing {
  Modules modules = {};
  FitVerdict misfit;
  unsigned channels = 1;
  std::array<LaneSpan, 2> lanes;
  llvm::SmallVector<std::unique_ptr<CableFit>, 2> cables;

  LaneSpan lanesOf(ir::Side side, unsigned channel) const {
    return lanes[at(side)].ofChannel(channel, channels);
  }
};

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

struct Shape {
  std::array<const Part *, 2> owners = {};
  std::array<PortUse, 2> ports;
  std::array<llvm::SmallVector<std::unique_ptr<ModuleFit>, 2>, 2> modules;
  llvm::SmallVector<std::unique_ptr<Pairing>, 2> pairings;
  PlainFit lastPlain = {};
};

/// What a patch cord plugs into at one of its ends.
struct CordSocket {
  const Part *part = nullptr;    ///< a module, or one length of a trunk
  WhichEnd end = WhichEnd::Head; ///< of a trunk
  std::optional<LaneSpan> lanes; ///< in a module
};

struct CordFit {
  FitVerdict misfit;
  bool isReversed = false; ///< its head is at the second socket
  /// What it was tried against.
  std::array<CordSocket, 2> sockets = {};
  const Part *module = nullptr;
};

struct ChannelFit {
  Channel channel;
  std::optional<ChannelMisfit> fault;
};

enum class ShapeId : uint32_t { None = UINT32_MAX };

class Combinations {
public:
  explicit Combinations(const ir::Fabric &fabric);

  /// The link has a part at both ends.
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

  const ModuleFit &fit(Shape &shape, ir::Side side, const Part &module) {
    for (const auto &known : shape.modules[at(side)])
      if (known->module == &module)
        return *known;
    return addModule(shape, side, module);
  }

  /// Each module fits its end.
  Pairing &pair(Shape &shape, const Modules &modules) {
    for (const auto &known : shape.pairings)
      if (known->modules[0] == modules[0] && known->modules[1] == modules[1])
        return *known;
    return addPairing(shape, modules);
  }

  /// `cable` stands for its family. The pairing has no misfit.
  const CableFit &fit(const Shape &shape, Pairing &pairing, const Part &cable,
                      unsigned channel) {
    for (const auto &known : pairing.cables)
      if (known->family == cable.family && known->channel == channel)
        return *known;
    return addCable(shape, pairing, fabric.catalog[cable.family], channel);
  }

  /// A patch cord's family between two sockets, in a channel from `module`.
  const CordFit &fit(const Part &cord, const std::array<CordSocket, 2> &sockets,
                     const Part &module);
  const ChannelFit &fit(const Channel &channel);

private:
  /// The kinds of a link's ports, and its modes.
  using ShapeKey = std::pair<uint64_t, uint32_t>;
  struct RecentShape {
    ShapeKey key;
    ShapeId id = ShapeId::None;
  };

  ShapeId findOrAddShape(const ShapeKey &key, const ir::Link &link);
  const ModuleFit &addModule(Shape &shape, ir::Side side, const Part &module);
  Pairing &addPairing(Shape &shape, const Modules &modules);
  const CableFit &addCable(const Shape &shape, Pairing &pairing,
                           const Part &family, unsigned channel);
  CableFit fitDirect(const Shape &shape, const Part &family,
                     ir::Side head) const;
  CableFit fitFibre(const Pairing &pairing, const Part &family,
                    unsigned channel, ir::Side head) const;

  using Key = llvm::SmallVector<uint32_t, 16>;

  const ir::Fabric &fabric;
  /// Equal for ports that differ only in which cage of a part they are in.
  Store<ir::PortId, uint32_t> portKinds;
  llvm::DenseMap<ShapeKey, ShapeId> shapeIds;
  std::array<RecentShape, 64> recentShapes;
  Store<ShapeId, std::unique_ptr<Shape>> shapes;
  std::map<Key, CordFit> cords;
  std::map<Key, ChannelFit> channels;
};

} // namespace fabc::lower::media
