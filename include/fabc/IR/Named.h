// The store of roles, of networks and of phases, which are found by name.
#pragma once

#include "fabc/Support/Store.h"

#include "llvm/ADT/StringMap.h"

namespace fabc::ir {

/// Records come only by `add`, and each keeps the `name` that it has then.
template <TypedId Id, typename T> class Named : public Store<Id, T> {
public:
  Id add(T record) {
    byName.try_emplace(record.name, this->nextId());
    return Store<Id, T>::add(std::move(record));
  }
  /// `None` if there is none.
  Id find(llvm::StringRef name) const {
    const auto entry = byName.find(name);
    return entry == byName.end() ? Id::None : entry->second;
  }

private:
  llvm::StringMap<Id> byName;
};

} // namespace fabc::ir
