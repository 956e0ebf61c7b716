#include "fabc/Buying/CableMatrix.h"

#include "fabc/Analysis/CableLegs.h"
#include "fabc/Catalog/Media.h"
#include "fabc/IR/Floor.h"
#include "fabc/Support/NaturalOrder.h"

namespace fabc {
namespace {

/// Numbers the racks in natural order, and then the roles.
class PlaceNumbers {
public:
  explicit PlaceNumbers(const ir::Fabric &fabric)
      : ofDevice(fabric.devices.idCount()) {
    Store<ir::RackId, uint32_t> ofRack;
    if (fabric.floor) {
      ofRack.resize(fabric.floor->racks.size());
      for (const ir::RackId rack : ir::racksByName(fabric)) {
        ofRack[rack] = all.size();
        all.push_back({fabric.nameOf(fabric.floor->racks[rack].device), {}});
      }
    }
    const size_t firstRole = all.size();
    for (const ir::Role &role : fabric.roles)
      all.push_back({{}, role.name});
    for (const ir::DeviceId id : fabric.devices.ids()) {
      const ir::Mount *mount = ir::mountOf(fabric, id);
      ofDevice[id] = mount ? ofRack[mount->rack]
                           : firstRole + indexOf(fabric.devices[id].role);
    }
  }

  std::vector<Whereabouts> all;
  Store<ir::DeviceId, uint32_t> ofDevice;
};

/// The place of a cable's head, and then those of its legs.
using Ends = llvm::SmallVector<uint32_t, 4>;

void normalize(Ends &ends, const CableSpec &cable) {
  auto *const legs = ends.begin() + 1;
  std::sort(legs, ends.end());
  ends.erase(std::unique(legs, ends.end()), ends.end());
  if (cable.legs == 1)
    llvm::sort(ends);
}

bool isListedBefore(const Catalog &catalog, const Part &left,
                    const Part &right) {
  if (left.cable->kind != right.cable->kind)
    return left.cable->kind < right.cable->kind;
  if (left.family != right.family)
    return isNaturallyBefore(catalog[left.family].name,
                             catalog[right.family].name);
  return left.length < right.length;
}

} // namespace

std::vector<CableBundle> bundleCables(const ir::Fabric &fabric,
                                      const Selection &selection) {
  const PlaceNumbers places(fabric);
  std::map<std::pair<PartId, Ends>, uint64_t> counts;
  Ends ends;
  forEachCableLeg(fabric, selection, [&](const CableLeg &leg) {
    const auto add = [&](ir::Side side) {
      if (const ir::Socket &socket = leg.socket(side); socket.isPluggedIn())
        ends.push_back(places.ofDevice[socket.place.device]);
    };
    if (ends.empty())
      add(leg.headSide);
    add(opposite(leg.headSide));
    if (leg.leg + 1 < leg.legs || ends.empty())
      return;
    const PartId part = fabric.cables[leg.cable].part;
    normalize(ends, *fabric.catalog[part].cable);
    ++counts[{part, ends}];
    ends.clear();
  });

  std::vector<CableBundle> bundles;
  for (const auto &[key, count] : counts) {
    CableBundle bundle{
        &fabric.catalog[key.first], places.all[key.second.front()], {}, count};
    for (const uint32_t place : llvm::drop_begin(key.second))
      bundle.others.push_back(places.all[place]);
    bundles.push_back(std::move(bundle));
  }
  llvm::stable_sort(bundles, [&](const CableBundle &a, const CableBundle &b) {
    return isListedBefore(fabric.catalog, *a.part, *b.part);
  });
  return bundles;
}

} // namespace fabc
