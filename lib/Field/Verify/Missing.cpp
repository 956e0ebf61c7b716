// Why links are missing: a rack, a device or a module is not there, or else a
// cable.
#include "VerifySteps.h"

#include "fabc/IR/Floor.h"

#include "llvm/ADT/DenseSet.h"

namespace fabc::verification {
namespace {

using ir::DeviceId;
using Kind = Repair::Kind;

class MissingPlanner {
public:
  MissingPlanner(const ir::Fabric &design, const Identities &identities,
                 llvm::ArrayRef<Finding> all, std::vector<Repair> &plan)
      : fabric(design), findings(all), repairs(plan),
        isPresent(design.devices.idCount()) {
    for (const DeviceId device : identities.devices)
      if (isSet(device))
        isPresent[device] = true;
    for (const auto &[index, finding] : llvm::enumerate(findings))
      if (finding.verdict == Verdict::Missing)
        open.push_back(index);
      else if (finding.verdict == Verdict::Unidentified && isSet(finding.link))
        for (const ir::End &end : linkOf(index).ends)
          isPresent[end.device] = true;
  }

  void run() {
    if (open.empty())
      return;
    const llvm::DenseSet<DeviceId> racks = absentRacks();
    group(Kind::Install, [&](const ir::Link &link) {
      const DeviceId rack = rackOf(absentEndOf(link));
      return racks.contains(rack) ? rack : DeviceId::None;
    });
    group(Kind::PowerOn,
          [&](const ir::Link &link) { return absentEndOf(link); });
    groupByCage(ir::Side::B);
    groupByCage(ir::Side::A);
    for (const uint32_t index : open)
      repairs.push_back({Kind::Connect, {index}});
  }

private:
  const ir::Link &linkOf(size_t finding) const {
    return fabric.links[findings[finding].link];
  }

  DeviceId rackOf(DeviceId device) const {
    const ir::Rack *rack =
        fabric.floor && isSet(device) ? fabric.floor->rackOf(device) : nullptr;
    return rack ? rack->device : DeviceId::None;
  }

  /// A switch explains the loss of its hosts, so end B comes first.
  DeviceId absentEndOf(const ir::Link &link) const {
    for (const DeviceId device : {link.b().device, link.a().device})
      if (!isPresent[device])
        return device;
    return DeviceId::None;
  }

  /// Those in which several devices should have been seen, and none was.
  llvm::DenseSet<DeviceId> absentRacks() const {
    llvm::DenseMap<DeviceId, DeviceId> firstAbsent;
    llvm::DenseSet<DeviceId> racks;
    for (const uint32_t index : open)
      for (const ir::End &end : linkOf(index).ends)
        if (const DeviceId rack = rackOf(end.device);
            isSet(rack) &&
            firstAbsent.try_emplace(rack, end.device).first->second !=
                end.device)
          racks.insert(rack);
    for (const DeviceId device : fabric.devices.ids())
      if (const DeviceId rack = rackOf(device);
          isSet(rack) && isPresent[device])
        racks.erase(rack);
    return racks;
  }

  /// Makes a repair for each cause that several of the open links share.
  template <typename CauseOf> void group(Kind kind, CauseOf causeOf) {
    std::map<decltype(causeOf(ir::Link())), Repair> byCause;
    for (const uint32_t index : open)
      if (const auto cause = causeOf(linkOf(index)); isSet(cause))
        byCause[cause].findings.push_back(index);
    std::erase_if(byCause, [](const auto &entry) {
      return entry.second.findings.size() < 2;
    });
    llvm::erase_if(open, [&](uint32_t index) {
      return byCause.contains(causeOf(linkOf(index)));
    });
    for (auto &[cause, repair] : byCause) {
      repair.kind = kind;
      if constexpr (std::is_same_v<decltype(causeOf(ir::Link())), DeviceId>) {
        repair.device = cause;
      } else {
        const ir::Link &link = linkOf(repair.findings.front());
        repair.device =
            link.a().cage == cause ? link.a().device : link.b().device;
      }
      repairs.push_back(std::move(repair));
    }
  }

  /// Only a cage none of whose links was seen can be at fault.
  void groupByCage(ir::Side side) {
    Store<ir::CageId, bool> works(fabric.cages.size());
    for (const Finding &finding : findings)
      if (isSet(finding.link) && isSet(finding.sighting))
        for (const ir::End &end : fabric.links[finding.link].ends)
          if (isSet(end.cage))
            works[end.cage] = true;
    group(Kind::Reseat, [&](const ir::Link &link) {
      const ir::CageId cage = link.end(side).cage;
      return isSet(cage) && !works[cage] ? cage : ir::CageId::None;
    });
  }

  const ir::Fabric &fabric;
  llvm::ArrayRef<Finding> findings;
  std::vector<Repair> &repairs;
  Store<DeviceId, bool> isPresent;
  /// The missing links that are in no repair yet.
  std::vector<uint32_t> open;
};

} // namespace

void noteSilentBmcs(const ir::Fabric &fabric, const Survey &survey,
                    Verification &result) {
  size_t missing = 0;
  for (const Finding &finding : result.findings) {
    if (!isSet(finding.link))
      continue;
    const ir::End &end = fabric.links[finding.link].a();
    if (fabric.devices[end.device].kind != ir::DeviceKind::Host ||
        !fabric.ports[end.port].isManagement())
      continue;
    if (isSet(finding.sighting))
      return;
    missing += finding.verdict == Verdict::Missing ? 1 : 0;
  }
  if (missing > 1 && llvm::any_of(survey.captures, [](const Capture &capture) {
        return capture.scope == Capture::Scope::Neighbours;
      }))
    result.notes.push_back(
        fmt::format("no BMC was heard, so {} count as missing; if the BMCs "
                    "send no LLDP, turn it on "
                    "there, or check the other networks with --network",
                    counted(missing, "link")));
}

void planMissing(const ir::Fabric &fabric, const Identities &identities,
                 llvm::ArrayRef<Finding> findings,
                 std::vector<Repair> &repairs) {
  MissingPlanner(fabric, identities, findings, repairs).run();
}

} // namespace fabc::verification
