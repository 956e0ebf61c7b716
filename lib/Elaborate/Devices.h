// From names as written to devices and adapters.
#pragma once

#include "Roles.h"

namespace fabc::elab {

/// A name at its place in the spec: the group prefixes that it takes there.
struct PlacedName {
  const ast::Name *name = nullptr;
  ir::RoleId role = ir::RoleId::None;
  /// The full prefix, then with groups dropped innermost first, down to "".
  llvm::SmallVector<std::string, 2> prefixes;
  /// What it stood for last. Its next element is most often the next device.
  mutable ir::DeviceId recent = ir::DeviceId::None;
  /// The first device that `select` found, and then the first with another of
  /// the prefixes; with the size of the former's.
  mutable ir::DeviceId first = ir::DeviceId::None, stray = ir::DeviceId::None;
  mutable size_t firstPrefixSize = 0;
};

/// The functions that return an id report a fault and return `None`.
class DeviceTable {
public:
  DeviceTable(Evaluator &evaluator, RoleTable &roleTable)
      : eval(evaluator), fabric(evaluator.fabric), roles(roleTable) {
    adapterNames.fill(ir::Symbol::None);
  }

  /// Call it before the ranges of `name` are bound.
  std::optional<PlacedName> place(const ast::Name &name, ir::RoleId role);

  /// From now on the role has only declared devices.
  void closeRole(ir::RoleId role, SourceRange declaration);
  ir::DeviceId declare(const PlacedName &placed, llvm::StringRef name);
  /// The device that an end of a link means. For a right end, `leftRole` is the
  /// role of the left one.
  ir::DeviceId resolve(const PlacedName &placed, llvm::StringRef name,
                       ir::RoleId leftRole = ir::RoleId::None);
  /// Reports the right ends whose devices nothing has created.
  void checkMentions();

  /// The nearest device that exists and has the role or, if the placed name has
  /// no role, is of `kind`. Reports nothing.
  ir::DeviceId select(const PlacedName &placed, llvm::StringRef name,
                      ir::DeviceKind kind = ir::DeviceKind::Other) const;
  /// Warns if the elements of a name have been found in different groups.
  void checkOneGroup(const PlacedName &placed);
  /// The name of a device of that role, or of any, that `name` may have meant.
  llvm::StringRef nearestName(llvm::StringRef name, ir::RoleId role) const;

  /// Finds or adds an adapter.
  ir::AdapterId adapter(ir::DeviceId host, ir::RoleId role,
                        llvm::StringRef name, const ast::Name &written);
  ir::AdapterId adapter(ir::DeviceId host, ir::RoleId role, ir::Symbol name,
                        const ast::Name &written);
  ir::AdapterId findAdapter(ir::DeviceId host, ir::Symbol name) const;

  /// The site for a node's range; one for each node.
  ir::SiteId siteOf(const void *node, SourceRange range);

private:
  /// A right end that could not create its device.
  struct Mention {
    ir::DeviceId device;
    size_t prefixSize;
  };
  struct State {
    bool exists = false;
    ir::AdapterId lastAdapter = ir::AdapterId::None;
    uint32_t adapterCount = 0;
  };

  /// The device with that name, whatever its role; `None` if there is none.
  ir::DeviceId find(const PlacedName &placed, llvm::StringRef prefix,
                    llvm::StringRef name) const;
  ir::DeviceId lookUp(const PlacedName &placed, llvm::StringRef prefix,
                      llvm::StringRef name) const;
  ir::DeviceId findOrAdd(const PlacedName &placed, llvm::StringRef name);
  /// `known` is a device of another role that has the name, if there is one.
  ir::DeviceId add(const PlacedName &placed, llvm::StringRef name,
                   ir::DeviceId known);
  void reportUndeclared(const PlacedName &placed, llvm::StringRef name);
  void reportMention(const Mention &mention);

  Evaluator &eval;
  ir::Fabric &fabric;
  RoleTable &roles;
  Store<ir::DeviceId, State> states;
  std::vector<Mention> mentions;
  /// The first declaration of each role; invalid if it has none.
  Store<ir::RoleId, SourceRange> declarations;
  /// For each role, a bit for each length of its devices' names, modulo 64.
  Store<ir::RoleId, uint64_t> nameLengths;
  /// The adapters that are too far down their host's list to search for.
  llvm::DenseMap<std::pair<ir::DeviceId, ir::Symbol>, ir::AdapterId>
      farAdapters;
  /// Hosts repeat a few names, so the latest with each last letter is at hand.
  std::array<ir::Symbol, 16> adapterNames;
  llvm::DenseMap<const void *, ir::SiteId> sites;
  std::pair<const void *, ir::SiteId> lastSite;
};

} // namespace fabc::elab
