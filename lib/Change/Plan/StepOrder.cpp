#include "StepOrder.h"

#include "BayTable.h"
#include "SharedCords.h"

#include "fabc/Catalog/Media.h"
#include "fabc/IR/Sockets.h"
#include "fabc/Lock/LockedCords.h"

#include "llvm/ADT/DenseSet.h"

#include <map>

namespace fabc::diff {
using namespace ir;
namespace {

using Action = WorkStep::Action;

class StepOrderer {
public:
  StepOrderer(const Version &older, const Version &newer, const Changes &all,
              const JobSet &jobSet, llvm::ArrayRef<StageLog> stageLogs,
              StagedPlan &target)
      : after(newer), old(older.lock), now(newer.lock), changes(all),
        names(*all.names), set(jobSet), logs(stageLogs), plan(target),
        lastStages(all.links.size(), never), isPlugged(all.links.size()),
        blockers(all.links.size()) {}

  void run() {
    for (const auto &[number, log] : llvm::enumerate(logs)) {
      for (const uint32_t link :
           llvm::concat<const uint32_t>(log.lost, log.gained))
        lastStages[link] = number;
      for (const JobId job : log.jobs) {
        for (const Symbol device : set.jobs[job].switchedOff)
          offIn[device] = number;
        for (const WorkStep &step : set.jobs[job].hardware)
          if (step.action == Action::Device)
            noteWork(changes.devices[step.index], number);
      }
    }
    for (const DeviceChange &change : changes.devices)
      if (!change.after)
        removed.insert(indexOf(names.deviceOf(change)));
    findLiveHeads();
    findRelabelling();
    for (stage = 0; stage < logs.size(); ++stage) {
      if (stage == 0)
        prepare();
      addHostSteps(Action::Drain, stage - 1);
      addJobs(logs[stage]);
      if (stage + 1 == logs.size())
        addHardware(set.last);
      llvm::append_range(steps(), relabelling[stage]);
      addHostSteps(Action::Return, stage + 1);
    }
  }

private:
  static constexpr size_t never = SIZE_MAX;

  std::vector<WorkStep> &steps() { return plan.stages[stage].steps; }

  void noteWork(const DeviceChange &change, size_t when) {
    if (change.kind == DeviceChange::Kind::Relocated)
      relocatedIn[change.after->name] = when;
    else if (change.isOfLineCard())
      lineCardsOutIn.add(names.deviceOf(change), change.card, when);
  }

  /// The stage in which the device or the line card of a port is out.
  size_t offStageOf(const Terminal &end) const {
    const size_t *card =
        lineCardsOutIn.find(end.device, names.textOf(end.port));
    return card ? *card : offIn.lookup_or(end.device, never);
  }

  /// A label is changed once the work that makes it untrue is done.
  void findRelabelling() {
    relabelling.resize(logs.size());
    for (const auto &[index, relabel] : llvm::enumerate(changes.relabels)) {
      const size_t when =
          relabel.cause == Relabel::noLink ? never : lastStages[relabel.cause];
      (when == never ? earlyRelabelling : relabelling[when])
          .push_back({Action::Relabel, static_cast<uint32_t>(index)});
    }
    for (const auto &[index, link] : llvm::enumerate(changes.links))
      if (!isSet(link.before) && plan.heirs[index] != StagedPlan::noHeir)
        relabelling[lastStages[index]].push_back(
            {Action::RelabelHeir, static_cast<uint32_t>(index)});
    for (const auto &[index, trunk] :
         llvm::enumerate(changes.relabelledTrunks)) {
      const auto &[one, other] = trunk.after->panels;
      const size_t when =
          trunk.before->positions != trunk.after->positions
              ? logs.size() - 1
              : std::max(relocatedIn.lookup(one), relocatedIn.lookup(other));
      relabelling[when].push_back(
          {Action::RelabelTrunk, static_cast<uint32_t>(index)});
    }
  }

  /// What takes nothing down.
  void prepare() {
    addHardware(set.first);
    for (const uint32_t link : set.freeLinks)
      plug(link);
    for (const auto &[index, link] : llvm::enumerate(changes.links))
      if (link.kind == LinkChange::Kind::Reconfigured && !link.goesDown())
        steps().push_back({Action::Reconfigure, static_cast<uint32_t>(index)});
    llvm::append_range(steps(), earlyRelabelling);
  }

  /// For the hosts of this stage that are not out in the other too.
  void addHostSteps(Action action, size_t other) {
    llvm::DenseSet<uint32_t> stayOut;
    if (other < logs.size())
      for (const WorkStep &step : plan.stages[other].drained)
        stayOut.insert(step.index);
    for (WorkStep step : plan.stages[stage].drained)
      if (!stayOut.contains(step.index)) {
        step.action = action;
        step.isGone = removed.contains(step.index);
        steps().push_back(step);
      }
  }

