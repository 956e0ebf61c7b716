// How far the installed fabric has come, for the report's page to show.
#pragma once

#include "fabc/IR/Fabric.h"

namespace fabc {

/// From the least to the most pressing; a link with several has the last.
enum class LinkStanding : uint8_t {
  Unchecked,
  Correct,
  Missing,
  Unidentified,
  Degraded,
  Unhealthy,
  WrongPart,
  Miswired,
};

/// A link counts in the rack of each of its ends.
struct RackProgress {
  ir::DeviceId rack = ir::DeviceId::None;
  size_t links = 0, done = 0, missing = 0, unchecked = 0;

  size_t faulty() const { return links - done - missing - unchecked; }
};

struct SiteState {
  struct SiteJob {
    std::string kind, action;
    std::vector<ir::LinkId> links;
  };

  /// "correct" and the like, each with its count.
  std::vector<std::pair<std::string, size_t>> counts;
  Store<ir::LinkId, LinkStanding> links;
  std::vector<RackProgress> racks;
  /// In the order in which to do them.
  std::vector<SiteJob> jobs;
  std::vector<std::string> notes, changes;
};

} // namespace fabc
