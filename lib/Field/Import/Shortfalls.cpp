// The lines of a survey that the spec which was made of it would not pass.
#include "Documents/Wording.h"

#include "fabc/Field/SiteSpec.h"
#include "fabc/Support/Codes/Inputs.h"
#include "fabc/Support/DiagPrinter.h"

namespace fabc {

using namespace verification;

void explainShortfalls(SiteSpec &spec, const Report &report,
                       DiagEngine &diags) {
  std::string comments;
  for (const Repair &repair : report.result.repairs) {
    // These are faults of the fabric, not of its spec.
    if (repair.kind == Repair::Kind::Service ||
        repair.kind == Repair::Kind::Replace)
      continue;
    for (const uint32_t index : repair.findings) {
      const Finding &finding = report.result.findings[index];
      if (!isSet(finding.sighting) || spec.skipped.contains(finding.sighting))
        continue;
      const SourceRange range = report.survey.sightings[finding.sighting].range;
      const std::string reason =
          fmt::format("`verify` will find this link {}: {}",
                      spelling(finding.verdict), describe(report, repair));
      diags.report(diag::NotReproduced, range, "{}", reason).counting("link");
      comments +=
          fmt::format("# At {}, {}.\n", placeInComment(report.sources, range),
                      printable(reason));
    }
  }
  spec.text.insert(spec.endOfRemarks, comments);
}

} // namespace fabc
