// Groups faults into the jobs that mend them.
#include "SharedPlugs.h"
#include "VerifySteps.h"

#include "fabc/Analysis/Circles.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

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
    planRenaming(identities);
    planRemovals();
    planMoves();
    for (const Verdict verdict : {Verdict::Miswired, Verdict::Unidentified})
      for (const uint32_t index : indicesOf(verdict))
        if (isSet(findings[index].record))
          repairs.push_back({Kind::Recheck, {index}});
    planMissing(fabric, identities, findings, repairs);
    for (const uint32_t index : indicesOf(Verdict::Degraded))
      repairs.push_back({Kind::Inspect, {index}});
    planIdentification();
    markBlocked();
    joinReversals(fabric, findings, repairs);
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

  void planRenaming(const Identities &identities) {
    llvm::DenseMap<DeviceId, size_t> repairOf;
    for (const std::vector<Misnaming> &chain : identities.misnamed) {
      for (const Misnaming &each : chain)
        repairOf[each.calledAs] = repairs.size();
      repairs.push_back(
          {.kind = Kind::Rename, .findings = {}, .misnamed = chain});
    }
    for (const uint32_t index : indicesOf(Verdict::Miswired))
      if (const auto &[a, b] = findings[index].found;
          findings[index].isMisnamed)
        repairs[repairOf[isSet(a.calledAs) ? a.calledAs : b.calledAs]]
            .findings.push_back(index);
    llvm::erase_if(
        repairs, [](const Repair &repair) { return repair.findings.empty(); });
  }

  /// A cable cannot be taken out of a port that a designed link is in.
  void planRemovals() {
    const std::vector<uint32_t> strays = indicesOf(Verdict::Unexpected);
    if (strays.empty())
      return;
    llvm::DenseSet<uint64_t> held;
    for (const Finding &finding : findings)
      if (isSet(finding.link))
        for (const Place &place : finding.found)
          if (place.isExact())
            held.insert(keyOf(place.at));
    for (const uint32_t index : strays)
      repairs.push_back({llvm::any_of(findings[index].found,
                                      [&](const Place &place) {
                                        return place.isExact() &&
                                               held.contains(keyOf(place.at));
                                      })
                             ? Kind::Settle
                             : Kind::Remove,
                         {index}});
  }

  /// Calls `visit(place, wanted)` for each plug that is not in its port.
  template <typename Visit>
  void forEachStray(const Finding &finding, const Visit &visit) const {
    for (const auto &[place, end] :
         llvm::zip(finding.found, fabric.links[finding.link].ends))
      if (!place.is(end))
        visit(place, end);
  }

  /// A move comes after those that free its ports. Moves that wait for each
  /// other are one job, and so are those that share a cable.
  void planMoves() {
    std::vector<uint32_t> moves;
    for (const uint32_t index : indicesOf(Verdict::Miswired))
      if (isSet(findings[index].sighting) && !findings[index].isMisnamed)
        moves.push_back(index);
    if (moves.empty())
      return;
    llvm::DenseMap<uint64_t, uint32_t> leaving;
    for (uint32_t move = 0; move < moves.size(); ++move)
      forEachStray(findings[moves[move]],
                   [&](const Place &place, const ir::End &) {
                     if (place.isExact())
                       leaving[keyOf(place.at)] = move;
                   });
    std::vector<ItemPlaces> needs;
    for (const uint32_t finding : moves) {
      needs.emplace_back();
      forEachStray(findings[finding],
                   [&](const Place &, const ir::End &wanted) {
                     if (const auto other = leaving.find(keyOf(wanted));
                         other != leaving.end())
                       needs.back().push_back(other->second);
                   });
    }
    const SharedPlugs plugs(fabric, findings);
    llvm::DenseMap<ir::CableId, uint32_t> firstMoves;
    for (uint32_t move = 0; move < moves.size(); ++move)
      for (const ir::CableId cable :
           plugs.sharedCablesOf(findings[moves[move]].link))
        if (const auto [first, isNew] = firstMoves.try_emplace(cable, move);
            !isNew) {
          needs[move].push_back(first->second);
          needs[first->second].push_back(move);
        }
    for (ItemPlaces &job : findCircles(needs)) {
      for (uint32_t &move : job)
        move = moves[move];
      llvm::sort(job);
      if (!addPlugMoves(plugs, job))
        addMoves(job);
    }
  }

  /// False if each of the links has cables of its own.
  bool addPlugMoves(const SharedPlugs &plugs, llvm::ArrayRef<uint32_t> job) {
    llvm::SetVector<ir::CableId> cables;
    for (const uint32_t index : job)
      cables.insert_range(plugs.sharedCablesOf(findings[index].link));
    if (cables.empty())
      return false;
    std::optional<std::vector<PlugMove>> moves = plugs.explain(job);
    if (moves && moves->empty()) {
      for (const uint32_t index : job)
        addMoves(index);
      return true;
    }
    Repair &repair = repairs.emplace_back();
    repair.kind = moves ? Kind::Replug : Kind::Trace;
    llvm::append_range(repair.findings, job);
    if (moves)
      repair.plugs = std::move(*moves);
    else
      llvm::append_range(repair.cables, cables);
    return true;
  }

  /// Each move is given by its finding.
  void addMoves(llvm::ArrayRef<uint32_t> moves) {
    Repair repair;
    bool movesOneEndEach = true;
    for (const uint32_t finding : moves) {
      repair.findings.push_back(finding);
      movesOneEndEach &= wrongSideOf(fabric, findings[finding]).has_value();
    }
    if (moves.size() > 1)
      repair.kind =
          moves.size() == 2 && movesOneEndEach ? Kind::Swap : Kind::Rotate;
    repairs.push_back(std::move(repair));
  }

  void markBlocked() {
    llvm::DenseSet<uint64_t> stuck;
    for (const Finding &finding : findings)
      if (finding.verdict == Verdict::Unidentified ||
          finding.verdict == Verdict::Excluded)
        for (const Place &place : finding.found)
          if (place.isExact())
            stuck.insert(keyOf(place.at));
    for (Repair &repair : repairs)
      if (repair.kind == Kind::Move || repair.kind == Kind::Rotate ||
          repair.kind == Kind::Replug || repair.kind == Kind::Connect ||
          repair.kind == Kind::Reseat)
        for (const uint32_t index : repair.findings)
          forEachStray(findings[index], [&](const Place &, const ir::End &end) {
            repair.isBlocked |= stuck.contains(keyOf(end));
          });
  }

  /// Naming a switch clears up the most links, and then naming any device.
  const Place &culpritOf(const Finding &finding) const {
    return *llvm::max_element(finding.found, [&](const Place &a,
                                                 const Place &b) {
      const auto rank = [&](const Place &place) {
        return std::tuple(!place.isExact(), place.isNoPort, !place.hasDevice(),
                          survey.nodes[place.seen.node].kind ==
                              SeenNode::Kind::Switch);
      };
      return rank(a) < rank(b);
    });
  }

  void planIdentification() {
    llvm::DenseMap<std::pair<DeviceId, SeenNodeId>, size_t> known;
    for (const uint32_t index : indicesOf(Verdict::Unidentified)) {
      if (isSet(findings[index].record))
        continue;
      const Place &place = culpritOf(findings[index]);
      const SeenNodeId node =
          place.hasDevice() ? SeenNodeId::None : place.seen.node;
      if (place.isNoPort) {
        repairs.push_back({Kind::Identify, {index}, place.at.device});
        continue;
      }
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
