#include "StageFacts.h"

#include "Renaming.h"
#include "WorkRows.h"

#include "fabc/Support/CommandText.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace fabc {

std::string stageFileName(size_t stage) {
  return fmt::format("stage-{}.lock", stage);
}

std::string stagesFolderAfter(llvm::ArrayRef<std::string> operands) {
  uint64_t last = 0;
  for (const std::string &operand : operands) {
    llvm::StringRef folder =
        llvm::sys::path::filename(llvm::sys::path::parent_path(operand));
    if (uint32_t number = 1;
        folder == "stages" ||
        (folder.consume_front("stages-") && !folder.getAsInteger(10, number)))
      last = std::max<uint64_t>(last, number);
  }
  return last == 0 ? "stages" : fmt::format("stages-{}", last + 1);
}

namespace diff {
using namespace ir;
namespace {

using Action = WorkStep::Action;

} // namespace

llvm::StringRef verbOf(DeviceChange::Kind kind) {
  static constexpr std::array verbs = {"install", "remove",   "rename",
                                       "replace", "relocate", "reassign",
                                       "transfer"};
  return verbs[static_cast<size_t>(kind)];
}

StageFacts::StageFacts(const PlanReport &source)
    : report(source), changes(source.diff.changes),
      old(source.diff.before.version.lock), now(source.diff.after.version.lock),
      external(findExternalDevices(old, now, *changes.names)) {
  for (const auto &[lock, ofDevice] :
       llvm::zip(std::array{&old, &now}, racks)) {
    ofDevice.resize(lock->names.size(), Symbol::None);
    for (const LockedDevice &device : lock->devices)
      ofDevice[device.name] =
          device.kind == DeviceKind::Rack ? device.name : lock->rackOf(device);
  }
  if (const Fabric *fabric = report.diff.after.version.fabric)
    hasHostnames = llvm::any_of(fabric->devices, [](const Device &device) {
      return isSet(device.hostname) && device.kind != DeviceKind::Switch;
    });
}

llvm::StringRef StageFacts::nameOf(const Lock &lock, Symbol device) const {
  return changes.names->textOf(&lock == &old ? changes.names->device(device)
                                             : device);
}

llvm::StringRef StageFacts::hostOf(const WorkStep &step) const {
  return changes.names->textOf(static_cast<Symbol>(step.index));
}

std::pair<const Lock *, ConnectionId>
StageFacts::linkOf(const WorkStep &step) const {
  const LinkChange &link = changes.links[step.index];
  return step.action == Action::Unplug && !step.isRenewed
             ? std::pair(&old, link.before)
             : std::pair(&now, link.after);
}

void StageFacts::addRack(const Lock &lock, Symbol device,
                         StepFacts &facts) const {
  if (const Symbol rack =
          isSet(device) ? racks[&lock == &old ? 0 : 1][device] : Symbol::None;
      isSet(rack))
    facts.racks.insert(nameOf(lock, rack));
}

void StageFacts::addLink(const WorkStep &step, StepFacts &facts) const {
  const auto [lock, id] = linkOf(step);
  for (const auto &[side, end] : llvm::enumerate(lock->wiring[id].ends)) {
    if (step.action != Action::Reconfigure && !step.staysPlugged[side])
      addRack(*lock, end.device, facts);
    if (const bool isFitted = step.modules[side] == WorkStep::Fitting::Fit;
        isFitted || step.modules[side] == WorkStep::Fitting::TakeOut)
      for (const llvm::StringRef module :
           lock->modulesOf(lock->termsOf(id).modules[side]))
        ++(isFitted ? facts.fitted : facts.takenOut)[module.str()];
    if (step.setsMode[side])
      facts.modes.push_back(
          {now.names[end.device], now.names[now.links[id].cages[side]],
           describeMode(report.diff.after.version, id, side)});
  }
  if (step.action != Action::Reconfigure &&
      !changes.links[step.index].bounces())
    for (const LockedJack &jack : lock->jacksOf(id))
      addRack(*lock, jack.panel, facts);
}

StepFacts StageFacts::of(llvm::ArrayRef<WorkStep> steps) const {
  StepFacts facts;
  for (const WorkStep &step : steps)
    if (step.action == Action::Device) {
      const DeviceChange &change = changes.devices[step.index];
      if (change.before)
        addRack(old, change.before->name, facts);
      if (change.after)
        addRack(now, change.after->name, facts);
    } else if (step.action == Action::RemoveTrunk) {
      for (const Symbol panel : changes.trunks[step.index].before->panels)
        addRack(old, panel, facts);
    } else if (step.action >= Action::Unplug &&
               step.action <= Action::Reconfigure) {
      addLink(step, facts);
    }
  // Both ends of a cable have a label.
  const LabelWork labels = findLabelWork(changes, steps);
  for (const ConnectionId link : labels.links) {
    for (const Terminal &end : now.wiring[link].ends)
      addRack(now, end.device, facts);
    for (const LockedJack &jack : now.jacksOf(link))
      addRack(now, jack.panel, facts);
  }
  for (const LockedTrunk *trunk : labels.trunks)
    for (const Symbol panel : trunk->panels)
      addRack(now, panel, facts);
  return facts;
}

StepFacts::PartTally
StageFacts::cordsOf(llvm::ArrayRef<WorkStep> plugSteps) const {
  StepFacts::PartTally cords;
  llvm::StringSet<llvm::BumpPtrAllocator> seen;
  for (const WorkStep &step : plugSteps) {
    const ConnectionId link = changes.links[step.index].after;
    for (const auto &[id, part] :
         llvm::zip(now.cordIdsOf(link), now.cordPartsOf(link)))
      if (seen.insert(id).second)
        ++cords[part];
  }
  return cords;
}

SlurmHosts StageFacts::slurmHostsOf(llvm::ArrayRef<WorkStep> hostSteps) const {
  SlurmHosts hosts;
  std::vector<llvm::StringRef> names;
  for (const WorkStep &step : hostSteps) {
    if (external.contains(static_cast<Symbol>(step.index)))
      continue;
    const llvm::StringRef own = hostOf(step);
    // A lock has no host names, so that of a host that is gone is not known.
    llvm::StringRef name = hasHostnames ? "" : own;
    for (const DiffReport::Side *side :
         {&report.diff.before, &report.diff.after})
      if (const Fabric *fabric = side->version.fabric)
        if (const DeviceId id = fabric->findDevice(own); isSet(id)) {
          const Symbol hostname = fabric->devices[id].hostname;
          name = isSet(hostname) ? fabric->symbols[hostname] : own;
        }
    if (slurmNames.holds(name))
      names.push_back(name);
    else
      hosts.unnamed.push_back(own);
  }
  hosts.list = slurmHostList(std::move(names));
  return hosts;
}

std::vector<OwnersWork> StageFacts::ownersWorkOf(const PlanStage &stage) const {
  std::vector<OwnersWork> work;
  for (const WorkStep &step : stage.stepsOfOwners) {
    if (step.action != Action::Device) {
      work.push_back({step.action == Action::Drain ? "drain" : "return",
                      hostOf(step),
                      {}});
      continue;
    }
    const DeviceChange &change = changes.devices[step.index];
    if (change.kind != DeviceChange::Kind::Renamed &&
        change.kind != DeviceChange::Kind::Reassigned)
      work.push_back({verbOf(change.kind),
                      changes.names->textOf(changes.names->deviceOf(change)),
                      change.card});
  }
  return work;
}

std::vector<std::string> StageFacts::recordCommands() const {
  const std::string call =
      fmt::format("fabc plan {} {}", report.oldOperand, report.restOfCall);
  return {fmt::format("{} --format lock -o {}", call, report.folder),
          call + " --format csv -o plan.csv"};
}

std::string StageFacts::labelsCommand(size_t stage) const {
  // The old operand may by then say that earlier stages are done.
  return fmt::format(
      "fabc plan {0}/{1} {2} --stage {3} --format labels-pdf -o labels-{3}.pdf",
      report.folder, stageFileName(0), report.restOfCall, stage);
}

std::string StageFacts::verifyCommand(size_t stage) const {
  return fmt::format("fabc verify {}/{} CAPTURE...{}", report.folder,
                     stageFileName(stage), report.verifyOptions);
}

std::string StageFacts::wayBackCommand(size_t stage) const {
  return fmt::format("fabc plan {0}/{1} {0}/{2} --keep {3}", report.folder,
                     stageFileName(stage), stageFileName(stage - 1),
                     report.plan.limits.keep);
}

} // namespace diff
} // namespace fabc
