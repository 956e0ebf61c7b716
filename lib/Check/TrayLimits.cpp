// Cables fit the trays and pathways that they take, and those are there.
#include "Rules.h"

#include "fabc/Analysis/TrayFill.h"
#include "fabc/IR/Report.h"
#include "fabc/Support/Codes/Floor.h"

#include "llvm/ADT/MapVector.h"

#include <cmath>

namespace fabc::check {
namespace {

using namespace ir;

class FillChecker {
public:
  FillChecker(const Fabric &checked, DiagEngine &engine)
      : fabric(checked), diags(engine), map(checked), loads(map.loads()) {}

  void run() {
    // One value of `width` may size many stretches, in many halls.
    struct Overfull {
      size_t worst = 0, count = 0;
    };
    std::map<SourceRange, Overfull> byClause;
    bool lacksDiameters = false;
    for (const auto &[index, stretch] : llvm::enumerate(map.stretches())) {
      lacksDiameters |= stretch.size->width && loads[index].unsized > 0;
      if (!loads[index].overfills(*stretch.size))
        continue;
      Overfull &overfull = byClause[stretch.size->widthRange];
      if (overfull.count++ == 0 ||
          widthNeeded(index) > widthNeeded(overfull.worst))
        overfull.worst = index;
    }
    for (const auto &[clause, overfull] : byClause)
      reportOverfull(overfull.worst, overfull.count);
    if (lacksDiameters)
      warnOfUnsized();
  }

private:
  Length widthNeeded(size_t index) const {
    return loads[index]
        .widthNeeded(*map.stretches()[index].size)
        .value_or(Length());
  }

  void reportOverfull(size_t index, size_t count) {
    const Stretch &stretch = map.stretches()[index];
    const TraySize &size = *stretch.size;
    const TrayLoad &load = loads[index];
    const char *atLeast = load.unsized > 0 ? "at least " : "";
    DiagBuilder diag =
        diags.report(diag::TrayOverfull, size.widthRange,
                     "{} is {}{} full; the limit is {}", map.describe(stretch),
                     atLeast, load.fillOf(size).value_or(Percent()), size.fill);
    if (!diag)
      return;
    diag.detail("its {} take {}{} mm2 of {} x {} mm",
                counted(load.cables, "cable"), atLeast,
                grouped(std::llround(load.area())), size.width.thousandths,
                size.depth.thousandths);
    if (load.unsized > 0)
      diag.detail("the diameter of {} of them is not known",
                  grouped(load.unsized));
    if (load.measured > 0)
      diag.detail("{} of them have a `length` clause, and are taken to go the "
                  "shortest way",
                  grouped(load.measured));
    if (fabric.phases.size() > 1)
      detailFirstPhase(diag, index);
    if (count > 1)
      diag.detail("it is the fullest of {} stretches that are over the limit",
                  grouped(count));
    diag.help("a width of {}{}mm would do{}", atLeast,
              widthNeeded(index).thousandths, count > 1 ? " for all" : "");
    if (stretch.kind == StretchKind::Cross)
      diag.help("a second value is for the cross trays alone: `width 300mm, "
                "600mm`");
  }

  void detailFirstPhase(DiagBuilder &diag, size_t index) const {
    Store<PhaseId, TrayLoad> added(fabric.phases.size());
    forEachCableRun(fabric, Selection(), [&](const CableRun &run) {
      for (const TrayMap::Range range : map.rangesOf(run))
        if (range.begin <= index && index < range.end)
          added[run.phase].add(TrayMap::loadOf(run));
    });
    const TraySize &size = *map.stretches()[index].size;
    TrayLoad sum;
    for (const PhaseId phase : added.ids()) {
      sum.add(added[phase]);
      if (!sum.overfills(size))
        continue;
      diag.detail("it is first too full in phase `{}`, with {} ({})",
                  fabric.nameOf(phase), counted(sum.cables, "cable"),
                  sum.fillOf(size).value_or(Percent()));
      return;
    }
  }

  /// One warning for all, since a site may have many lengths of a cable.
  void warnOfUnsized() {
    std::vector<uint32_t> sizedBefore = {0};
    for (const Stretch &stretch : map.stretches())
      sizedBefore.push_back(sizedBefore.back() + (stretch.size->width ? 1 : 0));
    struct Unsized {
      size_t stretch = 0, cables = 0;
    };
    llvm::MapVector<const Part *, Unsized> byPart;
    forEachCableRun(fabric, Selection(), [&](const CableRun &run) {
      if (TrayMap::loadOf(run).unsized == 0)
        return;
      for (const auto [begin, end] : map.rangesOf(run))
        if (sizedBefore[end] > sizedBefore[begin]) {
          Unsized &unsized = byPart[run.part];
          unsized = {begin, unsized.cables + 1};
          return;
        }
    });
    if (byPart.empty())
      return;
    size_t cables = 0;
    for (const auto &[part, unsized] : byPart)
      cables += unsized.cables;
    DiagBuilder diag = diags.report(
        diag::UnknownFigure,
        map.stretches()[byPart.front().second.stretch].size->widthRange,
        "the diameter of {} is not known, so the fill of their trays is a "
        "lower bound",
        counted(cables, "cable"));
    constexpr size_t mostListed = 5;
    for (const auto &[part, unsized] :
         byPart.getArrayRef().take_front(mostListed))
      diag.detail("{} x {}", grouped(unsized.cables),
                  part ? part->name : "a link with no cable part");
    if (byPart.size() > mostListed)
      diag.detail("and {}", counted(byPart.size() - mostListed, "other part"));
    diag.help("give `diameter 3mm` in a part of your own, `like` the cable; or "
              "accept this with `allow unknown-figure`");
  }

