// The names of the old version, as symbols of the new.
#pragma once

#include "fabc/Change/Changes.h"

namespace fabc::diff {

class Renaming {
public:
  /// Finds the devices that are renamed, whether or not a statement says so.
  Renaming(const Version &older, const Version &newer);

  /// A name that the new version lacks gets a symbol past the end of its table.
  ir::Symbol operator[](ir::Symbol old) const {
    return indexOf(old) < plain.size() ? plain[old] : old;
  }
  /// The name that a device has now.
  ir::Symbol device(ir::Symbol old) const { return devices[old]; }
  bool isRenamed(ir::Symbol old) const { return devices[old] != plain[old]; }
  ir::Terminal operator[](const ir::Terminal &old) const {
    return {device(old.device), (*this)[old.adapter], (*this)[old.port]};
  }

private:
  void takeDeclared(const Version &older, const Version &newer);
  void findRenamedRacks(const ir::Lock &before, const ir::Lock &after);
  void findRenames(const ir::Lock &before, const ir::Lock &after);

  Store<ir::Symbol, ir::Symbol> plain, devices;
};

/// Each device's row by its name; null for other names.
Store<ir::Symbol, const ir::LockedDevice *> devicesByName(const ir::Lock &lock);

} // namespace fabc::diff
