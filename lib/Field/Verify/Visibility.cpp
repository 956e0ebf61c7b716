// Which links the files could have seen.
#include "VerifySteps.h"

#include "llvm/ADT/IntEqClasses.h"

#include <map>

namespace fabc::verification {
namespace {

using ir::DeviceId;
using Scope = Capture::Scope;

class Horizon {
public:
  Horizon(const ir::Fabric &design, const Survey &found,
          const Identities &identities, llvm::ArrayRef<Finding> findings)
      : fabric(design), survey(found), devices(design.devices.idCount()),
        networks(design.networks.size()), subnets(design.devices.idCount()) {
    for (const ir::Link &link : fabric.links)
      if (isSwitched(fabric, link.a()) && isSwitched(fabric, link.b()) &&
          canShow(Scope::Subnet, fabric.protocolOf(link)))
        subnets.join(indexOf(link.a().device), indexOf(link.b().device));
    subnets.compress();
    isSubnetSeen.resize(subnets.getNumClasses());

    for (const SeenNodeId id : survey.nodes.ids())
      noteNode(survey.nodes[id], identities.devices[id]);
    for (const Finding &finding : findings)
      if (isSet(finding.sighting))
        noteSighting(finding);
  }

  bool covers(const ir::Link &link) const {
    const NetworkView &network = networks[fabric.networkOf(link)];
    if (network.isInSheet)
      return true;
    const std::optional<Protocol> protocol = fabric.protocolOf(link);
    return llvm::any_of(link.ends, [&](const ir::End &end) {
      return (canShow(Scope::Neighbours, protocol) && hearsAt(end)) ||
             (canShow(Scope::Subnet, protocol) && network.isInSubnet &&
              discoversAt(end, link));
    });
  }

private:
  struct DeviceView {
    bool listsNeighbours = false, listsPorts = false;
    /// A link was seen at a port that cannot be named: it may be any of them.
    bool hasStrayLink = false;
  };
  struct NetworkView {
    bool isInSheet = false, isInSubnet = false;
  };

  void noteNode(const SeenNode &node, DeviceId device) {
    const Capture &capture = survey.captures[node.capture];
    const bool isSwitch = node.kind == SeenNode::Kind::Switch;
    if (!isSet(device)) {
      hasStrangeSwitch |= isSwitch;
      return;
    }
    if (capture.scope == Scope::Neighbours)
      devices[device].listsNeighbours |= node.isListed;
    if (capture.scope != Scope::Subnet || !isSwitch)
      return;
    devices[device].listsPorts |= node.isListed;
    if (!capture.isPartial)
      isSubnetSeen[subnets[indexOf(device)]] = true;
  }

  void noteSighting(const Finding &finding) {
    if (!isSet(finding.link)) {
      for (const Place &place : finding.found)
        if (place.hasDevice() && !place.isExact() &&
            finding.found[0].hasDevice() == finding.found[1].hasDevice())
          devices[place.at.device].hasStrayLink = true;
      return;
    }
    const Scope scope =
        survey.captureOf(survey.sightings[finding.sighting]).scope;
    NetworkView &network =
        networks[fabric.networkOf(fabric.links[finding.link])];
    network.isInSheet |= scope == Scope::Sheet;
    network.isInSubnet |= scope == Scope::Subnet;
  }

  bool isManagement(const ir::End &end) const {
    return fabric.ports[end.port].isManagement();
  }

  /// A host does not hear what its management controller does.
  bool hearsAt(const ir::End &end) const {
    const DeviceView &device = devices[end.device];
    return device.listsNeighbours && !device.hasStrayLink &&
           (isSwitched(fabric, end) || !isManagement(end));
  }

  /// A dump reaches all of its subnet, but a switch in it that has no name may
  /// be any that seems to be absent.
  bool discoversAt(const ir::End &end, const ir::Link &link) const {
    if (!isSwitched(fabric, end) || isManagement(link.a()) ||
        isManagement(link.b()) || devices[end.device].hasStrayLink)
      return false;
    return devices[end.device].listsPorts ||
           (!hasStrangeSwitch && isSubnetSeen[subnets[indexOf(end.device)]]);
  }

  const ir::Fabric &fabric;
  const Survey &survey;
  Store<DeviceId, DeviceView> devices;
  Store<ir::NetworkId, NetworkView> networks;
  /// The devices that the design joins through switches.
  llvm::IntEqClasses subnets;
  std::vector<bool> isSubnetSeen;
  bool hasStrangeSwitch = false;
};

} // namespace

ir::PhaseId lastExpectedPhase(const ir::Fabric &fabric,
                              const Identities &identities,
                              const VerifyOptions &options) {
  if (options.isComplete || isSet(options.selection.lastPhase))
    return options.selection.lastPhase;
  ir::PhaseId last = ir::PhaseId::First;
  for (const DeviceId device : identities.devices)
    if (isSet(device))
      last = std::max(last, fabric.devices[device].phase);
  return last;
}

void findMissing(const ir::Fabric &fabric, const Survey &survey,
                 const Identities &identities, const VerifyOptions &options,
                 Verification &result) {
  const Horizon horizon(fabric, survey, identities, result.findings);
  const ir::PhaseId expected = lastExpectedPhase(fabric, identities, options);
  std::map<ir::PhaseId, size_t> later;
  std::map<ir::NetworkId, size_t> unseen;

  for (Finding &finding : result.findings) {
    if (finding.verdict != Verdict::Unchecked)
      continue;
    const ir::Link &link = fabric.links[finding.link];
    if (link.phase > expected)
      ++later[link.phase];
    else if (options.isComplete || horizon.covers(link))
      finding.verdict = Verdict::Missing;
    else
      ++unseen[fabric.networkOf(link)];
  }

  for (const auto &[phase, count] : later)
    result.notes.push_back(fmt::format(
        "not checked: {} of phase {}, of which no device was seen; "
        "`--through {}` expects them",
        counted(count, "link"), fabric.nameOf(phase), fabric.nameOf(phase)));
  for (const auto &[network, count] : unseen)
    result.notes.push_back(
        fmt::format("not checked: {} of network {} that these files could not "
                    "have seen; `--complete` expects them",
                    counted(count, "link"), fabric.nameOf(network)));
}

} // namespace fabc::verification
