// The observed columns of the acceptance record.
#include "Wording.h"

#include "fabc/Formats/Table.h"
#include "fabc/Handover/Acceptance.h"

namespace fabc::verification {
namespace {

Observation observe(const Report &report, const Finding &finding,
                    const Repair *repair) {
  Observation seen;
  if (finding.verdict == Verdict::Unchecked)
    return seen;
  seen.wiring =
      spelling(finding.verdict == Verdict::Degraded ? Verdict::Correct
                                                    : finding.verdict);
  if (repair)
    seen.notes = describe(report, *repair);
  if (!isSet(finding.sighting))
    return seen;

  // A cut sheet says where a cable is, not that it carries anything.
  const Sighting &sighting = report.survey.sightings[finding.sighting];
  if (report.survey.captureOf(sighting).scope == Capture::Scope::Sheet)
    return seen;
  seen.link = "up";
  if (sighting.speed)
    seen.speed = sighting.speed.str();
  return seen;
}

} // namespace

void writeAcceptance(const Report &report, llvm::raw_ostream &out) {
  const std::vector<Finding> &findings = report.result.findings;
  std::vector<const Repair *> repairOf(findings.size());
  for (const Repair &repair : report.result.repairs)
    for (const uint32_t index : repair.findings)
      repairOf[index] = &repair;

  const EmitOptions options;
  const EmitInput input{report.fabric, report.sources, report.selection,
                        options};
  writeCsv(out, [&](Table &table) {
    fillAcceptance(input, table, [&](ir::LinkId link) {
      return observe(report, findings[indexOf(link)], repairOf[indexOf(link)]);
    });
  });
}

} // namespace fabc::verification
