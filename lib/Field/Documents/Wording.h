// Findings and repairs in an installer's words.
#pragma once

#include "fabc/Field/VerifyReport.h"

#include <deque>

namespace fabc::verification {

/// The design's names where it has them, else the file's.
std::string deviceNameOf(const Report &report, const Place &place);
std::string portNameOf(const Report &report, const Place &place);
/// "L1-1 J01-A".
std::string describe(const Report &report, const Place &place);

/// "mlx5_0 is S1 N1", for a place that is a guess.
std::string describeGuess(const Report &report, const Place &place);

/// "200G (4xHDR)"; empty if it is not known.
std::string speedSeen(const Report &report, const Finding &finding);

/// What is the matter with one link, led by its label if it has one.
std::string describe(const Report &report, const Finding &finding);

/// What to do, and in which racks.
std::string describe(const Report &report, const Repair &repair);

/// "missing", "wrong part": the class of fault that a repair mends.
llvm::StringRef classOf(const Report &report, const Repair &repair);

/// " (L1-1 in C1-08 U40)", for those of the devices that have a place.
std::string racksOf(const ir::Fabric &fabric,
                    llvm::ArrayRef<ir::DeviceId> devices);

// In PartWording.cpp.

/// "switch", "module", "cable".
llvm::StringRef spelling(WrongPart::Kind kind);
/// "J01", or on a host the adapter: "N1". Empty for a switch.
std::string cageNameOf(const ir::Fabric &fabric, const ir::Endpoint &at);
/// "L1 J01".
std::string describeCage(const ir::Fabric &fabric, const ir::Endpoint &at);
/// Of a repair of the kind `Replace`.
std::string describeReplacing(const Report &report, const Repair &repair);

/// What `describe` says of the repairs that each finding is in.
class Actions {
public:
  explicit Actions(const Report &report);
  /// Empty for a finding that is no fault.
  llvm::StringRef of(size_t finding) const { return byFinding[finding]; }

private:
  std::deque<std::string> texts;
  std::vector<llvm::StringRef> byFinding;
};

/// Whether the repair says all that there is to say of its links.
bool standsAlone(const Repair &repair);

/// "leaf1.json:12".
std::string sourceOf(const Report &report, const Finding &finding);

} // namespace fabc::verification
