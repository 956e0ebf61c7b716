// Finds parts as a supplier or a storekeeper names them.
#pragma once

#include "fabc/Catalog/Catalog.h"

#include "llvm/ADT/StringMap.h"

namespace fabc::prices {

class PartsByNumber {
public:
  explicit PartsByNumber(const Catalog &parts) : catalog(parts) {
    for (const Part &part : catalog.all())
      if (part.orderNumber != part.name)
        byOrderNumber[part.orderNumber.lower()].push_back(&part);
  }

  /// The part of that name, and all that are ordered by that number.
  llvm::SmallVector<const Part *, 1> called(llvm::StringRef name) const {
    llvm::SmallVector<const Part *, 1> parts =
        byOrderNumber.lookup(name.lower());
    if (const Part *part = catalog.find(name);
        part && !llvm::is_contained(parts, part))
      parts.insert(parts.begin(), part);
    return parts;
  }

private:
  const Catalog &catalog;
  /// In lower case, and only where it is not the part's name.
  llvm::StringMap<llvm::SmallVector<const Part *, 1>> byOrderNumber;
};

} // namespace fabc::prices
