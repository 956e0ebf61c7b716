#include "fabc/Lock/Relock.h"

#include "fabc/Lock/Installed.h"
#include "fabc/Support/Codes/Lock.h"

namespace fabc {

void refuseForeignLock(const ir::Fabric &fabric, const ir::Lock &old,
                       DiagEngine &diags) {
  if (old.links.empty() || fabric.pinned.claims > 0)
    return;
  diags
      .report(diag::ForeignLock, old.rowAt(old.links.begin()->source),
              "this lock has {}, and the spec has none of them",
              counted(old.links.size(), "link"))
      .help("if it is the lock of another fabric, name this one's with "
            "`--lock FILE`")
      .help("to replace it, add `--no-lock`");
}

llvm::Expected<Relocked> relock(const ir::Fabric &fabric, const ir::Lock *old,
                                const RelockRequest &request) {
  std::optional<std::string> lastPhase = request.through;
  const llvm::StringRef lockedThrough = old ? old->names[old->through] : "";
  if (!lastPhase && request.isRepair && !lockedThrough.empty())
    lastPhase = lockedThrough.str();
  llvm::Expected<Selection> selection =
      select(fabric, {lastPhase, std::nullopt, std::nullopt});
  if (!selection)
    return selection.takeError();

  size_t kept = 0, keptOfLaterPhases = 0;
  for (const ir::LinkId id : fabric.pinned.rows.ids())
    if (fabric.pinned.rows[id].isValid()) {
      ++kept;
      keptOfLaterPhases += selection->has(fabric.links[id].phase) ? 0 : 1;
    }

  Relocked result{lockOf(fabric, *selection, old)};
  const size_t links = result.lock->links.size();
  result.summary = counted(links, "link") + " locked";
  if (old)
    result.summary +=
        fmt::format(" ({} new, {} dropped)", grouped(links - kept),
                    grouped(old->links.size() - kept));
  if (old && old->releasedLinks > 0)
    result.summary +=
        fmt::format(", after releasing {}", grouped(old->releasedLinks));
  if (old && old->renamedDevices > 0)
    result.summary +=
        fmt::format(", {} renamed", counted(old->renamedDevices, "device"));
  if (keptOfLaterPhases > 0)
    result.notes.push_back(
        fmt::format("{} of later phases {} locked already, and kept; "
                    "`--release` drops rows",
                    counted(keptOfLaterPhases, "link"),
                    keptOfLaterPhases == 1 ? "was" : "were"));
  if (!lastPhase && !lockedThrough.empty())
    result.notes.push_back(
        fmt::format("the lock stopped at phase `{}`, and now has every phase",
                    lockedThrough));
  return result;
}

} // namespace fabc
