#include "Scheduler.h"

#include "Bounds.h"

#include "fabc/Analysis/Partition.h"

#include "llvm/ADT/MapVector.h"

#include <random>

namespace fabc::diff {
namespace {

using Manner = StagePacker::Manner;

/// Tries every way to share out a few jobs among a number of stages.
class OrderSearch {
public:
  static constexpr size_t mostJobs = 24;

  OrderSearch(const Traffic &traffic, const JobSet &set,
              const StageRules &given, Rollout &state)
      : jobs(set.jobs.size()), rules(given), rollout(state),
        isExcusable(findExcusable(traffic, set, given)) {}

  std::optional<Timetable> run(size_t stages) {
    const Rollout::Mark start = rollout.mark();
    std::optional<Timetable> timetable;
    if (finish(0, stages))
      timetable = rollout.timetable();
    rollout.undo(start);
    return timetable;
  }
  /// If so, a failure proves nothing.
  bool hasGivenUp() const { return rollout.effort > lastEffort; }

private:
  static constexpr uint64_t mostEffort = 20'000'000;

  /// `done` has a bit for each job. With the first stage over, those decide all
  /// that follows.
  bool finish(uint32_t done, size_t stages) {
    const bool isFirst = rollout.stage() == 1;
    if (!isFirst && tooFew.lookup(done) >= stages)
      return false;
    if (choose(0, stages))
      return true;
    if (!isFirst)
      tooFew[done] = stages;
    return false;
  }

  /// Decides for each job from `next` on whether it is in this stage.
  bool choose(size_t next, size_t stages) {
    if (hasGivenUp())
      return false;
    if (next == jobs)
      return closeStage(stages);
    const auto job = static_cast<JobId>(next);
    if (rollout.isDone(job))
      return choose(next + 1, stages);
    const Rollout::Mark start = rollout.mark();
    rollout.add(job);
    if (rollout.drained().size() <= rules.mostDrained &&
        llvm::all_of(rollout.findTooLow(start),
                     [&](TrafficNodeId node) { return isExcusable[node]; }) &&
        choose(next + 1, stages))
      return true;
    rollout.undo(start);
    return stages > 1 && choose(next + 1, stages);
  }

  bool closeStage(size_t stages) {
    ++rollout.effort;
    uint32_t done = 0;
    for (size_t job = 0; job < jobs; ++job)
      done |= rollout.isDone(static_cast<JobId>(job)) ? 1U << job : 0;
    if ((rollout.jobs().empty() && rollout.gained().empty()) ||
        (!rollout.isFinished() && tooFew.lookup(done) >= stages - 1))
      return false;
    const Rollout::Mark start = rollout.mark();
    if (llvm::all_of(rollout.jobs(),
                     [&](JobId job) { return rollout.hasRoom(job); }) &&
        rollout.settle(rollout.stageStart()) &&
        rollout.findStranded().empty() &&
        (rollout.isFinished() ||
         (rollout.nextStage() && finish(done, stages - 1))))
      return true;
    rollout.undo(start);
    return false;
  }

  const size_t jobs;
  const StageRules &rules;
  Rollout &rollout;
  const Store<TrafficNodeId, bool> isExcusable;
  const uint64_t lastEffort = rollout.effort + mostEffort;
  /// The most stages that are known not to be enough, once these jobs are done.
  llvm::DenseMap<uint32_t, size_t> tooFew;
};

class JobScheduler {
public:
  JobScheduler(const Traffic &loads, const JobSet &jobSet, HostReach &reach,
               StageRules &stageRules, Rollout &state, size_t limit)
      : traffic(loads), set(jobSet), rules(stageRules), rollout(state),
        packer(loads, jobSet, reach, stageRules, state),
        knots(findKnots(loads, jobSet)), mostStages(limit) {}

  Scheduled run() {
    waiveHopeless(traffic, set, rules);
    if (rules.mostDrained != SIZE_MAX)
      for (const JobId job : set.jobs.ids())
        packer.weigh(job);
    if (!isSet(packer.impasse.job))
      findShortest();
    if (!best && !isSet(packer.impasse.job) && fewest <= mostStages) {
      best = packer.pack(knots, Manner::Careful, mostStages, /*forces=*/true);
      if (best)
        findShortest();
    }
    return {std::move(best), fewest, std::move(packer.impasse)};
  }

private:
  size_t toBeat() const { return best ? best->size() : mostStages + 1; }
  bool isSettled() const { return toBeat() <= fewest; }

