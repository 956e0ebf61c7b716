// What all forms of a diff say about a change.
#pragma once

#include "fabc/Change/DiffReport.h"

#include "llvm/ADT/DenseMap.h"

namespace fabc::diff {

/// The statement that is behind a change; none if both sides are locks.
struct Cause {
  const SourceManager *sources = nullptr;
  SourceRange range;

  /// "hall.fab:13"; empty if there is none. In a built-in template, it is that
  /// of the user's `make`.
  std::string place() const;
  /// The start of the statement, and each `make` of the user's on the way.
  std::string text() const;
  bool operator<(const Cause &other) const {
    return std::pair(reinterpret_cast<uintptr_t>(sources), range) <
           std::pair(reinterpret_cast<uintptr_t>(other.sources), other.range);
  }
};

class Causes {
public:
  explicit Causes(const DiffReport &source);

  Cause of(const LinkChange &change) const;
  Cause of(const DeviceChange &change) const;

private:
  const DiffReport &report;
  llvm::DenseMap<std::tuple<ir::DeviceId, ir::AdapterId, ir::PortId>,
                 SourceRange>
      moves;
};

/// "a shared module is replaced"; empty for none.
llvm::StringRef explain(LinkChange::SideEffect effect);

/// A figure of either side, or of both.
struct FigurePair {
  const Figure *before = nullptr, *after = nullptr;

  const Figure &either() const { return after ? *after : *before; }
};
std::vector<FigurePair> pairFigures(const DiffReport &report);

/// "PA1 1..8".
std::string describeTrunkEnd(const ir::Lock &lock, const ir::LockedTrunk &trunk,
                             size_t end);
/// "added", "removed" or "changed".
llvm::StringRef spelling(const TrunkChange &change);

} // namespace fabc::diff
