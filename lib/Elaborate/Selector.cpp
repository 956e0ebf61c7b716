#include "Selector.h"

namespace fabc::elab {

using ir::DeviceId;

llvm::ArrayRef<DeviceId> Selector::devicesOfGroup(const PlacedName &placed,
                                                  llvm::StringRef name) {
  if (sortedByName.empty()) {
    llvm::append_range(sortedByName, fabric.devices.withOmitted().ids());
    llvm::sort(sortedByName, [&](DeviceId left, DeviceId right) {
      return fabric.nameOf(left) < fabric.nameOf(right);
    });
  }
  for (const std::string &outer : placed.prefixes) {
    const std::string prefix = (outer + name + "-").str();
    const auto first =
        llvm::partition_point(sortedByName, [&](DeviceId device) {
          return fabric.nameOf(device) < prefix;
        });
    const llvm::ArrayRef<DeviceId> members =
        llvm::ArrayRef(sortedByName)
            .drop_front(first - sortedByName.begin())
            .take_while([&](DeviceId device) {
              return fabric.nameOf(device).starts_with(prefix);
            });
    if (!members.empty())
      return members;
  }
  return {};
}

bool Selector::forEachAdapter(DeviceId host, const ast::Reference &adapter,
                              Outcome &outcome, Body body) {
  const ir::RoleId role = context.roles.requireAdapter(adapter.role);
  return isSet(role) &&
         context.expander.forEachName(*adapter.name, [&](llvm::StringRef name) {
           const ir::AdapterId found =
               context.devices.findAdapter(host, fabric.symbols.find(name));
           if (isSet(found) && fabric.adapters[found].role == role) {
             outcome.hasMatched = true;
             return body(host, found);
           }
           if (!isSet(outcome.host))
             outcome = {outcome.hasMatched, role, adapter.name->range,
                        name.str(), host};
           return true;
         });
}

bool Selector::forEach(const ast::Reference &device,
                       const ast::Reference &adapter, Body body) {
  const bool isGroup = device.role.text == "group";
  const ir::RoleId role =
      isGroup ? ir::RoleId::None : context.roles.requireDevice(device.role);
  const std::optional<PlacedName> placed =
      context.devices.place(*device.name, role);
  if ((!isGroup && !isSet(role)) || !placed)
    return false;

  Outcome &outcome =
      outcomes
          .try_emplace(device.name, Outcome{false, role, device.name->range})
          .first->second;
  const auto take = [&](DeviceId selected) {
    if (adapter)
      return forEachAdapter(selected, adapter, outcome, body);
    outcome.hasMatched = true;
    return body(selected, ir::AdapterId::None);
  };
  const bool succeeded =
      context.expander.forEachName(*device.name, [&](llvm::StringRef name) {
        const DeviceId single =
            isGroup ? DeviceId::None : context.devices.select(*placed, name);
        const llvm::ArrayRef<DeviceId> matches =
            isGroup ? devicesOfGroup(*placed, name)
                    : llvm::ArrayRef(&single, isSet(single) ? 1 : 0);
        if (matches.empty() && outcome.missed.empty())
          outcome.missed = (placed->prefixes.front() + name).str();
        Expander::add(context.expander.size.steps, matches.size());
        return llvm::all_of(matches, take);
      });
  context.devices.checkOneGroup(*placed);
  // After a fault, that it matched nothing is no news.
  outcome.hasMatched |= !succeeded;
  return succeeded;
}

void Selector::reportUnmatched() {
  for (const auto &[name, outcome] : outcomes)
    if (!outcome.hasMatched)
      report(outcome);
}

void Selector::report(const Outcome &outcome) {
  std::string reason = "its range is empty";
  if (isSet(outcome.host))
    reason =
        fmt::format("`{}` has no {} named `{}`", fabric.nameOf(outcome.host),
                    fabric.roles[outcome.role].name, outcome.missed);
  else if (!outcome.missed.empty() && isSet(outcome.role))
    reason = fmt::format("there is no {} named `{}`",
                         fabric.roles[outcome.role].name, outcome.missed);
  else if (!outcome.missed.empty())
    reason = fmt::format("no device's name starts with `{}-`", outcome.missed);

  DiagBuilder diag = context.eval.diags.report(
      diag::SelectsNothing, outcome.range, "this selects nothing: {}", reason);
  if (outcome.missed.empty())
    diag.help("if it may be empty, put the statement in an `if`");
  if (!diag || outcome.missed.empty() || isSet(outcome.host) ||
      !isSet(outcome.role))
    return;
  if (const DeviceId other = fabric.findDevice(outcome.missed); isSet(other))
    diag.note(fabric.sites[fabric.devices[other].site],
              "`{}` has the role `{}`", outcome.missed,
              fabric.roles[fabric.devices[other].role].name);
  else
    diag.suggest(context.devices.nearestName(outcome.missed, outcome.role));
}

} // namespace fabc::elab
