#include "fabc/Driver/Temporaries.h"

#include <atomic>
#include <csignal>
#include <mutex>
#include <unistd.h>

namespace fabc {

/// Entries are never freed, since a handler on any thread may be reading them.
struct Temporary::Entry {
  std::string path;
  Entry *next = nullptr;
  std::atomic<bool> isLive = true;

  static inline std::atomic<Entry *> first = nullptr;
};

namespace {

std::atomic<bool> isUninterrupted = false;
std::atomic<int> waitingSignal = 0;
std::atomic<bool> isRemovingAll = false;
std::atomic<int> filesInTheMaking = 0;
struct sigaction earlierActions[NSIG];

void onSignal(int number) {
  waitingSignal = number;
  if (isUninterrupted)
    return;
  Temporary::removeAll();
  sigaction(number, &earlierActions[number], nullptr);
  raise(number);
}

/// A signal that the caller ignores, as nohup does, stays ignored.
void handleSignals() {
  struct sigaction action = {};
  action.sa_handler = onSignal;
  action.sa_flags = SA_RESTART;
  for (const int number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGABRT})
    if (sigaction(number, nullptr, &earlierActions[number]) == 0 &&
        earlierActions[number].sa_handler != SIG_IGN)
      sigaction(number, &action, nullptr);
}

} // namespace

Temporary::Temporary(std::string path)
    : entry(new Entry{std::move(path), Entry::first}) {
  static std::once_flag once;
  std::call_once(once, handleSignals);
  while (!Entry::first.compare_exchange_weak(entry->next, entry))
    ;
}

Temporary::~Temporary() {
  ::unlink(entry->path.c_str());
  entry->isLive = false;
}

const std::string &Temporary::path() const { return entry->path; }

std::error_code Temporary::create(llvm::function_ref<std::error_code()> open) {
  // A handler on this thread would wait for ever.
  sigset_t all, earlier;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &earlier);
  ++filesInTheMaking;
  const std::error_code failure =
      isRemovingAll ? std::make_error_code(std::errc::interrupted) : open();
  --filesInTheMaking;
  pthread_sigmask(SIG_SETMASK, &earlier, nullptr);
  return failure;
}

void Temporary::removeAll() {
  isRemovingAll = true;
  while (filesInTheMaking != 0)
    ;
  for (const Entry *each = Entry::first; each; each = each->next)
    if (each->isLive)
      ::unlink(each->path.c_str());
}

Uninterrupted::Uninterrupted() { isUninterrupted = true; }

Uninterrupted::~Uninterrupted() {
  isUninterrupted = false;
  if (const int number = waitingSignal)
    raise(number);
}

} // namespace fabc
