// A diff or a plan for a person: grouped, and folded into ranges.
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
    std::string title;
    std::vector<Group> groups;
  };
  /// Its first row is the header; the columns from `firstNumber` are figures.
  struct Grid {
    std::string title;
    size_t firstNumber = 1;
    std::vector<std::vector<std::string>> rows;
  };

  std::string headline, summary;
  std::vector<Section> sections; ///< none is empty
  std::vector<Grid> grids;
};

Outline outlineOf(const DiffReport &report);

/// "75% of the uplinks of L[1..8], in the network compute".
std::string describe(const Headroom &least);

void writeText(const Outline &outline, llvm::raw_ostream &out);
void writeMarkdown(const Outline &outline, const DiffReport &report,
                   llvm::raw_ostream &out);

} // namespace fabc::diff
