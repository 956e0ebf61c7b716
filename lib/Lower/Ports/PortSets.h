// Which ports an end may take, from what follows its dot.
#pragma once

#include "fabc/IR/Fabric.h"

#include <deque>

namespace fabc::lower {

/// A fault that is worked out once, and reported at each statement that has it.
struct PortFault {
  const DiagCode *code = nullptr;
  std::string message, help;
  /// Another place to show, such as a pool.
  SourceRange noteRange;
  std::string note;

  explicit operator bool() const { return code != nullptr; }
  /// Adds the note and help to the report of this fault.
  void elaborate(DiagBuilder &diag) const;
};

/// Ends are placed in this order.
enum class Precision : uint8_t { Exact, Cage, Any };

struct PortSet {
  /// Some lanes of one of the part's cages.
  struct Member {
    uint16_t cage = 0, lanes = 0;
  };

  const Part *part = nullptr; ///< null in a sketch
  Precision precision = Precision::Any;
  /// With a part, unless `ports` are given: the cages, lowest first.
  llvm::SmallVector<Member, 2> members;
  /// With a part, what an exact name can mean: `J01-1` is a port of every
  /// split. In a sketch, the ports; none for numbers without limit.
  llvm::SmallVector<ir::PortId, 2> ports;
  uint32_t position = 0; ///< as in PortRequest
  /// The cage also holds other adapters' ports.
  bool isShared = false;
  const ir::Pool *pool = nullptr;
  std::string scope; ///< " in the pool `down`", for messages
  PortFault fault;
};

class PortSetTable {
public:
  PortSetTable(ir::Fabric &lowered, DiagEngine &engine)
      : fabric(lowered), diags(engine) {}

  /// The same set for every end of the same part, role and request. `side`
  /// picks the pool when nothing is requested.
  const PortSet &setFor(const ir::Endpoint &end, ir::RequestId request,
                        ir::Side side);
  /// What a name can mean as one port or whole cage of `end`, the widest first.
  llvm::SmallVector<ir::PortId, 2> portsNamed(const ir::Endpoint &end,
                                              llvm::StringRef name);
  /// Reports pools that name what their role's part lacks, or that overlap.
  void checkPools();
  /// Fills in `Pool::onParts`.
  void recordPools();

private:
  /// What ports belong to: a part, or one of its built-in adapters.
  struct Owner {
    PartId part = PartId::None;
    uint16_t builtIn = ir::Adapter::none;
    bool isAdapter = false;
    auto operator<=>(const Owner &) const = default;
  };
  struct Key {
    Owner owner;
    ir::RoleId role = ir::RoleId::None;
    ir::RequestId request = ir::RequestId::None;
    ir::Side side = ir::Side::A;
    auto operator<=>(const Key &) const = default;
  };
  /// Every name that can follow an owner's dot.
  struct Names {
    llvm::SmallVector<PortSet::Member, 0> all;
    llvm::StringMap<PortSet::Member> cages;
    llvm::StringMap<llvm::SmallVector<ir::PortId, 1>> ports;
    /// The same ports, in order, for suggestions.
    std::vector<ir::PortId> ordered;
    bool hasPorts = false;
  };

  PortSet build(const Key &key);
  void takePool(PortSet &set, const Owner &owner, const ir::Pool &pool);
  void takeDataPorts(PortSet &set, const Owner &owner);
  void takeName(PortSet &set, const Owner &owner, const ir::Role &role,
                llvm::StringRef name, bool mayBeExact);
  PortFault unknownName(const Owner &owner, const ir::Role &role,
                        llvm::StringRef name);
  Names &cagesOf(const Owner &owner);
  const Names &namesOf(const Owner &owner);
  ir::PortId sketchPort(llvm::StringRef name, bool isAdapter);

  ir::Fabric &fabric;
  DiagEngine &diags;
  std::map<Key, PortSet> sets;
  std::map<Owner, Names> names;
  /// The last look-up on each side, which most ends repeat.
  std::array<Key, 2> recentKeys;
  std::array<const PortSet *, 2> recentSets{};
};

} // namespace fabc::lower
