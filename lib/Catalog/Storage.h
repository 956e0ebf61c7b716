// What the parts of a catalog point to.
#pragma once

#include "fabc/Catalog/Catalog.h"
#include "fabc/Catalog/Media.h"
#include "fabc/Catalog/Physical.h"
#include "fabc/Catalog/VendorNames.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

#include <deque>
#include <map>

namespace fabc {

/// Nothing in it ever moves.
struct PartArena {
  llvm::BumpPtrAllocator text;
  std::deque<CageType> cageTypes;
  std::deque<VendorNaming> namings;
  std::deque<PhysicalSpec> physicals;
  std::deque<ModuleSpec> modules;
  std::deque<ConverterSpec> converters;
  std::deque<CableSpec> cables;
  std::deque<PanelSpec> panels;

  llvm::StringRef save(llvm::StringRef string) { return string.copy(text); }
};

struct Catalog::Storage {
  struct Entry {
    /// None for a part that is left out because of its errors.
    PartId part = PartId::None;
    SourceRange range;
    bool isBuiltIn = false;
    /// It is built in, and leaves its name to a user's part.
    bool yields = false;
  };

  std::deque<Part> parts;
  PartArena arena;
  /// By name or alias, in lower case.
  llvm::StringMap<Entry> byName;
  /// By the bare chassis, and the card of each bay with whether it is counted.
  std::map<std::pair<PartId, std::vector<std::pair<PartId, bool>>>, PartId>
      fittedChassis;
};

} // namespace fabc
