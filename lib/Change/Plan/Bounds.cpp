#include "Bounds.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

#include <numeric>

namespace fabc::diff {
namespace {

using Takings = llvm::SmallMapVector<TrafficNodeId, int64_t, 4>;

void addTakings(const LinkLoad &load, Takings &takings) {
  for (const auto &[end, node] : llvm::enumerate(load.nodes))
    if (load.use.isUplinkOfSwitch(end))
      takings[node] += load.bandwidth;
}

} // namespace

void waiveHopeless(const Traffic &traffic, const JobSet &set,
                   StageRules &rules) {
  for (const JobId id : set.jobs.ids()) {
    const Job &job = set.jobs[id];
    Takings takings;
    for (const uint32_t link : job.bounces)
      addTakings(traffic.lost[link], takings);
    // Another job may make a cut that they share, and make up for it.
    for (const CutId cut : job.cuts)
      if (set.cuts[cut].jobs.size() == 1)
        for (const uint32_t link : set.cuts[cut].links)
          addTakings(traffic.lost[link], takings);
    const llvm::SmallDenseSet<ir::Symbol> off(llvm::from_range,
                                              job.switchedOff);
    for (const auto &[node, taken] : takings)
      if (set.ceilings[node] - taken < rules.floors[node] &&
          !off.contains(traffic.deviceOf(node)))
        rules.waivers[id].switches.push_back(node);
  }
}

Store<TrafficNodeId, bool> findExcusable(const Traffic &traffic,
                                         const JobSet &set,
                                         const StageRules &rules) {
  llvm::DenseSet<ir::Symbol> off;
  for (const Job &job : set.jobs)
    off.insert_range(job.switchedOff);
  Store<TrafficNodeId, bool> isExcusable;
  for (const TrafficNode &node : traffic.nodes)
    isExcusable.add(off.contains(node.device));
  for (const auto &[job, waiver] : rules.waivers)
    for (const TrafficNodeId node : waiver.switches)
      isExcusable[node] = true;
  return isExcusable;
}

size_t countFewestStages(const Traffic &traffic, const JobSet &set,
                         const StageRules &rules) {
  // What a stage takes of a switch is a multiple of its grain.
  struct Demand {
    int64_t total = 0, grain = 0;
  };
  Store<TrafficNodeId, Demand> demands(traffic.nodes.size());
  std::vector<uint8_t> jobCounts(traffic.lost.size());
  llvm::DenseSet<ir::Symbol> hosts;
  for (const JobId job : set.jobs.ids())
    set.forEachLink(job, [&](uint32_t link) {
      jobCounts[link] = std::min(jobCounts[link] + 1, 2);
    });
  for (const auto &[load, jobs] : llvm::zip(traffic.lost, jobCounts))
    for (const auto &[end, node] : llvm::enumerate(load.nodes))
      if (load.use.isUplinkOfSwitch(end)) {
        demands[node].total += load.bandwidth;
        if (jobs > 1)
          demands[node].grain = std::gcd(demands[node].grain, load.bandwidth);
      } else if (load.use.isAtHost(end)) {
        hosts.insert(traffic.deviceOf(node));
      }
  for (const JobId job : set.jobs.ids()) {
    Takings takings;
    set.forEachLink(
        job, [&](uint32_t link) { addTakings(traffic.lost[link], takings); });
    for (const auto &[node, taken] : takings)
      demands[node].grain = std::gcd(demands[node].grain, taken);
    for (const ir::Symbol device : set.jobs[job].switchedOff)
      if (traffic.hostLinks[device].before > 0)
        hosts.insert(device);
  }

  size_t fewest = 1;
  if (rules.mostDrained > 0 && rules.mostDrained < hosts.size())
    fewest = llvm::divideCeil(hosts.size(), rules.mostDrained);
  const auto isExcusable = findExcusable(traffic, set, rules);
  for (const TrafficNodeId node : demands.ids()) {
    const auto [total, grain] = demands[node];
    if (total == 0 || isExcusable[node])
      continue;
    const int64_t first = (traffic.nodes[node].uplinks.before -
                           rules.floors[node]) /
                          grain,
                  later = (set.ceilings[node] - rules.floors[node]) / grain;
    if (total / grain > first && later > 0)
      fewest = std::max<size_t>(
          fewest, 1 + llvm::divideCeilSigned(total / grain - first, later));
  }
  return fewest;
}

} // namespace fabc::diff
