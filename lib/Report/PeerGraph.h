// A graph of devices alone, in which shapes are looked for.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace fabc {

/// Two devices, by their places in two lists or in one.
using PlacePair = std::pair<uint32_t, uint32_t>;

/// Undirected, with parallel links counted. Devices are numbered from 0.
class PeerGraph {
public:
  /// No link may join a device to itself.
  PeerGraph(size_t devices, llvm::ArrayRef<PlacePair> links);

  uint32_t size() const { return peers.size(); }
  /// Rising, and each once.
  llvm::ArrayRef<uint32_t> peersOf(uint32_t device) const {
    return peers[device];
  }
  uint32_t linksBetween(uint32_t one, uint32_t other) const;
  uint64_t linksOf(uint32_t device) const;
  std::vector<uint32_t> sharedPeers(uint32_t one, uint32_t other) const;

  /// Two devices that are linked; `one` is the lower.
  struct Pair {
    uint32_t one = 0, other = 0, links = 0;

    bool operator==(const Pair &) const = default;
  };
  std::vector<Pair> pairs; ///< rising

private:
  std::vector<std::vector<uint32_t>> peers, parallel;
};

} // namespace fabc
