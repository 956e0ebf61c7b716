#include "fabc/Support/Store.h"

#include <memory>

#include <sys/mman.h>
#include <unistd.h>

namespace fabc {

void preferHugePages([[maybe_unused]] void *block,
                     [[maybe_unused]] size_t bytes) {
#ifdef MADV_HUGEPAGE
  // In a smaller block, the last page would waste too large a share.
  constexpr size_t leastBytes = size_t{4} << 20U;
  if (bytes < leastBytes)
    return;
  // Advice for only a part of its mapping would keep realloc from moving that.
  const size_t before = reinterpret_cast<uintptr_t>(block) % getpagesize();
  madvise(static_cast<char *>(block) - before, before + bytes, MADV_HUGEPAGE);
#endif
}

void releasePages(void *block, size_t bytes) {
  const size_t page = getpagesize();
  if (std::align(page, page, block, bytes))
    madvise(block, bytes / page * page, MADV_DONTNEED);
}

} // namespace fabc
