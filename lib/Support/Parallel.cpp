#include "fabc/Support/Parallel.h"

#include "fabc/Support/Stage.h"

#include "llvm/Support/Threading.h"

#include <algorithm>
#include <system_error>
#include <vector>

#include <sys/mman.h>
#include <unistd.h>

namespace fabc {
namespace {

/// Each thread holds a document or a compile, so memory grows with them.
constexpr unsigned mostThreads = 4;

std::atomic<int> &idleCores() {
  static std::atomic<int> count = static_cast<int>(
      std::min(llvm::hardware_concurrency().compute_thread_count(),
               mostThreads) -
      1);
  return count;
}

/// The thread is not joinable if there is no idle core, or none to be had.
template <typename Work> std::thread startOnIdleCore(Work work) {
  int idle = idleCores();
  if (idle <= 0 || !idleCores().compare_exchange_strong(idle, idle - 1))
    return {};
  try {
    return std::thread([work, observer = Stage::observer] {
      Stage::observer = observer;
      work();
      ++idleCores();
    });
  } catch (const std::system_error &) {
    ++idleCores();
    return {};
  }
}

class SharedJobs final : public JobQueue {
public:
  SharedJobs(size_t jobs, llvm::function_ref<void(JobQueue &)> worker,
             bool isWorthThreads)
      : count(jobs), work(worker), mayShare(isWorthThreads) {}

  void run() {
    work(*this);
    // While this thread waits, its core is free for the helpers' own jobs.
    ++idleCores();
    for (std::thread &helper : helpers)
      helper.join();
    --idleCores();
  }

  std::optional<size_t> take() override {
    const size_t job = next++;
    if (mayShare && std::this_thread::get_id() == owner)
      while (next + helpers.size() < count) {
        std::thread helper = startOnIdleCore([this] { work(*this); });
        if (!helper.joinable())
          break;
        helpers.push_back(std::move(helper));
      }
    return job < count ? std::optional(job) : std::nullopt;
  }

private:
  const size_t count;
  const llvm::function_ref<void(JobQueue &)> work;
  const bool mayShare;
  const std::thread::id owner = std::this_thread::get_id();
  std::atomic<size_t> next = 0;
  std::vector<std::thread> helpers;
};

} // namespace

void shareJobs(size_t count, llvm::function_ref<void(JobQueue &)> work,
               bool isWorthThreads) {
  SharedJobs(count, work, isWorthThreads).run();
}

void forEachJob(size_t count, llvm::function_ref<void(size_t)> job,
                bool isWorthThreads) {
  shareJobs(
      count,
      [&](JobQueue &jobs) {
        while (const std::optional<size_t> index = jobs.take())
          job(*index);
      },
      isWorthThreads);
}

PageFetcher::PageFetcher(const void *block, size_t bytes) {
  // MADV_POPULATE_WRITE, which older headers lack and older kernels refuse.
  constexpr int populate = 23;
  // Other threads cannot map memory during a call, so each is for one huge
  // page.
  constexpr size_t stepBytes = size_t{2} << 20U;
  if (bytes < 2 * stepBytes)
    return;
  const size_t before = reinterpret_cast<uintptr_t>(block) % getpagesize();
  char *start = const_cast<char *>(static_cast<const char *>(block)) - before;
  fetcher = startOnIdleCore([this, start, bytes] {
    // From the end, since two threads that fault on one page both clear it.
    for (size_t left = bytes / stepBytes; left > 0 && !isStopped; --left)
      if (madvise(start + (left - 1) * stepBytes, stepBytes, populate) != 0)
        return;
  });
}

PageFetcher::~PageFetcher() {
  isStopped = true;
  if (fetcher.joinable())
    fetcher.join();
}

} // namespace fabc
