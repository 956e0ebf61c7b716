// How long the patch cords of a patched link must be.
#include "Patching.h"

#include "fabc/IR/Route.h"

#include "llvm/Support/MathExtras.h"

namespace fabc::lower::media {
using namespace ir;

// The floor plan has a route for each cord. A given length is the link's whole
// route: cords of a named length take theirs from what the trunks leave, and
// the others share the rest.
CordRoutes cordRoutes(const Fabric &fabric, LinkId link,
                      llvm::ArrayRef<Passage> passages,
                      llvm::ArrayRef<Length> named) {
  CordRoutes routes;
  routes.left = fabric.routeLengthOf(fabric.links[link]);
  for (const Passage &passage : passages)
    if (passage.hasTrunk())
      routes.left = routes.left - fabric.trunks[passage.trunk].route;
  if (routes.left <= Length())
    return routes;

  if (const Route route = routeOf(fabric, link);
      route.source == RouteSource::Patched) {
    for (const Span &span : route.spans)
      if (!span.isTrunk)
        routes.lengths.push_back(span.length);
    return routes;
  }

  Length rest = routes.left;
  for (const Length length : named)
    rest = rest - length;
  routes.lengths.assign(named.begin(), named.end());
  const int64_t unnamed = llvm::count(named, Length());
  if (unnamed == 0) {
    routes.lengths.back() += std::max(rest, Length());
    return routes;
  }
  const Length share{
      llvm::divideCeilSigned(std::max<int64_t>(rest.thousandths, 1), unnamed)};
  llvm::replace(routes.lengths, Length(), share);
  if (unnamed > 1)
    routes.assumed = share;
  return routes;
}

} // namespace fabc::lower::media
