// What statements expand to, in words. One in a template counts for every
// `make` of it.
#pragma once

#include "Snapshot.h"

namespace fabc::server {

/// "2,048 links, G1-S01-N1 to G8-S32-N8"; empty for none.
template <typename Id, typename NameOf>
std::string describeSeries(const std::vector<Id> &ids, llvm::StringRef noun,
                           NameOf nameOf) {
  if (ids.empty())
    return {};
  return fmt::format(
      "{}, {}{}\n", counted(ids.size(), noun), nameOf(ids.front()),
      ids.size() > 1 ? fmt::format(" to {}", nameOf(ids.back())) : "");
}

std::string describeDevices(const ir::Fabric &fabric,
                            llvm::function_ref<bool(const ir::Device &)> holds);
/// Those of one role, or of all for `None`.
std::string describeExternal(const ir::Fabric &fabric, ir::RoleId role);
/// Empty for a kind of statement that makes nothing.
std::string describeStatement(Snapshot &snapshot, const ast::Stmt &statement);

} // namespace fabc::server
