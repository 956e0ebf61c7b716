#include "fabc/Change/OutOfDate.h"

#include "fabc/Change/Changes.h"
#include "fabc/Lock/Installed.h"
#include "fabc/Support/Codes/Lock.h"

namespace fabc {
namespace {

using namespace ir;

/// Whether both have the same links moved from the same ports.
bool haveSameMoves(const Lock &locked, const Lock &current) {
  const auto movesOf = [](const Lock &lock) {
    std::vector<std::pair<std::string, llvm::StringRef>> moves;
    for (const auto &[link, ports] : lock.movedFrom)
      for (size_t end = 0; end < 2; ++end)
        if (isSet(ports[end]))
          moves.emplace_back(lock.describe(link, end), lock.names[ports[end]]);
    llvm::sort(moves);
    return moves;
  };
  return movesOf(locked) == movesOf(current);
}

} // namespace

void requireCurrent(const Lock &locked, const Fabric &fabric,
                    llvm::StringRef spec, const SourceManager &sources,
                    DiagEngine &diags) {
  const llvm::StringRef through = locked.names[locked.through];
  const Selection selection = phasesOf(locked, fabric);
  const auto current = lockOf(fabric, selection, &locked);

  std::string reason;
  if (!through.empty() && !isSet(selection.lastPhase))
    reason = fmt::format("the spec has no phase `{}`", through);
  else if (locked.renamedDevices > 0)
    reason = counted(locked.renamedDevices, "device") + " renamed";
  else if (const Changes changes = findChanges({locked}, {*current});
           !changes.empty())
    reason = changes.describe();
  else if (!haveSameMoves(locked, *current))
    reason = "the `move` statements have changed";
  else
    return;
  const llvm::StringRef name = sources.nameOf(locked.file);
  const std::string phases =
      isSet(selection.lastPhase) ? " --through " + through.str() : "";
  diags
      .report(diag::LockOutOfDate, {locked.file, 0, 0},
              "the lock file is out of date: {}", reason)
      .help("see what changes with `fabc diff {} {}{}`", name, spec, phases)
      .help("then run `fabc lock {}{}`", spec, phases);
}

} // namespace fabc
