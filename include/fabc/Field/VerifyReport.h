// The reports of `fabc verify`.
#pragma once

#include "fabc/Field/Verify.h"
#include "fabc/IR/Forwarding.h"

namespace fabc::verification {

struct Report {
  const ir::Fabric &fabric;
  const Survey &survey;
  const SourceManager &sources;
  const Selection &selection;
  const Verification &result;
  ir::Forwarding forwarding{fabric};
};

void writeText(const Report &report, llvm::raw_ostream &out);
void writeJson(const Report &report, llvm::raw_ostream &out);
/// A test suite for each network, and a test case for each link.
void writeJUnit(const Report &report, llvm::raw_ostream &out);
/// The acceptance record as CSV, with what the files show filled in.
void writeAcceptance(const Report &report, llvm::raw_ostream &out);

} // namespace fabc::verification
