#include "CommonNames.h"

#include "fabc/Lock/FormerRows.h"
#include "fabc/Lock/LockWriter.h"

#include "llvm/ADT/StringSet.h"

namespace fabc {
using namespace ir;

std::array<std::unique_ptr<Lock>, 3>
withCommonNames(const std::array<const Lock *, 3> &branches) {
  std::array<llvm::StringSet<>, 3> devices;
  for (const auto &[lock, names] : llvm::zip(branches, devices))
    for (const LockedDevice &device : lock->devices)
      names.insert(lock->names[device.name]);

  // By its name in the base, what each side that renames a device calls it.
  std::map<std::string, std::array<llvm::StringRef, 3>> renamed;
  for (const size_t side : {1, 2})
    for (const LockedDevice &device : branches[side]->devices)
      for (const std::string &former :
           branches[side]->itemsOf(device.formerNames))
        if (const llvm::StringRef name = branches[side]->names[device.name];
            devices[0].contains(former) && !devices[side].contains(former) &&
            !devices[0].contains(name))
          renamed[former][side] = name;

  std::array<std::unique_ptr<Lock>, 3> copies;
  std::array<llvm::DenseMap<Symbol, Symbol>, 3> newNames;
  for (auto &[former, names] : renamed) {
    const llvm::StringRef common = names[names[1].empty() ? 2 : 1];
    // The other side may have given that name to a device of its own.
    if (llvm::any_of(llvm::zip(names, devices), [&](const auto &side) {
          return std::get<0>(side) != common &&
                 std::get<1>(side).contains(common);
        }))
      continue;
    for (const size_t side : {0, 1, 2}) {
      const llvm::StringRef own =
          names[side].empty() ? llvm::StringRef(former) : names[side];
      if (own == common || !devices[side].contains(own))
        continue;
      if (!copies[side])
        copies[side] = inFileOrder(*branches[side]);
      Symbols &symbols = copies[side]->names;
      newNames[side][symbols.find(own)] = symbols.intern(common);
    }
  }
  for (const auto &[copy, names] : llvm::zip(copies, newNames))
    if (copy)
      renameDevices(*copy, std::move(names), Marks::Follow);
  return copies;
}

} // namespace fabc