  /// Room is made before it is taken, and a rack holds its devices.
  unsigned rankOf(const WorkStep &step) const {
    using Kind = DeviceChange::Kind;
    if (step.action != Action::Device)
      return step.action == Action::RemoveTrunk ? 2 : 100;
    const DeviceChange &change = changes.devices[step.index];
    if (change.kind == Kind::Renamed || change.kind == Kind::Reassigned)
      return change.kind == Kind::Renamed ? 0 : 1;
    const bool isRack =
        (change.after ? change.after : change.before)->kind == DeviceKind::Rack;
    const unsigned isCard = change.card.empty() ? 0 : 1;
    if (change.kind == Kind::Removed && change.isOfLineCard())
      return 3;
    if (change.kind == Kind::Removed)
      return isRack ? 6 : 4 + isCard;
    const unsigned order = change.kind == Kind::Relocated  ? 0
                           : change.kind == Kind::Replaced ? 1
                                                           : 2;
    return (isRack ? 10 : 20 + 10 * isCard) + order;
  }

  void addHardware(std::vector<WorkStep> hardware) {
    llvm::sort(hardware, [&](const WorkStep &left, const WorkStep &right) {
      return std::pair(rankOf(left), left.index) <
             std::pair(rankOf(right), right.index);
    });
    llvm::append_range(steps(), hardware);
  }

  /// Which of the plugs at its end of a shuffle a new link has, since several
  /// may be in one cage. It is 0 for any other cable, and in a lock.
  unsigned shufflePlugOf(ConnectionId id, size_t end) const {
    const Link *link = after.linkOf(id);
    if (!link || link->segmentCount == 0)
      return 0;
    const Fabric &fabric = *after.fabric;
    const llvm::ArrayRef<Segment> segments = fabric.segmentsOf(*link);
    const Segment &segment = end == 0 ? segments.front() : segments.back();
    const CableSpec &cable =
        *fabric.catalog[fabric.cables[segment.cable].part].cable;
    return cable.isShuffle() ? plugTowards(cable, segment, bothSides[end]) : 0;
  }

  void findLiveHeads() {
    Store<ConnectionId, bool> isNew(now.wiring.size());
    for (const LinkChange &link : changes.links)
      if (isSet(link.after) && link.kind <= LinkChange::Kind::Recabled)
        isNew[link.after] = true;
    CordSharing sharing(now);
    for (const ConnectionId id : now.wiring.ids())
      if (!isNew[id] && !sharing.hasCableToItself(id))
        for (const size_t end : {0, 1})
          for (const std::string &cord : cordsAtEnd(now, id, end))
            liveHeads[{now.wiring[id].ends[end].device,
                       now.links[id].cages[end], cord}]
                .push_back(shufflePlugOf(id, end));
  }

  /// Marks the ends whose plug carries another link, which stays.
  void findStayingHeads(WorkStep &step) const {
    const LinkChange &change = changes.links[step.index];
    if (liveHeads.empty() || change.kind > LinkChange::Kind::Recabled)
      return;
    const Lock &lock = step.isRenewed ? now : old;
    const ConnectionId id = step.isRenewed ? change.after : change.before;
    for (const size_t end : {0, 1}) {
      Terminal own = lock.wiring[id].ends[end];
      Symbol cage = lock.links[id].cages[end];
      if (!step.isRenewed)
        std::tie(own, cage) = std::pair(names[own], names[cage]);
      for (const std::string &cord : cordsAtEnd(lock, id, end))
        if (const auto live = liveHeads.find(
                {own.device, cage, step.isRenewed ? cord : names.place(cord)});
            live != liveHeads.end() && offStageOf(own) != stage)
          step.staysPlugged[end] |=
              !step.isRenewed ||
              llvm::is_contained(live->second, shufflePlugOf(id, end));
    }
  }

  /// Marks the ends of a row that need not be touched.
  void findStaying(WorkStep &step, uint32_t from, uint32_t to) const {
    if (from == StagedPlan::noHeir || to == StagedPlan::noHeir)
      return;
    const ConnectionId was = changes.links[from].before,
                       is = changes.links[to].after;
    for (const size_t oldEnd : {0, 1})
      for (const size_t end : {0, 1}) {
        const Terminal &own = now.wiring[is].ends[end];
        const size_t off = offStageOf(own);
        if (names[old.wiring[was].ends[oldEnd]] == own &&
            names[old.termsOf(was).modules[oldEnd]] ==
                now.termsOf(is).modules[end] &&
            (changes.links[to].bounces() ? off != stage : off == never))
          step.staysPlugged[step.isRenewed ? end : oldEnd] = true;
      }
  }

