#include "fabc/Driver/DiffOperands.h"

#include "Locking.h"
#include "Revision.h"

#include "fabc/Analysis/Totals.h"
#include "fabc/Lock/Installed.h"
#include "fabc/Lock/LockReader.h"

#include "llvm/Support/FileSystem.h"

#include <future>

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
  const std::string &path = source.options.spec;
  if (llvm::StringRef(path).ends_with(".lock")) {
    source.isSpec = false;
  } else if (const auto status = source.files->status(path);
             status && status->isRegularFile() &&
             !llvm::StringRef(path).ends_with(".fab")) {
    const auto text = source.files->getBufferForFile(path, -1, false);
    // A spreadsheet may put a line above the header, or reorder the columns.
    constexpr size_t headerBytes = 512;
    source.isSpec = !text || !(*text)
                                  ->getBuffer()
                                  .take_front(headerBytes)
                                  .contains_insensitive(ir::lockMagic);
  }
  return source;
}

llvm::Error loadLockFile(const OperandFiles &source,
                         const SelectionNames &filters, DiffOperand &operand) {
  if (filters.phase || filters.network)
    return llvm::createStringError(fmt::format(
        "--phase and --network apply to specs, but `{}` is a lock file",
        operand.name));
  operand.compilation = std::make_unique<Compilation>();
  if (llvm::Error error = readLockFile(*source.files, source.options.spec,
                                       *operand.compilation))
    return error;
  if (const ir::Lock *lock = operand.compilation->lock.get();
      lock && requireDistinctPorts(*lock, operand.compilation->diags)) {
    operand.parts = countInstalledParts(*lock);
    operand.figures = measureFigures(sketchOf(*lock), {});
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

llvm::Error loadSpec(const OperandFiles &source, const SelectionNames &filters,
                     bool facesSpec, DiffOperand &operand) {
  auto compiled = compile(*source.files, source.options);
  if (!compiled)
    return compiled.takeError();
  operand.compilation = std::move(*compiled);
  if (operand.compilation->diags.hasErrors())
    return llvm::Error::success();
  const ir::Fabric &fabric = operand.compilation->fabric;
  llvm::Expected<Selection> selection = select(fabric, filters);
  if (!selection)
    return llvm::createStringError(operand.name + ": " +
                                   llvm::toString(selection.takeError()));
  // A lock is taken whole, so a filter must not make its rows seem removed.
  operand.table = lockOf(fabric, *selection,
                         facesSpec ? nullptr : operand.compilation->lock.get());
  if (facesSpec)
    countOrder(fabric, *selection, operand);
  else
    operand.parts = countInstalledParts(*operand.table);
  operand.figures = measureFigures(fabric, *selection);
  return llvm::Error::success();
}

DiffReport::Side sideOf(const DiffOperand &operand) {
  const Compilation &compiled = *operand.compilation;
  return {operand.name,
          operand.isSpec
              ? Version{*operand.table, &compiled.fabric, compiled.lock.get()}
              : Version{*compiled.lock},
          compiled.sources, operand.figures};
}

} // namespace

llvm::Expected<std::array<DiffOperand, 2>>
loadOperands(llvm::vfs::FileSystem &disk,
             const std::array<std::string, 2> &names,
             const CompileOptions &options, const SelectionNames &filters) {
  std::vector<OperandFiles> sources;
  for (const std::string &name : names) {
    llvm::Expected<OperandFiles> source = locate(disk, name, options);
    if (!source)
      return source.takeError();
    sources.push_back(std::move(*source));
  }
  WarningPolicy &oldWarnings = sources[0].options.elaboration.warnings;
  oldWarnings = {oldWarnings.allowed, {}, false};
  std::array<DiffOperand, 2> operands;
  const auto load = [&](size_t side) -> std::string {
    DiffOperand &operand = operands[side];
    operand.name = names[side];
    operand.isSpec = sources[side].isSpec;
    operand.files = sources[side].files;
    return llvm::toString(operand.isSpec
                              ? loadSpec(sources[side], filters,
                                         sources[1 - side].isSpec, operand)
                              : loadLockFile(sources[side], filters, operand));
  };
  // With no thread to be had, the second is loaded after the first.
  std::future<std::string> second =
      std::async(std::launch::async | std::launch::deferred, load, 1);
  const std::array failures = {load(0), second.get()};
  for (const std::string &failure : failures)
    if (!failure.empty())
      return llvm::createStringError(failure);
  return operands;
}

std::string noteOnLaterPhases(const DiffOperand &before,
                              const DiffOperand &after) {
  if (before.isSpec || !after.isSpec)
    return {};
  const ir::Lock &lock = *before.compilation->lock;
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

DiffReport compareOperands(const DiffOperand &before,
                           const DiffOperand &after) {
  DiffReport report{sideOf(before),
                    sideOf(after),
                    {},
                    compareParts(before.parts, after.parts),
                    before.isSpec && after.isSpec};
  report.changes = findChanges(report.before.version, report.after.version);
  if (before.isSpec && after.isSpec) {
    report.partsByPhase = compareParts(before.partsByPhase, after.partsByPhase);
    report.safeguards =
        compareSafeguards(report.before.version, report.after.version);
  }
  return report;
}

} // namespace fabc
