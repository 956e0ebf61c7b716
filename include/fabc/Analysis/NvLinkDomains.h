// The sets of hosts whose GPUs are joined by something other than the fabric.
#pragma once

#include "fabc/IR/Fabric.h"

namespace fabc {

/// The compute trays of one rack that is sold whole, such as an NVL72.
struct NvLinkDomain {
  /// `None` if the spec puts them in no rack, so that they are grouped by their
  /// names: a rack's worth at a time of those alike but for the last number.
  ir::DeviceId rack = ir::DeviceId::None;
  std::vector<ir::DeviceId> trays;
};

/// In the natural order of their first trays' names. Omitted trays keep their
/// places, so that an omission moves no other tray to another domain.
std::vector<NvLinkDomain> findNvLinkDomains(const ir::Fabric &fabric);

} // namespace fabc
