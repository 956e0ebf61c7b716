#include "Patterns.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/IntEqClasses.h"

namespace fabc {
using namespace ir;

namespace {

/// A bundle without the devices of its groups that it does not link. A group
/// may be in thousands of bundles, each of which links a few.
struct LinkedPart {
  LinkedPart(llvm::ArrayRef<PlacePair> all, const DeviceGroup &from,
             const DeviceGroup &to) {
    llvm::DenseMap<uint32_t, uint32_t> fromPlaces, ownToPlaces;
    auto &toPlaces = &from == &to ? fromPlaces : ownToPlaces;
    for (const auto &[one, other] : all) {
      fromPlaces.try_emplace(one);
      toPlaces.try_emplace(other);
    }
    devices = {renumber(from, fromPlaces), renumber(to, toPlaces)};
    links.reserve(all.size());
    for (const auto &[one, other] : all)
      links.emplace_back(fromPlaces[one], toPlaces[other]);
  }

  /// The devices at the keys, in order; each key gets its place among them.
  static std::vector<DeviceId>
  renumber(const DeviceGroup &group,
           llvm::DenseMap<uint32_t, uint32_t> &places) {
    auto sorted = llvm::to_vector(llvm::make_first_range(places));
    llvm::sort(sorted);
    std::vector<DeviceId> linked;
    for (const uint32_t place : sorted) {
      places[place] = linked.size();
      linked.push_back(group.devices[place]);
    }
    return linked;
  }

  std::array<std::vector<DeviceId>, 2> devices;
  std::vector<PlacePair> links; ///< by places in `devices`
};

} // namespace

size_t LinkSets::sets() const {
  size_t total = 0;
  for (const Kind &kind : kinds)
    total += kind.sets;
  return total;
}

std::optional<LinkSets> findPattern(llvm::ArrayRef<PlacePair> bundle,
                                    const DeviceGroup &from,
                                    const DeviceGroup &to) {
  const bool isWithin = &from == &to;
  const auto [devices, links] = LinkedPart(bundle, from, to);
  const size_t firstTo = isWithin ? 0 : devices[0].size();
  llvm::IntEqClasses classes(firstTo + devices[1].size());
  for (const auto &[one, other] : links)
    classes.join(one, firstTo + other);
  classes.compress();

  std::vector<LinkSets::Kind> sets(classes.getNumClasses());
  for (size_t place = 0; place < devices[0].size(); ++place)
    ++sets[classes[place]].devices[0];
  for (size_t place = 0; place < devices[1].size(); ++place)
    ++sets[classes[firstTo + place]].devices[1];
  for (const PlacePair &link : links)
    ++sets[classes[link.first]].links;

  LinkSets pattern;
  std::map<std::pair<std::array<size_t, 2>, uint64_t>, size_t> kindOf;
  for (const LinkSets::Kind &set : sets) {
    const auto [entry, isNew] =
        kindOf.try_emplace({set.devices, set.links}, pattern.kinds.size());
    if (isNew)
      pattern.kinds.push_back(set);
    ++pattern.kinds[entry->second].sets;
  }
  llvm::stable_sort(pattern.kinds, [](const auto &left, const auto &right) {
    return left.sets > right.sets;
  });

  const LinkSets::Kind &usual = pattern.kinds.front();
  const auto sample = llvm::find_if(sets,
                                    [&](const LinkSets::Kind &set) {
                                      return set.devices == usual.devices &&
                                             set.links == usual.links;
                                    }) -
                      sets.begin();
  std::array<std::vector<uint32_t>, 2> places;
  for (const auto &[side, group] : llvm::enumerate(devices))
    for (const auto &[place, device] : llvm::enumerate(group)) {
      places[side].push_back(pattern.devices[side].size());
      if (classes[side * firstTo + place] == sample)
        pattern.devices[side].push_back(device);
    }
  std::vector<PlacePair> pairs;
  for (const auto &[one, other] : links)
    if (classes[one] == sample)
      pairs.emplace_back(places[0][one], places[1][other]);
  llvm::sort(pairs);
  for (const PlacePair &pair : pairs) {
    if (pattern.pairs.empty() || pattern.pairs.back().first != pair)
      pattern.pairs.emplace_back(pair, 0);
    ++pattern.pairs.back().second;
  }
  if (!isWithin &&
      pattern.pairs.size() == from.devices.size() * to.devices.size())
    return std::nullopt;
  return pattern;
}

} // namespace fabc
