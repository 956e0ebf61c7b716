// How many switches there are, and in how many tiers.
#include "SizingSteps.h"

#include "fabc/Buying/Money.h"

#include "llvm/Support/MathExtras.h"

namespace fabc {
namespace {

using sizing::refuse;

/// The fewest switches of `ports` that divide the `uplinks` of each of `below`
/// switches evenly, and have the ports for them all.
std::optional<UpperTier> tierAbove(uint64_t below, uint32_t uplinks,
                                   uint32_t ports) {
  for (uint32_t switches = 1; switches <= uplinks; ++switches)
    if (uplinks % switches == 0 && below * (uplinks / switches) <= ports)
      return UpperTier{switches, uplinks / switches};
  return std::nullopt;
}

class Shaper {
public:
  Shaper(const SizeRequest &wanted, const Hardware &chosen, bool isThorough)
      : request(wanted), hardware(chosen), cages(chosen.cages.size()),
        name(wanted.switchPart->name),
        forHosts(sizing::divisibleCages({wanted.switchPart, chosen.cages},
                                        chosen.down.portsPerCage,
                                        chosen.protocol)),
        partsGroups(isThorough && chosen.up &&
                    chosen.up->laneRate != chosen.down.laneRate) {}

  llvm::Expected<Topology> find() {
    giveToHosts(forHosts.size());
    shape.hostsPerGroup = request.hosts;
    if (uint64_t{request.hosts} * hardware.rails + shape.heldPorts <=
        shape.downPorts)
      return shape;
    if (llvm::Error error = divideLeaf())
      return error;
    shape.tiers = 2;
    shape.leavesPerGroup = hardware.rails / railsPerLeaf();
    if (const std::optional<UpperTier> spines =
            tierAbove(uint64_t{shape.groups} * shape.leavesPerGroup,
                      shape.upPorts, trunkPorts(cages))) {
      shape.spines = *spines;
      return shape;
    }
    if (llvm::Error error = addCores())
      return error;
    return shape;
  }

private:
  const Part &part() const { return *request.switchPart; }
  uint32_t trunkPorts(uint32_t inCages) const {
    return inCages * hardware.up->portsPerCage;
  }

  void giveToHosts(uint32_t downCages) {
    std::vector<bool> isLeft(cages, true), isOfHosts(part().groups.size());
    shape.downCages.clear();
    for (const sizing::DivisibleCage &cage :
         llvm::ArrayRef(forHosts).take_front(downCages)) {
      shape.downCages.push_back(hardware.cages[cage.index]);
      isLeft[cage.index] = false;
      isLeft[cage.disabled.value_or(cage.index)] = false;
      for (const uint16_t group : hardware.cages[cage.index].groups)
        isOfHosts[group] = partsGroups && part().groups[group].sharesSpeed;
    }
    shape.upCages.clear();
    for (const auto &[index, cage] : llvm::enumerate(hardware.cages))
      if (isLeft[index] && llvm::none_of(cage.groups, [&](uint16_t group) {
            return isOfHosts[group];
          }))
        shape.upCages.push_back(cage);
    shape.downPorts = downCages * hardware.down.portsPerCage;
    shape.heldPorts =
        request.heldPorts + llvm::divideCeil(uint64_t{shape.downPorts} *
                                                 request.heldShare.thousandths,
                                             Percent::of(100).thousandths);
  }

  bool meetsRatio() const {
    const Number &ratio = request.oversubscription;
    return WideCount{shape.downPorts} * hardware.down.speed.thousandths *
               ratio.denominator <=
           WideCount{shape.upPorts} * hardware.up->speed.thousandths *
               ratio.numerator;
  }

  /// Gives hosts as many cages as the oversubscription allows.
  llvm::Error divideLeaf() {
    if (!hardware.up)
      return refuse("one {} is not enough, and no known modules or cables join "
                    "two of them over {}\nhelp: try another --length",
                    name, request.length);
    for (uint32_t downCages = forHosts.size(); downCages > 0; --downCages) {
      giveToHosts(downCages);
      shape.upPorts = trunkPorts(shape.upCages.size());
      if (!meetsRatio())
        continue;
      if (shape.heldPorts >= shape.downPorts)
        return refuse("a leaf has {} for hosts, so holding back {} leaves none",
                      counted(shape.downPorts, "port"), shape.heldPorts);
      shape.hostsPerGroup =
          std::min(request.hosts, shape.downPorts - shape.heldPorts);
      shape.groups = llvm::divideCeil(request.hosts, shape.hostsPerGroup);
      return llvm::Error::success();
    }
    return refuse("no division of the ports of {} gives an oversubscription of "
                  "{} or less",
                  name, request.oversubscription.str());
  }

  /// Narrow ports make for leaves that a single rail would leave mostly empty,
  /// once in each plane. So there, as many rails share one as fit.
  uint32_t railsPerLeaf() const {
    uint32_t rails = request.planes == 1 ? 1
                                         : (shape.downPorts - shape.heldPorts) /
                                               shape.hostsPerGroup;
    while (hardware.rails % rails != 0)
      --rails;
    return rails;
  }

  /// Above the leaves, nothing is oversubscribed.
  llvm::Error addCores() {
    shape.tiers = 3;
    shape.spineDownCages = cages / 2;
    const uint32_t half = trunkPorts(shape.spineDownCages);
    shape.groupsPerPod = half / shape.leavesPerGroup;
    if (shape.groupsPerPod == 0)
      return refuse("a spine of {} has {} for leaves, which is too few for {}",
                    name, counted(half, "port"),
                    counted(hardware.rails, "rail"));
    shape.pods = llvm::divideCeil(shape.groups, shape.groupsPerPod);
    shape.spines = {shape.upPorts, 1};
    const std::optional<UpperTier> cores =
        tierAbove(shape.pods, half, trunkPorts(cages));
    if (!cores)
      return refuse("three tiers of {} hold at most {} with {}\nhelp: choose a "
                    "larger --switch, or allow more --oversubscription",
                    name,
                    counted(uint64_t{trunkPorts(cages)} * shape.groupsPerPod *
                                shape.hostsPerGroup,
                            "host"),
                    counted(hardware.rails, "rail"));
    shape.cores = *cores;
    return llvm::Error::success();
  }

  const SizeRequest &request;
  const Hardware &hardware;
  uint32_t cages;
  llvm::StringRef name;
  std::vector<sizing::DivisibleCage> forHosts;
  /// Whether uplinks keep out of cages that share a speed with those of hosts.
  bool partsGroups;
  Topology shape;
};

} // namespace

llvm::Expected<Topology> sizing::findShape(const SizeRequest &request,
                                           const Hardware &hardware,
                                           bool isThorough) {
  return Shaper(request, hardware, isThorough).find();
}

} // namespace fabc
