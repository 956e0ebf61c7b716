// The documents of `fabc plan`.
#pragma once

#include "fabc/Change/DiffReport.h"
#include "fabc/Change/StagedPlan.h"

namespace fabc {

/// "stages", or "stages-2" and so on if an operand is a file of such a folder.
std::string stagesFolderAfter(llvm::ArrayRef<std::string> operands);

struct PlanReport {
  const DiffReport &diff;
  const StagedPlan &plan;
  /// For a shell: the old operand of the call that makes this plan, the rest of
  /// that call, and what `verify` needs to know the parts and host names, with
  /// a space in front.
  std::string oldOperand, restOfCall, verifyOptions;
  std::optional<size_t> onlyStage;            ///< from 1
  std::string folder = stagesFolderAfter({}); ///< that its commands name

  bool shows(size_t stage) const { return onlyStage.value_or(stage) == stage; }
};

/// "stage-3.lock".
std::string stageFileName(size_t stage);

void writePlanText(const PlanReport &report, llvm::raw_ostream &out);
void writePlanMarkdown(const PlanReport &report, llvm::raw_ostream &out);
void writePlanJson(const PlanReport &report, llvm::raw_ostream &out);
void writePlanRows(const PlanReport &report, llvm::raw_ostream &out);

} // namespace fabc
