#include "Progress.h"
#include "Wording.h"

#include "fabc/Emit/Location.h"
#include "fabc/IR/Floor.h"
#include "fabc/Support/DiagPrinter.h"
#include "fabc/Support/Utf8.h"

#include "llvm/Support/JSON.h"

#include <fmt/ranges.h>

namespace fabc::verification {
namespace {

/// It changes only if a member is removed or comes to mean something else.
constexpr unsigned formatVersion = 1;

class JsonReport {
public:
  JsonReport(const Report &source, llvm::raw_ostream &out)
      : report(source), fabric(source.fabric), json(out, 2) {}

  void write() {
    json.object([&] {
      json.attribute("version", formatVersion);
      json.attributeObject("summary", [&] {
        for (const Verdict verdict : countedVerdicts)
          json.attribute(spelling(verdict), report.result.count(verdict));
        json.attribute("wrong_parts", report.result.wrongParts.size());
        json.attribute("unhealthy", report.result.unhealthy);
      });
      json.attribute("correct_by_guess", report.result.correctByGuess);
      json.attributeArray("files", [&] {
        for (const Capture &capture : report.survey.captures)
          json.object([&] { writeFile(capture); });
      });
      texts("notes", report.result.notes);
      json.attributeArray("repairs", [&] {
        for (const Repair &repair : report.result.repairs)
          json.object([&] { writeRepair(repair); });
      });
      json.attributeArray("limits", [&] {
        for (const HealthRule &rule : report.result.rules)
          json.object([&] { writeRule(rule); });
      });
      json.attributeArray("racks", [&] {
        for (const RackProgress &rack : progressByRack(report))
          json.object([&] { writeRack(rack); });
      });
      if (report.since)
        json.attributeObject("since", [&] { writeChanges(*report.since); });
    });
  }

private:
  void text(llvm::StringRef key, llvm::StringRef value) {
    if (value.empty())
      json.attribute(key, nullptr);
    else
      json.attribute(key, asUtf8(value));
  }

  void texts(llvm::StringRef key, llvm::ArrayRef<std::string> values) {
    json.attributeArray(key, [&] {
      for (const std::string &value : values)
        json.value(asUtf8(value));
    });
  }

  /// With the fewest digits that give the number back.
  void figure(llvm::StringRef key, std::optional<double> value) {
    json.attributeBegin(key);
    json.rawValue(value ? fmt::format("{}", *value) : "null");
    json.attributeEnd();
  }

  void writeRule(const HealthRule &rule) {
    text("name", rule.key);
    figure("limit", rule.most);
    text("origin", rule.origin);
  }

  void writeRack(const RackProgress &rack) {
    text("rack", ir::rackWithHall(fabric, rack.rack));
    json.attribute("links", rack.links);
    json.attribute("done", rack.done);
    json.attribute("missing", rack.missing);
    json.attribute("faulty", rack.faulty());
    json.attribute("unchecked", rack.unchecked);
  }

  void writeChanges(const ChangesSince &since) {
    text("report", since.report);
    json.attribute("correct_before", since.correctBefore);
    json.attribute("remaining", since.remaining);
    texts("mended", since.mended);
    texts("new", since.added);
    texts("unchecked", since.unchecked);
  }

  void writePart(const WrongPart &part) {
    text("kind", spelling(part.kind));
    text("device", fabric.nameOf(part.at.device));
    text("cage", cageNameOf(fabric, part.at));
    text("label", part.links.empty()
                      ? ""
                      : fabric.labelOf(fabric.links[part.links.front()]));
    text("designed", part.designed->name);
    text("found", part.found);
    if (part.fitness.answer == Fitness::Answer::NotKnown)
      json.attribute("would_work", nullptr);
    else
      json.attribute("would_work", part.fitness.isYes());
    text("reason", part.fitness.reason);
    text("source", report.survey.lineOf(part.range));
  }

  void writeHealth(const Health &health) {
    json.attribute("symbol_errors", health.symbolErrors);
    json.attribute("link_downs", health.linkDowns);
    figure("ber", health.ber);
    figure("raw_ber", health.rawBer);
  }

  void writeFile(const Capture &capture) {
    text("name", report.sources.nameOf(capture.file));
    text("format", capture.format);
    json.attribute("links", capture.links);
    json.attribute("internal_links", capture.internalLinks);
    json.attribute("ports", capture.ports);
    json.attribute("modules", capture.modules);
  }

