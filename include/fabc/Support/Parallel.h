// Work that several cores share. Whatever is shared gives the same result on
// one core, where it simply runs in order.
#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

#include <atomic>
#include <cstddef>
#include <optional>
#include <thread>

namespace fabc {

/// The jobs of one `shareJobs`, which are numbered from 0.
class JobQueue {
public:
  virtual ~JobQueue() = default;
  /// The lowest number that no thread has had yet.
  virtual std::optional<size_t> take() = 0;
};

/// Runs `work` on this thread and, while jobs remain, on each core that is idle
/// or becomes so. So calls may nest, and never make more threads than cores.
/// With `isWorthThreads` false, it is this thread alone.
void shareJobs(size_t count, llvm::function_ref<void(JobQueue &)> work,
               bool isWorthThreads = true);

/// The same, for jobs that keep nothing from one to the next.
void forEachJob(size_t count, llvm::function_ref<void(size_t)> job,
                bool isWorthThreads = true);

/// Has an idle core fetch the pages of a large, fresh block while this thread
/// fills it. Clearing them is else a quarter of a large compile. It changes no
/// byte, so the block may be written, moved or freed meanwhile.
class PageFetcher {
public:
  PageFetcher(const void *block, size_t bytes);
  /// For the next `count` items of a store, which has room for them.
  template <typename Items>
  static PageFetcher ofRoomIn(const Items &items, size_t count) {
    return {items.end(), count * sizeof(*items.end())};
  }
  PageFetcher(const PageFetcher &) = delete;
  PageFetcher &operator=(const PageFetcher &) = delete;
  ~PageFetcher();

private:
  std::atomic<bool> isStopped = false;
  std::thread fetcher;
};

} // namespace fabc
