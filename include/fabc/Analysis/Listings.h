// The links, nodes and devices of one role or network, so that measuring each
// in turn costs no more than measuring the whole fabric once.
#pragma once

#include "fabc/Analysis/FreePorts.h"
#include "fabc/Analysis/Nodes.h"

#include <map>

namespace fabc {

class PowerTotals;

/// A role or network of `None` means any. Each list is in the order of ids, and
/// is made when first asked for, together with all the others of its kind.
class Listings {
public:
  explicit Listings(const Nodes &listed);
  ~Listings();

  /// `role` is that of the device on the left of the arrow.
  llvm::ArrayRef<ir::LinkId> linksOf(ir::NetworkId network,
                                     ir::RoleId role = ir::RoleId::None);
  llvm::ArrayRef<NodeId> nodesOf(ir::NetworkId network,
                                 ir::RoleId role = ir::RoleId::None);
  /// Where a node stands in `nodesOf(network)`.
  size_t placeOf(NodeId node, ir::NetworkId network) {
    if (!isSet(network))
      return indexOf(node);
    if (places.empty()) [[unlikely]]
      findPlaces();
    return places[node];
  }
  /// Linked or not, but none of a phase after the last.
  llvm::ArrayRef<ir::DeviceId> devicesOf(ir::RoleId role);
  llvm::ArrayRef<ir::AdapterId> adaptersOf(ir::RoleId role);

  const FreePorts &freePorts();
  const PowerTotals &power();

private:
  using Key = std::pair<ir::NetworkId, ir::RoleId>;
  template <typename Id> struct Lists {
    /// `forEach(add)` calls `add(id, network, role)` for each item.
    template <typename ForEach>
    llvm::ArrayRef<Id> get(Key wanted, const ForEach &forEach);

    /// By whether the key names a network, and a role.
    bool isMade[2][2] = {};
    std::map<Key, std::vector<Id>> byKey;
  };

  void findPlaces();

  const Nodes &nodes;
  Lists<ir::LinkId> linkLists;
  Lists<NodeId> nodeLists;
  Lists<ir::DeviceId> deviceLists;
  Lists<ir::AdapterId> adapterLists;
  Store<NodeId, uint32_t> places;
  std::optional<FreePorts> free;
  std::unique_ptr<PowerTotals> powerTotals;
};

} // namespace fabc
