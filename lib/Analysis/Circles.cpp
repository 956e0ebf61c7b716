#include "fabc/Analysis/Circles.h"

#include "llvm/ADT/SCCIterator.h"

namespace {

struct NeedyItem {
  llvm::SmallVector<const NeedyItem *, 0> needs;
};

} // namespace

// NOLINTBEGIN(readability-identifier-naming): LLVM looks these names up.
template <> struct llvm::GraphTraits<const NeedyItem *> {
  using NodeRef = const NeedyItem *;
  using ChildIteratorType = const NodeRef *;
  static NodeRef getEntryNode(NodeRef item) { return item; }
  static ChildIteratorType child_begin(NodeRef item) {
    return item->needs.begin();
  }
  static ChildIteratorType child_end(NodeRef item) { return item->needs.end(); }
};
// NOLINTEND(readability-identifier-naming)

namespace fabc {

std::vector<ItemPlaces> findCircles(llvm::ArrayRef<ItemPlaces> needs,
                                    llvm::ArrayRef<uint32_t> order) {
  std::vector<NeedyItem> items(needs.size());
  NeedyItem all;
  for (const auto &[index, item] : llvm::enumerate(items)) {
    all.needs.push_back(&items[order.empty() ? index : order[index]]);
    for (const uint32_t needed : needs[index])
      item.needs.push_back(&items[needed]);
  }
  std::vector<ItemPlaces> groups;
  for (auto found = llvm::scc_begin<const NeedyItem *>(&all);
       found->front() != &all; ++found) {
    ItemPlaces &group = groups.emplace_back();
    for (const NeedyItem *item : *found)
      group.push_back(item - items.data());
  }
  return groups;
}

} // namespace fabc
