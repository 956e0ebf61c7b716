// Which links have had more errors than a healthy one may.
#include "VerifySteps.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::verification {
namespace {

struct HealthMeasure {
  llvm::StringLiteral key, noun, option;
  /// With no default, it is judged only on request.
  std::optional<double> usualLimit;
  llvm::StringLiteral origin;
  std::optional<double> (*figureOf)(const Health &);
  std::optional<double> (*givenBy)(const HealthLimits &);
};

using HealthFigure = std::optional<double>;

constexpr HealthMeasure measures[] = {
    {"symbol_errors", "symbol errors", "--max-symbol-errors", 0,
     "as the acceptance record plans",
     [](const Health &health) -> HealthFigure { return health.symbolErrors; },
     [](const HealthLimits &limits) -> HealthFigure {
       return limits.symbolErrors;
     }},
    {"link_downs", "link-downs", "--max-link-downs", 0,
     "NVIDIA's link validation, which counts those that both ends have seen",
     [](const Health &health) -> HealthFigure { return health.linkDowns; },
     [](const HealthLimits &limits) -> HealthFigure {
       return limits.linkDowns;
     }},
    {"ber", "bit error rate", "--max-ber", 1e-12,
     "InfiniBand's specification, and IEEE 802.3's after correction",
     [](const Health &health) { return health.ber(); },
     [](const HealthLimits &limits) { return limits.ber; }},
    {"raw_ber", "raw bit error rate", "--max-raw-ber", std::nullopt, "",
     [](const Health &health) { return health.rawBer; },
     [](const HealthLimits &limits) { return limits.rawBer; }}};

/// Those that `given` has, and the defaults of the others.
std::vector<HealthRule> rulesOf(const HealthLimits &given) {
  std::vector<HealthRule> rules;
  for (const HealthMeasure &measure : measures)
    if (const HealthFigure own = measure.givenBy(given))
      rules.push_back({measure.key, measure.noun, *own, measure.option.str()});
    else if (measure.usualLimit)
      rules.push_back({measure.key, measure.noun, *measure.usualLimit,
                       measure.origin.str()});
  return rules;
}

/// What the files say of one end of a link.
struct EndHealth {
  Health health;
  llvm::SmallVector<const PortReading *, 1> readings;
};

class HealthJudge {
public:
  HealthJudge(const ir::Fabric &design, const Survey &found,
              const HealthLimits &given, Verification &verdicts)
      : fabric(design), survey(found), limits(given), result(verdicts) {}

  void run(const Identities &identities) {
    gather(identities);
    if (ends.empty())
      return;
    result.rules = rulesOf(limits);
    result.health.resize(fabric.links.size());
    size_t unknown = 0;
    for (const ir::LinkId link : fabric.links.ids())
      if (const Finding &finding = result.findings[indexOf(link)];
          result.isSelected(link) && finding.verdict != Verdict::Missing)
        unknown += judge(finding) || !isSet(finding.sighting) ? 0 : 1;

    std::vector<std::string> rules;
    for (const HealthRule &rule : result.rules)
      rules.push_back(
          fmt::format("{} {} ({})", rule.noun, rule.most, rule.origin));
    result.notes.push_back(fmt::format(
        "the limits are: {}. Counters run from when they were last cleared",
        llvm::join(rules, "; ")));
    if (unknown > 0)
      result.notes.push_back(fmt::format(
          "not checked: the errors of {}, which the files do not give",
          counted(unknown, "link")));
  }

private:
  void gather(const Identities &identities) {
    std::vector<SourceRange> unplaced;
    for (const auto &[reading, place] :
         llvm::zip(survey.readings, identities.readings)) {
      if (!reading.health.isKnown())
        continue;
      if (place.isExact()) {
        EndHealth &end = ends[keyOf(place.at)];
        end.health.include(reading.health);
        end.readings.push_back(&reading);
      } else if (!place.isNoPort) {
        unplaced.push_back(reading.range);
      }
    }
    if (!unplaced.empty())
      result.notes.push_back(fmt::format(
          "{}: not checked: the errors of {}, the first of them here, that the "
          "design cannot name",
          survey.lineOf(unplaced.front()), counted(unplaced.size(), "port")));
  }

  /// Returns whether a file gives any figure of the link.
  bool judge(const Finding &finding) {
    Health &health = result.health[finding.link];
    llvm::SmallVector<const PortReading *> readings;
    std::optional<uint64_t> downs;
    for (const auto &[place, designed] :
         llvm::zip(finding.found, fabric.links[finding.link].ends)) {
      const auto end =
          isSet(finding.sighting) && !place.isExact()
              ? ends.end()
              : ends.find(keyOf(place.isExact() ? place.at : designed));
      if (end == ends.end())
        continue;
      health.include(end->second.health);
      llvm::append_range(readings, end->second.readings);
      // One end alone counts a link-down when its peer is restarted.
      if (const std::optional<uint64_t> own = end->second.health.linkDowns)
        downs = std::min(*own, downs.value_or(*own));
    }
    health.linkDowns = downs;
    if (std::string ailment = ailmentOf(health, readings); !ailment.empty()) {
      ++result.unhealthy;
      result.repairs.push_back(
          {.kind = Repair::Kind::Service,
           .findings = {static_cast<uint32_t>(indexOf(finding.link))},
           .ailment = std::move(ailment)});
    }
    return health.isKnown();
  }

  /// Empty for a healthy link.
  std::string ailmentOf(const Health &health,
                        llvm::ArrayRef<const PortReading *> readings) const {
    std::vector<std::string> faults;
    for (const HealthMeasure &measure : measures) {
      const HealthFigure figure = measure.figureOf(health),
                         given = measure.givenBy(limits),
                         most = given ? given : measure.usualLimit;
      if (!figure || !most || *figure <= *most)
        continue;
      const PortReading *source =
          *llvm::find_if(readings, [&](const PortReading *reading) {
            return measure.figureOf(reading->health) >= figure;
          });
      faults.push_back(fmt::format("{} {}, past the limit of {} ({})",
                                   measure.noun, *figure, *most,
                                   survey.lineOf(source->range)));
    }
    // The user's own limit overrules the tool's.
    if (health.isFlagged && faults.empty() && !(limits.ber && health.ber()))
      return "ibdiagnet finds its bit error rate past its threshold";
    return llvm::join(faults, "; ");
  }

  const ir::Fabric &fabric;
  const Survey &survey;
  const HealthLimits &limits;
  Verification &result;
  llvm::DenseMap<uint64_t, EndHealth> ends;
};

} // namespace

void judgeHealth(const ir::Fabric &fabric, const Survey &survey,
                 const Identities &identities, const VerifyOptions &options,
                 Verification &result) {
  HealthJudge(fabric, survey, options.limits, result).run(identities);
}

} // namespace fabc::verification
