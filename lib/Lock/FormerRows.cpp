#include "fabc/Lock/FormerRows.h"

#include "fabc/Support/Codes/Lock.h"

namespace fabc {
namespace {

using namespace ir;

class RowRenamer {
public:
  RowRenamer(Lock &target, llvm::DenseMap<Symbol, Symbol> renames)
      : lock(target), newNames(std::move(renames)) {}

  void run(bool marksFollow) {
    for (const ConnectionId id : lock.wiring.ids()) {
      LockedLink &link = lock.links[id];
      if (!marksFollow)
        spellOutMarks(id);
      if (marksFollow && link.label != LockedLink::afterEndA)
        renameLabel(id);
      if (marksFollow && link.cableIds != LockedLink::afterEndA)
        renamePlaces(link.cableIds);
      renamePlaces(link.positions);
      for (Terminal &end : lock.wiring[id].ends)
        rename(end.device);
    }
    for (LockedTrunk &trunk : lock.trunks) {
      if (marksFollow && isSet(trunk.id))
        trunk.id = lock.names.intern(renamedPlace(lock.names[trunk.id]));
      for (Symbol &panel : trunk.panels)
        rename(panel);
    }
    for (LockedDevice &device : lock.devices) {
      rename(device.name);
      if (const Symbol rack = lock.rackOf(device);
          isSet(rack) && newNames.contains(rack)) {
        llvm::SmallString<64> location;
        appendItem(location, lock.names[newNames[rack]]);
        appendItem(location, lock.itemsOf(device.location).back());
        device.location = lock.names.intern(location);
      }
    }
  }

private:
  void rename(Symbol &name) const { name = newNames.lookup_or(name, name); }

  /// "L1:J05" becomes "LEAF1:J05".
  std::string renamedPlace(llvm::StringRef place) const {
    const llvm::StringRef device = place.rsplit(':').first;
    const Symbol old = lock.names.find(device);
    return isSet(old) && newNames.contains(old)
               ? (lock.names[newNames.at(old)] + place.substr(device.size()))
                     .str()
               : place.str();
  }

  void renamePlaces(Symbol &list) {
    if (!isSet(list))
      return;
    llvm::SmallString<128> renamed;
    for (const std::string &place : lock.itemsOf(list))
      appendItem(renamed, renamedPlace(place));
    list = lock.names.intern(renamed);
  }

  void spellOutMarks(ConnectionId id) {
    if (!newNames.contains(lock.wiring[id].ends[0].device))
      return;
    LockedLink &link = lock.links[id];
    if (link.label == LockedLink::afterEndA)
      link.label = lock.names.intern(lock.labelOf(id));
    if (link.cableIds == LockedLink::afterEndA) {
      llvm::SmallString<64> ids;
      appendItem(ids, lock.cableIdsOf(id).front());
      link.cableIds = lock.names.intern(ids);
    }
  }

  /// A label is the name of a port that either end has, or was moved from.
  void renameLabel(ConnectionId id) {
    const auto moved = lock.movedFrom.find(id);
    for (const auto &[side, end] : llvm::enumerate(lock.wiring[id].ends)) {
      llvm::StringRef port = lock.names[lock.links[id].label];
      if (!newNames.contains(end.device) ||
          !port.consume_front(lock.names[end.device]) ||
          !port.consume_front("-"))
        continue;
      if (port == lock.names[end.port] || port == lock.portOf(id, side) ||
          (moved != lock.movedFrom.end() &&
           port == lock.names[moved->second[side]])) {
        lock.links[id].label = lock.names.intern(
            fmt::format("{}-{}", lock.names[newNames[end.device]], port));
        return;
      }
    }
  }

  Lock &lock;
  llvm::DenseMap<Symbol, Symbol> newNames;
};

} // namespace

void renameRows(Lock &lock, const Fabric &fabric, DiagEngine &diags) {
  if (fabric.intent.formerNames.empty())
    return;
  llvm::DenseMap<Symbol, const LockedDevice *> rows;
  for (const LockedDevice &row : lock.devices)
    rows[row.name] = &row;
  llvm::DenseMap<Symbol, Symbol> newNames;
  for (const FormerName &former : fabric.intent.formerNames) {
    const Symbol old = lock.names.find(former.name);
    const LockedDevice *row = isSet(old) ? rows.lookup(old) : nullptr;
    if (!row)
      continue;
    const Symbol name = lock.names.intern(fabric.nameOf(former.device));
    if (const auto [other, isNew] = rows.try_emplace(name, row); !isNew)
      diags
          .report(
              diag::BadRename, former.range,
              "`{}` and `{}` are two locked devices, so both cannot be `{}`",
              former.name, lock.names[other->second->name], lock.names[name])
          .counting("device")
          .note(lock.rowAt(row->source), "one is locked here")
          .note(lock.rowAt(other->second->source), "and the other here")
          .help("first take one out of the spec, and run `fabc lock`");
    newNames[old] = name;
  }
  lock.renamedDevices = newNames.size();
  if (!diags.hasErrors())
    renameDevices(lock, std::move(newNames), Marks::Follow);
}

void renameDevices(Lock &lock, llvm::DenseMap<Symbol, Symbol> newNames,
                   Marks marks) {
  if (!newNames.empty())
    RowRenamer(lock, std::move(newNames)).run(marks == Marks::Follow);
}

} // namespace fabc
