// A plan for a person: a method of procedure, with like steps folded into one.
#include "Outline.h"
#include "Renaming.h"
#include "StageFacts.h"
#include "WorkRows.h"
#include "fabc/Change/Ranges.h"

#include "fabc/Lock/LockedCords.h"
#include "fabc/Support/CommandText.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace fabc {
namespace {

using namespace ir;
using namespace diff;
using Action = WorkStep::Action;
using StepRun = llvm::ArrayRef<WorkStep>;

std::string describeParts(const StepFacts::PartTally &parts) {
  std::vector<std::string> items;
  for (const auto &[part, count] : parts)
    items.push_back(fmt::format("{} {}", grouped(count), part));
  return llvm::join(items, ", ");
}

class PlanOutliner {
public:
  explicit PlanOutliner(const PlanReport &source)
      : report(source), plan(source.plan), changes(source.diff.changes),
        old(source.diff.before.version.lock),
        now(source.diff.after.version.lock), facts(source) {}

  Outline run() {
    if (plan.stages.empty())
      return {"0 stages", "there is nothing to do"};
    outline.headline = fmt::format(
        "{}, in which every switch in service keeps {} of its uplinks{}",
        counted(plan.stages.size(), "stage"), plan.limits.keep,
        fallsShort() ? ", or has its hosts drained" : "");
    if (const size_t most = mostHostsOut(); most > 0)
      outline.headline +=
          fmt::format("; {} out{}", counted(most, "host is", "hosts are"),
                      most > 1 ? " at once" : "");
    outline.summary = fmt::format(
        "{} touched; {}", counted(changes.cablesTouched, "installed cable"),
        changes.empty() ? "labels change" : changes.describe());
    addIntroduction();
    for (number = 1; number <= plan.stages.size(); ++number)
      if (report.shows(number))
        addStage(plan.stages[number - 1]);
    return std::move(outline);
  }

private:
  void say(std::string heading, std::vector<std::string> lines = {}) {
    outline.sections.back().groups.push_back(
        {{}, std::move(heading), std::move(lines)});
  }
  void addStep(llvm::StringRef heading, std::vector<std::string> lines = {}) {
    say(fmt::format("Step {}.{}: {}", number, ++stepCount, heading),
        std::move(lines));
  }

  bool fallsShort() const {
    return llvm::any_of(plan.stages, [](const PlanStage &stage) {
      return !stage.belowKeep.empty();
    });
  }

  size_t mostHostsOut() const {
    size_t most = 0;
    for (const PlanStage &stage : plan.stages)
      most = std::max(most, stage.drained.size());
    return most;
  }

  void addIntroduction() {
    outline.sections.push_back({"Before you start", {}});
    const size_t most = mostHostsOut();
    say(most == 0 ? "No host is drained"
                  : fmt::format("At most {} out at once",
                                counted(most, "host is", "hosts are")));
    if (most > 0 && fallsShort())
      say("A lower --keep may spare some of them");
    if (most > 1 && !plan.limits.drain)
      say("--drain N takes out at most N at once, in more stages");
    if (const std::string digest = digestOfGoal(report.diff); !digest.empty())
      say("This plan is for the design " + digest);
    if (plan.fewestPossible < plan.stages.size())
      say(fmt::format("No shorter plan was found; none has fewer than {}",
                      counted(plan.fewestPossible, "stage")));
    say("Write what is installed after each stage, and list every plug",
        facts.recordCommands());
  }

  bool isRelabelOfTrunk(const WorkStep &step) const {
    return step.action == Action::RelabelTrunk ||
           (step.action == Action::LayTrunk &&
            layingOf(changes.trunks[step.index]) == "relabel-trunk");
  }

  /// Steps with the same key, one after another, are told as one.
  std::tuple<Action, unsigned, bool> keyOf(const WorkStep &step) const {
    if (step.isMove)
      return {Action::Unplug, 1, false};
    if (step.action == Action::RelabelHeir)
      return {Action::Relabel, 0, false};
    if (isRelabelOfTrunk(step))
      return {Action::RelabelTrunk, 0, false};
    if (step.action != Action::Device)
      return {step.action, 0, false};
    const DeviceChange &change = changes.devices[step.index];
    return {step.action, static_cast<unsigned>(change.kind),
            change.card.empty()};
  }

