// A survey as the devices and links of a spec.
#pragma once

#include "fabc/Field/Survey.h"
#include "fabc/IR/Fabric.h"
#include "fabc/Support/NaturalOrder.h"

#include <map>
#include <set>

namespace fabc::site {

/// From the edge to the core, which is the way that arrows point.
enum class SiteRole : uint8_t { Server, Node, Leaf, Spine, Core };

struct SiteDevice {
  std::string name;
  SeenNode::Kind kind = SeenNode::Kind::Unknown; ///< never `Adapter`
  SiteRole role = SiteRole::Node;
  /// As a sheet gives it.
  std::optional<SiteRole> statedRole = std::nullopt;
  /// Empty unless the exports cannot hold `name`.
  std::string hostname = {};
  SeenNodeId node = SeenNodeId::None; ///< the first that stands for it
  /// What its LLDP neighbours say that it is.
  ir::Symbol heardModel = ir::Symbol::None;
  /// Of a chassis, the fitted part, which has one kind of card.
  const Part *part = nullptr;
  /// Its own under no name, and those of its adapters.
  std::map<std::string, uint64_t, NaturalOrder> guids;
};

struct SiteEnd {
  size_t device = 0;
  std::string adapter;
  std::string port; ///< empty for an adapter's only port
  /// A neighbour has given the port's name, rather than its own device.
  bool isHeard = false;
};

struct SiteLink {
  std::array<SiteEnd, 2> ends;
  const Sighting *sighting = nullptr;
  bool isInfiniBand = false;
};

struct Site {
  std::vector<SiteDevice> devices;
  std::vector<SiteLink> links;
  std::vector<Survey::SkippedRow> skipped;
  std::set<SightingId> skippedLinks;
  std::vector<std::string> notes;
};

/// Gives everything a name of its own, and each port one link.
Site nameSite(const Survey &survey);

/// Makes a device what a sheet's word for its role says that it is. False if
/// the word means nothing here.
bool takeRoleWord(llvm::StringRef word, SiteDevice &device);

/// Whether every export can hold the name of a device, or of an adapter.
bool isExportable(llvm::StringRef name, bool isAdapter = false);
/// The name of a port without the blanks that no export can hold. `verify`
/// takes it for the same port.
std::string exportablePort(std::string name);
/// Gives a host name, which the exports use, to each device that needs one.
void nameForExports(Site &site);

/// Gives the other roles by the distance from the hosts, turns each link
/// towards the core, and sorts devices by role and name, and links by their
/// right ends.
void assignRoles(Site &site);

/// Gives each InfiniBand switch the part of its model, if all its links fit
/// that, and then that part's names for its ports.
void assignParts(Site &site, const Survey &survey, ir::Fabric &parts);

/// Does the same for the switches that LLDP has described, by their vendors'
/// names for the ports.
void assignEthernetParts(Site &site, const Survey &survey, ir::Fabric &parts);

} // namespace fabc::site
