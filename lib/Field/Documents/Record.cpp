// The observed columns of the acceptance record.
#include "Wording.h"

#include "fabc/Formats/Table.h"
#include "fabc/Handover/Acceptance.h"

namespace fabc::verification {
namespace {

/// What the ports of a link say, whether or not the link itself was seen.
Observation readingsOf(const Report &report, ir::LinkId link) {
  const Verification &result = report.result;
  Observation seen;
  if (!result.contents.empty())
    for (const size_t side : {0, 1}) {
      seen.parts[side] = report.survey.names[result.contents[link].parts[side]];
      seen.serials[side] =
          report.survey.names[result.contents[link].serials[side]];
    }
  if (result.health.empty())
    return seen;
  const auto asCount = [](std::optional<uint64_t> count) {
    return count
               ? std::optional<int64_t>(std::min<uint64_t>(*count, UINT32_MAX))
               : std::nullopt;
  };
  const Health &health = result.health[link];
  seen.errors = asCount(health.symbolErrors);
  seen.linkDowns = asCount(health.linkDowns);
  if (health.ber)
    seen.ber = fmt::format("{}", *health.ber);
  return seen;
}

Observation observe(const Report &report, const Finding &finding,
                    llvm::StringRef action) {
  Observation seen = readingsOf(report, finding.link);
  seen.notes = action;
  if (finding.verdict == Verdict::Unchecked)
    return seen;
  seen.wiring =
      spelling(finding.verdict == Verdict::Degraded ? Verdict::Correct
                                                    : finding.verdict);
  if (!isSet(finding.sighting))
    return seen;

  for (const Place &place : finding.found)
    if (seen.notes.empty() && place.isGuess && place.isExact())
      seen.notes =
          "this rests on the guess that " + describeGuess(report, place);

  // A cut sheet says where a cable is, not that it carries anything.
  const Sighting &sighting = report.survey.sightings[finding.sighting];
  if (sighting.errors > 0)
    seen.errors = std::max<int64_t>(seen.errors.value_or(0), sighting.errors);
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

  const bool hasReadings =
      !report.result.health.empty() ||
      llvm::any_of(report.result.contents, [](const LinkContents &held) {
        return isSet(held.parts[0]) || isSet(held.parts[1]);
      });

  const EmitOptions options;
  const EmitInput input{report.fabric, report.sources, report.selection,
                        options};
  writeCsv(out, [&](Table &table) {
    fillAcceptance(
        input, table,
        [&](ir::LinkId link) {
          return observe(report, findings[indexOf(link)],
                         actions.of(indexOf(link)));
        },
        hasReadings);
  });
}

} // namespace fabc::verification
