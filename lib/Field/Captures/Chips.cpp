// A chassis has leaf chips, whose ports are its ports, and spine chips that a
// backplane joins to them. A Quantum-X800 has a chip for each plane, and every
// cable has a lane on each of them.
#include "Chips.h"

#include "fabc/IR/Fabric.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"

#include <set>

namespace fabc::capture {
namespace {

using Kind = SeenNode::Kind;

bool hasPlanes(const ManagedName &name) {
  return name.model.starts_with_insensitive("Q34") ||
         name.model.starts_with_insensitive("QM34");
}
bool isOfChassis(const ManagedName &name) {
  return !hasPlanes(name) && name.chip.contains('/');
}

struct Chip {
  ManagedName name;
  /// The node of its whole switch: the first of its chips.
  SeenNodeId leader = SeenNodeId::None;
  /// The design has each chip of its switch as a device.
  bool staysApart = false;

  bool isRouter() const { return name.chip.ends_with_insensitive("/RT"); }
  bool isSpine() const { return name.chip.starts_with_insensitive("S"); }
};

class ChipJoiner {
public:
  ChipJoiner(const Input &source, size_t firstNode)
      : input(source), survey(source.survey) {
    std::map<std::string, std::vector<SeenNodeId>> switches;
    for (const SeenNodeId id : llvm::drop_begin(survey.nodes.ids(), firstNode))
      if (const auto name =
              parseManagedName(survey.names[survey.nodes[id].description]);
          name && (hasPlanes(*name) || isOfChassis(*name))) {
        chips[id] = {*name};
        if (!chips[id].isRouter())
          switches[name->host.lower()].push_back(id);
      }
    for (auto &[host, members] : switches)
      group(members);
  }

  size_t join(std::vector<DumpLink> &links,
              std::vector<PortReading> &readings) {
    if (chips.empty())
      return 0;
    size_t internal = 0;
    std::vector<DumpLink> cables;
    llvm::DenseMap<std::pair<uint64_t, uint64_t>, size_t> byEnds;
    for (DumpLink &link : links) {
      if (isInternal(link.sighting)) {
        link.sighting.isBackplane = true;
        if (!chips.lookup(link.sighting.ends[0].node).staysApart) {
          ++internal;
          for (const SeenEnd &end : link.sighting.ends)
            insidePorts.insert(keyOf(end));
          continue;
        }
      }
      const bool isPlane = moveToLeaders(link);
      const auto &[a, b] = link.sighting.ends;
      const auto [entry, isNew] =
          byEnds.try_emplace(std::minmax({keyOf(a), keyOf(b)}), cables.size());
      if (isNew)
        cables.push_back(link);
      else
        addPlane(cables[entry->second].rate, link.rate);
      if (DumpLink &cable = cables[entry->second]; isPlane)
        cable.sighting.isBelowPar =
            cable.rate.lanes != 0 && cable.rate.lanes < planesOfPort;
    }
    links = std::move(cables);
    llvm::erase_if(readings, [&](const PortReading &reading) {
      return insidePorts.contains(keyOf(reading.at));
    });
    for (PortReading &reading : readings) {
      reading.at = adapterPlanes.lookup_or(keyOf(reading.at), reading.at);
      moveToLeader(reading.at);
    }
    mergeNodes();
    return internal;
  }

private:
  void group(std::vector<SeenNodeId> &members) {
    llvm::stable_sort(members, [&](SeenNodeId left, SeenNodeId right) {
      return chips[left].name.chip < chips[right].name.chip;
    });
    // Two switches of one name cannot be told apart.
    llvm::StringSet<> seen;
    for (const SeenNodeId id : members)
      if (!seen.insert(chips[id].name.chip).second)
        return;
    const bool staysApart = designHasChips(members);
    for (const SeenNodeId id : members) {
      chips[id].leader = members.front();
      chips[id].staysApart = staysApart;
    }
  }

  bool designHasChips(llvm::ArrayRef<SeenNodeId> members) {
    const ir::Fabric *design = input.options.design;
    if (!design)
      return false;
    if (designGuids.empty())
      for (const auto &[id, asset] : design->assets.ofDevice)
        designGuids.insert(asset.guid);
    size_t byGuid = 0;
    for (const SeenNodeId id : members) {
      const ManagedName &name = chips[id].name;
      if (!name.isOnlyChip() && isSet(design->findDevice(name.ofChip())))
        return true;
      const uint64_t guid = survey.nodes[id].guid;
      byGuid += guid && designGuids.contains(guid) ? 1 : 0;
    }
    return byGuid > 1;
  }

