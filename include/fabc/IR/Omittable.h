// The store of devices and of adapters, which a spec may `omit`.
#pragma once

#include "fabc/Support/Store.h"

namespace fabc::ir {

/// An omitted record keeps its id, its name and its ports, so that nothing else
/// moves. But it is not there, so iteration passes over it: only code that asks
/// for `withOmitted()` meets it.
template <TypedId Id, typename T> class Omittable {
  struct IsThere {
    bool operator()(const T &record) const { return !record.isOmitted; }
  };

public:
  Id add(T record) { return records.add(std::move(record)); }
  T &operator[](Id id) { return records[id]; }
  const T &operator[](Id id) const { return records[id]; }

  /// False for `None`, and for one that is omitted.
  bool has(Id id) const { return isSet(id) && !records[id].isOmitted; }
  auto ids() const {
    return llvm::make_filter_range(
        records.ids(), [this](Id id) { return !records[id].isOmitted; });
  }
  auto begin() const { return there().begin(); }
  auto end() const { return there().end(); }

  /// The size of a side table. It is no count of hardware.
  size_t idCount() const { return records.size(); }
  Store<Id, T> &withOmitted() { return records; }
  const Store<Id, T> &withOmitted() const { return records; }

private:
  auto there() const { return llvm::make_filter_range(records, IsThere()); }

  Store<Id, T> records;
};

} // namespace fabc::ir
