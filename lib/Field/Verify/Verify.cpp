#include "VerifySteps.h"

#include "fabc/Support/Codes/Inputs.h"

#include "llvm/ADT/DenseSet.h"

namespace fabc::verification {
namespace {

void requireReporters(const ir::Fabric &fabric, const Survey &survey,
                      const Identities &identities, DiagEngine &diags) {
  for (const SeenNodeId id : survey.nodes.ids()) {
    const SeenNode &node = survey.nodes[id];
    const Capture &capture = survey.captures[node.capture];
    if (capture.scope != Capture::Scope::Neighbours || !node.isListed ||
        isSet(identities.devices[id]))
      continue;
    const llvm::StringRef name = survey.names[node.name];
    DiagBuilder diag = diags.report(diag::UnknownReporter, {capture.file, 0, 0},
                                    "this file is read as the neighbours of "
                                    "`{}`, which is not in the design",
                                    name);
    if (!diag)
      continue;
    Speller speller(name);
    for (const ir::DeviceId device : fabric.devices.ids())
      speller.consider(fabric.nameOf(device));
    diag.suggest(speller.best())
        .help("name the file after its device, or pass it as DEVICE=FILE");
  }
}

/// A cord that ends at a panel would read as a link with a stray end.
void requireWholeLinks(const ir::Fabric &fabric, const Survey &survey,
                       const Identities &identities, DiagEngine &diags) {
  for (const Sighting &sighting : survey.sightings)
    for (const SeenEnd &end : sighting.ends)
      if (const ir::DeviceId device = identities.devices[end.node];
          isSet(device) &&
          fabric.devices[device].kind == ir::DeviceKind::Panel) {
        diags
            .report(diag::NotALink, sighting.range,
                    "this row ends at the panel `{}`, so it is not one link "
                    "from end to end",
                    fabric.nameOf(device))
            .help("give a patched link one row, with the devices at its far "
                  "ends");
        return;
      }
}

bool isDegraded(const ir::Fabric &fabric, const ir::Link &link,
                const Sighting &sighting) {
  const Speed designed = fabric.speedOf(link);
  return designed && sighting.speed ? sighting.speed < designed
                                    : sighting.isBelowPar;
}

/// A link outside the selection is still judged if it has strayed into a port
/// that is inside.
void applySelection(const ir::Fabric &fabric, const Selection &selection,
                    std::vector<Finding> &findings) {
  if (selection.isWhole())
    return;
  const Store<ir::DeviceId, bool> isShown = shownDevices(fabric, selection);
  llvm::DenseSet<uint64_t> othersPorts;
  for (const ir::Link &link : fabric.links)
    if (!selection.has(fabric, link))
      for (const ir::End &end : link.ends)
        if (isShown[end.device])
          othersPorts.insert(keyOf(end));
  const auto intrudes = [&](const Place &place) {
    return place.isExact() && isShown[place.at.device] &&
           !othersPorts.contains(keyOf(place.at));
  };
  const auto isSelected = [&](const Finding &finding) {
    const auto &[a, b] = finding.found;
    if (isSet(finding.link))
      return selection.has(fabric, fabric.links[finding.link]) || intrudes(a) ||
             intrudes(b);
    return (!a.hasDevice() && !b.hasDevice()) ||
           (a.hasDevice() && isShown[a.at.device]) ||
           (b.hasDevice() && isShown[b.at.device]);
  };
  for (Finding &finding : findings)
    if (!isSelected(finding))
      finding.verdict = Verdict::Excluded;
}

} // namespace

llvm::StringRef spelling(Verdict verdict) {
  static constexpr llvm::StringLiteral words[] = {
      "correct",  "miswired",     "missing",   "unexpected",
      "degraded", "unidentified", "unchecked", "excluded"};
  return words[static_cast<size_t>(verdict)];
}

std::optional<ir::Side> wrongSideOf(const ir::Fabric &fabric,
                                    const Finding &finding) {
  const ir::Link &link = fabric.links[finding.link];
  if (finding.found[0].is(link.a()))
    return ir::Side::B;
  if (finding.found[1].is(link.b()))
    return ir::Side::A;
  return std::nullopt;
}

Verification verify(ir::Fabric &fabric, const Survey &survey,
                    const VerifyOptions &options, DiagEngine &diags) {
  Verification result;
  const Identities identities = identify(fabric, survey, result.notes);
  requireReporters(fabric, survey, identities, diags);
  requireWholeLinks(fabric, survey, identities, diags);
  if (llvm::none_of(identities.devices, isSet<ir::DeviceId>))
    result.notes.emplace_back("no device in these files has a name, `hostname` "
                              "or `guid` of the design");

  result.findings = matchLinks(fabric, survey, identities, options);
  for (Finding &finding : result.findings)
    if (finding.verdict == Verdict::Correct && !options.ignoresSpeed &&
        isDegraded(fabric, fabric.links[finding.link],
                   survey.sightings[finding.sighting]))
      finding.verdict = Verdict::Degraded;
  applySelection(fabric, options.selection, result.findings);
  findMissing(fabric, survey, identities, options, result);

  for (const Finding &finding : result.findings)
    ++result.counts[static_cast<size_t>(finding.verdict)];
  result.repairs = planRepairs(fabric, survey, identities, result.findings);
  return result;
}

} // namespace fabc::verification
