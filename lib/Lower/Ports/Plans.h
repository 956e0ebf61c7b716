// What is worked out once for all links of the same ends and terms: their
// modes, and the ports that suit those.
#pragma once

#include "Modes.h"
#include "PortSets.h"

#include "llvm/ADT/DenseMap.h"

namespace fabc::lower {

/// A cage, divided for a mode.
struct Opening {
  uint16_t cage = 0;
  uint16_t lanes = 0; ///< that the end may use
  uint8_t ways = 0, lanesPerPort = 0;
  int8_t disables = 0; ///< as in Split
  ir::PortId firstPort = ir::PortId::None;
  /// The part's cap on logical ports, if this cage counts towards one; else 0.
  uint32_t portCap = 0;

  uint16_t lanesOf(unsigned slot) const {
    return ((1U << lanesPerPort) - 1) << (slot * lanesPerPort);
  }
  bool allows(unsigned slot) const { return (lanesOf(slot) & ~lanes) == 0; }
  bool isWhole() const { return allows(0) && allows(ways - 1); }
  ir::PortId port(unsigned slot) const {
    return static_cast<ir::PortId>(indexOf(firstPort) + slot);
  }
};

/// The ports of a set that can carry one end of a link.
struct Candidates {
  const PortSet *set = nullptr;
  ir::ModeId mode = ir::ModeId::None;
  /// With a part, unless the end is exact. Lowest first.
  llvm::SmallVector<Opening, 1> openings;
  ir::PortId exact = ir::PortId::None;
  /// Why the end cannot be placed at all.
  PortFault fault;
};

struct Plan {
  std::array<Candidates, 2> offers;

  const Candidates &offer(ir::Side side) const {
    return offers[static_cast<size_t>(side)];
  }
};

/// The opening that holds one port of a part, and nothing else.
Opening openingOf(ir::Fabric &fabric, ir::PortId port, Protocol protocol);
/// The reading of an exact name that suits `mode`; `None` if none does.
ir::PortId chooseReading(const ir::Fabric &fabric, const PortSet &set,
                         const PortMode &mode, SplitHint layout);

enum class PlanId : uint32_t { None = UINT32_MAX };

class PlanTable {
public:
  PlanTable(ir::Fabric &lowered, PortSetTable &setTable)
      : fabric(lowered), sets(setTable) {}

  PlanId planFor(ir::LinkId link);
  /// The plan for a link that has these parts installed: the usual one if they
  /// can carry that, else as if `via` named them. Both ends have a part.
  PlanId planWith(PlanId usual, ir::PartListId installed);
  const Plan &operator[](PlanId plan) const { return plans[indexOf(plan)]; }

private:
  struct Key {
    std::array<const PortSet *, 2> sets{};
    ir::NetworkId network = ir::NetworkId::None;
    Speed speed;
    /// `via` clauses that name the same parts have the same number.
    uint32_t via = 0;
    auto operator<=>(const Key &) const = default;
  };

  uint32_t numberOf(ir::PartListId via);
  PlanId planOf(const Key &key);
  Plan build(const Key &key);
  bool canCarry(llvm::ArrayRef<const Part *> parts, const Plan &plan) const;
  void findOpenings(Candidates &offer, const PortMode &mode, SplitHint layout,
                    bool prefersFixed);
  void findPosition(Candidates &offer);
  ir::ModeId intern(const PortMode &mode);

  ir::Fabric &fabric;
  PortSetTable &sets;
  std::deque<Plan> plans;
  Store<PlanId, Key> keys;
  std::map<Key, PlanId> known;
  llvm::DenseMap<std::pair<PlanId, ir::PartListId>, PlanId> replanned;
  Key recentKey;
  PlanId recentPlan = PlanId::None;
  std::map<PortMode, ir::ModeId> modeIds;
  std::vector<llvm::SmallVector<const Part *, 3>> viaLists{1};
  std::map<llvm::SmallVector<PartId, 3>, uint32_t> viaNumbers;
  Store<ir::PartListId, uint32_t> viaNumberOf;
};

} // namespace fabc::lower
