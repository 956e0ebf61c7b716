// The panel positions that patched links take.
#pragma once

#include "Passageways.h"
#include "Strands.h"

namespace fabc::lower::media {

/// The most panels that a `through` clause may name.
inline constexpr size_t maxSteps = 8;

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
                      llvm::ArrayRef<ir::Passage> passages,
                      llvm::ArrayRef<Length> named);

/// The modules that a link is likely to get. Positions are given out before
/// media are chosen, so they go by these.
struct LikelyEnds {
  unsigned channels = 1;
  /// Null at an end that is open, or that no listed module fits.
  std::array<const ModuleFit *, 2> modules = {};
};

/// The fibre that one panel leads to.
struct FibreOffer {
  /// A bit for each Grade.
  uint8_t grades = 0;
  bool takesAny = false; ///< a coupler has no fibre of its own

  bool suits(const ModuleSpec &module) const;
};

/// A link's way through panels. It has a passage for each step.
struct Path {
  ir::LinkId link = ir::LinkId::None;
  unsigned steps = 0, channels = 1;
  uint32_t firstPatch = 0, firstPassage = 0, firstCord = 0;
  std::array<const ModuleFit *, 2> modules = {}; ///< as in LikelyEnds
  /// The step that deals out lanes, if one does. On each side of it, straight
  /// cords carry all the links of a plug.
  std::optional<unsigned> fanStep = std::nullopt;
  /// A fault has been reported, and its passages mean nothing.
  bool isBroken = false;

  bool hasModules() const { return modules[0] && modules[1]; }
  LaneSpan lanesOf(ir::Side side, unsigned channel) const {
    return modules[at(side)]->lanes.ofChannel(channel, channels);
  }
  /// Whether its positions are the ones that those modules need.
  bool suits(const Pairing &pairing) const;
};

/// Reports that a link cannot go through the `jack` that its lock's row names.
void reportLockedWay(DiagEngine &diags, const ir::Fabric &fabric, ir::LinkId id,
                     llvm::StringRef jack);

class Patching {
public:
  Patching(ir::Fabric &fabric, DiagEngine &diags)
      : fabric(fabric), diags(diags), ways(fabric, diags) {}

  void layTrunks() { ways.layTrunks(); }
  llvm::SmallVector<FibreOffer, 2> fibresOn(ir::LinkId link);
  /// Gives each patched link its locked positions or, in order, the next free.
  void takePositions(llvm::function_ref<LikelyEnds(ir::LinkId)> endsOf);
  /// Checks that a link with media can be traced through its panels, and finds
  /// the routes of its cords.
  bool admit(ir::LinkId link, const Choice &choice);

  /// Null if the link has no `through` clause.
  const Path *pathOf(ir::LinkId link) const {
    return indexOf(link) < pathIndices.size() && pathIndices[link] != noIndex
               ? &paths[pathIndices[link]]
               : nullptr;
  }
  /// Channel by channel.
  llvm::ArrayRef<ir::Passage> passagesOf(const Path &path) const {
    return llvm::ArrayRef(fabric.passages)
        .slice(path.firstPassage, size_t{path.channels} * path.steps);
  }
  llvm::ArrayRef<ir::Passage> passagesOf(const Path &path,
                                         unsigned channel) const {
    return passagesOf(path).slice(size_t{channel} * path.steps, path.steps);
  }
  llvm::ArrayRef<Length> cordsOf(const Path &path) const {
    return llvm::ArrayRef(cords).slice(path.firstCord, path.steps + 1);
  }
  /// The place of a cord among the segments of its channel.
  size_t segmentOfCord(const Path &path, size_t cord) const {
    return cord +
           llvm::count_if(passagesOf(path, 0).take_front(cord),
                          [](const auto &each) { return each.hasTrunk(); });
  }

private:
  static constexpr uint32_t noIndex = UINT32_MAX;

  /// One step of one channel of a path.
  struct Stop {
    Path *path = nullptr;
    unsigned channel = 0, step = 0;

    size_t index() const {
      return path->firstPassage + size_t{channel} * path->steps + step;
    }
  };

  ir::Patch &patchOf(const Stop &stop) {
    return fabric.patches[stop.path->firstPatch + stop.step];
  }
  bool isPlaced(const Stop &stop) const {
    return isSet(fabric.passages[stop.index()].jacks[0].panel);
  }
  void findPaths(llvm::function_ref<LikelyEnds(ir::LinkId)> endsOf);
  bool findFanStep(Path &path);
  void keepLocked(const Stop &stop);
  void reportLockClash(const Stop &stop);
  /// Null after noting that the panel is full.
  std::optional<WayPlace> take(const Stop &stop);
  void place(const Stop &stop, const WayPlace &place);
  void placeNext(const Stop &stop);
  bool checkPresence(const ir::Link &link, const Passageway &way);
  bool checkPassage(const ir::Link &link, const ir::Passage &passage);
  bool measureCords(Path &path, const Choice &choice);

  // Fans.cpp: paths with a `fanStep`.
  /// A plug, and how many steps from it.
  using PlugStep = std::pair<ConnectorKey, unsigned>;
  /// One end of one channel of a path.
  struct PlugEnd {
    ir::LinkId link = ir::LinkId::None; ///< `None` once it is left out
    uint32_t next = noIndex;            ///< in its cage
    uint8_t channel = 0, connector = 0;
    ir::Side side = ir::Side::A;
  };
  template <typename Visit> void forEachInPlug(ConnectorKey plug, Visit visit);
  ConnectorKey plugOf(const Path &path, ir::Side side, unsigned channel) const;
  Strand strandOf(const Path &path, unsigned channel, ir::Side headSide) const;
  Stop fanStopOf(const Strand &strand);
  void indexPlugs();
  /// Of a step that is not the one that fans.
  std::pair<PlugStep, ir::Side> sharingOf(const Stop &stop) const;
  bool areJacksFree(const Stop &stop, const WayPlace &place) const;
  void claimJacks(const Stop &stop, const WayPlace &place);
  bool lockShared(const Stop &stop, const WayPlace &place, bool isSlotFree);
  void placeShared(const Stop &stop);
  llvm::SmallVector<Strand, 16> gatherStrands(const Strand &seed);
  void placeFan(const Stop &stop);
  bool placeWithoutOmitted(const Stop &stop, llvm::ArrayRef<Strand> strands);
  bool checkSameWay(llvm::ArrayRef<Strand> strands, const WayPlace &place);

  ir::Fabric &fabric;
  DiagEngine &diags;
  Passageways ways;
  std::vector<Path> paths;
  /// It ends with the last link that is patched.
  Store<ir::LinkId, uint32_t> pathIndices;
  std::vector<Length> cords;
  /// The links that found a panel full.
  std::vector<std::pair<ir::LinkId, ir::DeviceId>> unserved;

  /// The ends of the channels in each cage, as a list in source order.
  std::vector<PlugEnd> plugEnds;
  Store<ir::CageId, uint32_t> firstPlugEnds;
  /// Where the links of a plug go together, as if it were at end A.
  llvm::DenseMap<PlugStep, WayPlace> sharedPlaces;
  /// The locked places at steps that fan, by the index of their Stop.
  llvm::DenseMap<size_t, WayPlace> lockedFans;
  /// The plug whose cord is in each position at such steps, if any is locked.
  llvm::DenseMap<std::tuple<ir::DeviceId, uint32_t, unsigned>, ConnectorKey>
      fanJacks;
};

} // namespace fabc::lower::media
