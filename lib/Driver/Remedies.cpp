#include "Remedies.h"

#include "fabc/Driver/CallText.h"
#include "fabc/Support/CommandText.h"

namespace fabc {
namespace {

using What = LockRelease::What;

/// Ports, parts and the neighbours in a cage each hide the faults of the next.
constexpr unsigned mostRounds = 8;

llvm::StringRef flagOf(What what) {
  switch (what) {
  case What::Row:
    return "release";
  case What::Parts:
    return "recable";
  case What::Positions:
    return "repatch";
  case What::Label:
    break;
  }
  return "relabel";
}

std::string commandOf(const CompileOptions &options, const ir::Lock &lock,
                      llvm::ArrayRef<LockRelease> exact) {
  std::string command =
      "fabc lock " + shellWord(options.spec) + spellOptions(options);
  std::vector<LockRelease> releases = options.lock.releases;
  llvm::append_range(releases, foldReleases(lock, exact));
  for (const auto &[what, pattern] : releases)
    command += fmt::format(" --{} {}", flagOf(what), singleQuoted(pattern));
  return command;
}

bool isRelabel(const LockRelease &release) {
  return release.what == What::Label;
}

} // namespace

void adviseLockCommand(const CompileOptions &options, Compilation &result,
                       Recompile recompile) {
  std::set<LockRelease> wanted = result.diags.remedies();
  if (wanted.empty())
    return;
  // A kept label stops nothing, so the command for the errors leaves it.
  std::vector<LockRelease> repairs;
  for (unsigned round = 0; round < mostRounds; ++round) {
    const size_t before = repairs.size();
    repairs.clear();
    std::ranges::remove_copy_if(wanted, std::back_inserter(repairs), isRelabel);
    if (repairs.size() == before)
      break;
    CompileOptions mended = options;
    mended.mediaLog = nullptr;
    mended.lock.mustBeCurrent = false;
    llvm::append_range(mended.lock.releases, repairs);
    wanted.merge(recompile(mended));
  }
  const std::vector<LockRelease> all(wanted.begin(), wanted.end());
  const std::string repair = commandOf(options, *result.lock, repairs);
  const std::string relabel = commandOf(options, *result.lock, all);
  result.diags.finishRemedies(
      [&](What what) { return what == What::Label ? relabel : repair; });
}

} // namespace fabc
