#include "fabc/IR/Verifier.h"

#include "fabc/Catalog/Media.h"
#include "fabc/IR/Route.h"
#include "fabc/IR/Sockets.h"
#include "fabc/Support/Stage.h"

#include "llvm/ADT/DenseSet.h"

namespace fabc::ir {
namespace {

constexpr size_t mostBreaches = 20;

template <typename Id, typename T>
bool holds(const Store<Id, T> &store, Id id) {
  return indexOf(id) < store.size();
}

/// Each group of checks relies on the ids that the groups before it have found
/// valid, so the first group with a breach is the last to run.
class Verifier {
public:
  explicit Verifier(const Fabric &checked)
      : fabric(checked), devices(checked.devices.withOmitted()),
        adapters(checked.adapters.withOmitted()) {}

  std::vector<std::string> run(Progress progress) {
    static constexpr std::pair<Progress, void (Verifier::*)()> groups[] = {
        {Progress::Elaborated, &Verifier::checkHardware},
        {Progress::Elaborated, &Verifier::checkLinks},
        {Progress::Elaborated, &Verifier::checkSideTables},
        {Progress::HasCages, &Verifier::checkCages},
        {Progress::HasPorts, &Verifier::checkPorts},
        {Progress::HasPorts, &Verifier::checkBookings},
        {Progress::HasMedia, &Verifier::checkParts},
        {Progress::HasMedia, &Verifier::checkSegments},
        {Progress::HasMedia, &Verifier::checkJacks},
        {Progress::Settled, &Verifier::checkOmissions},
        {Progress::Settled, &Verifier::checkPhases}};
    for (const auto &[since, check] : groups)
      if (since <= progress && breaches.empty())
        (this->*check)();
    return std::move(breaches);
  }

private:
  /// Adds "link 7 `breach`" unless `isSound`, which it returns.
  template <TypedId Id>
  bool require(bool isSound, const char *noun, Id id, const char *breach) {
    if (!isSound && breaches.size() < mostBreaches)
      breaches.push_back(fmt::format("{} {} {}", noun, indexOf(id), breach));
    return isSound;
  }
  bool require(bool isSound, LinkId id, const char *breach) {
    return require(isSound, "link", id, breach);
  }
  void requireSize(bool isSound, const char *table) {
    if (!isSound)
      breaches.push_back(
          fmt::format("the table of {} has a wrong size", table));
  }
  bool isPart(PartId id) const {
    return indexOf(id) < fabric.catalog.idCount();
  }

  void checkHardware() {
    Store<AdapterId, bool> isChained(adapters.size());
    for (const DeviceId id : devices.ids()) {
      const Device &device = devices[id];
      require(fabric.findDevice(device.name) == id, "device", id,
              "is not found by its name");
      require(holds(fabric.roles, device.role) &&
                  (!isSet(device.part) || isPart(device.part)) &&
                  (device.phase == PhaseId::First ||
                   holds(fabric.phases, device.phase)),
              "device", id, "has no such role, part or phase");
      for (AdapterId each = device.firstAdapter; isSet(each);
           each = adapters[each].next)
        if (!require(holds(adapters, each) && adapters[each].device == id &&
                         !std::exchange(isChained[each], true),
                     "device", id, "lists an adapter that is not its own"))
          break;
    }
    for (const AdapterId id : adapters.ids())
      if (require(isChained[id], "adapter", id, "is not listed by its device"))
        require(adapters[id].isOmitted ||
                    !devices[adapters[id].device].isOmitted,
                "adapter", id, "is there, but its device is omitted");
  }

  void checkLinks() {
    for (const LinkId id : fabric.links.ids()) {
      const Link &link = fabric.links[id];
      require(holds(fabric.statements, link.statement) &&
                  holds(fabric.networks, fabric.networkOf(link)),
              id, "has no such statement or network");
      for (const End &end : link.ends)
        require(holds(devices, end.device) &&
                    (!isSet(end.adapter) ||
                     (holds(adapters, end.adapter) &&
                      adapters[end.adapter].device == end.device)),
                id, "ends at no such device or adapter");
    }
    auto last = static_cast<LinkId>(0);
    for (const Patch &patch : fabric.patches) {
      require(holds(fabric.links, patch.link) && patch.link >= last &&
                  holds(devices, patch.panel),
              patch.link, "has a patch that is astray or out of order");
      last = patch.link;
    }
  }

