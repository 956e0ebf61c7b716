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
  /// These two are empty unless both sides are specs.
  std::vector<PartChange> partsByPhase = {};
  std::vector<SafeguardChange> safeguards = {};

  /// The statement that a safeguard is or was.
  std::string placeOf(const SafeguardChange &change) const {
    const Side &side = change.change == "removed" ? before : after;
    return change.range.isValid() ? side.sources.describe(change.range) : "";
  }

  bool differs() const {
    return !changes.empty() || !parts.empty() || !partsByPhase.empty();
  }
};

void writeDiffText(const DiffReport &report, llvm::raw_ostream &out);
void writeDiffMarkdown(const DiffReport &report, llvm::raw_ostream &out);
void writeDiffJson(const DiffReport &report, llvm::raw_ostream &out);
void writeWorkOrder(const DiffReport &report, llvm::raw_ostream &out);

} // namespace fabc