  bool isInternal(const Sighting &sighting) const {
    const auto &[a, b] = sighting.ends;
    const Chip one = chips.lookup(a.node), other = chips.lookup(b.node);
    if (one.isRouter() || other.isRouter())
      return true;
    return isSet(one.leader) && one.leader == other.leader &&
           a.node != b.node &&
           (hasPlanes(one.name) || one.isSpine() || other.isSpine());
  }

  /// Returns whether it was at the chip of a plane.
  bool moveToLeader(SeenEnd &end) {
    const Chip chip = chips.lookup(end.node);
    if (!isSet(chip.leader) || chip.staysApart)
      return false;
    end.node = chip.leader;
    if (!hasPlanes(chip.name))
      end.port = input.intern(
          fmt::format("{}/{}", chip.name.chip, survey.names[end.port]));
    return hasPlanes(chip.name);
  }

  /// Returns whether the link is a plane of a cable.
  bool moveToLeaders(DumpLink &link) {
    bool isPlane = false;
    for (SeenEnd &end : link.sighting.ends)
      isPlane |= moveToLeader(end) && link.rate.lanes < planesOfPort;
    for (SeenEnd &end : link.sighting.ends)
      if (unsigned number = 0;
          isPlane && link.rate.generation.equals_insensitive("XDR") &&
          survey.nodes[end.node].kind == Kind::Adapter &&
          !survey.names[end.port].getAsInteger(10, number) && number > 0) {
        const uint64_t plane = keyOf(end);
        end.port = input.intern(std::to_string(portOfPlane(number)));
        adapterPlanes[plane] = end;
      }
    return isPlane;
  }

  static void addPlane(LinkRate &whole, const LinkRate &plane) {
    whole.lanes += plane.lanes;
    // The tool may say of each plane that it could have four lanes.
    whole.couldBeFaster = false;
    whole.state = std::min(whole.state, plane.state);
    if (laneSpeedOf(plane.generation) < laneSpeedOf(whole.generation))
      whole.generation = plane.generation;
  }

  void mergeNodes() {
    for (const auto &[id, chip] : chips) {
      if (!chip.isRouter() && (!isSet(chip.leader) || chip.staysApart))
        continue;
      SeenNode &node = survey.nodes[id];
      if (id == chip.leader) {
        node.name = input.intern(chip.name.host);
        node.model = hasPlanes(chip.name) ? input.intern(chip.name.model)
                                          : ir::Symbol::None;
        continue;
      }
      if (isSet(chip.leader)) {
        survey.nodes[chip.leader].chipGuids.push_back(node.guid);
        survey.nodes[chip.leader].isListed |= node.isListed;
      }
      node = SeenNode();
      node.capture = input.id;
    }
  }

  const Input &input;
  Survey &survey;
  llvm::MapVector<SeenNodeId, Chip> chips;
  std::set<uint64_t> designGuids;
  llvm::DenseSet<uint64_t> insidePorts;
  /// The port that each plane of an adapter belongs to.
  llvm::DenseMap<uint64_t, SeenEnd> adapterPlanes;
};

} // namespace

std::string ManagedName::ofChip() const {
  if (isOnlyChip())
    return host.str();
  std::string suffix = chip.str();
  std::replace(suffix.begin(), suffix.end(), '/', '-');
  return fmt::format("{}-{}", host, suffix);
}

std::optional<ManagedName> parseManagedName(llvm::StringRef description) {
  if (!description.consume_front_insensitive("MF0;"))
    return std::nullopt;
  const auto [host, hardware] = description.rsplit(':');
  const auto [model, chip] = hardware.split('/');
  return ManagedName{host.trim(), model, chip};
}

size_t joinChips(const Input &input, size_t firstNode,
                 std::vector<DumpLink> &links,
                 std::vector<PortReading> &readings) {
  return ChipJoiner(input, firstNode).join(links, readings);
}

} // namespace fabc::capture