  void addStage(const PlanStage &stage) {
    outline.sections.push_back(
        {fmt::format("Stage {} of {}", number, plan.stages.size()), {}});
    stepCount = 0;
    addConditions(stage);
    addOwnersWork(stage);
    addLabels(stage.steps);
    bool isVerified = false;
    for (StepRun rest = stage.steps; !rest.empty();) {
      const auto key = keyOf(rest.front());
      const StepRun steps = rest.take_while(
          [&](const WorkStep &step) { return keyOf(step) == key; });
      rest = rest.drop_front(steps.size());
      if (steps.front().action == Action::Return)
        addVerification(isVerified);
      addRun(steps);
    }
    addVerification(isVerified);
    say("The way back is to undo the steps in reverse. Once all are done, this "
        "plans it",
        {facts.wayBackCommand(number)});
  }

  void addVerification(bool &isVerified) {
    if (!std::exchange(isVerified, true))
      addStep("capture the fabric and verify it",
              {facts.verifyCommand(number)});
  }

  void addConditions(const PlanStage &stage) {
    const StepFacts whole = facts.of(stage.steps);
    if (!whole.racks.empty())
      say("Racks: " + llvm::join(foldNames(std::vector(whole.racks.begin(),
                                                       whole.racks.end())),
                                 ", "));
    for (const Headroom &least : stage.leastLeft)
      say("Least left: " + describe(least));
    for (const Headroom &least : stage.belowKeep)
      say(fmt::format("Less than {} left: {}", plan.limits.keep,
                      describe(least)));
    if (stage.leastLeft.empty() && stage.belowKeep.empty())
      say("Least left: every switch in service has all of its uplinks");
    std::vector<llvm::StringRef> hosts;
    for (const WorkStep &step : stage.drained)
      hosts.push_back(facts.hostOf(step));
    if (!hosts.empty())
      say(fmt::format("Hosts out: {} ({})", grouped(hosts.size()),
                      abridgeNames(hosts)));
  }

  void addOwnersWork(const PlanStage &stage) {
    llvm::MapVector<llvm::StringRef, std::vector<std::string>> byVerb;
    for (const auto &[verb, device, card] : facts.ownersWorkOf(stage))
      byVerb[verb].push_back(card.empty() ? device.str()
                                          : fmt::format("{} {}", device, card));
    std::vector<std::string> lines;
    for (const auto &[verb, names] : byVerb)
      lines.push_back(fmt::format("{} {}", verb,
                                  abridgeNames(std::vector<llvm::StringRef>(
                                      names.begin(), names.end()))));
    if (!lines.empty())
      say("Left to the owners of external devices", std::move(lines));
  }

  void addLabels(StepRun steps) {
    const LabelWork work = findLabelWork(changes, steps);
    std::vector<std::string> things;
    if (!work.links.empty())
      things.push_back(counted(work.links.size(), "link"));
    if (!work.trunks.empty())
      things.push_back(counted(work.trunks.size(), "trunk cable"));
    if (things.empty())
      return;
    std::vector<std::string> lines;
    if (report.diff.after.version.fabric)
      lines.push_back(facts.labelsCommand(number));
    addStep("print the labels of " + listed(things), std::move(lines));
  }

  void addRun(StepRun steps) {
    switch (steps.front().action) {
    case Action::Device:
      return addDevices(steps);
    case Action::RemoveTrunk:
    case Action::LayTrunk:
    case Action::RelabelTrunk:
      return addTrunks(steps);
    case Action::Unplug:
    case Action::Plug:
    case Action::Reconfigure:
      return addLinks(steps);
    case Action::RelabelHeir:
    case Action::Relabel:
      return addRelabels(steps);
    case Action::Drain:
      return addHosts(
          steps, "drain",
          fmt::format("state=drain reason='fabc stage {}'", number));
    case Action::Return:
      break;
    }
    std::vector<WorkStep> back, gone;
    for (const WorkStep &step : steps)
      (step.isGone ? gone : back).push_back(step);
    addHosts(back, "return", "state=resume");
    addHosts(gone, "delete from the scheduler", "");
  }

  void addHosts(StepRun steps, llvm::StringRef verb, llvm::StringRef update) {
    if (steps.empty())
      return;
    std::map<WorkStep::Outage, std::vector<llvm::StringRef>> byOutage;
    const bool isDrain = steps.front().action == Action::Drain;
    for (const WorkStep &step : steps)
      byOutage[isDrain ? step.outage : WorkStep::Outage()].push_back(
          facts.hostOf(step));
    std::vector<std::string> lines;
    for (const auto &[outage, hosts] : byOutage)
      lines.push_back(abridgeNames(hosts) +
                      (isDrain ? ": " + explain(outage).str() : ""));
    const SlurmHosts slurm = facts.slurmHostsOf(steps);
    if (!update.empty() && !slurm.list.empty())
      lines.push_back(fmt::format("scontrol update nodename={} {}",
                                  singleQuoted(slurm.list), update));
    if (!update.empty() && !slurm.unnamed.empty())
      lines.push_back("and by hand, for want of a name that Slurm takes: " +
                      llvm::join(foldNames(slurm.unnamed), ", "));
    addStep(fmt::format("{} {}", verb, counted(steps.size(), "host")),
            std::move(lines));
  }

