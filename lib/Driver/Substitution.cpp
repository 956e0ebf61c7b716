#include "fabc/Driver/Substitution.h"

#include "fabc/Analysis/Totals.h"

namespace fabc {
namespace {

/// The totals by name, less accessories, with `designed` counted as `other`.
std::map<llvm::StringRef, int64_t>
orderOf(const ir::Fabric &fabric, const Part *designed, const Part &other) {
  std::map<llvm::StringRef, int64_t> order;
  for (const PartTotal &line : totalParts(fabric, {}))
    if (line.part->kind != PartKind::Accessory)
      order[line.part == designed ? other.name : line.part->name] +=
          line.installed;
  return order;
}

Fitness compareDiagnostics(const Compilation &design,
                           const Compilation &trial) {
  std::set<const DiagCode *> known = {findDiagCode("discontinued-part")};
  for (const Diagnostic &diagnostic : design.diags.diagnostics())
    known.insert(diagnostic.code);
  for (const Diagnostic &diagnostic : trial.diags.diagnostics())
    if (diagnostic.severity == Severity::Error ||
        !known.contains(diagnostic.code))
      return Fitness::no(diagnostic.message);
  return {};
}

} // namespace

Fitness judgeByCompiling(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files,
                         CompileOptions options, const Compilation &design,
                         const Part &designed, const Part &other) {
  if (designed.kind == PartKind::Accessory)
    return Fitness::notKnown("nothing is checked of an accessory");

  // The spec as it was read, and then the catalog that has the other part.
  std::string text = design.sources.textOf(FileId{0}).str();
  if (!design.fabric.catalog.find(other.name))
    text += fmt::format("\nimport {}\n", catalogDeclaring(other.name));
  const auto memory =
      llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  llvm::vfs::OverlayFileSystem overlay(std::move(files));
  overlay.pushOverlay(memory);
  memory->addFile(options.spec, 0, llvm::MemoryBuffer::getMemBufferCopy(text));
  options.elaboration.substitutes.emplace_back(designed.name, other.name);
  options.lock.mustBeCurrent = false;
  options.assets.clear();

  auto trial = compile(overlay, options);
  if (!trial)
    return Fitness::notKnown(llvm::toString(trial.takeError()));
  if (Fitness fitness = compareDiagnostics(design, **trial); !fitness.isYes())
    return fitness;
  auto wanted = orderOf(design.fabric, &designed, other),
       needed = orderOf((*trial)->fabric, nullptr, other);
  if (needed.contains(designed.name))
    return Fitness::notKnown(fmt::format(
        "{} is ordered for the parts that it holds", designed.name));
  for (const auto &[name, count] : needed)
    if (count > wanted[name])
      return Fitness::no(fmt::format("with it the design needs {} {}, not {}",
                                     grouped(count), name,
                                     grouped(wanted[name])));
  return {};
}

} // namespace fabc
