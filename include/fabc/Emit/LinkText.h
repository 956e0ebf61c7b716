// A link in the words that every document uses.
#pragma once

#include "fabc/IR/Fabric.h"

namespace fabc {

/// Empty for `None`.
inline llvm::StringRef partName(const ir::Fabric &fabric, PartId part) {
  return isSet(part) ? fabric.catalog[part].name : llvm::StringRef();
}

/// Read one link after another into the same LinkText: it then allocates
/// nothing. What is not known is empty, or zero.
class LinkText {
public:
  struct End {
    llvm::StringRef device, vendorPort;
    llvm::StringRef module; ///< with any converters, as `moduleNameOf` has it
    llvm::SmallString<32> port, location;
  };

  explicit LinkText(const ir::Fabric &source) : fabric(source) {}
  void read(const ir::Link &link);

  llvm::SmallString<64> label;
  llvm::StringRef network, phase;
  std::string speed; ///< "400G"
  End a, b;
  /// The cable at end A.
  llvm::StringRef cable;
  llvm::SmallString<64> cableId;
  Length length; ///< as sold

private:
  void readEnd(End &text, const ir::End &end) const;

  const ir::Fabric &fabric;
  Speed lastSpeed;
};

} // namespace fabc
