// The reports of `fabc verify`.
#pragma once

#include "fabc/Emit/SiteState.h"
#include "fabc/Field/Verify.h"
#include "fabc/IR/Forwarding.h"

namespace fabc::verification {

/// The faults of an earlier report, and of this one. Each is worded as
/// "S1-N1 (missing)".
struct ChangesSince {
  std::string report; ///< its file's name
  size_t correctBefore = 0, remaining = 0;
  std::vector<std::string> mended, added;
  /// They are not in this report, but its files could not have shown them.
  std::vector<std::string> unchecked;
};

struct Report {
  const ir::Fabric &fabric;
  const Survey &survey;
  const SourceManager &sources;
  const Selection &selection;
  const Verification &result;
  std::optional<ChangesSince> since = std::nullopt;
  ir::Forwarding forwarding{fabric};
};

/// Compares with what `writeJson` has written before. Nothing after an error.
std::optional<ChangesSince>
compareWithEarlier(const Report &report, FileId earlier, DiagEngine &diags);

/// All that the page of `emit html` shows of the report.
SiteState siteStateOf(const Report &report);

void writeText(const Report &report, llvm::raw_ostream &out);
void writeJson(const Report &report, llvm::raw_ostream &out);
/// A test suite for each network, and a test case for each link.
void writeJUnit(const Report &report, llvm::raw_ostream &out);
/// The acceptance record as CSV, with what the files show filled in.
void writeAcceptance(const Report &report, llvm::raw_ostream &out);
/// An asset file of the GUIDs, names and serial numbers that the files show.
void writeAssets(const Report &report, llvm::raw_ostream &out);

} // namespace fabc::verification
