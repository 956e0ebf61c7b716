#include "fabc/Analysis/Summary.h"

#include <fmt/ranges.h>

namespace fabc {

std::string summarize(const ir::Fabric &fabric, const Selection &selection) {
  const size_t links = llvm::count_if(fabric.links, [&](const ir::Link &link) {
    return selection.has(fabric, link);
  });
  const Store<ir::DeviceId, bool> shown = shownDevices(fabric, selection);
  Store<ir::RoleId, size_t> byRole(fabric.roles.size());
  for (const ir::DeviceId id : fabric.devices.ids())
    byRole[fabric.devices[id].role] += shown[id];

  std::vector<std::string> roles;
  for (const ir::RoleId role : fabric.roles.ids())
    if (byRole[role] > 0)
      roles.push_back(
          fmt::format("{} {}", grouped(byRole[role]), fabric.roles[role].name));
  std::string text = fmt::format("{}, {}", counted(links, "link"),
                                 counted(llvm::count(shown, true), "device"));
  if (!roles.empty())
    text += fmt::format(" ({})", fmt::join(roles, ", "));
  return text;
}

} // namespace fabc