  void addDevices(StepRun steps) {
    using Kind = DeviceChange::Kind;
    const DeviceChange &first = changes.devices[steps.front().index];
    llvm::MapVector<std::string, std::vector<std::string>,
                    std::map<std::string, unsigned>>
        byDetail;
    std::vector<llvm::StringRef> formerNames;
    for (const WorkStep &step : steps) {
      const DeviceChange &change = changes.devices[step.index];
      std::string name =
          changes.names->textOf(changes.names->deviceOf(change)).str();
      if (!change.card.empty())
        name += ' ' + change.card;
      formerNames.emplace_back(change.was);
      byDetail[change.kind == Kind::Renamed ? ""
               : change.kind <= Kind::Removed
                   ? change.was + change.now
                   : fmt::format("{} => {}", change.was, change.now)]
          .push_back(std::move(name));
    }
    std::vector<std::string> lines;
    for (const auto &[detail, devices] : byDetail) {
      const std::string names = abridgeNames(
          std::vector<llvm::StringRef>(devices.begin(), devices.end()));
      lines.push_back(first.kind == Kind::Renamed
                          ? abridgeNames(formerNames) + " => " + names
                      : detail.empty() ? names
                                       : fmt::format("{}: {}", names, detail));
    }
    abridge(lines, mostPatterns);
    if (first.kind == Kind::Relocated && steps.size() > 1)
      lines.emplace_back("take all out before any is put in");
    if (first.kind == Kind::Renamed &&
        llvm::any_of(steps, [&](const WorkStep &step) {
          return changes.devices[step.index].after->kind == DeviceKind::Host;
        }))
      lines.emplace_back(
          "rename them in the scheduler too, unless it has their `hostname`");
    addStep(fmt::format(
                "{} {}", verbOf(first.kind),
                counted(steps.size(), first.card.empty() ? "device" : "card")),
            std::move(lines));
  }

  void addTrunks(StepRun steps) {
    const Action action = std::get<Action>(keyOf(steps.front()));
    const bool isRemoval = action == Action::RemoveTrunk;
    std::vector<std::string> lines;
    for (const WorkStep &step : steps) {
      const TrunkChange &change =
          (step.action == Action::RelabelTrunk ? changes.relabelledTrunks
                                               : changes.trunks)[step.index];
      const Lock &lock = isRemoval ? old : now;
      const LockedTrunk &trunk = *(isRemoval ? change.before : change.after);
      lines.push_back(fmt::format(
          "{} -> {}: {}", describeTrunkEnd(lock, trunk, 0),
          describeTrunkEnd(lock, trunk, 1),
          action == Action::LayTrunk && change.keepsCable
              ? layingOf(change).split('-').first.str() + " the installed one"
              : lock.names[trunk.part].str()));
    }
    abridge(lines, mostPatterns);
    addStep(fmt::format("{} {}",
                        isRemoval                    ? "remove"
                        : action == Action::LayTrunk ? "lay"
                                                     : "relabel",
                        counted(steps.size(), "trunk cable")),
            std::move(lines));
  }

  void addEnd(PortFolder &ports, const Lock &lock, ConnectionId id,
              size_t side) const {
    const Terminal &end = lock.wiring[id].ends[side];
    ports.add(facts.nameOf(lock, end.device), lock.names[end.port],
              lock.links[id].spellsFirstPort[side]);
  }

  /// Unless every link goes back on the cables that it had.
  void addCords(StepRun steps, std::vector<std::string> &lines) const {
    if (llvm::none_of(steps, [&](const WorkStep &step) {
          return plan.partnerOf(changes, step.index) == StagedPlan::noHeir;
        }))
      return;
    if (const StepFacts::PartTally cords = facts.cordsOf(steps); !cords.empty())
      lines.push_back("cables: " + describeParts(cords));
  }

