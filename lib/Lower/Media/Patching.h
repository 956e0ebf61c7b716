// Trunks, and the panel positions that links take in them.
#pragma once

#include "Choices.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"

namespace fabc::lower::media {

/// The most trunks that one link may pass through.
inline constexpr size_t maxTrunks = 8;

/// One position of one trunk, as a link passes it from end A to end B.
struct Passage {
  uint32_t trunk = 0; ///< index into `Fabric::trunks`
  /// Where the link goes in and where it comes out; positions count from 1.
  std::array<ir::DeviceId, 2> panels = {ir::DeviceId::None, ir::DeviceId::None};
  std::array<uint32_t, 2> positions = {};
  ir::Segment segment; ///< its cable is `None` if the trunk has no media
};

/// The route of each patch cord of a link, from end A.
struct CordRoutes {
  llvm::SmallVector<Length, 3> lengths;
  /// What the trunks leave of the link's route. If that is nothing, there are
  /// no `lengths`.
  Length left;
  /// The length given to cords of which nothing is known; zero if it was
  /// derived or measured for each.
  Length assumed;
};

/// `named` has an entry for each cord: its length if the spec allows only one,
/// else zero.
CordRoutes cordRoutes(const ir::Fabric &fabric, ir::LinkId link,
                      llvm::ArrayRef<Passage> passages,
                      llvm::ArrayRef<Length> named);

/// A link's way through panels.
struct Path {
  ir::LinkId link = ir::LinkId::None;
  unsigned trunks = 0, channels = 1;
  size_t firstPatch = 0, firstPassage = 0, firstCord = 0;
  /// A fault has been reported, and it has no passages.
  bool isBroken = false;
};

class Patching {
public:
  Patching(ir::Fabric &fabric, DiagEngine &diags);

  /// Chooses each trunk's part, and adds its cables to the fabric.
  void layTrunks();
  /// Whether each panel that a link enters has a trunk of a fibre that the
  /// module works on.
  bool hasTrunksFor(ir::LinkId link, const ModuleSpec &module) const;
  /// Gives each patched link, in order, the next free positions.
  void takePositions(llvm::function_ref<unsigned(ir::LinkId)> channelsOf);
  /// Checks that a link with media can be traced through its panels, and finds
  /// the routes of its cords.
  bool admit(ir::LinkId link, const Choice &choice);

  /// Null if the link has no `through` clause.
  const Path *pathOf(ir::LinkId link) const {
    if (paths.empty())
      return nullptr;
    const auto found = pathIndices.find(indexOf(link));
    return found == pathIndices.end() ? nullptr : &paths[found->second];
  }
  llvm::ArrayRef<Passage> passagesOf(const Path &path, unsigned channel) const {
    return llvm::ArrayRef(passages).slice(
        path.firstPassage + size_t{channel} * path.trunks, path.trunks);
  }
  llvm::ArrayRef<Length> cordsOf(const Path &path) const {
    return llvm::ArrayRef(cords).slice(path.firstCord, path.trunks + 1);
  }

private:
  struct LaidTrunk {
    std::array<uint32_t, 2> firstPositions = {}; ///< from 1
    uint32_t count = 0;
    uint32_t next = 0;        ///< the positions before it are taken
    llvm::BitVector isLocked; ///< empty if no position is
    ir::CableId firstCable = ir::CableId::None;
    bool isBroken = false;
  };
  struct Panel {
    llvm::SmallVector<uint32_t, 1> trunks;
    size_t nextTrunk = 0; ///< those before it are full
    uint64_t positions = 0, unserved = 0;
  };

  Panel &panel(ir::DeviceId device) { return panels[indexOf(device)]; }
  bool checkRoom(size_t index);
  const Part *choosePart(const ir::Trunk &trunk);
  void addCables(size_t index, const Part &part);
  Passage passageAt(ir::DeviceId device, uint32_t trunk, uint32_t offset) const;
  /// The trunk that has a position of a panel, and which of its own that is.
  std::pair<uint32_t, uint32_t> locate(ir::DeviceId device, uint32_t position);
  void keepLockedPositions();
  std::optional<Passage> enter(ir::DeviceId device);
  void reportFull(ir::LinkId id, ir::DeviceId device);
  bool checkPassage(const ir::Link &link, const Passage &passage);
  bool measureCords(Path &path, const Choice &choice);

  ir::Fabric &fabric;
  DiagEngine &diags;
  std::vector<LaidTrunk> trunks;
  llvm::DenseMap<size_t, Panel> panels;
  std::vector<Path> paths;
  llvm::DenseMap<size_t, size_t> pathIndices;
  std::vector<Passage> passages;
  std::vector<Length> cords;
};

} // namespace fabc::lower::media
