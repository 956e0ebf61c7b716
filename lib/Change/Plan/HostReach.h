// Whether hosts that reach each other before and after a change still do.
//
// Switches that lasting links join are merged into *islands* once, and so are
// hosts on the same islands, so that a check costs only as much as the change.
#pragma once

#include "Traffic.h"

#include "fabc/Analysis/Partition.h"

namespace fabc::diff {

class HostReach {
public:
  /// How the fabric stands. Links are given by their place in the changes.
  struct Moment {
    llvm::function_ref<bool(uint32_t)> isLost, isGained;
    llvm::function_ref<bool(ir::Symbol)> isDrained;
  };

  HostReach(const Changes &changes, const Traffic &loads);

  /// Hosts that must be drained too: where some pair has no path, those that
  /// are not on the piece with the most hosts.
  std::vector<ir::Symbol> findStranded(const Moment &moment);
  /// About how many steps that takes.
  size_t cost() const { return bridges.size() + classes.size() + islandCount; }

  /// Joins the pieces that the last check left these switches in. False if
  /// they were one.
  bool rejoin(llvm::ArrayRef<TrafficNodeId> switches);

private:
  using Pieces = llvm::SmallVector<uint32_t, 2>;

  /// A link of the change between two islands, or from a host to one.
  struct Bridge {
    std::array<uint32_t, 2> islands = {};
    uint32_t link = 0;
    bool isOld = false, isNew = false;
  };
  /// Hosts of one network that are linked alike.
  struct HostClass {
    Pieces islands;
    llvm::SmallVector<Bridge, 0> bridges;
    std::vector<ir::Symbol> hosts;
  };
  using IsUp = llvm::function_ref<bool(const Bridge &)>;

  uint32_t islandOf(TrafficNodeId node);
  void findClasses(const Changes &changes, const std::vector<bool> &isAffected);
  void findGroups();
  Partition joinIslands(IsUp isUp) const;
  static Pieces piecesOf(const HostClass &hosts, Partition &joined, IsUp isUp);

  const Traffic &traffic;
  Partition lasting, pieces{0};
  llvm::DenseMap<uint32_t, uint32_t> islandsByRoot;
  uint32_t islandCount = 0;
  std::vector<Bridge> bridges;
  std::vector<HostClass> classes;
  /// Classes whose hosts all reach each other, both before and after.
  std::vector<std::vector<uint32_t>> groups;
};

} // namespace fabc::diff