  void checkSideTables() {
    const auto isUnusedOr = [](const auto &table, size_t size) {
      return table.empty() || table.size() == size;
    };
    const size_t links = fabric.links.size(), cables = fabric.cables.size();
    requireSize(fabric.intent.linkRequests.size() <= links, "port requests");
    requireSize(fabric.labels.size() <= links, "labels");
    requireSize(fabric.routes.size() <= links, "routes");
    requireSize(fabric.patchEnds.size() <= links &&
                    fabric.patchEnds.empty() == fabric.patches.empty(),
                "patches");
    requireSize(isUnusedOr(fabric.pinned.rows, links), "locked rows");
    requireSize(isUnusedOr(fabric.pinned.parts, links), "locked parts");
    requireSize(isUnusedOr(fabric.waived, links), "waived faults");
    requireSize(isUnusedOr(fabric.pinned.cableIds, cables), "locked cable ids");
    requireSize(fabric.trunkCables.size() <= cables, "trunk cables");
    if (fabric.floor) {
      requireSize(fabric.floor->mounts.size() == devices.size(), "mounts");
      requireSize(fabric.floor->rackIds.size() == devices.size(), "racks");
    }
  }

  /// Devices and then cards tile the array of cages, in the order of their ids.
  void checkCages() {
    size_t next = 0;
    const auto checkOwners = [&](const auto &owners, const char *noun) {
      for (const auto id : owners.ids()) {
        if (!isSet(owners[id].part))
          continue;
        require(indexOf(owners[id].firstCage) == next, noun, id,
                "has cages that overlap another's, or leave a gap");
        next += fabric.catalog[owners[id].part].cages.size();
      }
    };
    checkOwners(devices, "device");
    checkOwners(adapters, "adapter");
    requireSize(fabric.cages.size() == next, "cages");
  }

  void checkPorts() {
    for (const LinkId id : fabric.links.ids()) {
      const Link &link = fabric.links[id];
      if (!checkEnd(id, Side::A) || !checkEnd(id, Side::B) ||
          !llvm::all_of(link.modes, isSet<ModeId>))
        continue;
      const PortMode &a = fabric.modes[link.mode(Side::A)],
                     &b = fabric.modes[link.mode(Side::B)];
      require(a.speed == b.speed && a.protocol == b.protocol, id,
              "has ends of different speeds or protocols");
    }
  }

  bool checkEnd(LinkId id, Side side) {
    const End &end = fabric.links[id].end(side);
    const ModeId mode = fabric.links[id].mode(side);
    if (!require(holds(fabric.ports, end.port), id, "has an end with no port"))
      return false;
    const Port &port = fabric.ports[end.port];
    if (!port.type)
      return require(!isSet(end.cage) && !isSet(mode), id,
                     "has a cage or a mode at an end with no part");
    return require(port.part == fabric.portOwnerOf(end) &&
                       end.cage == fabric.cageOf(end, port.cage),
                   id, "has a port that is not in its end's cage") &&
           require(holds(fabric.modes, mode) &&
                       fabric.modes[mode].lanes <= port.lanes(),
                   id, "has no mode that fits its port");
  }

  /// Until settling, a `move` may have put a link where an omitted one is.
  void checkBookings() {
    Store<CageId, uint16_t> lanes(fabric.cages.size());
    llvm::DenseSet<std::tuple<DeviceId, AdapterId, PortId>> plainPorts;
    for (const LinkId id : fabric.links.ids()) {
      if (fabric.isOmitted(fabric.links[id]))
        continue;
      for (const End &end : fabric.links[id].ends) {
        if (!isSet(end.cage)) {
          require(plainPorts.insert({end.device, end.adapter, end.port}).second,
                  id, "is on a port that another link has");
          continue;
        }
        const Port &port = fabric.ports[end.port];
        const Cage &cage = fabric.cages[end.cage];
        require(cage.waysOfHalf(port.isInUpperHalf()) == port.ways &&
                    !cage.isDisabled,
                id, "is in a cage that is disabled, or split another way");
        require((lanes[end.cage] & port.laneMask()) == 0, id,
                "is on a lane that another link has");
        lanes[end.cage] |= port.laneMask();
      }
    }
  }

  void checkParts() {
    for (const CageId id : fabric.cages.ids())
      if (const PartId module = fabric.cages[id].module; isSet(module))
        require(isPart(module) && fabric.catalog[module].module, "cage", id,
                "holds a part that is no module");
    for (const CableId id : fabric.cables.ids()) {
      const PartId part = fabric.cables[id].part;
      if (require(isPart(part) && fabric.catalog[part].cable, "cable", id,
                  "has a part that is no cable"))
        require((fabric.catalog[part].cable->kind == CableKind::Trunk) ==
                    holds(fabric.trunkCables, id),
                "cable", id, "is among the trunks, or is a trunk that is not");
    }
  }

