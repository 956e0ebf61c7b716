#include "Devices.h"

#include "fabc/Support/Names.h"

namespace fabc::elab {
namespace {

using ir::AdapterId;
using ir::DeviceId;
using ir::RoleId;

/// How many of a host's adapters are found by walking its list.
constexpr unsigned nearAdapters = 16;

using Words = llvm::SmallVector<llvm::StringRef, 4>;

uint64_t lengthBit(size_t length) { return uint64_t{1} << length % 64; }

bool isSpelled(llvm::StringRef full, llvm::StringRef prefix,
               llvm::StringRef name) {
  return full.consume_back(name) && full == prefix;
}

void collectVariables(const ast::Expr &expr, Words &found) {
  if (const auto *variable = llvm::dyn_cast<ast::VariableExpr>(&expr)) {
    found.push_back(variable->name);
  } else if (const auto *unary = llvm::dyn_cast<ast::UnaryExpr>(&expr)) {
    collectVariables(*unary->operand, found);
  } else if (const auto *binary = llvm::dyn_cast<ast::BinaryExpr>(&expr)) {
    collectVariables(*binary->left, found);
    collectVariables(*binary->right, found);
  } else if (const auto *call = llvm::dyn_cast<ast::CallExpr>(&expr)) {
    for (const ast::Expr *argument : call->arguments)
      collectVariables(*argument, found);
  } else if (const auto *text = llvm::dyn_cast<ast::TextExpr>(&expr)) {
    for (const ast::NamePiece &piece : text->text->pieces)
      if (piece.interpolation)
        collectVariables(*piece.interpolation, found);
  }
}

/// The bindings that stand inside `< >`, less those that the name's own ranges
/// hide.
llvm::SmallVector<size_t, 4> interpolatedBindings(const ast::Name &name,
                                                  const Scope &scope) {
  llvm::SmallVector<size_t, 4> positions;
  Words own;
  for (const ast::NamePiece &piece : name.pieces) {
    if (piece.range)
      own.push_back(piece.range->index);
    if (!piece.interpolation)
      continue;
    Words variables;
    collectVariables(*piece.interpolation, variables);
    for (const llvm::StringRef variable : variables)
      if (!llvm::is_contained(own, variable))
        if (const std::optional<size_t> position = scope.find(variable))
          positions.push_back(*position);
  }
  return positions;
}

} // namespace

std::optional<PlacedName> DeviceTable::place(const ast::Name &name,
                                             RoleId role) {
  PlacedName placed{&name, role, {""}};
  const Scope &scope = eval.scope;
  if (scope.groups.empty())
    return placed;

  const auto used = interpolatedBindings(name, scope);
  for (const Group &group : scope.groups) {
    std::optional<size_t> unused;
    bool usesAny = false;
    for (size_t index = group.firstIndex; index < group.endIndex; ++index) {
      if (llvm::is_contained(used, index))
        usesAny = true;
      else
        unused = index;
    }
    if (!usesAny) {
      placed.prefixes.push_back(
          (placed.prefixes.back() + group.name + "-").str());
    } else if (unused) {
      const llvm::StringRef missing = scope[*unused].name;
      eval.diags
          .report(diag::PartialGroupIndices, name.range,
                  "this name uses only some of its group's indices: it lacks "
                  "{}",
                  missing.empty() ? "one that has no name"
                                  : fmt::format("`{}`", missing))
          .note(group.range, "the group is here")
          .help("use all of them or none; or nest one group for each index, "
                "and the unused one will prefix the name");
      return std::nullopt;
    }
  }
  std::reverse(placed.prefixes.begin(), placed.prefixes.end());
  return placed;
}

ir::SiteId DeviceTable::siteOf(const void *node, SourceRange range) {
  if (node == lastSite.first)
    return lastSite.second;
  auto [entry, isNew] = sites.try_emplace(node, fabric.sites.nextId());
  if (isNew)
    fabric.sites.add(range);
  lastSite = *entry;
  return entry->second;
}

void DeviceTable::closeRole(RoleId role, SourceRange declaration) {
  declarations.resize(fabric.roles.size());
  if (!declarations[role].isValid())
    declarations[role] = declaration;
}

[[gnu::always_inline]] inline DeviceId
DeviceTable::find(const PlacedName &placed, llvm::StringRef prefix,
                  llvm::StringRef name) const {
  if (const size_t next = indexOf(placed.recent) + 1;
      next < fabric.devices.idCount() &&
      isSpelled(fabric.nameOf(static_cast<DeviceId>(next)), prefix, name))
    return placed.recent = static_cast<DeviceId>(next);
  return lookUp(placed, prefix, name);
}

DeviceId DeviceTable::lookUp(const PlacedName &placed, llvm::StringRef prefix,
                             llvm::StringRef name) const {
  const DeviceId device =
      fabric.findDevice(llvm::SmallString<64>{prefix, name});
  if (isSet(device))
    placed.recent = device;
  return device;
}

[[gnu::always_inline]] inline DeviceId
DeviceTable::findOrAdd(const PlacedName &placed, llvm::StringRef name) {
  const DeviceId known = find(placed, placed.prefixes.front(), name);
  return isSet(known) && fabric.devices[known].role == placed.role
             ? known
             : add(placed, name, known);
}

DeviceId DeviceTable::add(const PlacedName &placed, llvm::StringRef name,
                          DeviceId known) {
  const llvm::SmallString<64> full{placed.prefixes.front(), name};
  const ir::Role &role = fabric.roles[placed.role];
  if (isSet(known)) {
    const ir::Device &other = fabric.devices[known];
    const llvm::StringRef otherRole = fabric.roles[other.role].name;
    eval.report(diag::RoleConflict, placed.name->range,
                "`{}` has two roles, `{}` and `{}`", full.str(), otherRole,
                role.name)
        .note(fabric.sites[other.site], "it has the role `{}` here", otherRole)
        .help("devices of all roles share one table of names; rename one");
    return DeviceId::None;
  }
  if (full.size() > NameText::maxBytes) {
    eval.report(diag::LimitExceeded, placed.name->range,
                "with its groups this name has {} bytes; the limit is {}",
                grouped(full.size()), grouped(NameText::maxBytes));
    return DeviceId::None;
  }

  ir::Device device;
  device.name = fabric.symbols.intern(full);
  device.role = placed.role;
  device.kind = roles.kindOf(placed.role);
  device.part = role.part;
  device.partSite = siteOf(role.name.data(), role.range);
  device.site = siteOf(placed.name, placed.name->range);
  device.frame = eval.scope.frame();
  states.add({});
  nameLengths.resize(fabric.roles.size());
  nameLengths[placed.role] |= lengthBit(full.size());
  return fabric.addDevice(device);
}

DeviceId DeviceTable::declare(const PlacedName &placed, llvm::StringRef name) {
  const DeviceId device = findOrAdd(placed, name);
  if (isSet(device))
    states[device].exists = true;
  return device;
}

DeviceId DeviceTable::resolve(const PlacedName &placed, llvm::StringRef name,
                              RoleId leftRole) {
  if (!declarations.empty() && declarations[placed.role].isValid()) {
    const DeviceId device = select(placed, name);
    if (!isSet(device))
      reportUndeclared(placed, name);
    return device;
  }

  const size_t known = fabric.devices.idCount();
  const DeviceId device = findOrAdd(placed, name);
  if (!isSet(device))
    return device;
  const size_t prefixSize = placed.prefixes.front().size();
  if (!isSet(leftRole) || (prefixSize == 0 && leftRole != placed.role))
    states[device].exists = true;
  else if (indexOf(device) == known)
    mentions.push_back({device, prefixSize});
  return device;
}

DeviceId DeviceTable::select(const PlacedName &placed, llvm::StringRef name,
                             ir::DeviceKind kind) const {
  const uint64_t lengths = indexOf(placed.role) < nameLengths.size()
                               ? nameLengths[placed.role]
                               : UINT64_MAX;
  for (const std::string &prefix : placed.prefixes) {
    if ((lengths & lengthBit(prefix.size() + name.size())) == 0)
      continue;
    const DeviceId device = find(placed, prefix, name);
    if (!isSet(device) ||
        (isSet(placed.role) ? fabric.devices[device].role != placed.role
                            : fabric.devices[device].kind != kind))
      continue;
    if (!isSet(placed.first)) {
      placed.first = device;
      placed.firstPrefixSize = prefix.size();
    } else if (placed.firstPrefixSize != prefix.size() &&
               !isSet(placed.stray)) {
      placed.stray = device;
    }
    return device;
  }
  return DeviceId::None;
}

void DeviceTable::checkOneGroup(const PlacedName &placed) {
  if (isSet(placed.stray))
    eval.report(diag::PartlyOutsideGroup, placed.name->range,
                "this stands for `{}` and also for `{}`, of another group",
                fabric.nameOf(placed.first), fabric.nameOf(placed.stray))
        .detail("a name that its own group lacks is looked for outside it")
        .help("check the range, or give the outer devices other names");
}

llvm::StringRef DeviceTable::nearestName(llvm::StringRef name,
                                         RoleId role) const {
  Speller speller(name);
  for (const DeviceId device : fabric.devices.withOmitted().ids())
    if (states[device].exists &&
        (!isSet(role) || fabric.devices[device].role == role))
      speller.consider(fabric.nameOf(device));
  return speller.best();
}

void DeviceTable::reportUndeclared(const PlacedName &placed,
                                   llvm::StringRef name) {
  const llvm::StringRef role = fabric.roles[placed.role].name;
  DiagBuilder diag = eval.report(diag::UndeclaredDevice, placed.name->range,
                                 "no {} named `{}` is declared", role, name);
  if (!diag)
    return;
  if (placed.prefixes.size() > 1) {
    std::vector<std::string> tried;
    for (const std::string &prefix : placed.prefixes)
      tried.push_back(fmt::format("`{}{}`", prefix, name));
    diag.detail("looked for {}", listed(tried));
  }
  diag.note(declarations[placed.role],
            "`{}` has a declaration, so it has only its declared devices",
            role);
  llvm::StringRef meant = nearestName(name, placed.role);
  if (meant.empty())
    meant = nearestName((placed.prefixes.front() + name).str(), placed.role);
  diag.suggest(meant).help("if it is a further device, declare it: `{} {}`",
                           role, spellName(name));
}

void DeviceTable::checkMentions() {
  for (const Mention &mention : mentions)
    if (!states[mention.device].exists)
      reportMention(mention);
}

void DeviceTable::reportMention(const Mention &mention) {
  const ir::Device &device = fabric.devices[mention.device];
  const llvm::StringRef full = fabric.nameOf(mention.device);
  const llvm::StringRef role = fabric.roles[device.role].name;
  DiagBuilder diag = eval.diags.report(
      diag::UndeclaredDevice, fabric.sites[device.site],
      "the {} `{}` is not declared, and no other end creates it", role, full);
  if (!diag)
    return;
  ir::noteIndices(diag.counting("device"), fabric, device.frame);
  if (mention.prefixSize == 0) {
    diag.detail("a right end with the left end's role creates nothing")
        .suggest(nearestName(full, device.role))
        .help("declare every `{0}`, as in `{0} {1}`", role, spellName(full));
    return;
  }
  const std::string declaration =
      fmt::format("{} {}", role, spellName(full.substr(mention.prefixSize)));
  diag.detail("a right end that takes a group's prefix creates nothing")
      .help("for one that all groups share, declare `{}` outside the group",
            declaration)
      .help("for one in each group, declare `{}` inside it", declaration);
}

AdapterId DeviceTable::findAdapter(DeviceId host, ir::Symbol name) const {
  AdapterId adapter = fabric.devices[host].firstAdapter;
  for (unsigned i = 0; isSet(adapter); ++i) {
    if (i == nearAdapters) {
      const auto far = farAdapters.find({host, name});
      return far == farAdapters.end() ? AdapterId::None : far->second;
    }
    if (fabric.adapters[adapter].name == name)
      break;
    adapter = fabric.adapters[adapter].next;
  }
  return adapter;
}

AdapterId DeviceTable::adapter(DeviceId host, RoleId role, llvm::StringRef name,
                               const ast::Name &written) {
  ir::Symbol &symbol = adapterNames[name.bytes_end()[-1] % adapterNames.size()];
  if (fabric.symbols[symbol] != name)
    symbol = fabric.symbols.intern(name);
  return adapter(host, role, symbol, written);
}

AdapterId DeviceTable::adapter(DeviceId host, RoleId role, ir::Symbol name,
                               const ast::Name &written) {
  if (const AdapterId known = findAdapter(host, name); isSet(known)) {
    const ir::Adapter &other = fabric.adapters[known];
    if (other.role == role)
      return known;
    const llvm::StringRef otherRole = fabric.roles[other.role].name;
    eval.report(diag::RoleConflict, written.range,
                "the adapter `{}` of `{}` has two roles, `{}` and `{}`",
                fabric.symbols[name], fabric.nameOf(host), otherRole,
                fabric.roles[role].name)
        .note(fabric.sites[other.site], "it has the role `{}` here", otherRole);
    return AdapterId::None;
  }

  ir::Adapter record;
  record.device = host;
  record.name = name;
  record.role = role;
  record.part = fabric.roles[role].part;
  record.site = siteOf(&written, written.range);
  const AdapterId added = fabric.adapters.add(record);

  State &state = states[host];
  (isSet(state.lastAdapter) ? fabric.adapters[state.lastAdapter].next
                            : fabric.devices[host].firstAdapter) = added;
  state.lastAdapter = added;
  if (++state.adapterCount > nearAdapters)
    farAdapters[{host, name}] = added;
  return added;
}

} // namespace fabc::elab