  void tryOrder(llvm::ArrayRef<Knot> order) {
    for (const Manner manner :
         {Manner::Careful, Manner::Eager, Manner::OneAtATime}) {
      // With no knots and no needs, they are all the same.
      if (isSettled() || (manner != Manner::Careful && !hasNeeds))
        return;
      if (std::optional<Timetable> found =
              packer.pack(order, manner, toBeat() - 1))
        best = std::move(found);
    }
  }

  std::vector<Knot> heaviestFirst() const {
    std::vector<std::pair<int64_t, const Knot *>> weighed;
    for (const Knot &knot : knots) {
      int64_t weight = 0;
      for (const JobId job : knot)
        set.forEachLink(job, [&](uint32_t link) {
          weight += traffic.lost[link].bandwidth;
        });
      weighed.emplace_back(-weight, &knot);
    }
    llvm::sort(weighed);
    std::vector<Knot> order;
    for (const auto &[weight, knot] : weighed)
      order.push_back(*knot);
    return order;
  }

  /// Switches that are each other's way out, as in a dragonfly, cost each other
  /// nothing if they are off together.
  std::vector<Knot> peersTogether() const {
    Partition peers(knots.size());
    llvm::DenseMap<uint32_t, uint32_t> takers; // by link
    for (uint32_t place = 0; place < knots.size(); ++place)
      for (const JobId job : knots[place])
        set.forEachLink(job, [&](uint32_t link) {
          if (const LinkUse use = traffic.lost[link].use;
              use.isUplinkOfSwitch(0) && use.isUplinkOfSwitch(1))
            peers.join(place, takers.try_emplace(link, place).first->second);
        });
    llvm::MapVector<uint32_t, Knot> joined;
    for (uint32_t place = 0; place < knots.size(); ++place)
      llvm::append_range(joined[peers.rootOf(place)], knots[place]);
    const auto order = llvm::make_second_range(joined);
    return {order.begin(), order.end()};
  }

  void tryShuffles() {
    constexpr uint64_t mostEffort = 5'000'000;
    constexpr size_t mostOrders = 200;
    const uint64_t lastEffort = rollout.effort + mostEffort;
    std::vector<Knot> order = knots;
    // A plan must be repeatable.
    // NOLINTNEXTLINE(bugprone-random-generator-seed)
    std::mt19937 random;
    for (size_t count = 0;
         count < mostOrders && !isSettled() && rollout.effort < lastEffort;
         ++count) {
      llvm::shuffle(order.begin(), order.end(), random);
      tryOrder(order);
    }
  }

  void searchAll() {
    OrderSearch search(traffic, set, rules, rollout);
    while (!isSettled()) {
      std::optional<Timetable> found =
          search.run(std::min(toBeat() - 1, set.jobs.size() + 1));
      if (!found) {
        if (best && !search.hasGivenUp())
          fewest = best->size();
        return;
      }
      best = std::move(found);
    }
  }

  void findShortest() {
    fewest = countFewestStages(traffic, set, rules);
    tryOrder(knots);
    if (!isSettled())
      tryOrder(heaviestFirst());
    if (!isSettled())
      if (const std::vector<Knot> order = peersTogether();
          order.size() < knots.size())
        tryOrder(order);
    if (!isSettled() && set.jobs.size() <= OrderSearch::mostJobs)
      searchAll();
    if (!isSettled())
      tryShuffles();
  }

  const Traffic &traffic;
  const JobSet &set;
  StageRules &rules;
  Rollout &rollout;
  StagePacker packer;
  const std::vector<Knot> knots;
  const size_t mostStages;
  const bool hasNeeds =
      llvm::any_of(set.jobs, [](const Job &job) { return !job.needs.empty(); });
  std::optional<Timetable> best;
  size_t fewest = 1;
};

} // namespace

Scheduled scheduleJobs(const Traffic &traffic, const JobSet &set,
                       HostReach &reach, StageRules &rules, Rollout &rollout,
                       size_t mostStages) {
  return JobScheduler(traffic, set, reach, rules, rollout, mostStages).run();
}

} // namespace fabc::diff
