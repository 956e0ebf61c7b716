// What has changed since an earlier report. Both reports are read as JSON, so
// that a fault is named in just one way.
#include "Captures/JsonView.h"

#include "fabc/Field/VerifyReport.h"

#include "llvm/ADT/StringMap.h"

namespace fabc::verification {
namespace {

using capture::Json;

struct ReportedFault {
  enum class About : uint8_t { Wiring, Stray, Health, Part };

  std::string kind, label;
  /// Of a stray its two devices, and of a part the one that holds it.
  std::array<std::string, 2> devices = {};
  std::vector<HealthGauge> gauges = {}; ///< into the report
};
/// By what is at fault: a label, two ends, or a cage.
using ReportedFaults =
    std::map<std::pair<ReportedFault::About, std::string>, ReportedFault>;
using About = ReportedFault::About;

void addFaults(Json repair, ReportedFaults &faults) {
  const std::string kind = repair["class"].text().str();
  for (const Json part : repair["parts"].elements()) {
    const llvm::StringRef device = part["device"].text(),
                          what = part["kind"].text();
    const std::string place =
        what == "cable" ? part["label"].text().str()
                        : fmt::format("{} {}", device, part["cage"].text());
    faults[{About::Part, llvm::StringRef(place).rtrim().str()}] = {
        "wrong " + what.str(), part["label"].text().str(), {device.str()}};
  }
  if (repair["parts"])
    return;
  for (const Json link : repair["links"].elements()) {
    if (const std::string label = link["expected"]["label"].text().str();
        !label.empty()) {
      ReportedFault &fault =
          faults[{kind == "unhealthy" ? About::Health : About::Wiring, label}];
      fault = {kind, label};
      for (const Json gauge : repair["health"]["shown_by"].elements())
        fault.gauges.push_back(
            {gauge["figure"].text(),
             static_cast<uint8_t>(gauge["end"].text() == "b")});
      continue;
    }
    const Json seen = link["observed"];
    const auto [one, other] = std::minmax(
        {fmt::format("{} {}", seen["a_device"].text(), seen["a_port"].text()),
         fmt::format("{} {}", seen["b_device"].text(), seen["b_port"].text())});
    faults[{About::Stray, fmt::format("{} to {}", one, other)}] = {
        kind,
        {},
        {seen["a_device"].text().str(), seen["b_device"].text().str()}};
  }
}

ReportedFaults faultsOf(Json report) {
  ReportedFaults faults;
  for (const Json repair : report["repairs"].elements())
    addFaults(repair, faults);
  return faults;
}

/// Tells whether the files of this report would have shown a fault.
class Coverage {
public:
  explicit Coverage(const Report &report)
      : fabric(report.fabric), result(report.result),
        isSeen(fabric.devices.idCount()) {
    for (const ir::LinkId link : fabric.links.ids())
      byLabel[fabric.labelOf(fabric.links[link])] = link;
    for (const Finding &finding : result.findings)
      for (const Place &place : finding.found)
        if (place.hasDevice() && finding.verdict != Verdict::Excluded)
          isSeen[place.at.device] = true;
  }

  bool has(About about, const ReportedFault &fault) const {
    if (about == About::Stray)
      return llvm::any_of(fault.devices, [&](llvm::StringRef name) {
        const ir::DeviceId device = fabric.findDevice(name);
        return isSet(device) && isSeen[device];
      });
    const ir::DeviceId device = fabric.findDevice(fault.devices[0]);
    if (fault.kind == "wrong switch")
      return result.checkedSwitches.contains(device);
    const auto entry = byLabel.find(fault.label);
    if (entry == byLabel.end())
      return false;
    const ir::LinkId link = entry->second;
    if (about == About::Wiring)
      return result.findings[indexOf(link)].verdict == Verdict::Correct;
    if (about == About::Health)
      return !fault.gauges.empty() &&
             llvm::all_of(fault.gauges, [&](HealthGauge gauge) {
               return result.isRead(link, gauge);
             });
    if (result.contents.empty())
      return false;
    const LinkContents &held = result.contents[link];
    const bool isEndChecked =
        held.isChecked[fabric.links[link].a().device == device ? 0 : 1];
    if (fault.kind != "wrong cable")
      return isEndChecked;
    // A cord's modules say nothing of the cord.
    return held.isCableChecked ||
           (isEndChecked && !isSet(fabric.moduleOf(fabric.links[link].a())));
  }

private:
  const ir::Fabric &fabric;
  const Verification &result;
  llvm::StringMap<ir::LinkId> byLabel;
  Store<ir::DeviceId, bool> isSeen;
};

} // namespace

std::optional<ChangesSince>
compareWithEarlier(const Report &report, FileId earlier, DiagEngine &diags) {
  const SourceRange start{earlier, 0, 0};
  llvm::StringRef text = report.sources.textOf(earlier).ltrim();
  std::optional<llvm::json::Value> document;
  if (text.starts_with("{") &&
      !(document = capture::takeJson(text, start, diags)))
    return std::nullopt;
  const Json old(document ? &*document : nullptr);
  const std::optional<int64_t> correct = old["summary"]["correct"].integer();
  if (!correct || !old["repairs"].isList() || old["version"].integer() != 1) {
    diags
        .report(diag::UnknownFormat, start,
                "this is no report of `fabc verify`")
        .help("write one with `--format json -o FILE`");
    return std::nullopt;
  }

  std::string written;
  llvm::raw_string_ostream out(written);
  writeJson(report, out);
  const llvm::json::Value current = llvm::cantFail(llvm::json::parse(written));
  const ReportedFaults before = faultsOf(old), now = faultsOf(&current);
  const auto wordsOf = [](const ReportedFaults::value_type &entry) {
    return fmt::format("{} ({})", entry.first.second, entry.second.kind);
  };

  ChangesSince since;
  since.report = report.sources.nameOf(earlier);
  since.correctBefore = std::max<int64_t>(*correct, 0);
  for (const auto &entry : now)
    if (const auto was = before.find(entry.first);
        was != before.end() && was->second.kind == entry.second.kind)
      ++since.remaining;
    else
      since.added.push_back(wordsOf(entry));
  const Coverage coverage(report);
  for (const auto &entry : before)
    if (!now.contains(entry.first))
      (coverage.has(entry.first.first, entry.second) ? since.mended
                                                     : since.unchecked)
          .push_back(wordsOf(entry));
  for (auto *faults : {&since.mended, &since.added, &since.unchecked})
    llvm::sort(*faults, NaturalOrder());
  return since;
}

} // namespace fabc::verification