  void checkSegments() {
    for (const LinkId id : fabric.links.ids()) {
      const Link &link = fabric.links[id];
      if (link.segmentCount == 0 ||
          !require(link.segmentCount == 1 ||
                       indexOf(link.segments.first) + link.segmentCount <=
                           fabric.segments.size(),
                   id, "has segments past the end of the array"))
        continue;
      // A channel is a cord, and for each passage any trunk and another cord.
      const llvm::ArrayRef<Segment> segments = fabric.segmentsOf(link);
      const size_t channels = segments.back().channel + 1U;
      const size_t each = segments.size() / channels;
      llvm::SmallVector<bool> areTrunks = {false};
      for (const Passage &passage : passagesOf(fabric, id, 0)) {
        if (passage.hasTrunk())
          areTrunks.push_back(true);
        areTrunks.push_back(false);
      }
      if (!require(areTrunks.size() * channels == segments.size(), id,
                   "has channels that do not end in a cord"))
        continue;
      for (size_t index = 0; index < segments.size(); ++index) {
        const Segment &segment = segments[index];
        if (!require(holds(fabric.cables, segment.cable), id,
                     "has a segment with no cable"))
          continue;
        const bool isTrunk = holds(fabric.trunkCables, segment.cable);
        require(segment.channel == index / each &&
                    isTrunk == areTrunks[index % each],
                id, "has segments out of order");
        require(segment.leg < legsOf(segment.cable), id,
                "is on a leg that its cable lacks");
      }
    }
  }

  uint32_t legsOf(CableId cable) const {
    return holds(fabric.trunkCables, cable)
               ? fabric.trunkCables[cable].positions
               : fabric.catalog[fabric.cables[cable].part].cable->strands();
  }

  /// Links share a position of a panel only by sharing the plug in it.
  void checkJacks() {
    std::map<std::tuple<DeviceId, uint32_t, bool>, std::pair<CableId, uint16_t>>
        plugs;
    for (const LinkId id : fabric.links.ids()) {
      const Link &link = fabric.links[id];
      if (link.segmentCount == 1)
        continue;
      bool goesStraight = true;
      for (const auto &[index, segment] :
           llvm::enumerate(fabric.segmentsOf(link)))
        for (const Side side : bothSides) {
          const Socket socket = socketOf(fabric, link, index, side);
          if (socket.position == 0)
            continue;
          const DeviceId panel = socket.place.device;
          const std::pair plug(segment.cable, segment.leg);
          require(
              plugs.try_emplace({panel, socket.position, socket.isRear}, plug)
                      .first->second == plug,
              id, "is in a panel position that another cable has");
          if (side == Side::B && !hasOwnFibre(fabric, panel))
            goesStraight &=
                socketOf(fabric, link, index + 1, Side::A).position ==
                socket.position;
        }
      require(goesStraight, id,
              "leaves a panel at another position than it enters");
    }
  }

  void checkOmissions() {
    for (const LinkId id : fabric.links.ids())
      require(!fabric.isOmitted(fabric.links[id]), id,
              "ends at omitted hardware");
  }

  /// What no link uses has no phase, and so would be bought for nothing.
  void checkPhases() {
    Store<CageId, PhaseId> cages(fabric.cages.size(), PhaseId::None);
    Store<CableId, PhaseId> cables(fabric.cables.size(), PhaseId::None);
    for (const LinkId id : fabric.links.ids()) {
      const Link &link = fabric.links[id];
      require(link.phase == std::max(devices[link.a().device].phase,
                                     devices[link.b().device].phase),
              id, "is not in the later phase of its ends");
      for (const End &end : link.ends)
        if (isSet(end.cage))
          cages[end.cage] = std::min(cages[end.cage], link.phase);
      for (const Segment &segment : fabric.segmentsOf(link))
        cables[segment.cable] = std::min(cables[segment.cable], link.phase);
    }
    for (const CageId id : fabric.cages.ids()) {
      const Cage &cage = fabric.cages[id];
      require(cage.phase == cages[id] &&
                  (isSet(cages[id]) || !isSet(cage.module)),
              "cage", id, "has a module or a phase that its links do not give");
    }
    // A trunk is laid with its panels, whether or not links use it.
    for (const CableId id : fabric.cables.ids())
      require(holds(fabric.trunkCables, id)
                  ? fabric.phaseOf(id) <= cables[id]
                  : fabric.phaseOf(id) == cables[id] && isSet(cables[id]),
              "cable", id, "is idle, or not in the phase of its first link");
  }

  const Fabric &fabric;
  const Store<DeviceId, Device> &devices;
  const Store<AdapterId, Adapter> &adapters;
  std::vector<std::string> breaches;
};

} // namespace

std::vector<std::string> findBreaches(const Fabric &fabric, Progress progress) {
  return Verifier(fabric).run(progress);
}

void assertSound([[maybe_unused]] const Fabric &fabric,
                 [[maybe_unused]] Progress progress,
                 [[maybe_unused]] llvm::StringRef step,
                 [[maybe_unused]] const DiagEngine &diags) {
#ifndef NDEBUG
  if (diags.hasErrors())
    return;
  const Stage stage("verifying the IR");
  const std::vector<std::string> breaches = findBreaches(fabric, progress);
  for (const std::string &breach : breaches)
    print(llvm::errs(), "fabc: internal error: after {}, {}\n", step, breach);
  if (!breaches.empty())
    std::abort();
#endif
}

} // namespace fabc::ir
