// From the two operands of `diff` to its report.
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
  std::unique_ptr<ir::Lock> table; ///< of a spec
  PartCounts parts;
  PhaseCounts partsByPhase; ///< of a spec that faces a spec
  std::vector<Figure> figures;
};

/// Reads and measures both at once. `options.spec` is ignored, and the first
/// is denied no warning.
llvm::Expected<std::array<DiffOperand, 2>>
loadOperands(llvm::vfs::FileSystem &disk,
             const std::array<std::string, 2> &names,
             const CompileOptions &options, const SelectionNames &filters);

/// Whose diagnostics to show: the old version's only if it has errors, since
/// its warnings are no longer anyone's to mend.
inline const Compilation &compilationToReport(const DiffOperand &before,
                                              const DiffOperand &after) {
  return *(before.compilation->diags.hasErrors() ? before : after).compilation;
}

/// Neither has errors. The report points into them.
DiffReport compareOperands(const DiffOperand &before, const DiffOperand &after);

/// Says that a spec has phases after those of the lock that it is compared
/// with; else empty. The work order for one repair would install them,
/// unannounced.
std::string noteOnLaterPhases(const DiffOperand &before,
                              const DiffOperand &after);

} // namespace fabc
