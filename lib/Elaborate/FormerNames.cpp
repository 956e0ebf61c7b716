// The pass that reads `rename` statements.
#include "Selector.h"

#include "fabc/Support/Codes/Lock.h"

namespace fabc::elab {
namespace {

using ir::DeviceId;

class RenamePass : public Pass {
public:
  explicit RenamePass(PassContext &shared) : Pass(shared), selection(shared) {}

  /// Follows each old name to a device, perhaps through later renames.
  void finish() {
    if (diags.hasErrors())
      return;
    for (Entry &entry : entries)
      if (const DeviceId device = resolve(entry); isSet(device)) {
        fabric.intent.formerNames.push_back(
            {entry.former, device, entry.statement->range});
        missed[entry.statement].reset();
      }
    for (const auto &[statement, name] : missed)
      if (name)
        reportUnmatched(*statement, *name);
  }

private:
  struct Entry {
    llvm::StringRef former, name;
    const ast::RenameStmt *statement = nullptr;
    DeviceId device = DeviceId::None;
    bool isFollowed = false;
  };

  bool wants(const ast::Stmt &statement) const override {
    return llvm::isa<ast::RenameStmt>(statement);
  }

  bool visit(const ast::Stmt &statement) override {
    const auto &rename = llvm::cast<ast::RenameStmt>(statement);
    const bool isGroup = rename.former.role.text == "group";
    const ir::RoleId role =
        isGroup ? ir::RoleId::None : roles.requireDevice(rename.former.role);
    const std::optional<PlacedName> old =
        devices.place(*rename.former.name, role);
    if ((!isGroup && !isSet(role)) || !old)
      return false;
    missed.try_emplace(&rename, "");
    return expander.forEachName(*rename.former.name, [&](llvm::StringRef was) {
      const std::optional<PlacedName> placed =
          devices.place(*rename.name, role);
      const std::optional<std::string> name =
          placed ? eval.text(*rename.name) : std::nullopt;
      if (!name)
        return false;
      if (missed[&rename] == "")
        missed[&rename] = placed->prefixes.front() + *name;
      if (isGroup)
        return renameGroup(rename, *old, was, *placed, *name);
      const DeviceId device = devices.select(*placed, *name);
      const std::string full = isSet(device) ? fabric.nameOf(device).str()
                                             : placed->prefixes.front() + *name;
      return add(rename, oldPrefix(*old, *placed, full, *name) + was.str(),
                 full, device);
    });
  }

  /// The old name leaves out as many of the groups around it as the new one.
  static std::string oldPrefix(const PlacedName &old, const PlacedName &placed,
                               llvm::StringRef full, llvm::StringRef name) {
    size_t dropped = 0;
    while (dropped + 1 <
               std::min(old.prefixes.size(), placed.prefixes.size()) &&
           !full.starts_with(placed.prefixes[dropped] + name.str()))
      ++dropped;
    return old.prefixes[dropped];
  }

  bool renameGroup(const ast::RenameStmt &rename, const PlacedName &old,
                   llvm::StringRef was, const PlacedName &placed,
                   const std::string &name) {
    const llvm::ArrayRef<DeviceId> members =
        selection.devicesOfGroup(placed, name);
    Expander::add(expander.size.steps, members.size());
    return llvm::all_of(members, [&](DeviceId device) {
      const llvm::StringRef full = fabric.nameOf(device);
      const std::string *prefix =
          llvm::find_if(placed.prefixes, [&](const std::string &each) {
            return full.starts_with(each + name + '-');
          });
      return add(rename,
                 fmt::format("{}{}{}", oldPrefix(old, placed, full, name), was,
                             full.drop_front(prefix->size() + name.size())),
                 full, device);
    });
  }

  bool add(const ast::RenameStmt &rename, llvm::StringRef former,
           llvm::StringRef name, DeviceId device) {
    // Once the lock has the new names, it would seem to need renaming again.
    if (const DeviceId other = fabric.findDevice(former); isSet(other)) {
      eval.report(diag::BadRename, rename.former.name->range,
                  "`{}` is still the name of a device", former)
          .note(fabric.sites[fabric.devices[other].site], "it is named here")
          .help("write the new name everywhere else in the spec")
          .help("to give a name to another device, first rename this one, run "
                "`fabc lock`, and delete the statement");
      return false;
    }
    const auto [known, isNew] = byFormer.try_emplace(former, entries.size());
    if (isNew) {
      entries.push_back({fabric.symbols.save(former), fabric.symbols.save(name),
                         &rename, device});
      return true;
    }
    const Entry &earlier = entries[known->second];
    if (earlier.name == name) {
      missed[&rename].reset();
      return true;
    }
    eval.report(diag::BadRename, rename.range,
                "`{}` is renamed to both `{}` and `{}`", former, earlier.name,
                name)
        .note(earlier.statement->range, "it is first renamed here");
    return false;
  }

  DeviceId resolve(Entry &first) {
    std::vector<Entry *> chain = {&first};
    while (!isSet(chain.back()->device) &&
           !std::exchange(chain.back()->isFollowed, true)) {
      const auto next = byFormer.find(chain.back()->name);
      if (next == byFormer.end())
        break;
      chain.push_back(&entries[next->second]);
    }
    for (Entry *entry : chain)
      entry->device = chain.back()->device;
    return first.device;
  }

  void reportUnmatched(const ast::RenameStmt &rename, llvm::StringRef name) {
    const ir::RoleId role = roles.find(rename.former.role);
    const std::string reason =
        name.empty()  ? "its range is empty"
        : isSet(role) ? fmt::format("there is no {} named `{}`",
                                    rename.former.role.text, name)
                      : fmt::format("no device's name starts with `{}-`", name);
    diags
        .report(diag::SelectsNothing, rename.name->range,
                "this selects nothing: {}", reason)
        .suggest(isSet(role) && !name.empty() ? devices.nearestName(name, role)
                                              : "")
        .help("`rename` only hands over the rows of the lock; the rest of the "
              "spec must use the new name");
  }

  Selector selection;
  std::vector<Entry> entries;
  llvm::StringMap<size_t> byFormer;
  /// For a statement that has led to no device, the first name that it tried.
  llvm::MapVector<const ast::RenameStmt *, std::optional<std::string>> missed;
};

} // namespace

void collectFormerNames(PassContext &context) {
  RenamePass pass(context);
  pass.run();
  pass.finish();
}

} // namespace fabc::elab
