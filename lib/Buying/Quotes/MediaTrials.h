// Tries a supplier's modules and cables on the links of the design.
#pragma once

#include "fabc/Buying/QuoteCheck.h"

namespace fabc::quotes {

inline bool isMedium(const Part &part) {
  return part.kind == PartKind::Module || part.kind == PartKind::Cable;
}

class MediaTrials {
public:
  explicit MediaTrials(const EmitInput &order);

  /// With all else as designed.
  Fitness judgeAlone(const Part &designed, CatalogPart other) const;

  /// Gives each substitute that is a medium its fitness. Nobody can say which
  /// piece will meet which, so every mix of what will arrive must work.
  void judgeTogether(llvm::MutableArrayRef<QuoteItem> items) const;

private:
  /// Null stands for the designed part.
  using Arrivals = std::map<const Part *, llvm::SmallVector<QuotedPart *, 2>>;

  void tryMixes(ir::LinkId link, const Arrivals &arrivals) const;

  const ir::Fabric &fabric;
  bool hasEarlierPhases;
  /// For each part, one of each kind of link that has it.
  std::map<const Part *, std::vector<ir::LinkId>> linksOf;
};

} // namespace fabc::quotes
