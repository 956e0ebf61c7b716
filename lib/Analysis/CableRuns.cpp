#include "fabc/Analysis/CableRuns.h"

#include "fabc/Analysis/Ownership.h"
#include "fabc/Catalog/Media.h"
#include "fabc/IR/Sockets.h"

#include "llvm/ADT/MapVector.h"

namespace fabc {
namespace {

using namespace ir;

class RunFinder {
public:
  RunFinder(const Fabric &source, const Selection &chosen,
            llvm::function_ref<void(const CableRun &)> visitor)
      : fabric(source), floor(*source.floor), selection(chosen), visit(visitor),
        isVisited(source.cables.size(), false) {
    if (isSet(selection.network))
      owners = findOwnership(fabric).cables;
  }

  void run() {
    for (const CableId id : fabric.trunkCables.ids())
      if (isSelected(id))
        visitTrunk(id);
    for (const LinkId id : fabric.links.ids()) {
      const Link &link = fabric.links[id];
      if (link.segmentCount == 0 && selection.has(fabric, link))
        visitBareLink(id);
      for (const auto &[index, segment] :
           llvm::enumerate(fabric.segmentsOf(link)))
        if (!isVisited[segment.cable] && !isTrunk(fabric, segment.cable) &&
            isSelected(segment.cable))
          takeSegment(link, index, segment);
    }
    for (auto &[cable, forked] : forkedRuns)
      finish(forked);
  }

private:
  bool isSelected(CableId cable) const {
    return selection.has(fabric.phaseOf(cable)) &&
           (owners.empty() || selection.has(owners[cable]));
  }

  CableRun runOf(CableId id) const {
    const Cable &cable = fabric.cables[id];
    return {
        id, LinkId::None, &fabric.catalog[cable.part], fabric.phaseOf(id), {}};
  }

  /// `length` is the cable's, which counts only if `statement` measures it.
  void addSpan(CableRun &run, DeviceId from, DeviceId to, bool isOfTrunk,
               const Statement &statement, Length length) const {
    const Rack *first = floor.rackOf(from), *second = floor.rackOf(to);
    if (!first || !second || first == second)
      return;
    std::optional<Span> span = planSpan(floor, from, to, isOfTrunk);
    if (span && statement.hasLengthClause &&
        length < span->length - span->slack)
      span.reset();
    if (!span) {
      span.emplace();
      span->from = from;
      span->to = to;
      span->isTrunk = isOfTrunk;
    }
    if (statement.hasLengthClause)
      run.measuredAt = statement.lengthRange;
    run.spans.push_back(*span);
  }

  void finish(CableRun &run) const {
    if (run.spans.size() > 1)
      llvm::stable_sort(run.spans, [](const Span &left, const Span &right) {
        return left.along > right.along;
      });
    if (!run.spans.empty())
      visit(run);
  }

  void visitTrunk(CableId id) const {
    const TrunkCable &trunk = fabric.trunkCables[id];
    const auto [from, to] = trunk.panels;
    CableRun run = runOf(id);
    addSpan(run, from, to, true, fabric.statements[trunk.statement],
            run.part->length);
    finish(run);
  }

  void visitBareLink(LinkId id) const {
    const Link &link = fabric.links[id];
    // Its trunks are cables already, and each cord is one of its own.
    for (const Span &span : routeOf(fabric, id).spans) {
      CableRun run{CableId::None, id, nullptr, link.phase, {}};
      if (!span.isTrunk)
        addSpan(run, span.from, span.to, false, fabric.statementOf(link),
                fabric.routeLengthOf(link));
      finish(run);
    }
  }

  void takeSegment(const Link &link, size_t index, const Segment &segment) {
    const Statement &statement = fabric.statementOf(link);
    const auto deviceTowards = [&](Side side) {
      return statement.throughRange.isValid()
                 ? socketOf(fabric, link, index, side).place.device
                 : link.end(side).device;
    };
    CableRun straight = runOf(segment.cable);
    const bool isForked = straight.part->cable->strands() > 1;
    CableRun &run =
        isForked ? forkedRuns.try_emplace(segment.cable, straight).first->second
                 : straight;
    addSpan(run, deviceTowards(segment.headSide),
            deviceTowards(opposite(segment.headSide)), false, statement,
            run.part->length);
    if (isForked)
      return;
    isVisited[segment.cable] = true;
    finish(run);
  }

  const Fabric &fabric;
  const Floor &floor;
  const Selection &selection;
  llvm::function_ref<void(const CableRun &)> visit;
  Store<CableId, NetworkId> owners; ///< empty unless a network is selected
  Store<CableId, bool> isVisited;
  /// Splitters and shuffles, which wait for all their links.
  llvm::MapVector<CableId, CableRun> forkedRuns;
};

} // namespace

void forEachCableRun(const ir::Fabric &fabric, const Selection &selection,
                     llvm::function_ref<void(const CableRun &)> visit) {
  if (fabric.floor)
    RunFinder(fabric, selection, visit).run();
}

} // namespace fabc
