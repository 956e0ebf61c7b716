// Writes the spec of a fabric that a survey has found.
#pragma once

#include "fabc/Field/VerifyReport.h"

namespace fabc {

struct SiteSpecOptions {
  /// An empty fabric with built-in catalogs, whose switches the spec is to use
  /// where they fit; null for a spec with no parts.
  ir::Fabric *parts = nullptr;
};

struct SiteSpec {
  std::string text;
  /// Where its opening comments end.
  size_t endOfRemarks = 0;
  /// The links that it leaves out.
  std::set<SightingId> skipped;
};

/// Warns of each link that a spec cannot hold, and lists it in a comment.
SiteSpec writeSiteSpec(const Survey &survey, const SourceManager &sources,
                       const SiteSpecOptions &options, DiagEngine &diags);

/// Does the same for each other link that `report`, which is of this spec and
/// its own files, does not pass.
void explainShortfalls(SiteSpec &spec, const verification::Report &report,
                       DiagEngine &diags);

/// "leaf1.txt:12", with no folder, so that a spec is the same anywhere.
std::string placeInComment(const SourceManager &sources, SourceRange range);

} // namespace fabc
