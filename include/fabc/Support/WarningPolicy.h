// What the caller of a compile wants done with warnings.
#pragma once

#include "fabc/Support/Diagnostics.h"

namespace fabc {

struct WarningPolicy {
  std::vector<const DiagCode *> allowed, denied;
  /// Makes errors of those that neither the lists nor the spec name.
  bool deniesOthers = false;

  void applyTo(DiagEngine &diags) const {
    for (const DiagCode *code : allowed)
      diags.setPolicy(*code, std::nullopt);
    for (const DiagCode *code : denied)
      diags.setPolicy(*code, Severity::Error);
    if (deniesOthers)
      diags.denyWarnings();
  }
};

} // namespace fabc
