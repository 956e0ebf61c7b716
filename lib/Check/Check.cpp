#include "fabc/Check/Check.h"

#include "Rules.h"

#include "fabc/Analysis/Totals.h"
#include "fabc/Support/Parallel.h"
#include "fabc/Support/Stage.h"

namespace fabc {
namespace {

/// In the order of their messages.
constexpr void (*rules[])(const ir::Fabric &, DiagEngine &) = {
    check::checkLabels,     checkSpares,
    check::checkFloorSpace, check::checkLengths,
    check::checkTrays,      check::checkAirflow,
    check::checkRackLimits, check::checkConnectivity,
    check::checkAssertions};

/// Below this, a thread costs more than it saves.
constexpr size_t leastLinksToShare = 10'000;

} // namespace

void checkFabric(const ir::Fabric &fabric, DiagEngine &diags) {
  const Stage stage("checking rules");
  // Rules only read, so they run side by side. The slowest are last in the
  // list, and start first.
  std::array<DiagEngine, std::size(rules)> findings;
  forEachJob(
      findings.size(),
      [&](size_t job) {
        const size_t index = findings.size() - 1 - job;
        findings[index] = diags.fork();
        rules[index](fabric, findings[index]);
      },
      fabric.links.size() >= leastLinksToShare);
  for (DiagEngine &found : findings)
    diags.absorb(std::move(found));
}

} // namespace fabc
