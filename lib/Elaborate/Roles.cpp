#include "Roles.h"

#include "fabc/Syntax/Parser.h"

namespace fabc::elab {
namespace {

using ir::DeviceKind;
using ir::RoleId;

constexpr size_t maxRoles = 4096;

struct BuiltInRole {
  llvm::StringLiteral name;
  PartKind kind;
};

/// They take the first ids, in this order.
constexpr BuiltInRole builtInRoles[] = {
    {"server", PartKind::Host}, {"nic", PartKind::Adapter},
    {"leaf", PartKind::Switch}, {"spine", PartKind::Switch},
    {"core", PartKind::Switch}, {"rack", PartKind::Rack},
    {"panel", PartKind::Panel},
};

std::optional<PartKind> partKindOf(const ir::Fabric &fabric, RoleId role) {
  if (const Part *part = fabric.partOrNull(fabric.roles[role].part))
    return part->kind;
  if (indexOf(role) < std::size(builtInRoles))
    return builtInRoles[indexOf(role)].kind;
  return std::nullopt;
}

} // namespace

DeviceKind deviceKindOf(PartKind kind) {
  switch (kind) {
  case PartKind::Host:
    return DeviceKind::Host;
  case PartKind::Switch:
    return DeviceKind::Switch;
  case PartKind::Panel:
    return DeviceKind::Panel;
  case PartKind::Rack:
    return DeviceKind::Rack;
  default:
    return DeviceKind::Other;
  }
}

llvm::StringRef describe(DeviceKind kind) {
  static constexpr llvm::StringLiteral names[] = {
      "a host",  "a switch", "a host or switch",
      "a panel", "a rack",   "an accessory"};
  return names[static_cast<size_t>(kind)];
}

RoleTable::RoleTable(Evaluator &evaluator, const Program &elaborated)
    : eval(evaluator), program(elaborated), fabric(evaluator.fabric) {
  for (const BuiltInRole &role : builtInRoles)
    fabric.roles.add({role.name, {}, PartId::None, {}});
}

RoleId RoleTable::define(const ast::Word &written, SourceRange statement) {
  const ast::Word name{program.roleMeant(written), written.range};
  RoleId role = find(name.text);
  if (isSet(role) && fabric.roles[role].range.isValid()) {
    eval.report(diag::Redefinition, name.range, "the role `{}` is given twice",
                name.text)
        .note(fabric.roles[role].range, "it is first given here")
        .help("to change some of its devices, write `set {} NAME part PART`",
              name.text);
    return RoleId::None;
  }
  if (!isSet(role) && fabric.roles.size() >= maxRoles) {
    eval.report(diag::LimitExceeded, name.range,
                "this is role number {}; the limit is {}",
                grouped(maxRoles + 1), grouped(maxRoles));
    return RoleId::None;
  }
  if (!isSet(role))
    role = fabric.roles.add(
        {fabric.symbols.save(name.text), {}, PartId::None, {}});
  fabric.roles[role].range = statement;
  return role;
}

RoleId RoleTable::find(llvm::StringRef name) const {
  return fabric.findRole(name);
}

RoleId RoleTable::require(const ast::Word &word,
                          llvm::ArrayRef<llvm::StringLiteral> alternatives) {
  const RoleId role = find(word);
  if (isSet(role))
    return role;
  DiagBuilder diag = eval.diags.report(diag::UnknownRole, word.range,
                                       "there is no role `{}`", word.text);
  if (!diag)
    return role;
  if (const std::string lower = word.text.lower();
      lower != word.text && isReservedWord(lower)) {
    diag.detail("keywords are written in lower case")
        .suggest(lower, word.range);
    return role;
  }
  if (const llvm::StringRef example = exampleOfStatement(word.text);
      !example.empty() && !isReservedWord(word.text)) {
    diag.detail("nor has this the shape of the statement `{}`", word.text)
        .help("that is written like `{}`", example);
    return role;
  }
  Speller speller(word.text);
  for (const ir::Role &known : fabric.roles)
    speller.consider(known.name);
  for (const llvm::StringRef alternative : alternatives)
    speller.consider(alternative);
  diag.suggest(speller.best(), word.range);
  if (speller.best().empty()) {
    std::vector<std::string> names;
    for (const ir::Role &known : fabric.roles)
      names.push_back(fmt::format("`{}`", known.name));
    diag.help("the roles are {}", listed(names, "and", 16));
  }
  if (!isReservedWord(word.text))
    diag.help("`role {0}` or `role {0} = PART` adds a role", word.text);
  return role;
}

RoleId RoleTable::requireDevice(const ast::Word &word) {
  const RoleId role = require(word);
  if (!isSet(role) || !isAdapter(role))
    return role;
  eval.diags
      .report(diag::WrongKind, word.range,
              "`{}` names adapters, so a host must come before it", word.text)
      .note(fabric.roles[role].range, "the role is given here")
      .help("write `server S1 {} N1`", word.text);
  return RoleId::None;
}

RoleId
RoleTable::requireAdapter(const ast::Word &word,
                          llvm::ArrayRef<llvm::StringLiteral> alternatives) {
  const RoleId role = require(word, alternatives);
  if (!isSet(role) || mayBeAdapter(role))
    return role;
  eval.diags
      .report(diag::WrongKind, word.range,
              "an adapter of the host is needed here, but `{}` is {}",
              word.text, describe(kindOf(role)))
      .note(fabric.roles[role].range, "the role is given here")
      .help("a link is written `server S1 nic N1 -> leaf L1`, or in a host's "
            "block `nic N1 -> leaf L1`");
  return RoleId::None;
}

DeviceKind RoleTable::kindOf(RoleId role) const {
  const std::optional<PartKind> kind = partKindOf(fabric, role);
  return kind ? deviceKindOf(*kind) : DeviceKind::Either;
}

bool RoleTable::isAdapter(RoleId role) const {
  return partKindOf(fabric, role) == PartKind::Adapter;
}

bool RoleTable::mayStandFor(RoleId role, RoleId other) const {
  const std::optional<PartKind> own = partKindOf(fabric, role),
                                wanted = partKindOf(fabric, other);
  return !own || !wanted || own == wanted;
}

bool RoleTable::mayBeAdapter(RoleId role) const {
  return partKindOf(fabric, role).value_or(PartKind::Adapter) ==
         PartKind::Adapter;
}

} // namespace fabc::elab
