#include "PeerGraph.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

namespace fabc {

PeerGraph::PeerGraph(size_t devices, llvm::ArrayRef<PlacePair> links)
    : peers(devices), parallel(devices) {
  std::vector<std::vector<uint32_t>> higher(devices);
  for (const auto &[one, other] : links)
    higher[std::min(one, other)].push_back(std::max(one, other));
  for (uint32_t one = 0; one < devices; ++one) {
    llvm::sort(higher[one]);
    for (const uint32_t other : higher[one]) {
      if (pairs.empty() || pairs.back().one != one ||
          pairs.back().other != other)
        pairs.push_back({one, other});
      ++pairs.back().links;
    }
  }
  for (const Pair &pair : pairs) {
    peers[pair.one].push_back(pair.other);
    peers[pair.other].push_back(pair.one);
    parallel[pair.one].push_back(pair.links);
    parallel[pair.other].push_back(pair.links);
  }
}

uint32_t PeerGraph::linksBetween(uint32_t one, uint32_t other) const {
  const auto found = llvm::lower_bound(peers[one], other);
  if (found == peers[one].end() || *found != other)
    return 0;
  return parallel[one][found - peers[one].begin()];
}

uint64_t PeerGraph::linksOf(uint32_t device) const {
  return std::accumulate(parallel[device].begin(), parallel[device].end(),
                         uint64_t{0});
}

std::vector<uint32_t> PeerGraph::sharedPeers(uint32_t one,
                                             uint32_t other) const {
  std::vector<uint32_t> shared;
  std::ranges::set_intersection(peers[one], peers[other],
                                std::back_inserter(shared));
  return shared;
}

} // namespace fabc
