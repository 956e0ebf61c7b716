// The documents of `fabc diff`.
#pragma once

#include "fabc/Change/Changes.h"

namespace fabc {

struct DiffReport {
  struct Side {
    llvm::StringRef name;
    Version version;
    const SourceManager &sources;
    llvm::ArrayRef<Figure> figures;
  };
  Side before, after;
  Changes changes;
  std::vector<PartChange> parts;
  /// Whether `parts` counts spares and accessories, which no lock records.
  bool hasWholeBom = false;

  bool differs() const { return !changes.empty() || !parts.empty(); }
};

void writeDiffText(const DiffReport &report, llvm::raw_ostream &out);
void writeDiffMarkdown(const DiffReport &report, llvm::raw_ostream &out);
void writeDiffJson(const DiffReport &report, llvm::raw_ostream &out);
void writeWorkOrder(const DiffReport &report, llvm::raw_ostream &out);

} // namespace fabc
