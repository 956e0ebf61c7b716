// The bundles, in pulling order.
#include "fabc/Analysis/Bundles.h"
#include "fabc/Analysis/DesignDigest.h"
#include "fabc/Emit/Backend.h"
#include "fabc/Emit/SharedFacts.h"
#include "fabc/Formats/StampedTable.h"

namespace fabc {
namespace {

/// How many cables of each bundle the selection buys; 0 if none has a plug in a
/// chosen rack.
std::vector<int64_t> countCables(const EmitInput &input,
                                 const BundlePlan &plan) {
  std::vector<int64_t> counts(plan.bundles().size());
  std::vector<bool> isChosen(counts.size());
  forEachCableRun(input.fabric, input.selection, [&](const CableRun &run) {
    const size_t position = plan.positionOf(*plan.of(run));
    ++counts[position];
    for (const ir::Span &span : run.spans)
      if (isInChosenRack(input, span.from) || isInChosenRack(input, span.to))
        isChosen[position] = true;
  });
  for (size_t position = 0; position < counts.size(); ++position)
    if (!isChosen[position])
      counts[position] = 0;
  return counts;
}

void fillBundles(const EmitInput &input, Table &plain) {
  const ir::Fabric &fabric = input.fabric;
  StampedTable table(plain, designHeading, input.facts->digest());
  table.setColumns({"bundle", "from_rack", "to_rack", "cable", "length_m",
                    "cables", "path", "order", "phase", "from_hall", "to_hall",
                    "way", "run_m"});
  const BundlePlan &plan = input.facts->bundles();
  const std::vector<int64_t> counts = countCables(input, plan);
  for (const auto &[index, bundle] : llvm::enumerate(plan.bundles())) {
    if (counts[index] == 0)
      continue;
    const ir::Span &span = bundle.span;
    table.addRow(
        {bundle.name, fabric.nameOf(bundle.from), fabric.nameOf(bundle.to),
         bundle.part ? bundle.part->name : llvm::StringRef(),
         Cell::known(bundle.part ? bundle.part->length : Length()),
         Cell::integer(counts[index]), ir::describePath(*fabric.floor, span),
         Cell::integer(static_cast<int64_t>(index) + 1),
         fabric.nameOf(bundle.phase), ir::hallNameOf(fabric, bundle.from),
         ir::hallNameOf(fabric, bundle.to), ir::spelling(span.source),
         Cell::known(span.along)});
  }
}

} // namespace

extern const Backend bundlesBackend = {
    .name = "bundles",
    .summary = "the cables of each part between two racks, in pulling order",
    .fileName = "bundles.csv",
    .inBuild = InBuild::Always,
    .takesRack = true,
    .isRelevant =
        [](const EmitInput &input) { return input.fabric.floor != nullptr; },
    .fillTable = fillBundles,
};

} // namespace fabc
