// Groups faults into the jobs that mend them.
#include "VerifySteps.h"

#include <map>

namespace fabc::verification {
namespace {

using ir::DeviceId;
using Kind = Repair::Kind;

class Planner {
public:
  Planner(const ir::Fabric &design, const Survey &found,
          llvm::ArrayRef<Finding> all)
      : fabric(design), survey(found), findings(all) {}

  std::vector<Repair> run(const Identities &identities) {
    planMoves();
    planMissing(identities);
    for (const uint32_t index : indicesOf(Verdict::Unexpected))
      repairs.push_back({Kind::Remove, {index}});
    for (const uint32_t index : indicesOf(Verdict::Degraded))
      repairs.push_back({Kind::Inspect, {index}});
    planIdentification();
    return std::move(repairs);
  }

private:
  std::vector<uint32_t> indicesOf(Verdict verdict) const {
    std::vector<uint32_t> indices;
    for (uint32_t index = 0; index < findings.size(); ++index)
      if (findings[index].verdict == verdict)
        indices.push_back(index);
    return indices;
  }

  void planMoves() {
    // The repairs so far, by the port that a plug is in and the one it is for.
    llvm::DenseMap<std::pair<uint64_t, uint64_t>, size_t> moves;
    for (const uint32_t index : indicesOf(Verdict::Miswired)) {
      const Finding &finding = findings[index];
      const std::optional<ir::Side> side = wrongSideOf(fabric, finding);
      if (side && finding.found[static_cast<size_t>(*side)].isExact()) {
        const uint64_t from =
                           keyOf(finding.found[static_cast<size_t>(*side)].at),
                       to = keyOf(fabric.links[finding.link].end(*side));
        if (const auto reverse = moves.find({to, from});
            reverse != moves.end()) {
          repairs[reverse->second].kind = Kind::Swap;
          repairs[reverse->second].findings.push_back(index);
          moves.erase(reverse);
          continue;
        }
        moves[{from, to}] = repairs.size();
      }
      repairs.push_back({Kind::Move, {index}});
    }
  }

  void planMissing(const Identities &identities) {
    const std::vector<uint32_t> missing = indicesOf(Verdict::Missing);
    Store<DeviceId, bool> isPresent(fabric.devices.idCount());
    for (const DeviceId device : identities.devices)
      if (isSet(device))
        isPresent[device] = true;
    for (const Finding &finding : findings)
      if (finding.verdict == Verdict::Unidentified && isSet(finding.link))
        for (const ir::End &end : fabric.links[finding.link].ends)
          isPresent[end.device] = true;

    // A switch explains the loss of its hosts, so end B comes first.
    std::map<DeviceId, Repair> absent;
    std::vector<uint32_t> single;
    for (const uint32_t index : missing) {
      const ir::Link &link = fabric.links[findings[index].link];
      const DeviceId a = link.a().device, b = link.b().device;
      const DeviceId device = !isPresent[b] ? b : a;
      if (isPresent[device])
        single.push_back(index);
      else
        absent[device].findings.push_back(index);
    }
    for (auto &[device, repair] : absent) {
      if (repair.findings.size() == 1) {
        single.push_back(repair.findings.front());
        continue;
      }
      repair.kind = Kind::PowerOn;
      repair.device = device;
      repairs.push_back(std::move(repair));
    }
    llvm::sort(single);
    for (const uint32_t index : single)
      repairs.push_back({Kind::Connect, {index}});
  }

  /// Naming a switch clears up the most links, and then naming any device.
  const Place &culpritOf(const Finding &finding) const {
    return *llvm::max_element(
        finding.found, [&](const Place &a, const Place &b) {
          const auto rank = [&](const Place &place) {
            return std::tuple(!place.isExact(), !place.hasDevice(),
                              survey.nodes[place.seen.node].kind ==
                                  SeenNode::Kind::Switch);
          };
          return rank(a) < rank(b);
        });
  }

  void planIdentification() {
    llvm::DenseMap<std::pair<DeviceId, SeenNodeId>, size_t> known;
    for (const uint32_t index : indicesOf(Verdict::Unidentified)) {
      const Place &place = culpritOf(findings[index]);
      const SeenNodeId node =
          place.hasDevice() ? SeenNodeId::None : place.seen.node;
      const auto [entry, isNew] =
          known.try_emplace({place.at.device, node}, repairs.size());
      if (isNew)
        repairs.push_back({Kind::Identify, {}, place.at.device, node});
      repairs[entry->second].findings.push_back(index);
    }
  }

  const ir::Fabric &fabric;
  const Survey &survey;
  llvm::ArrayRef<Finding> findings;
  std::vector<Repair> repairs;
};

} // namespace

std::vector<Repair> planRepairs(const ir::Fabric &fabric, const Survey &survey,
                                const Identities &identities,
                                llvm::ArrayRef<Finding> findings) {
  return Planner(fabric, survey, findings).run(identities);
}

} // namespace fabc::verification
