// The key under which an answer is remembered.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace fabc::lower::media {

/// Ids, small numbers and pointers, as the bytes that a StringMap takes.
class MemoKey {
public:
  template <typename... Values> explicit MemoKey(Values... values) {
    add(values...);
  }
  template <typename... Values> void add(Values... values) {
    (addOne(values), ...);
  }
  llvm::StringRef bytes() const {
    return {reinterpret_cast<const char *>(words.data()),
            words.size_in_bytes()};
  }

private:
  template <typename Value> void addOne(Value value) {
    words.push_back(static_cast<uint32_t>(value));
  }
  template <typename Target> void addOne(const Target *pointer) {
    const uint64_t address = reinterpret_cast<uintptr_t>(pointer);
    add(address >> 32U, address);
  }

  llvm::SmallVector<uint32_t, 512> words;
};

} // namespace fabc::lower::media
