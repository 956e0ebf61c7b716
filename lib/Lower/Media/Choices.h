// Which parts each link may have: its pinned parts, its `via` or its `use`.
#pragma once

#include "fabc/Catalog/Join.h"
#include "fabc/IR/Fabric.h"

#include <map>

namespace fabc::lower::media {

inline size_t at(ir::Side side) { return static_cast<size_t>(side); }
inline ir::Side sideAt(size_t port) { return static_cast<ir::Side>(port); }

inline PortUse useOf(const ir::Port &port, const PortMode &mode) {
  return {port.type, port.ways, port.slot, mode};
}

/// Whether a part is a cable that goes straight into cages, with no modules.
inline bool isDirect(const Part &part) {
  return part.cable && (part.cable->isAssembly() ||
                        part.cable->kind == CableKind::TwistedPair);
}
inline bool isCord(const Part &part) {
  return part.cable && part.cable->kind == CableKind::Fibre;
}
inline bool isTrunk(const Part &part) {
  return part.cable && part.cable->kind == CableKind::Trunk;
}

/// The shortest length that naming `listed` allows for a route; null if none.
const Part *shortestCovering(const Catalog &catalog, const Part &listed,
                             Length route);

/// A list of parts, sorted by their use. Equal lists have one Choice.
struct Choice {
  /// Where links share a part, the latest kind here proposes it.
  enum class Kind : uint8_t { Use, Via, Pinned };
  struct Option {
    const Part *module = nullptr;
    /// The longest of the list's cords that it both takes and reaches over.
    Length longest;
  };

  Kind kind = Kind::Use;
  llvm::SmallVector<Option, 2> modules;
  llvm::SmallVector<const Part *, 2> cables;
  /// The first part of each medium, in order. An exact list has one.
  llvm::SmallVector<const Part *, 2> media;

  bool isExact() const { return kind != Kind::Use; }

  llvm::ArrayRef<Option> modulesAt(ir::Side side) const {
    const llvm::ArrayRef<Option> all = modules;
    return isExact() && !all.empty() ? all.slice(at(side), 1) : all;
  }
  /// The candidates for cord `index`, counted from end A.
  llvm::ArrayRef<const Part *> cablesAt(size_t index) const {
    const llvm::ArrayRef<const Part *> all = cables;
    return isExact() ? all.slice(index, 1) : all;
  }
  bool allowsModule(ir::Side side, const Part &module) const {
    return llvm::any_of(modulesAt(side), [&](const Option &offer) {
      return offer.module == &module;
    });
  }
  bool allowsCable(size_t index, const Part &length) const {
    return llvm::any_of(cablesAt(index), [&](const Part *listed) {
      return covers(*listed, length);
    });
  }
};

class Choices {
public:
  explicit Choices(const ir::Fabric &fabric);

  /// `None` if the link has no media.
  ir::PartListId listOf(ir::LinkId link) const {
    if (const ir::PartListId pinned = pinnedListOf(link); isSet(pinned))
      return pinned;
    const ir::Statement &statement = fabric.statementOf(fabric.links[link]);
    return isSet(statement.via) ? statement.via : statement.use;
  }
  /// The link has a list, and `admit` has accepted it.
  const Choice &of(ir::LinkId link) const { return *byList[listOf(link)]; }

  /// Checks that an exact list has the shape of a link through so many trunks,
  /// and that pinned parts agree with `via`.
  bool admit(ir::LinkId id, size_t trunks, DiagEngine &diags) {
    const ir::PartListId list = listOf(id);
    return (byList[list] && !byList[list]->isExact()) ||
           check(id, trunks, diags);
  }

private:
  ir::PartListId pinnedListOf(ir::LinkId link) const {
    const auto &pinned = fabric.pinned.parts;
    return indexOf(link) < pinned.size() ? pinned[link] : ir::PartListId::None;
  }
  bool check(ir::LinkId id, size_t trunks, DiagEngine &diags);
  const Choice &intern(ir::PartListId list, Choice::Kind kind);
  bool checkVia(const ir::Link &link, size_t trunks, DiagEngine &diags) const;
  bool checkPinned(ir::LinkId id, size_t trunks, DiagEngine &diags) const;

  const ir::Fabric &fabric;
  Store<ir::PartListId, const Choice *> byList;
  std::map<std::pair<Choice::Kind, std::vector<PartId>>, Choice> byContent;
};

} // namespace fabc::lower::media
