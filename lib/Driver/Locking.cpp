#include "Locking.h"

#include "fabc/Change/Changes.h"
#include "fabc/Lock/Installed.h"
#include "fabc/Support/Codes/Lock.h"
#include "fabc/Support/InputFile.h"
#include "fabc/Support/Stage.h"

#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

namespace fabc {
namespace {

using namespace ir;
using What = LockOptions::Release::What;

void forget(Lock &lock, ConnectionId id, What what) {
  LockedLink &link = lock.links[id];
  if (what == What::Label) {
    link.label = Symbol::None;
    return;
  }
  Terms terms = lock.termsOf(id);
  terms.cables = link.cableIds = Symbol::None;
  if (what == What::Parts)
    terms.speed = {};
  else
    link.positions = Symbol::None;
  link.terms = lock.intern(terms);
}

void dropRows(Lock &lock, const Store<ConnectionId, bool> &isDropped) {
  const auto movedFrom = std::exchange(lock.movedFrom, {});
  const auto order = std::exchange(lock.order, {});
  size_t kept = 0;
  for (const ConnectionId id : lock.wiring.ids()) {
    if (isDropped[id])
      continue;
    const auto to = static_cast<ConnectionId>(kept++);
    lock.wiring[to] = lock.wiring[id];
    lock.links[to] = lock.links[id];
    if (const auto found = movedFrom.find(id); found != movedFrom.end())
      lock.movedFrom[to] = found->second;
    if (const auto found = order.find(id); found != order.end())
      lock.order[to] = found->second;
  }
  lock.wiring.resize(kept);
  lock.links.resize(kept);
}

/// Marks the links that the release drops, and does the rest of it.
llvm::Error apply(const LockOptions::Release &release, Lock &lock,
                  Store<ConnectionId, bool> &isDropped) {
  // A label may hold brackets, so a pattern is also tried as plain text.
  const auto glob =
      llvm::expectedToOptional(llvm::GlobPattern::create(release.pattern));
  bool isUsed = false;
  const auto fits = [&](llvm::StringRef name) {
    const bool result = name == release.pattern || (glob && glob->match(name));
    isUsed |= result;
    return result;
  };
  for (const ConnectionId id : lock.wiring.ids()) {
    const Connection &link = lock.wiring[id];
    if (!fits(lock.names[link.ends[0].device]) &&
        !fits(lock.names[link.ends[1].device]) && !fits(lock.labelOf(id)))
      continue;
    if (release.what == What::Row)
      isDropped[id] = true;
    else
      forget(lock, id, release.what);
  }
  const auto fitsTrunk = [&](const LockedTrunk &trunk) {
    return fits(lock.names[trunk.panels[0]]) ||
           fits(lock.names[trunk.panels[1]]);
  };
  if (release.what == What::Row)
    llvm::erase_if(lock.trunks, fitsTrunk);
  for (LockedDevice &device : lock.devices)
    if (release.what == What::Row && isSet(device.cards) &&
        fits(lock.names[device.name]))
      device.cards = Symbol::None;
  for (LockedTrunk &trunk : lock.trunks)
    if (release.what == What::Parts && fitsTrunk(trunk))
      trunk.part = Symbol::None;
  if (isUsed)
    return llvm::Error::success();
  return llvm::createStringError(
      fmt::format("`{}` is the label or device of nothing that is locked",
                  release.pattern));
}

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

llvm::Expected<std::unique_ptr<LockReading>>
startReading(llvm::vfs::FileSystem &files, llvm::StringRef path) {
  const Stage stage("loading the lock");
  const llvm::ErrorOr<llvm::vfs::Status> status = files.status(path);
  if (status && !status->isRegularFile())
    return llvm::createStringError(
        fmt::format("cannot read `{}`: it is not a regular file", path));
  InputFile contents = readInputFile(files, path);
  if (!contents)
    return contents.takeError();
  return std::make_unique<LockReading>(path.str(), std::move(*contents));
}

} // namespace

std::string LockOptions::pathFor(llvm::StringRef spec) const {
  if (path)
    return *path;
  spec.consume_back(".fab");
  return spec.str() + ".lock";
}

llvm::Error readLockFile(llvm::vfs::FileSystem &files, llvm::StringRef path,
                         Compilation &result) {
  auto reading = startReading(files, path);
  return reading ? finishLock(**reading, {}, result) : reading.takeError();
}

llvm::Expected<std::unique_ptr<LockReading>>
startLock(llvm::vfs::FileSystem &files, const CompileOptions &options) {
  const LockOptions &wanted = options.lock;
  const std::string path = wanted.pathFor(options.spec);
  const auto isAbsent = [&] {
    const std::error_code error = files.status(path).getError();
    return error == std::errc::no_such_file_or_directory ||
           error == std::errc::filename_too_long;
  };
  if (!wanted.isIgnored &&
      ((wanted.path && !wanted.mayBeMissing) || !isAbsent()))
    return startReading(files, path);
  if (!wanted.releases.empty())
    return llvm::createStringError("there is no lock to release rows of");
  return nullptr;
}

llvm::Error finishLock(LockReading &reading, const LockOptions &options,
                       Compilation &result) {
  const Stage stage("reading the lock");
  result.lock = reading.finish(result.sources, result.diags);
  if (!result.lock || options.releases.empty())
    return llvm::Error::success();
  Store<ConnectionId, bool> isDropped(result.lock->wiring.size());
  for (const LockOptions::Release &release : options.releases)
    if (llvm::Error error = apply(release, *result.lock, isDropped))
      return error;
  dropRows(*result.lock, isDropped);
  return llvm::Error::success();
}

void checkLockIsCurrent(const CompileOptions &options, Compilation &result) {
  const Lock *locked = result.lock.get();
  if (!locked) {
    result.diags
        .report(diag::LockOutOfDate, {}, "there is no lock file `{}`",
                options.lock.pathFor(options.spec))
        .help("write it with `fabc lock {}`", options.spec);
    return;
  }
  const llvm::StringRef through = locked->names[locked->through];
  Selection selection;
  if (!through.empty())
    selection.lastPhase = result.fabric.findPhase(through);
  const auto current = lockOf(result.fabric, selection, locked);

  std::string reason;
  if (!through.empty() && !isSet(selection.lastPhase))
    reason = fmt::format("the spec has no phase `{}`", through);
  else if (const Changes changes = findChanges({*locked}, {*current});
           !changes.empty())
    reason = changes.describe();
  else if (!haveSameMoves(*locked, *current))
    reason = "the `move` statements have changed";
  else
    return;
  const llvm::StringRef name = result.sources.nameOf(locked->file);
  const std::string phases =
      isSet(selection.lastPhase) ? " --through " + through.str() : "";
  result.diags
      .report(diag::LockOutOfDate, {locked->file, 0, 0},
              "the lock file is out of date: {}", reason)
      .help("see what changes with `fabc diff {} {}{}`", name, options.spec,
            phases)
      .help("then run `fabc lock {}{}`", options.spec, phases);
}

} // namespace fabc