  void writeRepair(const Repair &repair) {
    text("class", repair.kind == Repair::Kind::Replace
                      ? "wrong_parts"
                      : classOf(report, repair));
    text("action", describe(report, repair));
    json.attribute("rests_on_guess",
                   llvm::any_of(repair.findings, [&](uint32_t index) {
                     return report.result.findings[index].restsOnGuess();
                   }));
    json.attributeArray("links", [&] {
      for (const uint32_t index : repair.findings)
        json.object([&] { writeFinding(report.result.findings[index]); });
    });
    if (repair.kind == Repair::Kind::Replace)
      json.attributeArray("parts", [&] {
        for (const uint32_t index : repair.parts)
          json.object([&] { writePart(report.result.wrongParts[index]); });
      });
    if (repair.kind == Repair::Kind::Service)
      json.attributeObject("health", [&] {
        writeHealth(report.result.health[ir::LinkId{repair.findings.front()}]);
        json.attributeArray("shown_by", [&] {
          for (const HealthGauge &gauge : repair.gauges)
            json.object([&] {
              text("figure", gauge.figure);
              text("end", gauge.side == 0 ? "a" : "b");
            });
        });
      });
  }

  void writeFinding(const Finding &finding) {
    if (isSet(finding.link))
      json.attributeObject("expected",
                           [&] { writeExpected(fabric.links[finding.link]); });
    else
      json.attribute("expected", nullptr);
    if (isSet(finding.sighting))
      json.attributeObject("observed", [&] { writeObserved(finding); });
    else
      json.attribute("observed", nullptr);
  }

  void writeEnd(llvm::StringRef side, ir::DeviceId device, llvm::StringRef name,
                llvm::StringRef port) {
    llvm::SmallString<32> location;
    if (isSet(device))
      appendLocation(location, fabric, device);
    text(side.str() + "_device", name);
    text(side.str() + "_port", port);
    text(side.str() + "_location", location);
  }

  void writeExpected(const ir::Link &link) {
    text("label", fabric.labelOf(link));
    text("network", fabric.nameOf(fabric.networkOf(link)));
    text("speed", fabric.speedOf(link) ? fabric.speedOf(link).str() : "");
    for (const auto &[side, end] : llvm::zip(sides, link.ends))
      writeEnd(side, end.device, fabric.nameOf(end.device),
               fabric.portNameOf(end));
  }

  void writeObserved(const Finding &finding) {
    const Sighting &sighting = report.survey.sightings[finding.sighting];
    text("source", sourceOf(report, finding));
    text("speed", sighting.speed ? sighting.speed.str() : "");
    text("rate", report.survey.names[sighting.rate]);
    for (const auto &[side, place] : llvm::zip(sides, finding.found)) {
      writeEnd(side, place.at.device,
               finding.isMisnamed && isSet(place.calledAs)
                   ? fabric.nameOf(place.calledAs).str()
                   : deviceNameOf(report, place),
               portNameOf(report, place));
      const uint64_t guid = report.survey.nodes[place.seen.node].guid;
      text(side.str() + "_guid", guid ? ir::spellGuid(guid) : "");
    }
  }

  static constexpr std::array<llvm::StringRef, 2> sides = {"a", "b"};

  const Report &report;
  const ir::Fabric &fabric;
  llvm::json::OStream json;
};

} // namespace

void writeText(const Report &report, llvm::raw_ostream &out) {
  const Verification &result = report.result;
  for (const Repair &repair : result.repairs) {
    print(out, "{}: {}\n", classOf(report, repair),
          printable(describe(report, repair)));
    if (!standsAlone(repair))
      for (const uint32_t index : repair.findings)
        print(out, "  {}\n",
              printable(describe(report, result.findings[index])));
    if (repair.parts.size() > 1)
      for (const uint32_t index : repair.parts) {
        const ir::Endpoint &at = result.wrongParts[index].at;
        print(out, "  {}\n",
              printable(describeCage(report.fabric, at) +
                        racksOf(report.fabric, {at.device})));
      }
  }
  for (const std::string &line : describeProgress(report))
    print(out, "{}\n", printable(line));
  if (report.since)
    for (const std::string &line : describe(*report.since, result))
      print(out, "{}\n", printable(line));
  for (const std::string &note : result.notes)
    print(out, "note: {}\n", printable(note));

  std::vector<std::string> counts;
  for (const Verdict verdict : countedVerdicts)
    if (verdict != Verdict::Unchecked || result.count(verdict) > 0)
      counts.push_back(fmt::format("{} {}", grouped(result.count(verdict)),
                                   spelling(verdict)));
  if (!result.wrongParts.empty())
    counts.push_back(counted(result.wrongParts.size(), "wrong part"));
  if (result.unhealthy > 0)
    counts.push_back(fmt::format("{} unhealthy", grouped(result.unhealthy)));
  print(out, "{}{}\n", fmt::join(counts, ", "),
        result.correctByGuess == 0
            ? ""
            : fmt::format("; {} of the correct by a guess",
                          grouped(result.correctByGuess)));
}

void writeJson(const Report &report, llvm::raw_ostream &out) {
  JsonReport(report, out).write();
  out << '\n';
}

} // namespace fabc::verification
