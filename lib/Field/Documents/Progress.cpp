#include "Progress.h"

#include "Wording.h"

#include "fabc/IR/Floor.h"

namespace fabc::verification {
namespace {

LinkStanding standingOf(Verdict verdict) {
  switch (verdict) {
  case Verdict::Correct:
    return LinkStanding::Correct;
  case Verdict::Miswired:
  case Verdict::Unexpected:
    return LinkStanding::Miswired;
  case Verdict::Missing:
    return LinkStanding::Missing;
  case Verdict::Degraded:
    return LinkStanding::Degraded;
  case Verdict::Unidentified:
    return LinkStanding::Unidentified;
  case Verdict::Unchecked:
  case Verdict::Excluded:
    break;
  }
  return LinkStanding::Unchecked;
}

} // namespace

Store<ir::LinkId, LinkStanding> standingsOf(const Report &report) {
  Store<ir::LinkId, LinkStanding> standings;
  for (const ir::LinkId link : report.fabric.links.ids())
    standings.add(standingOf(report.result.findings[indexOf(link)].verdict));
  for (const Repair &repair : report.result.repairs)
    if (repair.kind == Repair::Kind::Replace ||
        repair.kind == Repair::Kind::Service)
      for (const uint32_t index : repair.findings) {
        LinkStanding &standing = standings[ir::LinkId{index}];
        standing = std::max(standing, repair.kind == Repair::Kind::Replace
                                          ? LinkStanding::WrongPart
                                          : LinkStanding::Unhealthy);
      }
  return standings;
}

std::vector<RackProgress> progressByRack(const Report &report) {
  const ir::Fabric &fabric = report.fabric;
  if (!fabric.floor)
    return {};
  const Store<ir::LinkId, LinkStanding> standings = standingsOf(report);
  std::vector<RackProgress> racks;
  for (const ir::Rack &rack : fabric.floor->racks)
    racks.push_back({rack.device});
  for (const ir::LinkId id : fabric.links.ids()) {
    const ir::RackId a = ir::homeOf(fabric, fabric.links[id].a().device),
                     b = ir::homeOf(fabric, fabric.links[id].b().device);
    for (const ir::RackId home : {a, a == b ? ir::RackId::None : b}) {
      if (!isSet(home) || !report.result.isSelected(id))
        continue;
      RackProgress &rack = racks[indexOf(home)];
      ++rack.links;
      rack.done += standings[id] == LinkStanding::Correct ? 1 : 0;
      rack.missing += standings[id] == LinkStanding::Missing ? 1 : 0;
      rack.unchecked += standings[id] == LinkStanding::Unchecked ? 1 : 0;
    }
  }
  llvm::erase_if(racks,
                 [](const RackProgress &rack) { return rack.links == 0; });
  return racks;
}

std::vector<std::string> describeProgress(const Report &report) {
  const std::vector<RackProgress> racks = progressByRack(report);
  std::vector<std::string> lines;
  size_t done = 0;
  for (const RackProgress &rack : racks) {
    done += rack.done == rack.links ? 1 : 0;
    if (rack.missing + rack.faulty() == 0)
      continue;
    std::string &line = lines.emplace_back(fmt::format(
        "rack {}: {} of {} done", ir::rackWithHall(report.fabric, rack.rack),
        grouped(rack.done), counted(rack.links, "link")));
    for (const auto &[count, word] : {std::pair(rack.missing, "missing"),
                                      {rack.faulty(), "faulty"},
                                      {rack.unchecked, "unchecked"}})
      if (count > 0)
        line += fmt::format(", {} {}", grouped(count), word);
  }
  if (!lines.empty())
    lines.push_back(fmt::format("racks: {} of {} done", grouped(done),
                                grouped(racks.size())));
  return lines;
}

std::vector<std::string> describe(const ChangesSince &since,
                                  const Verification &result) {
  constexpr size_t mostNamed = 20;
  std::vector<std::string> lines = {fmt::format(
      "since {}: {} mended, {} new, {} as before; correct links went from {} "
      "to {}",
      since.report, grouped(since.mended.size()), grouped(since.added.size()),
      grouped(since.remaining), grouped(since.correctBefore),
      grouped(result.count(Verdict::Correct)))};
  for (const auto &[faults, words] : {std::pair(&since.mended, "mended"),
                                      {&since.added, "new"},
                                      {&since.unchecked, "not checked again"}})
    if (!faults->empty())
      lines.push_back(
          fmt::format("  {}: {}", words, listed(*faults, "and", mostNamed)));
  return lines;
}

SiteState siteStateOf(const Report &report) {
  const Verification &result = report.result;
  SiteState state;
  for (const Verdict verdict : countedVerdicts)
    state.counts.emplace_back(spelling(verdict), result.count(verdict));
  state.counts.emplace_back("wrong parts", result.wrongParts.size());
  state.counts.emplace_back("unhealthy", result.unhealthy);
  state.links = standingsOf(report);
  state.racks = progressByRack(report);
  state.notes = result.notes;
  if (report.since)
    state.changes = describe(*report.since, result);
  for (const Repair &repair : result.repairs) {
    SiteState::SiteJob &job = state.jobs.emplace_back();
    job.kind = classOf(report, repair);
    job.action = describe(report, repair);
    for (const uint32_t index : repair.findings)
      if (isSet(result.findings[index].link))
        job.links.push_back(result.findings[index].link);
  }
  return state;
}

} // namespace fabc::verification
