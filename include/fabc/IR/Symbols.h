// Interned strings.
#pragma once

#include "fabc/IR/Ids.h"
#include "fabc/Support/Store.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

namespace fabc::ir {

/// Equal text has one Symbol, and stays where it is while the table lives.
class Symbols {
public:
  Symbol intern(llvm::StringRef text) {
    auto [entry, isNew] = byText.try_emplace(text, entries.nextId());
    if (isNew)
      entries.add(entry->getKey());
    return entry->second;
  }

  /// `None` if the text was never interned.
  Symbol find(llvm::StringRef text) const {
    const auto entry = byText.find(text);
    return entry == byText.end() ? Symbol::None : entry->second;
  }

  /// Empty for `None`.
  llvm::StringRef operator[](Symbol symbol) const {
    return isSet(symbol) ? entries[symbol] : llvm::StringRef();
  }

  /// A copy of `text` that lives as long as the table.
  llvm::StringRef save(llvm::StringRef text) { return (*this)[intern(text)]; }
  size_t size() const { return entries.size(); }

private:
  llvm::StringMap<Symbol, llvm::BumpPtrAllocator> byText;
  Store<Symbol, llvm::StringRef> entries;
};

} // namespace fabc::ir
