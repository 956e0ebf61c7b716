// Warnings about networks that look unfinished.
#include "Rules.h"

#include "fabc/Analysis/Nodes.h"
#include "fabc/IR/Report.h"
#include "fabc/Support/Codes/Rules.h"

namespace fabc::check {
namespace {

using namespace ir;

void describePieces(DiagBuilder &diag, const Nodes &nodes, NetworkId network) {
  constexpr size_t mostShown = 4;
  const std::vector<std::vector<DeviceId>> pieces = listPieces(nodes, network);
  // The smallest are the likeliest to have been left out.
  for (const auto &piece : llvm::ArrayRef(pieces).take_back(mostShown)) {
    std::vector<std::string> names;
    for (const DeviceId device : piece)
      names.push_back(nodes.fabric.nameOf(device).str());
    diag.detail("one piece is {}", listed(names, "and", 4));
  }
}

void checkPieces(const Nodes &nodes, NetworkId id, const Pieces &pieces,
                 DiagEngine &diags) {
  const Fabric &fabric = nodes.fabric;
  const Network &network = fabric.networks[id];
  const auto isBroken = [&](const Pieces::Count &count) {
    return count.fewest() > network.planes;
  };
  if (const uint32_t finished = pieces.finished().all;
      isBroken(pieces.finished()) ||
      (finished != 0 && finished < network.planes)) {
    DiagBuilder diag = diags.report(
        diag::NetworkPieces, network.range,
        "the switches of `{}` form {}, not {}", network.name,
        counted(finished, "connected piece"), grouped(network.planes));
    if (!diag)
      return;
    describePieces(diag, nodes, id);
    diag.counting("network").help(
        "if that is meant, write `planes {}` after the network's speed",
        finished);
    return;
  }

  // An early phase may lack whole planes, but none should be in pieces.
  const auto *broken = llvm::find_if(pieces.counts, isBroken);
  if (broken == pieces.counts.end())
    return;
  const PhaseId phase = broken->after;
  DiagBuilder diag = diags.report(
      diag::NetworkPieces, network.range,
      "after phase `{}`, the switches of `{}` form {}, not {}",
      fabric.nameOf(phase), network.name,
      counted(broken->all, "connected piece"), grouped(network.planes));
  if (!diag)
    return;
  describePieces(diag, Nodes(fabric, phase), id);
  diag.counting("network")
      .note(fabric.phases[phase].range, "the phase is here")
      .help("bring the switches that join them into an earlier phase");
}

/// A switch of a role that has uplinks in a network, and one with downlinks.
/// Peer links do not stand in for uplinks here: a leaf that can leave only
/// through the other of its MLAG pair is what this rule is to find.
struct Examples {
  DeviceId withUplinks = DeviceId::None, withDownlinks = DeviceId::None;
};

void reportMissing(const Fabric &fabric, DiagEngine &diags, DeviceId device,
                   NetworkId network, llvm::StringRef what, DeviceId example) {
  const Device &record = fabric.devices[device];
  DiagBuilder diag = diags.report(
      diag::MissingLinks, fabric.sites[record.site],
      "`{}` has no {} in the network `{}`, but `{}` has", fabric.nameOf(device),
      what, fabric.nameOf(network), fabric.nameOf(example));
  noteIndices(diag, fabric, record.frame);
  diag.counting("switch").help(
      "check the ranges of the links of `{}`; if this one is meant to differ, "
      "give it a role of its own",
      fabric.roles[record.role].name);
}

void checkRoleLinks(const Nodes &nodes, DiagEngine &diags) {
  const Fabric &fabric = nodes.fabric;
  // The spec has only some of the links of an external switch.
  const auto isChecked = [&](const Node &node) {
    return node.isSwitch && !fabric.devices[node.device].isExternal &&
           fabric.networks[node.network].range.isValid();
  };
  std::map<std::pair<RoleId, NetworkId>, Examples> examples;
  for (const Node &node : nodes.all) {
    if (!isChecked(node))
      continue;
    Examples &seen = examples[{fabric.devices[node.device].role, node.network}];
    if (node.hasLinksToTierAbove())
      seen.withUplinks = std::min(seen.withUplinks, node.device);
    if (node.hasLinksFromTierBelow())
      seen.withDownlinks = std::min(seen.withDownlinks, node.device);
  }

  for (const Node &node : nodes.all) {
    if (!isChecked(node))
      continue;
    const Examples &seen =
        examples[{fabric.devices[node.device].role, node.network}];
    if (isSet(seen.withUplinks) && !node.hasLinksToTierAbove())
      reportMissing(fabric, diags, node.device, node.network, "uplinks",
                    seen.withUplinks);
    else if (isSet(seen.withDownlinks) && !node.hasLinksFromTierBelow())
      reportMissing(fabric, diags, node.device, node.network, "downlinks",
                    seen.withDownlinks);
  }

  // A switch that is in no network is judged by the first that has its role.
  std::vector<bool> isInNetwork(fabric.devices.idCount());
  for (const Node &node : nodes.all)
    if (node.isSwitch)
      isInNetwork[indexOf(node.device)] = true;
  for (const DeviceId id : fabric.devices.ids()) {
    const Device &device = fabric.devices[id];
    if (isInNetwork[indexOf(id)] || device.isExternal ||
        !nodes.forwarding.has(id))
      continue;
    const auto first = examples.lower_bound({device.role, NetworkId::First});
    if (first == examples.end() || first->first.first != device.role)
      continue;
    const DeviceId example =
        std::min(first->second.withUplinks, first->second.withDownlinks);
    if (isSet(example))
      reportMissing(fabric, diags, id, first->first.second, "links", example);
  }
}

} // namespace

void checkConnectivity(const Fabric &fabric, DiagEngine &diags) {
  // Links outside any network block promise nothing.
  const auto isStated = [](const Network &network) {
    return network.range.isValid();
  };
  if (llvm::none_of(fabric.networks, isStated))
    return;
  const Nodes nodes(fabric);
  const Store<NetworkId, Pieces> pieces = countPieces(nodes);
  for (const NetworkId id : fabric.networks.ids())
    if (isStated(fabric.networks[id]))
      checkPieces(nodes, id, pieces[id], diags);
  checkRoleLinks(nodes, diags);
}

} // namespace fabc::check
