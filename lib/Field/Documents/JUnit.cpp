// The report as test results, for a build server.
#include "Progress.h"
#include "Wording.h"

#include "fabc/Formats/Xml.h"

namespace fabc::verification {
namespace {

struct Suite {
  std::vector<uint32_t> findings;
  size_t failures = 0, skipped = 0;

  void add(uint32_t index, Verdict verdict, bool hasRepair) {
    findings.push_back(index);
    if (hasRepair)
      ++failures;
    else if (verdict == Verdict::Unchecked)
      ++skipped;
  }
};

void writeTestCase(const Report &report, llvm::StringRef suite,
                   const Finding &finding, llvm::StringRef action,
                   LinkStanding standing, llvm::raw_ostream &out) {
  const std::string name =
      isSet(finding.link)
          ? report.fabric.labelOf(report.fabric.links[finding.link])
          : describe(report, finding.found[0]) + " to " +
                describe(report, finding.found[1]);
  out << "    <testcase classname=\"" << XmlText{suite} << "\" name=\""
      << XmlText{name};
  if (action.empty() && finding.verdict == Verdict::Correct) {
    out << "\"/>\n";
    return;
  }
  out << "\">\n      ";
  if (action.empty())
    out << "<skipped message=\"the files could not have seen this link\"/>";
  else
    out << "<failure type=\""
        << (standing == LinkStanding::WrongPart   ? "wrong_parts"
            : standing == LinkStanding::Unhealthy ? "unhealthy"
                                                  : spelling(finding.verdict))
        << "\" message=\"" << XmlText{action} << "\">"
        << XmlText{describe(report, finding)} << "</failure>";
  out << "\n    </testcase>\n";
}

} // namespace

void writeJUnit(const Report &report, llvm::raw_ostream &out) {
  const ir::Fabric &fabric = report.fabric;
  const std::vector<Finding> &findings = report.result.findings;
  const Actions actions(report);
  const Store<ir::LinkId, LinkStanding> standings = standingsOf(report);

  Suite all;
  std::map<ir::NetworkId, Suite> suites;
  for (const auto &[index, finding] : llvm::enumerate(findings)) {
    if (finding.verdict == Verdict::Excluded)
      continue;
    all.add(index, finding.verdict, !actions.of(index).empty());
    suites[isSet(finding.link) ? fabric.networkOf(fabric.links[finding.link])
                               : ir::NetworkId::None]
        .add(index, finding.verdict, !actions.of(index).empty());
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
      writeTestCase(report, name, findings[index], actions.of(index),
                    isSet(findings[index].link)
                        ? standings[findings[index].link]
                        : LinkStanding::Miswired,
                    out);
    out << "  </testsuite>\n";
  }
  out << "</testsuites>\n";
}

} // namespace fabc::verification
