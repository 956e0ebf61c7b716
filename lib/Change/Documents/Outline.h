// A diff for a person: changes grouped by statement and folded into ranges.
#pragma once

#include "Causes.h"

namespace fabc::diff {

struct Outline {
  struct Group {
    Cause cause;
    std::string heading; ///< "256 links added"
    std::vector<std::string> lines;
  };
  struct Section {
    llvm::StringRef title;
    std::vector<Group> groups;
  };
  /// Its first row is the header; the columns from `firstNumber` are figures.
  struct Grid {
    llvm::StringRef title;
    size_t firstNumber = 1;
    std::vector<std::vector<std::string>> rows;
  };

  std::string headline, summary;
  std::vector<Section> sections; ///< none is empty
  std::vector<Grid> grids;
};

Outline outlineOf(const DiffReport &report);

} // namespace fabc::diff
