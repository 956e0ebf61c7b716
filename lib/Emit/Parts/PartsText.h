// What the sections of a part's page share.
#pragma once

#include "fabc/Catalog/Catalog.h"

#include <string>
#include <vector>

namespace fabc {

/// Sections of labelled entries.
class PartPage {
public:
  explicit PartPage(llvm::raw_ostream &stream) : out(stream) {}

  /// Its title is printed only if an entry follows.
  void section(std::string title) { pendingTitle = std::move(title); }
  /// Prints nothing for empty text.
  void entry(llvm::StringRef label, llvm::StringRef text);
  /// The items with commas between them, wrapped; nothing if there are none.
  void list(llvm::StringRef label, llvm::ArrayRef<std::string> items);

private:
  llvm::raw_ostream &out;
  std::string pendingTitle;
};

/// Some cages of one part.
struct CageGroup {
  const CageType *type = nullptr;
  std::vector<unsigned> cages;
};

/// One group for each type of cage, in the order of their first cages.
std::vector<CageGroup> groupCages(const Part &part);
/// "J01 to J32", "J01, J03 ... J63", "bmc". `cages` ascend.
std::string nameCages(const Part &part, llvm::ArrayRef<unsigned> cages);

/// Whether it is one length of a family with another name.
inline bool isLengthOfFamily(const Part &part) {
  return part.cable && part.family != part.id;
}

void printWhatFits(const Part &part, const Catalog &catalog, PartPage &page);

} // namespace fabc