  void unplug(uint32_t link, bool isMove = false) {
    if (!changes.links[link].isUnplugged())
      return;
    WorkStep step{.action = Action::Unplug,
                  .index = link,
                  .isMove = isMove,
                  .isRenewed = isPlugged[link]};
    findStaying(step, link, plan.partnerOf(changes, link));
    findStayingHeads(step);
    steps().push_back(step);
  }

  void plug(uint32_t link, bool isMove = false) {
    const LinkChange &change = changes.links[link];
    WorkStep step{.action = isSet(change.before) && !change.isUnplugged()
                                ? Action::Reconfigure
                                : Action::Plug,
                  .index = link,
                  .isMove = isMove,
                  .isRenewed = true};
    findStaying(step, plan.partnerOf(changes, link), link);
    findStayingHeads(step);
    isPlugged[link] = true;
    steps().push_back(step);
  }

  bool onlyMovesPlugs(const Job &job) const {
    const auto &links = set.cuts[job.cuts.front()].links;
    return !links.empty() && llvm::all_of(links, [&](uint32_t link) {
      const uint32_t heir = plan.partnerOf(changes, link);
      return changes.links[link].kind <= LinkChange::Kind::Moved &&
             heir != StagedPlan::noHeir && lastStages[heir] == stage;
    });
  }

  /// The jobs that can take their plugs straight to ports that are free by
  /// then. Of two plugs that trade ports, one must hang loose for a while.
  std::vector<const Cut *> findMoves(llvm::ArrayRef<JobId> jobs) {
    // Plugs are moved after the work on hardware, too late if it needs them
    // out.
    llvm::DenseSet<CutId> inTheWay;
    for (const JobId job : jobs)
      inTheWay.insert_range(llvm::drop_begin(set.jobs[job].cuts));
    std::vector<const Cut *> moves;
    for (const JobId job : jobs)
      if (onlyMovesPlugs(set.jobs[job]) &&
          !inTheWay.contains(set.jobs[job].cuts.front())) {
        moves.push_back(&set.cuts[set.jobs[job].cuts.front()]);
        for (const uint32_t waiter : moves.back()->waiters)
          ++blockers[waiter];
      }
    std::vector<const Cut *> straight;
    for (const Cut *cut : moves) {
      for (const uint32_t waiter : cut->waiters)
        --blockers[waiter];
      if (llvm::all_of(cut->links, [&](uint32_t link) {
            return blockers[plan.partnerOf(changes, link)] == 0;
          }))
        straight.push_back(cut);
    }
    return straight;
  }

  void addJobs(const StageLog &log) {
    const std::vector<const Cut *> moves = findMoves(log.jobs);
    llvm::DenseSet<uint32_t> moved;
    for (const Cut *cut : moves)
      moved.insert_range(cut->links);
    for (const uint32_t link : log.lost)
      if (!moved.contains(link))
        unplug(link);
    std::vector<WorkStep> hardware;
    for (const JobId job : log.jobs)
      llvm::append_range(hardware, set.jobs[job].hardware);
    addHardware(std::move(hardware));
    for (const Cut *cut : moves) {
      for (const uint32_t link : cut->links)
        unplug(link, /*isMove=*/true);
      for (const uint32_t link : cut->links)
        plug(plan.partnerOf(changes, link), /*isMove=*/true);
    }
    for (const uint32_t link : log.lost)
      if (changes.links[link].bounces())
        plug(link);
    for (const bool isReconfigured : {false, true})
      for (const uint32_t link : log.gained)
        if (const LinkChange &change = changes.links[link];
            !isPlugged[link] &&
            isReconfigured == (isSet(change.before) && !change.isUnplugged()))
          plug(link);
  }

  const Version &after;
  const Lock &old, &now;
  const Changes &changes;
  const Renaming &names;
  const JobSet &set;
  llvm::ArrayRef<StageLog> logs;
  StagedPlan &plan;
  size_t stage = 0;
  // By link.
  std::vector<size_t> lastStages;
  std::vector<bool> isPlugged;
  std::vector<uint32_t> blockers; ///< the moves that it still waits for
  llvm::DenseMap<Symbol, size_t> offIn, relocatedIn;
  BayTable<size_t> lineCardsOutIn;
  llvm::DenseSet<uint32_t> removed; ///< devices, as a step's index has them
  /// For each link that shares a cord and keeps it: the device and cage at each
  /// end and the cord there, with its `shufflePlugOf`.
  std::map<std::tuple<Symbol, Symbol, std::string>,
           llvm::SmallVector<unsigned, 4>>
      liveHeads;
  std::vector<WorkStep> earlyRelabelling;
  std::vector<std::vector<WorkStep>> relabelling;
};

} // namespace

void orderSteps(const Version &before, const Version &after,
                const Changes &changes, const JobSet &set,
                llvm::ArrayRef<StageLog> logs, StagedPlan &plan) {
  StepOrderer(before, after, changes, set, logs, plan).run();
}

} // namespace fabc::diff