  const Fabric &fabric;
  DiagEngine &diags;
  TrayMap map;
  std::vector<TrayLoad> loads;
};

bool hasWidths(const Floor &floor) {
  return llvm::any_of(
             floor.halls,
             [](const Hall &hall) { return bool(hall.rowTraySize.width); }) ||
         llvm::any_of(floor.pathways, [](const Pathway &pathway) {
           return bool(pathway.size.width);
         });
}

void checkPassedHalls(const Fabric &fabric, DiagEngine &diags,
                      const CableRun &run) {
  const Floor &floor = *fabric.floor;
  for (const Span &span : run.spans) {
    if (!span.inPathways)
      continue;
    const TrayPath path = pathOf(floor, span);
    for (const TrayLeg &leg : llvm::ArrayRef(path).drop_front().drop_back()) {
      const Hall &hall = floor.halls[leg.hall];
      if (!hall.isOmitted && hall.phase <= run.phase)
        continue;
      diags
          .report(diag::HallNotThere, hall.range,
                  "the cable from `{}` to `{}` passes through hall `{}`, which "
                  "{}",
                  fabric.nameOf(span.from), fabric.nameOf(span.to), hall.name,
                  hall.isOmitted ? "is omitted"
                                 : fmt::format("comes in phase `{}`, not `{}`",
                                               fabric.nameOf(hall.phase),
                                               fabric.nameOf(run.phase)))
          .counting("cable")
          .help("if its trays are there in time, add `allow hall-not-there`; "
                "if not, give the cable a shorter pathway round it");
      return;
    }
  }
}

/// A cable that takes a way of its own is in no fill, and may be a slip.
void checkMeasured(const Fabric &fabric, DiagEngine &diags, const CableRun &run,
                   bool isFillChecked) {
  const Floor &floor = *fabric.floor;
  for (const Span &span : run.spans) {
    if (span.isPlanned())
      continue;
    const auto planned = planSpan(floor, span.from, span.to, span.isTrunk);
    const bool joinsHalls =
        floor.rackOf(span.from)->hall != floor.rackOf(span.to)->hall &&
        planSpan(floor, span.from, span.to, /*isTrunk=*/true);
    if (!isFillChecked && !joinsHalls)
      continue;
    const std::string ends =
        fmt::format("the cable from `{}` to `{}`", fabric.nameOf(span.from),
                    fabric.nameOf(span.to));
    DiagBuilder diag =
        planned
            ? diags.report(diag::OffTrays, run.measuredAt,
                           "{} is too short for the {} of its way on the plan",
                           ends, planned->length - planned->slack)
            : diags.report(diag::OffTrays, run.measuredAt,
                           "the plan has no way that allows {}", ends);
    diag.counting("cable")
        .detail("it is counted in the fill of no tray or pathway")
        .help("leave its length to the plan; if it does go a way of its own, "
              "add `allow off-trays`");
    return;
  }
}

} // namespace

void checkTrays(const Fabric &fabric, DiagEngine &diags) {
  if (!fabric.floor)
    return;
  const Floor &floor = *fabric.floor;
  const bool isFillChecked = hasWidths(floor);
  if (isFillChecked && TrayMap::checkSize(floor, &diags))
    FillChecker(fabric, diags).run();
  if ((isFillChecked || !floor.pathways.empty()) &&
      llvm::any_of(fabric.statements, [](const Statement &statement) {
        return statement.hasLengthClause;
      }))
    forEachCableRun(fabric, Selection(), [&](const CableRun &run) {
      if (run.isMeasured())
        checkMeasured(fabric, diags, run, isFillChecked);
    });
  // From this phase on, each hall that a cable could pass through is there.
  PhaseId complete = PhaseId::First;
  for (const Hall &hall : floor.halls)
    if (hall.pathwayEnds.size() > 1)
      complete =
          std::max(complete, hall.isOmitted ? PhaseId::None : hall.phase);
  if (complete != PhaseId::First)
    forEachCableRun(
        fabric, {.lastPhase = static_cast<PhaseId>(indexOf(complete) - 1)},
        [&](const CableRun &run) { checkPassedHalls(fabric, diags, run); });
}

} // namespace fabc::check
