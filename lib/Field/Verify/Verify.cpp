#include "VerifySteps.h"

#include "fabc/IR/Forwarding.h"
#include "fabc/Support/Codes/Inputs.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

namespace fabc::verification {
namespace {

void requireReporters(const ir::Fabric &fabric, const Survey &survey,
                      const Identities &identities, DiagEngine &diags,
                      std::vector<std::string> &notes) {
  Store<SeenNodeId, bool> hasLinks(survey.nodes.size());
  for (const Sighting &sighting : survey.sightings)
    hasLinks[sighting.ends[0].node] = true;
  Store<SeenNodeId, bool> hasReadings(survey.nodes.size());
  for (const PortReading &reading : survey.readings)
    hasReadings[reading.at.node] = true;
  for (const SeenNodeId id : survey.nodes.ids()) {
    const SeenNode &node = survey.nodes[id];
    const Capture &capture = survey.captures[node.capture];
    if (capture.scope != Capture::Scope::Neighbours ||
        !(node.isListed || hasReadings[id]) || isSet(identities.devices[id]))
      continue;
    const llvm::StringRef name = survey.names[node.name];
    if (!hasLinks[id] && !hasReadings[id]) {
      notes.push_back(fmt::format("{}: `{}` lists no neighbours, and is not in "
                                  "the design",
                                  survey.sources->nameOf(capture.file), name));
      continue;
    }
    DiagBuilder diag =
        diags.report(diag::UnknownReporter, {capture.file, 0, 0},
                     "this file is read as the {} of "
                     "`{}`, which is not in the design",
                     hasLinks[id] ? "neighbours" : "modules", name);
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

void judgeSpeeds(const ir::Fabric &fabric, const Survey &survey,
                 const VerifyOptions &options, Verification &result) {
  size_t unknown = 0;
  for (Finding &finding : result.findings) {
    if (finding.verdict != Verdict::Correct)
      continue;
    const ir::Link &link = fabric.links[finding.link];
    const Sighting &sighting = survey.sightings[finding.sighting];
    if (sighting.errors > options.limits.symbolErrors.value_or(0) ||
        (!options.ignoresSpeed && isDegraded(fabric, link, sighting)))
      finding.verdict = Verdict::Degraded;
    else if (!options.ignoresSpeed && !sighting.speed && fabric.speedOf(link))
      ++unknown;
  }
  if (unknown > 0)
    result.notes.push_back(
        fmt::format("not checked: the speed of {}, which the files do not give",
                    counted(unknown, "link")));
}

/// A link that is right but for the names of its devices is a fault of theirs.
void blameNames(std::vector<Finding> &findings) {
  for (Finding &finding : findings)
    if (finding.verdict == Verdict::Correct &&
        (isSet(finding.found[0].calledAs) ||
         isSet(finding.found[1].calledAs))) {
      finding.verdict = Verdict::Miswired;
      finding.isMisnamed = true;
    }
}

/// Every device has a management cable, whether or not the design shows them.
void excludeManagement(const ir::Fabric &fabric, const Survey &survey,
                       const Selection &selection, Verification &result) {
  const auto strays = llvm::drop_begin(result.findings, fabric.links.size());
  if (strays.empty())
    return;
  const ir::Forwarding forwarding(fabric);
  // With no part to say so, a port is known by its name.
  const auto isManagement = [&](const ir::Endpoint &end, llvm::StringRef name) {
    if (isSet(end.port) && fabric.ports[end.port].type)
      return fabric.ports[end.port].isManagement();
    const std::string word = name.take_until(llvm::isDigit).lower();
    return llvm::is_contained(
               {"mgmt", "management", "ma", "bmc", "ipmi", "me", "fxp"},
               word) ||
           (name == "eth0" && forwarding.has(end.device));
  };
  for (const ir::Link &link : fabric.links)
    for (const ir::End &end : link.ends)
      if (isManagement(end, fabric.ports[end.port].name) &&
          selection.has(fabric, link))
        return;

  std::vector<std::string> ports;
  for (Finding &finding : strays)
    for (const Place &place : finding.found)
      if (const llvm::StringRef name = survey.names[place.seen.port];
          finding.verdict != Verdict::Excluded && place.hasDevice() &&
          isManagement(place.at, name)) {
        finding.verdict = Verdict::Excluded;
        ports.push_back(
            fmt::format("{} {}", fabric.nameOf(place.at.device), name));
      }
  if (!ports.empty())
    result.notes.push_back(
        fmt::format("not checked: {}, in {}, since the design has none{}",
                    counted(ports.size(), "management cable"), listed(ports),
                    selection.isWhole() ? "" : " in what is selected"));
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
  result.notes = survey.notes;
  Identities identities = identify(fabric, survey, result.notes);
  requireReporters(fabric, survey, identities, diags, result.notes);
  requireWholeLinks(fabric, survey, identities, diags);
  if (llvm::none_of(identities.devices, isSet<ir::DeviceId>))
    result.notes.emplace_back("no device in these files has a name, `hostname` "
                              "or `guid` of the design");

  matchOpenEnds(fabric, survey, identities);
  findMisnamed(fabric, identities);
  settleReadings(survey, identities);

  result.findings =
      matchLinks(fabric, survey, identities, options, result.notes);
  settleLayouts(fabric, survey, result.findings);
  blameNames(result.findings);
  applySelection(fabric, options.selection, result.findings);
  excludeManagement(fabric, survey, options.selection, result);
  judgeSpeeds(fabric, survey, options, result);
  findMissing(fabric, survey, identities, options, result);
  noteSilentBmcs(fabric, survey, result);

  for (const Finding &finding : result.findings) {
    ++result.counts[static_cast<size_t>(finding.verdict)];
    if (finding.verdict == Verdict::Correct && finding.restsOnGuess())
      ++result.correctByGuess;
  }
  result.repairs = planRepairs(fabric, survey, identities, result.findings);
  findWrongParts(fabric, survey, identities, options, result);
  judgeHealth(fabric, survey, identities, options, result);
  return result;
}

} // namespace fabc::verification
