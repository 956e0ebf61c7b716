// The figures of merit that `diff` shows before and after.
#include "fabc/Analysis/Metrics.h"
#include "fabc/Analysis/Selection.h"
#include "fabc/Change/Changes.h"

namespace fabc {

std::vector<Figure> measureFigures(const Nodes &nodes,
                                   const Selection &selection, bool withPower) {
  const ir::Fabric &fabric = nodes.fabric;
  const Store<ir::NetworkId, Pieces> pieces = countPieces(nodes);
  Store<ir::NetworkId, bool> hasLinks(fabric.networks.size());
  for (const Node &node : nodes.all)
    hasLinks[node.network] = true;

  std::vector<Figure> figures;
  for (const ir::NetworkId network : fabric.networks.ids()) {
    if (!hasLinks[network] || !selection.has(network))
      continue;
    const auto add = [&](llvm::StringRef name, llvm::StringRef title,
                         const Measure &measure) {
      Figure &figure = figures.emplace_back(Figure{
          fabric.nameOf(network).str(), name, title, measure.brief(), {}});
      if (measure.kind == Measure::Kind::Known && !measure.isLowerBound)
        figure.value = static_cast<double>(measure.value.numerator) /
                       static_cast<double>(measure.value.denominator);
    };
    add("oversubscription", "oversubscription",
        oversubscription(nodes, ir::RoleId::None, network));
    add("pieces", "connected pieces",
        Measure::of(Number::integer(pieces[network].finished().all)));
    const Losses losses = measureLosses(nodes, network);
    add("hosts_lost_by_switch", "hosts lost with one switch",
        losses.hostsBySwitch);
    add("hosts_lost_by_cable", "hosts lost with one cable",
        losses.hostsByCable);
    add("bandwidth_lost_by_switch", "bandwidth lost with one switch",
        losses.bandwidthBySwitch);
    add("bandwidth_lost_by_cable", "bandwidth lost with one cable",
        losses.bandwidthByCable);
    add("top_bandwidth_g", "bandwidth into the top tier",
        topBandwidth(nodes, network));
    if (withPower)
      add("power_w", "power", networkPower(nodes, network));
  }
  return figures;
}

} // namespace fabc
