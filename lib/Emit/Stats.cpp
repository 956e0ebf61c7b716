// The metrics of each network, a row for each.
#include "fabc/Analysis/Listings.h"
#include "fabc/Analysis/Metrics.h"
#include "fabc/Emit/Backend.h"
#include "fabc/Formats/Table.h"

namespace fabc {
namespace {

using namespace ir;

class StatsWriter {
public:
  StatsWriter(const EmitInput &input, Table &out)
      : fabric(input.fabric), nodes(input.fabric, input.selection.lastPhase),
        pieces(countPieces(nodes)), table(out) {}

  void addNetwork(NetworkId id) {
    network = fabric.nameOf(id);
    addCount("count(link)", count(nodes, Counted::Links, id));
    addCount("count(cable)", count(nodes, Counted::Cables, id));
    addCount("count(module)", count(nodes, Counted::Modules, id));
    addCount("count(gpu)", count(nodes, Counted::Gpus, id));
    addCount("pieces", pieces[id].finished().all);
    add("hops()", worstHops(nodes, id));
    add("longest_route()", longestRoute(nodes, id));
    const Losses losses = measureLosses(nodes, id);
    add("hosts_lost(switch)", losses.hostsBySwitch);
    add("hosts_lost(cable)", losses.hostsByCable);
    if (losses.hasLineCards)
      add("hosts_lost(card)", losses.hostsByCard);
    add("bandwidth_lost(switch)", losses.bandwidthBySwitch);
    add("bandwidth_lost(cable)", losses.bandwidthByCable);
    if (losses.hasLineCards)
      add("bandwidth_lost(card)", losses.bandwidthByCard);
    add("top_bandwidth()", topBandwidth(nodes, id));
    add("power()", networkPower(nodes, id));

    struct Presence {
      bool isSwitch = false, hasUplinks = false;
    };
    std::map<RoleId, Presence> roles;
    for (const NodeId each : nodes.listings().nodesOf(id)) {
      const Node &node = nodes.all[each];
      Presence &role = roles[fabric.devices[node.device].role];
      role.isSwitch |= node.isSwitch;
      role.hasUplinks |= node.isSwitchWithUplinks();
    }
    for (const auto &[role, presence] : roles) {
      const llvm::StringRef name = fabric.roles[role].name;
      addCount(fmt::format("count({})", name), count(nodes, role, id));
      if (presence.hasUplinks)
        add(fmt::format("oversubscription({})", name),
            oversubscription(nodes, role, id));
      if (presence.isSwitch)
        addFreePorts(role);
      else
        add(fmt::format("misaligned({})", name),
            misalignedLinks(nodes, role, id));
    }
  }

  /// A role may span networks, so its power stands under none.
  void addPower() {
    network = {};
    if (fabric.networks.size() > 1)
      add("power()", networkPower(nodes, NetworkId::None));
    for (const RoleId role : poweredRoles(nodes))
      add(fmt::format("power({})", fabric.roles[role].name),
          rolePower(nodes, role));
  }

  /// Racks belong to no one network.
  void addRacks() {
    network = {};
    add("rack_power()", rackPower(fabric, nodes.through));
  }

private:
  void addFreePorts(RoleId id) {
    const Role &role = fabric.roles[id];
    add(fmt::format("free({})", role.name), freePortsOf(id, nullptr));
    for (const Pool &pool : role.pools)
      add(fmt::format("free({}, {})", role.name, pool.name),
          freePortsOf(id, &pool));
  }

  /// It is the same for every network of the role.
  const Measure &freePortsOf(RoleId role, const Pool *pool) {
    const auto [entry, isNew] = free.try_emplace({role, pool});
    if (isNew)
      entry->second = freePorts(nodes, role, pool);
    return entry->second;
  }

  void addCount(llvm::StringRef metric, uint64_t value) {
    table.addRow(
        {network, metric, Cell::integer(static_cast<int64_t>(value)), ""});
  }

  void add(llvm::StringRef metric, const Measure &measure) {
    table.addRow({network, metric, measure.str(), measure.reason});
  }

  const Fabric &fabric;
  Nodes nodes;
  Store<NetworkId, Pieces> pieces;
  llvm::DenseMap<std::pair<RoleId, const Pool *>, Measure> free;
  Table &table;
  llvm::StringRef network;
};

void fillStats(const EmitInput &input, Table &table) {
  table.setColumns({"network", "metric", "value", "detail"});
  StatsWriter writer(input, table);
  for (const NetworkId network : input.fabric.networks.ids())
    if (input.selection.has(network))
      writer.addNetwork(network);
  if (!isSet(input.selection.network))
    writer.addPower();
  if (input.fabric.floor)
    writer.addRacks();
}

} // namespace

extern const Backend statsBackend = {
    .name = "stats",
    .summary = "the metrics of `assert`, for each network",
    .fillTable = fillStats,
};

} // namespace fabc
