// From the two operands of `diff` or `plan` to the report of their changes.
#pragma once

#include "fabc/Analysis/Selection.h"
#include "fabc/Change/DiffReport.h"
#include "fabc/Driver/Compile.h"

namespace fabc {

/// A spec or a lock file, on disk or in a git revision.
struct DiffOperand {
  std::string name;
  /// It owns the text of files that come from git.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files;
  /// Of a lock file, it has no fabric. The rest is set if it has no errors.
  std::unique_ptr<Compilation> compilation;
  bool isSpec = false;
  std::unique_ptr<ir::Lock> table; ///< of a spec, or a plan's old side
  PartCounts parts;
  PhaseCounts partsByPhase; ///< of a spec that faces a spec
  std::vector<Figure> figures;
  std::vector<LinkUse> uses;
  /// What says which of it is installed; null if all is.
  const ir::Lock *installed = nullptr;
  std::unique_ptr<ir::Lock> installedFile;
  llvm::SmallVector<bool, 0> installedLinks;

  const ir::Lock &lock() const { return table ? *table : *compilation->lock; }
};

struct OperandOptions {
  /// Its `spec` is ignored, and the old side is denied no warning.
  CompileOptions compile;
  SelectionNames filters;
  /// A lock file that says what is installed, instead of the old spec's own.
  std::optional<std::string> installed;
  /// The old side is then just what is installed, in an order that does not
  /// depend on how it is written down, and nothing is counted.
  bool isForPlan = false;
};

/// Reads and measures both at once.
llvm::Expected<std::array<DiffOperand, 2>>
loadOperands(llvm::vfs::FileSystem &disk,
             const std::array<std::string, 2> &names,
             const OperandOptions &options);

/// Whose diagnostics to show: the old version's only if it has errors, since
/// its warnings are no longer anyone's to mend.
inline Compilation &compilationToReport(const DiffOperand &before,
                                        const DiffOperand &after) {
  return *(before.compilation->diags.hasErrors() ? before : after).compilation;
}

/// Neither has errors. The report points into them.
DiffReport compareOperands(const DiffOperand &before, const DiffOperand &after,
                           const OperandOptions &options);

/// Says that a spec has phases after those of the lock that it is compared
/// with; else empty. The work order for one repair would install them,
/// unannounced.
std::string noteOnLaterPhases(const DiffOperand &before,
                              const DiffOperand &after);

} // namespace fabc
