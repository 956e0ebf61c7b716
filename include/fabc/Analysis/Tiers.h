// How far each device is from the hosts.
#pragma once

#include "fabc/IR/Fabric.h"

namespace fabc {

/// Whether it is a node of the graph, unlike a rack or a panel.
inline bool isGraphNode(const ir::Device &device) {
  return device.kind != ir::DeviceKind::Rack &&
         device.kind != ir::DeviceKind::Panel;
}

/// The longest path of arrows that reaches each device of the finished fabric.
/// Those that forward are in tier 1 or above, and hosts by their kind in tier
/// 0. Devices on a cycle share a tier. Two kinds of link raise nothing: one
/// from a switch's management port, and one between peers of one role that both
/// have links from another role, such as an MLAG pair. It takes linear time.
Store<ir::DeviceId, uint32_t> findTiers(const ir::Fabric &fabric);

} // namespace fabc
