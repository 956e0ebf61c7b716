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
     [](const Health &health) { return health.ber; },
     [](const HealthLimits &limits) { return limits.ber; }},
    {"raw_ber", "raw bit error rate", "--max-raw-ber", std::nullopt, "",
     [](const Health &health) { return health.rawBer; },
     [](const HealthLimits &limits) { return limits.rawBer; }}};

constexpr llvm::StringRef portState = "state";

/// 0 for a figure of no known kind.
uint16_t bitOf(HealthGauge gauge) {
  const auto *measure = llvm::find_if(measures, [&](const HealthMeasure &each) {
    return each.key == gauge.figure;
  });
  if (measure == std::end(measures) && gauge.figure != portState)
    return 0;
  return 1U << (2 * (measure - measures) + gauge.side);
}

HealthFigure limitOf(const HealthMeasure &measure, const HealthLimits &given) {
  const HealthFigure own = measure.givenBy(given);
  return own ? own : measure.usualLimit;
}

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
    if (ends.empty()) {
      for (const HealthMeasure &measure : measures)
        if (measure.givenBy(limits))
          result.notes.push_back(
              fmt::format("not checked: {}, since the files give no errors",
                          measure.option));
      return;
    }
    result.rules = rulesOf(limits);
    result.health.resize(fabric.links.size());
    result.gaugesRead.resize(fabric.links.size());
    std::vector<ir::LinkId> seen;
    for (const ir::LinkId link : fabric.links.ids())
      if (const Finding &finding = result.findings[indexOf(link)];
          result.isSelected(link) && finding.verdict != Verdict::Missing) {
        judge(finding);
        if (isSet(finding.sighting) || result.health[link].isKnown())
          seen.push_back(link);
      }

    std::vector<std::string> rules;
    for (const HealthRule &rule : result.rules)
      rules.push_back(
          fmt::format("{} {} ({})", rule.noun, rule.most, rule.origin));
    result.notes.push_back(fmt::format(
        "the limits are: {}. Counters run from when they were last cleared",
        llvm::join(rules, "; ")));
    noteUnchecked(seen);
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

  /// Null for an end that no file gives.
  using LinkEnds = std::array<const EndHealth *, 2>;

  LinkEnds endsOf(const Finding &finding) const {
    LinkEnds both = {};
    for (const auto &[own, place, designed] :
         llvm::zip(both, finding.found, fabric.links[finding.link].ends))
      if (const auto end =
              isSet(finding.sighting) && !place.isExact()
                  ? ends.end()
                  : ends.find(keyOf(place.isExact() ? place.at : designed));
          end != ends.end())
        own = &end->second;
    return both;
  }

  void judge(const Finding &finding) {
    const LinkEnds both = endsOf(finding);
    Health &health = result.health[finding.link];
    uint16_t &read = result.gaugesRead[finding.link];
    std::optional<uint64_t> downs;
    for (const uint8_t side : {0, 1}) {
      if (!both[side])
        continue;
      const Health &own = both[side]->health;
      health.include(own);
      // One end alone counts a link-down when its peer is restarted.
      if (own.linkDowns)
        downs = std::min(*own.linkDowns, downs.value_or(*own.linkDowns));
      read |= bitOf({portState, side});
      for (const HealthMeasure &measure : measures)
        read |= measure.figureOf(own) ? bitOf({measure.key, side}) : 0;
    }
    health.linkDowns = downs;

    Repair repair{.kind = Repair::Kind::Service};
    holdToLimits(health, both, repair);
    if (repair.ailment.empty())
      takeComplaint(health, both, repair);
    if (repair.ailment.empty())
      return;
    ++result.unhealthy;
    repair.findings = {static_cast<uint32_t>(indexOf(finding.link))};
    result.repairs.push_back(std::move(repair));
  }

  void holdToLimits(const Health &health, LinkEnds both, Repair &repair) const {
    for (const HealthMeasure &measure : measures) {
      const HealthFigure figure = measure.figureOf(health),
                         most = limitOf(measure, limits);
      if (!figure || !most || *figure <= *most)
        continue;
      const PortReading *source = nullptr;
      const size_t before = repair.gauges.size();
      for (const uint8_t side : {0, 1}) {
        if (!both[side] || measure.figureOf(both[side]->health) <= most)
          continue;
        repair.gauges.push_back({measure.key, side});
        for (const PortReading *reading : both[side]->readings)
          if (!source && measure.figureOf(reading->health) >= figure)
            source = reading;
      }
      const bool mayBeRestart =
          measure.key == "link_downs" && repair.gauges.size() == before + 1;
      repair.ailment += fmt::format(
          "{}{} {}, past the limit of {} ({}){}", before > 0 ? "; " : "",
          measure.noun, *figure, *most, survey.lineOf(source->range),
          mayBeRestart ? ", unless the other end, which no file gives, was "
                         "restarted"
                       : "");
    }
  }

  void takeComplaint(const Health &health, LinkEnds both,
                     Repair &repair) const {
    using Complaint = Health::Complaint;
    const bool isDown = health.complaint == Complaint::PortDown;
    // The user's own limit overrules the tool's.
    if (health.complaint == Complaint::None ||
        (!isDown && limits.ber && health.ber))
      return;
    repair.ailment =
        isDown ? "mlxlink finds its port down"
        : health.complaint == Complaint::BadSignal
            ? "mlxlink finds its signal bad"
            : "ibdiagnet finds its bit error rate past its threshold";
    for (const uint8_t side : {0, 1})
      if (both[side] && both[side]->health.complaint == health.complaint)
        repair.gauges.push_back({isDown ? portState : "ber", side});
  }

  /// A limit that no figure was held to has passed nothing.
  void noteUnchecked(llvm::ArrayRef<ir::LinkId> seen) {
    const auto note = [&](llvm::StringRef what, auto lacks) {
      if (const size_t links = llvm::count_if(seen, lacks); links > 0)
        result.notes.push_back(fmt::format(
            "not checked: the {} of {}, which the files do not give", what,
            counted(links, "link")));
    };
    note("errors",
         [&](ir::LinkId link) { return !result.health[link].isKnown(); });
    for (const HealthMeasure &measure : measures)
      if (limitOf(measure, limits))
        note(measure.noun, [&](ir::LinkId link) {
          return result.health[link].isKnown() &&
                 !measure.figureOf(result.health[link]);
        });
  }

  const ir::Fabric &fabric;
  const Survey &survey;
  const HealthLimits &limits;
  Verification &result;
  llvm::DenseMap<uint64_t, EndHealth> ends;
};

} // namespace

bool Verification::isRead(ir::LinkId link, HealthGauge gauge) const {
  return !gaugesRead.empty() && (gaugesRead[link] & bitOf(gauge)) != 0;
}

void judgeHealth(const ir::Fabric &fabric, const Survey &survey,
                 const Identities &identities, const VerifyOptions &options,
                 Verification &result) {
  HealthJudge(fabric, survey, options.limits, result).run(identities);
}

} // namespace fabc::verification
