#include "fabc/Driver/DiffOperands.h"

#include "Locking.h"
#include "Revision.h"

#include "fabc/Analysis/Nodes.h"
#include "fabc/Analysis/Totals.h"
#include "fabc/Driver/LockFiles.h"
#include "fabc/Lock/FormerRows.h"
#include "fabc/Lock/Installed.h"
#include "fabc/Lock/LockReader.h"
#include "fabc/Lock/LockWriter.h"
#include "fabc/Lock/Restore.h"
#include "fabc/Support/Parallel.h"

#include "llvm/Support/FileSystem.h"

namespace fabc {
namespace {

/// An operand, and where its files are.
struct OperandFiles {
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files;
  CompileOptions options;
  bool isSpec = true;
};

llvm::Expected<OperandFiles> locate(llvm::vfs::FileSystem &disk,
                                    const std::string &name,
                                    const CompileOptions &options) {
  OperandFiles source{&disk, options};
  source.options.spec = name;
  if (llvm::StringRef(name).contains(':') && !llvm::sys::fs::exists(name)) {
    auto revision = openRevision(source.options);
    if (!revision)
      return revision.takeError();
    source.files = std::move(*revision);
  }
  source.isSpec = !isLockFile(*source.files, source.options.spec);
  return source;
}

llvm::Error loadLockFile(const OperandFiles &source,
                         const OperandOptions &options, bool isNew,
                         DiffOperand &operand) {
  if (options.filters.phase || options.filters.network)
    return llvm::createStringError(fmt::format(
        "--phase and --network apply to specs, but `{}` is a lock file",
        operand.name));
  operand.compilation = std::make_unique<Compilation>();
  Compilation &read = *operand.compilation;
  if (llvm::Error error = readLockFile(*source.files, source.options.spec,
                                       read.sources, read.diags)
                              .moveInto(read.lock))
    return error;
  const ir::Lock *lock = read.lock.get();
  if (!lock || !requireDistinctPorts(*lock, read.diags))
    return llvm::Error::success();
  if (options.isForPlan && !isNew)
    operand.table = inFileOrder(*lock);
  const ir::Fabric sketch = sketchOf(operand.lock());
  const Nodes nodes(sketch);
  operand.uses = findLinkUses(nodes);
  if (!options.isForPlan) {
    operand.parts = countInstalledParts(*lock);
    operand.figures = measureFigures(nodes, {}, /*withPower=*/false);
  }
  return llvm::Error::success();
}

void countOrder(const ir::Fabric &fabric, const Selection &selection,
                DiffOperand &operand) {
  PhaseCounts &phases = operand.partsByPhase;
  for (const BatchTotals &batch : totalBatches(fabric, selection)) {
    const llvm::StringRef phase = fabric.nameOf(batch.phase);
    if (phases.empty() || phases.back().first != phase)
      phases.emplace_back(phase, PartCounts());
    for (const PartTotal &total : batch.lines) {
      operand.parts[total.part->name] += total.total();
      phases.back().second[total.part->name] += total.total();
    }
  }
}

/// What of a spec its lock says is installed.
std::unique_ptr<ir::Lock> installedPartOf(const ir::Fabric &fabric,
                                          const ir::Lock &locked) {
  Selection nothing = phasesOf(locked, fabric);
  nothing.firstPhase = ir::PhaseId::None;
  std::unique_ptr<ir::Lock> table = lockOf(fabric, nothing, &locked);
  const LaidTrunks laid(locked);
  llvm::erase_if(table->trunks, [&](const ir::LockedTrunk &trunk) {
    return !laid.has(*table, trunk);
  });
  return table;
}

/// What a spec is compared with.
struct Counterpart {
  bool isNew = false;
  /// Whether both count all that they order, and only the selected phases.
  bool isOrder = false;
  /// If not, the lock that is taken whole; null for the spec's own.
  const ir::Lock *lock = nullptr;
};

llvm::Error loadSpec(const OperandFiles &source, const OperandOptions &options,
                     const Counterpart &counterpart, DiffOperand &operand) {
  auto compiled = compile(*source.files, source.options);
  if (!compiled)
    return compiled.takeError();
  operand.compilation = std::move(*compiled);
  if (operand.compilation->diags.hasErrors())
    return llvm::Error::success();
  const ir::Fabric &fabric = operand.compilation->fabric;
  llvm::Expected<Selection> selection = select(fabric, options.filters);
  if (!selection)
    return llvm::createStringError(operand.name + ": " +
                                   llvm::toString(selection.takeError()));
  // A lock is taken whole, so a filter must not make its rows seem removed.
  const ir::Lock *own = operand.compilation->lock.get();
  const ir::Lock *kept = own && counterpart.lock ? counterpart.lock : own;
  const bool isPlannedFrom = options.isForPlan && !counterpart.isNew;
  operand.table =
      isPlannedFrom && own
          ? installedPartOf(fabric, *own)
          : lockOf(fabric, *selection, counterpart.isOrder ? nullptr : kept);
  if (isPlannedFrom)
    operand.table = inFileOrder(*operand.table);

  const Nodes nodes(fabric, selection->lastPhase);
  if (selection->isWhole() &&
      operand.table->links.size() == fabric.links.size()) {
    const std::vector<LinkUse> uses = findLinkUses(nodes);
    operand.uses.reserve(uses.size());
    for (const ir::LockedLink &link : operand.table->links)
      operand.uses.push_back(uses[link.source]);
  } else {
    operand.uses = findLinkUses(Nodes(sketchOf(*operand.table)));
  }
  if (options.isForPlan)
    return llvm::Error::success();
  if (counterpart.isOrder)
    countOrder(fabric, *selection, operand);
  else
    operand.parts = countInstalledParts(*operand.table);
  operand.figures = measureFigures(nodes, *selection, counterpart.isOrder);
  operand.installed = own;
  if (own)
    for (const ir::LockedLink &link : operand.table->links)
      operand.installedLinks.push_back(
          fabric.pinned.rows[static_cast<ir::LinkId>(link.source)].isValid());
  return llvm::Error::success();
}

/// A link is installed if the file has one of its pair for it.
llvm::Error loadInstalled(llvm::vfs::FileSystem &disk, llvm::StringRef path,
                          DiffOperand &operand) {
  Compilation &old = *operand.compilation;
  if (llvm::Error error = readLockFile(disk, path, old.sources, old.diags)
                              .moveInto(operand.installedFile);
      error || !operand.installedFile)
    return error;
  ir::Lock &installed = *operand.installedFile;
  renameRows(installed, old.fabric, old.diags);
  operand.installed = &installed;
  operand.installedLinks = findCounterparts(operand.lock(), installed);
  return llvm::Error::success();
}

DiffReport::Side sideOf(const DiffOperand &operand) {
  const Compilation &compiled = *operand.compilation;
  return {operand.name,
          {operand.lock(), operand.isSpec ? &compiled.fabric : nullptr,
           operand.isSpec ? compiled.lock.get() : nullptr, operand.installed,
           operand.installedLinks, operand.uses},
          compiled.sources,
          operand.figures};
}

} // namespace

llvm::Expected<std::array<DiffOperand, 2>>
loadOperands(llvm::vfs::FileSystem &disk,
             const std::array<std::string, 2> &names,
             const OperandOptions &options) {
  std::vector<OperandFiles> sources;
  for (const std::string &name : names) {
    llvm::Expected<OperandFiles> source = locate(disk, name, options.compile);
    if (!source)
      return source.takeError();
    sources.push_back(std::move(*source));
  }
  WarningPolicy &oldWarnings = sources[0].options.elaboration.warnings;
  oldWarnings = {oldWarnings.allowed, {}, false};
  std::array<DiffOperand, 2> operands;
  const auto load = [&](size_t side,
                        const ir::Lock *facingLock) -> std::string {
    DiffOperand &operand = operands[side];
    operand.name = names[side];
    operand.isSpec = sources[side].isSpec;
    operand.files = sources[side].files;
    const Counterpart counterpart{
        side == 1, sources[1 - side].isSpec && !options.isForPlan, facingLock};
    return llvm::toString(
        operand.isSpec
            ? loadSpec(sources[side], options, counterpart, operand)
            : loadLockFile(sources[side], options, side == 1, operand));
  };
  std::array<std::string, 2> failures;
  const auto isSound = [&] {
    return failures[0].empty() && !operands[0].compilation->diags.hasErrors();
  };
  if (options.filters.through) {
    // What the new side keeps of later phases is what the old one has.
    failures[0] = load(0, nullptr);
    failures[1] = load(1, isSound() ? &operands[0].lock() : nullptr);
  } else {
    forEachJob(2, [&](size_t side) { failures[side] = load(side, nullptr); });
  }
  if (options.installed && isSound())
    failures[0] =
        llvm::toString(loadInstalled(disk, *options.installed, operands[0]));
  for (const std::string &failure : failures)
    if (!failure.empty())
      return llvm::createStringError(failure);
  return operands;
}

std::string noteOnLaterPhases(const DiffOperand &before,
                              const DiffOperand &after) {
  if (!after.isSpec || !before.partsByPhase.empty())
    return {};
  const ir::Lock &lock = before.lock();
  const ir::Fabric &fabric = after.compilation->fabric;
  const llvm::StringRef through = lock.names[lock.through];
  if (through.empty())
    return {};
  if (const ir::PhaseId phase = fabric.findPhase(through);
      isSet(phase) && indexOf(phase) + 1 < fabric.phases.size())
    return fmt::format("the lock stops at phase `{0}`, so later phases show "
                       "as added; `--through {0}` leaves them out",
                       through);
  return {};
}

DiffReport compareOperands(const DiffOperand &before, const DiffOperand &after,
                           const OperandOptions &options) {
  DiffReport report{sideOf(before),
                    sideOf(after),
                    {},
                    compareParts(before.parts, after.parts),
                    before.isSpec && after.isSpec};
  report.changes =
      findChanges(report.before.version, report.after.version,
                  options.isForPlan ? Renames::Declared : Renames::Guessed);
  if (options.isForPlan)
    return report;
  report.trough =
      findTrough(report.before.version, report.after.version, report.changes);
  if (before.isSpec && after.isSpec) {
    report.partsByPhase = compareParts(before.partsByPhase, after.partsByPhase);
    report.safeguards =
        compareSafeguards(report.before.version, report.after.version);
  }
  return report;
}

} // namespace fabc
