#include "Wording.h"

#include "fabc/Emit/Location.h"
#include "fabc/Formats/Xml.h"
#include "fabc/Support/DiagPrinter.h"
#include "fabc/Support/Utf8.h"

#include "llvm/Support/JSON.h"

#include <map>

#include <fmt/ranges.h>

namespace fabc::verification {
namespace {

/// It changes only if a member is removed or comes to mean something else.
constexpr unsigned formatVersion = 1;

Verdict verdictOf(const Report &report, const Repair &repair) {
  return report.result.findings[repair.findings.front()].verdict;
}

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
      });
      json.attribute("correct_by_guess", report.result.correctByGuess);
      json.attributeArray("files", [&] {
        for (const Capture &capture : report.survey.captures)
          json.object([&] { writeFile(capture); });
      });
      json.attributeArray("notes", [&] {
        for (const std::string &note : report.result.notes)
          json.value(asUtf8(note));
      });
      json.attributeArray("repairs", [&] {
        for (const Repair &repair : report.result.repairs)
          json.object([&] { writeRepair(repair); });
      });
    });
  }

private:
  void text(llvm::StringRef key, llvm::StringRef value) {
    if (value.empty())
      json.attribute(key, nullptr);
    else
      json.attribute(key, asUtf8(value));
  }

  void writeFile(const Capture &capture) {
    text("name", report.sources.nameOf(capture.file));
    text("format", capture.format);
    json.attribute("links", capture.links);
    json.attribute("internal_links", capture.internalLinks);
  }

  void writeRepair(const Repair &repair) {
    text("class", spelling(verdictOf(report, repair)));
    text("action", describe(report, repair));
    json.attribute("rests_on_guess",
                   llvm::any_of(repair.findings, [&](uint32_t index) {
                     return report.result.findings[index].restsOnGuess();
                   }));
    json.attributeArray("links", [&] {
      for (const uint32_t index : repair.findings)
        json.object([&] { writeFinding(report.result.findings[index]); });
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

struct Suite {
  std::vector<uint32_t> findings;
  size_t failures = 0, skipped = 0;

  void add(uint32_t index, Verdict verdict) {
    findings.push_back(index);
    if (verdict == Verdict::Unchecked)
      ++skipped;
    else if (verdict != Verdict::Correct)
      ++failures;
  }
};

void writeTestCase(const Report &report, llvm::StringRef suite,
                   const Finding &finding, llvm::StringRef action,
                   llvm::raw_ostream &out) {
  const std::string name =
      isSet(finding.link)
          ? report.fabric.labelOf(report.fabric.links[finding.link])
          : describe(report, finding.found[0]) + " to " +
                describe(report, finding.found[1]);
  out << "    <testcase classname=\"" << XmlText{suite} << "\" name=\""
      << XmlText{name};
  if (finding.verdict == Verdict::Correct) {
    out << "\"/>\n";
    return;
  }
  out << "\">\n      ";
  if (finding.verdict == Verdict::Unchecked)
    out << "<skipped message=\"the files could not have seen this link\"/>";
  else
    out << "<failure type=\"" << spelling(finding.verdict) << "\" message=\""
        << XmlText{action} << "\">" << XmlText{describe(report, finding)}
        << "</failure>";
  out << "\n    </testcase>\n";
}

} // namespace

void writeText(const Report &report, llvm::raw_ostream &out) {
  const Verification &result = report.result;
  for (const Repair &repair : result.repairs) {
    print(out, "{}: {}\n", spelling(verdictOf(report, repair)),
          printable(describe(report, repair)));
    if (!standsAlone(repair))
      for (const uint32_t index : repair.findings)
        print(out, "  {}\n",
              printable(describe(report, result.findings[index])));
  }
  for (const std::string &note : result.notes)
    print(out, "note: {}\n", printable(note));

  std::vector<std::string> counts;
  for (const Verdict verdict : countedVerdicts)
    if (verdict != Verdict::Unchecked || result.count(verdict) > 0)
      counts.push_back(fmt::format("{} {}", grouped(result.count(verdict)),
                                   spelling(verdict)));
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

void writeJUnit(const Report &report, llvm::raw_ostream &out) {
  const ir::Fabric &fabric = report.fabric;
  const std::vector<Finding> &findings = report.result.findings;
  const Actions actions(report);

  Suite all;
  std::map<ir::NetworkId, Suite> suites;
  for (const auto &[index, finding] : llvm::enumerate(findings)) {
    if (finding.verdict == Verdict::Excluded)
      continue;
    all.add(index, finding.verdict);
    suites[isSet(finding.link) ? fabric.networkOf(fabric.links[finding.link])
                               : ir::NetworkId::None]
        .add(index, finding.verdict);
  }

  const auto writeCounts = [&](const Suite &suite) {
    print(out, "\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\">\n",
          suite.findings.size(), suite.failures, suite.skipped);
  };
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
         "<testsuites name=\"fabc verify";
  writeCounts(all);
  for (const auto &[network, suite] : suites) {
    const llvm::StringRef name =
        isSet(network) ? fabric.nameOf(network) : "not in the design";
    out << "  <testsuite name=\"" << XmlText{name};
    writeCounts(suite);
    for (const uint32_t index : suite.findings)
      writeTestCase(report, name, findings[index], actions.of(index), out);
    out << "  </testsuite>\n";
  }
  out << "</testsuites>\n";
}

} // namespace fabc::verification
