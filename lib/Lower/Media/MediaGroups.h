// Links joined through shared cages.
#pragma once

#include "Context.h"

namespace fabc::lower::media {

/// Holds 12 bytes a link, and 4 more a cage while it is built.
class MediaGroups {
public:
  /// Of the links for which `isMember` holds.
  MediaGroups(const ir::Fabric &fabric,
              llvm::function_ref<bool(ir::LinkId)> isMember);

  /// In the order of their first links.
  size_t size() const { return starts.size() - 1; }
  /// In source order.
  llvm::ArrayRef<ir::LinkId> operator[](size_t index) const {
    return llvm::ArrayRef(links).slice(starts[index],
                                       starts[index + 1] - starts[index]);
  }

  /// Appends every end in the cage of `end`, in source order.
  void endsInCage(LinkEnd end, llvm::SmallVectorImpl<LinkEnd> &ends) const {
    // The ring runs in source order, and wraps where the numbers fall.
    uint32_t last = numberOf(end);
    while (next[last] > last)
      last = next[last];
    uint32_t number = last;
    do {
      number = next[number];
      ends.push_back({static_cast<ir::LinkId>(number / 2),
                      static_cast<ir::Side>(number % 2)});
    } while (number != last);
  }

private:
  static uint32_t numberOf(LinkEnd end) {
    return static_cast<uint32_t>(indexOf(end.link) * 2 + at(end.side));
  }
  void joinRings(const ir::Fabric &fabric,
                 llvm::function_ref<bool(ir::LinkId)> isMember);
  void group();

  /// For each end, the next in its cage; `none` if its link is no member.
  std::vector<uint32_t> next;
  std::vector<ir::LinkId> links;
  std::vector<uint32_t> starts;
};

} // namespace fabc::lower::media
