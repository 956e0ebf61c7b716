#include "MediaGroups.h"

#include <numeric>

namespace fabc::lower::media {
using namespace ir;
namespace {

constexpr uint32_t none = UINT32_MAX;

} // namespace

MediaGroups::MediaGroups(const Fabric &fabric,
                         llvm::function_ref<bool(LinkId)> isMember)
    : next(fabric.links.size() * 2, none) {
  joinRings(fabric, isMember);
  group();
}

void MediaGroups::joinRings(const Fabric &fabric,
                            llvm::function_ref<bool(LinkId)> isMember) {
  Store<CageId, uint32_t> latest(fabric.cages.size(), none);
  for (const LinkId link : fabric.links.ids()) {
    if (!isMember(link))
      continue;
    for (const Side side : bothSides) {
      const uint32_t number = numberOf({link, side});
      uint32_t &last = latest[fabric.links[link].end(side).cage];
      next[number] = last == none ? number : std::exchange(next[last], number);
      last = number;
    }
  }
}

void MediaGroups::group() {
  // Union-find in which every parent is an earlier link, so a root is the first
  // link of its media group.
  const auto count = static_cast<uint32_t>(next.size() / 2);
  std::vector<uint32_t> parent(count);
  std::iota(parent.begin(), parent.end(), 0);
  const auto rootOf = [&](uint32_t link) {
    while (parent[link] != link)
      link = parent[link] = parent[parent[link]];
    return link;
  };
  for (uint32_t end = 0; end < next.size(); ++end)
    if (next[end] != none && next[end] > end) {
      const uint32_t one = rootOf(end / 2);
      const uint32_t other = rootOf(next[end] / 2);
      parent[std::max(one, other)] = std::min(one, other);
    }

  // Parents become media group numbers, and a counting sort gathers the links.
  starts = {0};
  const auto isMember = [&](size_t link) { return next[link * 2] != none; };
  for (uint32_t link = 0; link < count; ++link) {
    if (!isMember(link))
      continue;
    if (parent[link] == link) {
      parent[link] = static_cast<uint32_t>(starts.size());
      starts.push_back(0);
    } else {
      parent[link] = parent[parent[link]];
    }
    ++starts[parent[link]];
  }
  uint32_t total = 0;
  for (uint32_t &start : starts)
    total += std::exchange(start, total);
  links.resize(total);
  for (uint32_t link = 0; link < count; ++link)
    if (isMember(link))
      links[starts[parent[link]]++] = static_cast<LinkId>(link);
}

} // namespace fabc::lower::media