  void addFittings(StepRun steps, std::vector<std::string> &lines) const {
    const StepFacts found = facts.of(steps);
    if (!found.takenOut.empty())
      lines.push_back("take out " + describeParts(found.takenOut));
    if (!found.fitted.empty())
      lines.push_back("fit " + describeParts(found.fitted));
    std::map<std::string, PortFolder> byMode;
    for (const StepFacts::Mode &setting : found.modes)
      byMode[setting.mode].add(setting.device, setting.cage);
    for (auto &[mode, cages] : byMode) {
      lines.push_back(fmt::format("set these cages to {} first", mode));
      cages.appendLines("", lines);
    }
  }

  /// Of the links with a cord that is not just taken out of a port and put
  /// back.
  void addPositions(StepRun steps, std::vector<std::string> &lines) const {
    std::array<PortFolder, 2> positions;
    llvm::StringSet<> numbers;
    for (const WorkStep &step : steps) {
      const auto [lock, id] = facts.linkOf(step);
      const LinkChange &link = changes.links[step.index];
      if (!isSet(lock->links[id].positions) ||
          !((step.staysPlugged[0] && step.staysPlugged[1]) ||
            link.kind < LinkChange::Kind::Moved || link.changesPositions ||
            link.changesCables))
        continue;
      for (const LockedJack &jack : lock->jacksOf(id))
        if (isSet(jack.panel))
          positions[step.isMove && step.action == Action::Plug].add(
              facts.nameOf(*lock, jack.panel),
              numbers.insert(spellPosition(jack)).first->getKey());
    }
    if (positions[0].empty())
      return;
    lines.emplace_back("at these positions of panels");
    positions[0].appendLines(positions[1].empty() ? "" : "from", lines);
    positions[1].appendLines("to", lines);
  }

  void addLinks(StepRun steps) {
    const WorkStep &first = steps.front();
    const bool isReconfigured = first.action == Action::Reconfigure;
    // A move goes from one port to another, and any other link is told by the
    // ends that are touched.
    std::array<PortFolder, 2> touched;
    PortFolder staying;
    size_t links = 0;
    const bool hasTwoSides =
        isReconfigured || llvm::none_of(steps, [](const WorkStep &step) {
          return step.staysPlugged[0] || step.staysPlugged[1];
        });
    for (const WorkStep &step : steps) {
      const auto [lock, id] = facts.linkOf(step);
      const bool isSecondRow = step.isMove && step.action == Action::Plug;
      links += isSecondRow ? 0 : 1;
      for (const size_t side : {0, 1})
        if (isReconfigured || !step.staysPlugged[side])
          addEnd(touched[step.isMove ? isSecondRow : hasTwoSides && side == 1],
                 *lock, id, side);
        else if (!isSecondRow)
          addEnd(staying, *lock, id, side);
    }
    std::vector<std::string> lines;
    const bool hasBoth = !touched[0].empty() && !touched[1].empty();
    touched[0].appendLines(hasBoth ? "from" : "at", lines);
    touched[1].appendLines(hasBoth ? "to" : "at", lines);
    addPositions(steps, lines);
    if (!staying.empty()) {
      lines.emplace_back("these ends stay plugged in");
      staying.appendLines("", lines);
    }
    if (first.action == Action::Plug)
      addCords(steps, lines);
    addFittings(steps, lines);
    addStep(fmt::format("{} {}",
                        first.isMove                     ? "move the plugs of"
                        : isReconfigured                 ? "reconfigure"
                        : first.action == Action::Unplug ? "unplug"
                                                         : "plug",
                        counted(links, "link")),
            std::move(lines));
  }

  void addRelabels(StepRun steps) {
    std::array<PortFolder, 2> ends;
    for (const WorkStep &step : steps)
      for (const size_t side : {0, 1})
        addEnd(ends[side], now,
               step.action == Action::Relabel
                   ? changes.relabels[step.index].after
                   : changes.links[step.index].after,
               side);
    std::vector<std::string> lines;
    ends[0].appendLines("from", lines);
    ends[1].appendLines("to", lines);
    addStep("relabel " + counted(steps.size(), "link"), std::move(lines));
  }

  const PlanReport &report;
  const StagedPlan &plan;
  const Changes &changes;
  const Lock &old, &now;
  const StageFacts facts;
  Outline outline;
  size_t number = 0, stepCount = 0; ///< of the stage at hand
};

} // namespace

void writePlanText(const PlanReport &report, llvm::raw_ostream &out) {
  writeText(PlanOutliner(report).run(), out);
}

void writePlanMarkdown(const PlanReport &report, llvm::raw_ostream &out) {
  writeMarkdown(PlanOutliner(report).run(), report.diff, out);
}

} // namespace fabc
