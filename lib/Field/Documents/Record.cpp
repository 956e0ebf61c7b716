// The observed columns of the acceptance record.
#include "Wording.h"

#include "fabc/Formats/Table.h"
#include "fabc/Handover/Acceptance.h"

namespace fabc::verification {
namespace {

Observation observe(const Report &report, const Finding &finding,
                    llvm::StringRef action) {
  Observation seen;
  if (finding.verdict == Verdict::Unchecked)
    return seen;
  seen.wiring =
      spelling(finding.verdict == Verdict::Degraded ? Verdict::Correct
                                                    : finding.verdict);
  seen.notes = action;
  if (!isSet(finding.sighting))
    return seen;

  for (const Place &place : finding.found)
    if (seen.notes.empty() && place.isGuess && place.isExact())
      seen.notes =
          "this rests on the guess that " + describeGuess(report, place);

  // A cut sheet says where a cable is, not that it carries anything.
  const Sighting &sighting = report.survey.sightings[finding.sighting];
  if (sighting.errors > 0)
    seen.errors = sighting.errors;
  if (sighting.state == LinkState::Unknown)
    return seen;
  seen.link = spelling(sighting.state);
  if (sighting.speed)
    seen.speed = sighting.speed.str();
  return seen;
}

} // namespace

void writeAcceptance(const Report &report, llvm::raw_ostream &out) {
  const std::vector<Finding> &findings = report.result.findings;
  const Actions actions(report);

  const EmitOptions options;
  const EmitInput input{report.fabric, report.sources, report.selection,
                        options};
  writeCsv(out, [&](Table &table) {
    fillAcceptance(input, table, [&](ir::LinkId link) {
      return observe(report, findings[indexOf(link)],
                     actions.of(indexOf(link)));
    });
  });
}

} // namespace fabc::verification
