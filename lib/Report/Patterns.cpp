#include "Patterns.h"

#include "llvm/ADT/IntEqClasses.h"

namespace fabc {
using namespace ir;

size_t LinkSets::sets() const {
  size_t total = 0;
  for (const Kind &kind : kinds)
    total += kind.sets;
  return total;
}

std::optional<LinkSets> findPattern(llvm::ArrayRef<PlacePair> links,
                                    const DeviceGroup &from,
                                    const DeviceGroup &to) {
  const bool isWithin = &from == &to;
  const size_t firstTo = isWithin ? 0 : from.devices.size();
  llvm::IntEqClasses classes(firstTo + to.devices.size());
  for (const auto &[one, other] : links)
    classes.join(one, firstTo + other);
  classes.compress();

  std::vector<LinkSets::Kind> sets(classes.getNumClasses());
  for (size_t place = 0; place < from.devices.size(); ++place)
    ++sets[classes[place]].devices[0];
  for (size_t place = 0; place < to.devices.size(); ++place)
    ++sets[classes[firstTo + place]].devices[1];
  for (const PlacePair &link : links)
    ++sets[classes[link.first]].links;

  LinkSets pattern;
  std::map<std::pair<std::array<size_t, 2>, uint64_t>, size_t> kindOf;
  for (const LinkSets::Kind &set : sets) {
    if (set.links == 0)
      continue;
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
  for (const auto &[side, group] : llvm::enumerate(std::array{&from, &to}))
    for (const auto &[place, device] : llvm::enumerate(group->devices)) {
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
