#include "Rollout.h"

#include "llvm/ADT/DenseSet.h"

namespace fabc::diff {

using ir::Symbol;
using Outage = WorkStep::Outage;

Rollout::Rollout(const Traffic &loads, const JobSet &jobSet, HostReach &paths,
                 const StageRules &stageRules)
    : traffic(loads), set(jobSet), reach(paths), rules(stageRules),
      waivedIn(loads.nodes.size()), drainedBelowIn(loads.nodes.size()),
      offIn(loads.hostLinks.size()), drainedIn(loads.hostLinks.size()),
      jobStages(jobSet.jobs.size()), cutStages(jobSet.cuts.size()),
      waits(jobSet.waits.begin(), jobSet.waits.end()), lostIn(waits.size()),
      isGained(waits.size()), starts(1), gainedLog(jobSet.freeLinks) {
  for (const TrafficNode &node : traffic.nodes)
    levels.add(node.uplinks.before);
  for (const Endowment &links : traffic.hostLinks)
    hostLinks.add(links.before);
}

Rollout::Mark Rollout::mark() const {
  return {trail.size(),     starts.size(),     jobLog.size(),    lostLog.size(),
          gainedLog.size(), touchedLog.size(), drainedLog.size()};
}

void Rollout::undo(const Mark &to) {
  for (; trail.size() > to.trail; trail.pop_back())
    *trail.back().first = trail.back().second;
  starts.resize(to.starts);
  jobLog.resize(to.jobs);
  lostLog.resize(to.lost);
  gainedLog.resize(to.gained);
  touchedLog.resize(to.touched);
  drainedLog.resize(to.drained);
}

void Rollout::change(int64_t &cell, int64_t value) {
  ++effort;
  trail.emplace_back(&cell, std::exchange(cell, value));
}

void Rollout::drain(Symbol host, Outage outage) {
  // A host that is new has no work to lose.
  if (drainedIn[host] == now() || traffic.hostLinks[host].before == 0)
    return;
  change(drainedIn[host], now());
  drainedLog.push_back(
      {WorkStep::Action::Drain, static_cast<uint32_t>(indexOf(host)), outage});
}

void Rollout::drainBelow(TrafficNodeId top) {
  llvm::SmallVector<TrafficNodeId> pending = {top};
  while (!pending.empty()) {
    const TrafficNodeId node = pending.pop_back_val();
    if (drainedBelowIn[node] == now())
      continue;
    change(drainedBelowIn[node], now());
    drain(traffic.deviceOf(node), Outage::Capacity);
    llvm::append_range(pending, llvm::reverse(traffic.below(node)));
  }
}

void Rollout::takeDown(uint32_t link, int64_t untilStage) {
  if (lostIn[link] >= now())
    return;
  change(lostIn[link], untilStage);
  lostLog.push_back(link);
  const LinkLoad &load = traffic.lost[link];
  for (const auto &[end, node] : llvm::enumerate(load.nodes))
    if (load.use.isUplinkOfSwitch(end)) {
      change(levels[node], levels[node] - load.bandwidth);
      touchedLog.push_back(node);
    } else if (load.use.isAtHost(end)) {
      const Symbol host = traffic.deviceOf(node);
      change(hostLinks[host], hostLinks[host] - 1);
      drain(host, Outage::Link);
    }
}

void Rollout::bringUp(const LinkLoad &load) {
  for (const auto &[end, node] : llvm::enumerate(load.nodes))
    if (load.use.isUplinkOfSwitch(end)) {
      change(levels[node], levels[node] + load.bandwidth);
    } else if (load.use.isAtHost(end)) {
      int64_t &links = hostLinks[traffic.deviceOf(node)];
      change(links, links + 1);
    }
}

void Rollout::add(JobId id) {
  if (isDone(id))
    return;
  const Job &job = set.jobs[id];
  change(jobStages[id], now());
  jobLog.push_back(id);
  for (const Symbol device : job.switchedOff) {
    change(offIn[device], now());
    drain(device, Outage::Hardware);
  }
  for (const CutId cut : job.cuts) {
    if (cutStages[cut] != 0)
      continue;
    change(cutStages[cut], now());
    for (const uint32_t link : set.cuts[cut].links)
      takeDown(link, INT64_MAX);
    for (const uint32_t link : set.cuts[cut].waiters) {
      change(waits[link], waits[link] - 1);
      if (waits[link] == 0)
        gainedLog.push_back(link);
    }
    if (isSet(set.cuts[cut].early))
      add(set.cuts[cut].early);
  }
  for (const uint32_t link : job.bounces)
    takeDown(link, now());
  if (const auto waiver = rules.waivers.find(id);
      waiver != rules.waivers.end()) {
    for (const TrafficNodeId node : waiver->second.switches)
      change(waivedIn[node], now());
    for (const Symbol host : waiver->second.strandedHosts)
      drain(host, Outage::Reach);
  }
}

bool Rollout::settle(const Mark &since) {
  for (const TrafficNodeId node : llvm::drop_begin(touchedLog, since.touched)) {
    if (!isTooLow(node))
      continue;
    if (waivedIn[node] != now())
      return false;
    drainBelow(node);
  }
  return drained().size() <= rules.mostDrained;
}

bool Rollout::tryAdd(llvm::ArrayRef<JobId> jobs) {
  const Mark start = mark();
  for (const JobId job : jobs)
    add(job);
  const bool fits =
      llvm::all_of(jobs, [&](JobId job) { return hasRoom(job); }) &&
      settle(start);
  if (!fits)
    undo(start);
  return fits;
}

std::vector<TrafficNodeId> Rollout::findTooLow(const Mark &since) const {
  std::vector<TrafficNodeId> found;
  for (const TrafficNodeId node : llvm::drop_begin(touchedLog, since.touched))
    if (isTooLow(node) && waivedIn[node] != now())
      found.push_back(node);
  llvm::sort(found);
  found.erase(llvm::unique(found), found.end());
  return found;
}

std::vector<Symbol> Rollout::findStranded() {
  effort += reach.cost();
  return reach.findStranded(
      {[&](uint32_t link) { return lostIn[link] >= now(); },
       [&](uint32_t link) { return isGained[link] != 0; },
       [&](Symbol host) { return drainedIn[host] == now(); }});
}

bool Rollout::nextStage() {
  for (const uint32_t link : lost())
    if (lostIn[link] == now())
      bringUp(traffic.lost[link]);
  for (const uint32_t link : gained()) {
    change(isGained[link], 1);
    bringUp(traffic.gained[link]);
  }
  const Mark last = stageStart();
  starts.push_back(mark());
  const Mark next = stageStart();

  for (size_t index = last.drained; index < next.drained; ++index)
    if (const auto host = static_cast<Symbol>(drainedLog[index].index);
        hostLinks[host] < traffic.hostLinks[host].lesser())
      drain(host, Outage::Link);
  for (size_t index = last.touched; index < next.touched; ++index)
    if (const TrafficNodeId node = touchedLog[index];
        isTooLow(node) && waivedIn[node] != now()) {
      change(waivedIn[node], now());
      touchedLog.push_back(node);
      drainBelow(node);
    }
  if (next.drained > last.drained && !isFinished())
    for (const Symbol host : findStranded())
      drain(host, Outage::Reach);
  if (drained().empty())
    return true;

  llvm::DenseSet<uint32_t> wereOut;
  for (size_t index = last.drained; index < next.drained; ++index)
    wereOut.insert(drainedLog[index].index);
  const bool takesMore = llvm::any_of(drained(), [&](const WorkStep &step) {
    return !wereOut.contains(step.index);
  });
  return (rules.isLenient || !takesMore) &&
         drained().size() <= rules.mostDrained;
}

std::vector<std::vector<JobId>> Rollout::timetable() const {
  std::vector<std::vector<JobId>> stages(stage());
  for (const JobId job : jobLog)
    stages[jobStages[job] - 1].push_back(job);
  return stages;
}

} // namespace fabc::diff
