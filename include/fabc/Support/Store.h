// Typed 32-bit ids, and the flat arrays that they index.
#pragma once

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVector.h"

#include <cstdint>
#include <utility>

namespace fabc {

/// Every id is an enum with a `None` member, which indexes nothing.
template <typename Id>
concept TypedId = std::is_enum_v<Id> && requires { Id::None; };

template <TypedId Id> constexpr size_t indexOf(Id id) {
  return static_cast<size_t>(id);
}

template <TypedId Id> constexpr bool isSet(Id id) { return id != Id::None; }

/// Asks for huge pages under a large block of the heap. Filling it then takes a
/// fraction of the page faults, which would else be a third of a big compile.
void preferHugePages(void *block, size_t bytes);

/// Gives back the whole pages of a block that holds nothing.
void releasePages(void *block, size_t bytes);

/// An array that only ids of one type can index. Hold ids, never references,
/// across `add`.
template <TypedId Id, typename T> class Store {
public:
  Store() = default;
  /// A side table: `count` copies of `item`.
  explicit Store(size_t count, const T &item = T()) { resize(count, item); }

  Id add(T item) {
    reserve(items.size() + 1);
    items.push_back(std::move(item));
    return static_cast<Id>(items.size() - 1);
  }

  T &operator[](Id id) { return items[indexOf(id)]; }
  const T &operator[](Id id) const { return items[indexOf(id)]; }

  /// Every id in order: `for (LinkId id : links.ids())`.
  auto ids() const {
    return llvm::map_range(llvm::seq<size_t>(items.size()),
                           [](size_t index) { return static_cast<Id>(index); });
  }

  /// The id that the next `add` returns.
  Id nextId() const { return static_cast<Id>(items.size()); }
  size_t size() const { return items.size(); }
  size_t capacity() const { return items.capacity(); }
  bool empty() const { return items.empty(); }
  void reserve(size_t count) {
    if (count > items.capacity()) [[unlikely]]
      grow(count);
  }
  /// `item` must not be one of this store's.
  void resize(size_t count, const T &item = T()) {
    reserve(count);
    items.resize(count, item);
  }
  void truncate(size_t count) { items.truncate(count); }
  /// For one that is complete, whose last huge page is mostly empty.
  void releaseSpareRoom() {
    releasePages(static_cast<void *>(items.end()),
                 items.capacity_in_bytes() - items.size_in_bytes());
  }
  /// Empties it and frees its memory, which assigning an empty one does not.
  void release() { Store freed(std::move(*this)); }

  auto begin() { return items.begin(); }
  auto end() { return items.end(); }
  auto begin() const { return items.begin(); }
  auto end() const { return items.end(); }

private:
  LLVM_ATTRIBUTE_NOINLINE void grow(size_t count) {
    items.reserve(count);
    preferHugePages(static_cast<void *>(items.data()),
                    items.capacity_in_bytes());
  }

  // SmallVector grows plain records with realloc, so that growth does not
  // double the peak memory as std::vector's copy does.
  llvm::SmallVector<T, 0> items;
};

} // namespace fabc
