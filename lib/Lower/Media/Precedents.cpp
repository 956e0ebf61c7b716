// Fitting a media group as an earlier one was fitted.
//
// A large fabric has a few kinds of group, thousands of times each. Two groups
// are of one kind if they agree in all that the Fitter reads, which `kindOf`
// lists: whatever it comes to read must be added there. Builds with assertions
// fit every group afresh as well, and compare.
#include "Fitter.h"

#include "fabc/IR/Sockets.h"

namespace fabc::lower::media {
using namespace ir;
namespace {

/// A larger group is seldom repeated, and its kind takes longer to tell.
constexpr size_t mostLinksInPrecedent = 64;
/// With so many, the groups are taken to be all different.
constexpr size_t mostPrecedents = size_t{1} << 14U;

/// The place of `thing` among those `seen`, to which it is added if it is new.
template <typename Thing>
size_t numberOf(const Thing &thing, llvm::SmallVectorImpl<Thing> &seen) {
  const size_t number = llvm::find(seen, thing) - seen.begin();
  if (number == seen.size())
    seen.push_back(thing);
  return number;
}

/// Tells which jacks of a group are the same, wherever the group is.
class JackNumbers {
public:
  void describe(const PanelJack &jack, MemoKey &key) {
    const size_t panel = numberOf(jack.panel, panels);
    if (panel == firstPositions.size())
      firstPositions.push_back(jack.position);
    key.add(panel << 1U | (jack.isRear ? 1U : 0U),
            jack.position - firstPositions[panel]);
  }

private:
  llvm::SmallVector<DeviceId, 8> panels;
  llvm::SmallVector<uint32_t, 8> firstPositions;
};

} // namespace

std::vector<Length> Fitter::listSoldLengths(const Fabric &fabric) {
  const Catalog &catalog = fabric.catalog;
  llvm::DenseSet<PartId> families;
  std::vector<Length> lengths;
  for (const PartList &list : fabric.partLists)
    for (const PartList::Item &item : list.items)
      if (const Part &part = catalog[item.part];
          part.cable && families.insert(part.family).second)
        for (const PartId sold : catalog[part.family].lengths)
          lengths.push_back(catalog[sold].length);
  llvm::sort(lengths);
  lengths.erase(llvm::unique(lengths), lengths.end());
  return lengths;
}

bool Fitter::kindOf(llvm::ArrayRef<LinkId> links, MemoKey &key) {
  // The log tells of every attempt.
  if (context.log || links.size() > mostLinksInPrecedent)
    return false;
  // A route is only ever compared with lengths that are sold.
  const auto rankOf = [&](Length route) {
    return llvm::lower_bound(soldLengths, route) - soldLengths.begin();
  };
  llvm::SmallVector<CageId, 32> cages;
  JackNumbers jacks;
  Channel channel;
  for (const LinkId id : links) {
    const Link &link = fabric.links[id];
    // Which device an open end is on would count too.
    if (const Shape &shape = context.shapeOf(id);
        shape.port(0).isOpen || shape.port(1).isOpen)
      return false;
    key.add(context.shapeIds[id], &context.choices.of(id));
    for (const End &end : link.ends)
      key.add(numberOf(end.cage, cages) << 8U |
              fabric.cages[end.cage].upperWays);
    const Path *path = context.patching.pathOf(id);
    if (!path) {
      key.add(0, rankOf(fabric.routeLengthOf(link)));
      continue;
    }
    key.add(path->steps, path->channels, path->fanStep.value_or(maxSteps),
            path->modules[0], path->modules[1]);
    for (const Length cord : context.patching.cordsOf(*path))
      key.add(rankOf(cord));
    for (const Passage &passage : context.patching.passagesOf(*path)) {
      channel.elements.clear();
      appendPassage(fabric, passage, channel);
      key.add(channel.elements.size());
      for (const Channel::Element &element : channel.elements)
        addElement(key, element);
      for (const PanelJack &jack : passage.jacks)
        jacks.describe(jack, key);
    }
  }
  return true;
}

Fitter::Precedent Fitter::precedentOf(llvm::ArrayRef<LinkId> links) const {
  Precedent precedent;
  for (LaidCable cable : groupCables) {
    cable.link =
        static_cast<LinkId>(llvm::find(links, cable.link) - links.begin());
    precedent.cables.push_back(cable);
  }
  for (const LinkId id : links) {
    const Link &link = fabric.links[id];
    Precedent::Member &member = precedent.members.emplace_back();
    for (const auto &[index, end] : llvm::enumerate(link.ends)) {
      member.modules[index] = fabric.cages[end.cage].module;
      member.plugged[index] = plugged[end.cage];
    }
    for (Segment segment : fabric.segmentsOf(link)) {
      if (ir::isTrunk(fabric, segment.cable))
        segment = {CableId::None, 0, Side::A, segment.channel};
      else
        segment.cable =
            static_cast<CableId>(indexOf(segment.cable) - cablesBefore);
      member.segments.push_back(segment);
    }
  }
  return precedent;
}

void Fitter::follow(const Precedent &precedent, llvm::ArrayRef<LinkId> links) {
  const size_t firstCable = fabric.cables.size();
  for (LaidCable cable : precedent.cables) {
    cable.link = links[indexOf(cable.link)];
    fabric.addCable(cable.part, namesakeOf(cable));
  }
  for (const auto &[id, member] : llvm::zip_equal(links, precedent.members)) {
    Link &link = fabric.links[id];
    for (const auto &[index, end] : llvm::enumerate(link.ends)) {
      fabric.cages[end.cage].module = member.modules[index];
      plugged[end.cage] = member.plugged[index];
    }
    for (auto [own, model] :
         llvm::zip_equal(fabric.addSegments(link, member.segments.size()),
                         member.segments)) {
      own = model;
      own.cable = static_cast<CableId>(firstCable + indexOf(model.cable));
    }
    if (const Path *path = context.patching.pathOf(id))
      for (unsigned channel = 0; channel < path->channels; ++channel)
        passTrunks(*path, channel);
  }
}

bool Fitter::agreesWith(const Precedent &precedent,
                        llvm::ArrayRef<LinkId> links) {
  const bool agrees = tryMedia(links) && precedentOf(links) == precedent;
  undo(links);
  return agrees;
}

bool Fitter::tryGroup(llvm::ArrayRef<LinkId> links) {
  MemoKey kind;
  const bool hasKind = kindOf(links, kind);
  if (const auto known = precedents.find(kind.bytes());
      hasKind && known != precedents.end()) {
    assert(agreesWith(known->second, links) && "`kindOf` lacks a fact");
    follow(known->second, links);
    return true;
  }
  if (!tryMedia(links))
    return !fabric.waivers.empty() && tryWaiving(links);
  if (hasKind && precedents.size() < mostPrecedents)
    precedents[kind.bytes()] = precedentOf(links);
  return true;
}

} // namespace fabc::lower::media
