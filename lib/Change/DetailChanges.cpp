#include "DetailChanges.h"

#include "fabc/IR/Ways.h"

#include "llvm/ADT/StringExtras.h"

#include <set>

namespace fabc::diff {
namespace {

using namespace ir;
using Subject = DetailChange::Subject;

std::string guidOf(const Asset &asset) {
  return asset.guid == 0 ? "" : spellGuid(asset.guid);
}

llvm::StringRef hostnameOf(const Fabric &fabric, DeviceId device) {
  const Symbol hostname = fabric.devices[device].hostname;
  return isSet(hostname) ? fabric.symbols[hostname] : "";
}

llvm::StringRef facingOf(const Fabric &fabric, DeviceId device) {
  const RackId rack =
      fabric.floor ? fabric.floor->rackIds[device] : RackId::None;
  return isSet(rack) ? spelling(fabric.floor->racks[rack].facing) : "";
}

/// Those of `fabric` that `other` has too, in order.
std::string sharedPhases(const Fabric &fabric, const Fabric &other) {
  std::vector<llvm::StringRef> names;
  for (const Phase &phase : fabric.phases)
    if (isSet(other.findPhase(phase.name)))
      names.push_back(phase.name);
  return llvm::join(names, ", ");
}

std::set<std::string> pathwaysOf(const Fabric &fabric) {
  std::set<std::string> all;
  if (fabric.floor)
    for (const Pathway &pathway : fabric.floor->pathways)
      all.insert(describePathway(*fabric.floor, pathway));
  return all;
}

/// Those of `fabric` that `other` lacks.
std::string ownPathways(const Fabric &fabric, const Fabric &other) {
  std::set<std::string> own = pathwaysOf(fabric);
  for (const std::string &shared : pathwaysOf(other))
    own.erase(shared);
  return llvm::join(own, "; ");
}

class DetailFinder {
public:
  DetailFinder(const Version &older, const Version &newer)
      : before(older), after(newer), old(*older.fabric), now(*newer.fabric),
        successors(old.devices.idCount(), DeviceId::None) {}

  std::vector<DetailChange> run(const Renaming &names,
                                const Matching &matching) {
    differ(Subject::Fabric, "order of phases", sharedPhases(old, now),
           sharedPhases(now, old), [] { return std::string(); });
    differ(Subject::Fabric, "pathways", ownPathways(old, now),
           ownPathways(now, old), [] { return std::string(); });
    const auto current = devicesByName(after.lock);
    for (const LockedDevice &row : before.lock.devices)
      if (const Symbol name = names.device(row.name);
          indexOf(name) < current.size() && current[name])
        compareDevice(old.findDevice(before.lock.names[row.name]),
                      now.findDevice(after.lock.names[name]));
    for (const ConnectionId id : after.lock.wiring.ids())
      if (isSet(matching.leftOf[id]))
        compareLink(*before.linkOf(matching.leftOf[id]), *after.linkOf(id));
    compareOrderNumbers();
    return std::move(details);
  }

private:
  using Name = llvm::function_ref<std::string()>;

  void differ(Subject subject, llvm::StringRef detail, llvm::StringRef was,
              llvm::StringRef is, Name name) {
    if (was != is)
      details.push_back({subject, detail, name(), was.str(), is.str()});
  }

  void compareAsset(Subject subject, const Asset &was, const Asset &is,
                    Name name) {
    differ(subject, "serial", was.serial, is.serial, name);
    differ(subject, "guid", guidOf(was), guidOf(is), name);
    differ(subject, "device name", was.deviceNames, is.deviceNames, name);
  }

  void compareOrderNumbers() {
    std::optional<PartCounts> used;
    for (const Part &part : now.catalog.all()) {
      const Part *was = old.catalog.find(part.name);
      if (!was || was->name != part.name ||
          was->orderNumber == part.orderNumber)
        continue;
      if (!used)
        used = countInstalledParts(after.lock);
      if (used->contains(part.name))
        differ(Subject::Part, "order number", was->orderNumber,
               part.orderNumber, [&] { return part.name.str(); });
    }
  }

  void compareLineCards(DeviceId was, DeviceId is) {
    for (const LineCard &from : old.lineCardsOf(was))
      for (const LineCard &to : now.lineCardsOf(is))
        if (const llvm::StringRef bay = now.bayOf(to).name;
            bay == old.bayOf(from).name)
          differ(Subject::Card, "phase", old.nameOf(from.phase),
                 now.nameOf(to.phase),
                 [&] { return fmt::format("{} {}", now.nameOf(is), bay); });
  }

  void compareDevice(DeviceId was, DeviceId is) {
    successors[was] = is;
    const auto name = [&] { return now.nameOf(is).str(); };
    differ(Subject::Device, "phase", old.nameOf(old.devices[was].phase),
           now.nameOf(now.devices[is].phase), name);
    differ(Subject::Device, "hostname", hostnameOf(old, was),
           hostnameOf(now, is), name);
    compareAsset(Subject::Device, old.assets.ofDevice.lookup(was),
                 now.assets.ofDevice.lookup(is), name);
    differ(Subject::Device, "facing", facingOf(old, was), facingOf(now, is),
           name);
    if (const Mount *from = mountOf(old, was), *to = mountOf(now, is);
        from && to)
      differ(Subject::Device, "port face", spelling(from->ports),
             spelling(to->ports), name);
    compareLineCards(was, is);

    if (old.assets.ofAdapter.empty() && now.assets.ofAdapter.empty())
      return;
    llvm::StringMap<AdapterId> earlier;
    for (const AdapterId card : old.adaptersOf(old.devices[was]))
      earlier[old.nameOf(card)] = card;
    for (const AdapterId card : now.adaptersOf(now.devices[is]))
      if (const auto known = earlier.find(now.nameOf(card));
          known != earlier.end())
        compareAsset(Subject::Card, old.assets.ofAdapter.lookup(known->second),
                     now.assets.ofAdapter.lookup(card),
                     [&] { return now.describe({is, card}); });
  }

  void compareLink(const Link &was, const Link &is) {
    const auto name = [&] {
      return fmt::format("{} -> {}", now.describe(is.a()),
                         now.describe(is.b()));
    };
    differ(Subject::Link, "phase", old.nameOf(was.phase), now.nameOf(is.phase),
           name);
    // With media, the cable is what counts, and with none its length does.
    if (const Length from = old.routeLengthOf(was), to = now.routeLengthOf(is);
        was.segmentCount == 0 && is.segmentCount == 0 && from != to)
      differ(Subject::Link, "length", from ? from.str() : "",
             to ? to.str() : "", name);
    for (const End &from : was.ends)
      for (const End &to : is.ends)
        if (const Port &one = old.ports[from.port], &other = now.ports[to.port];
            successors[from.device] == to.device &&
            one.vendorName != other.vendorName && one.name == other.name &&
            isSet(one.part) && isSet(other.part) &&
            old.catalog[one.part].name == now.catalog[other.part].name)
          differ(Subject::Link, "interface name", one.vendorName,
                 other.vendorName, name);
  }

  const Version &before, &after;
  const Fabric &old, &now;
  Store<DeviceId, DeviceId> successors;
  std::vector<DetailChange> details;
};

} // namespace

std::vector<DetailChange> findDetails(const Version &before,
                                      const Version &after,
                                      const Renaming &names,
                                      const Matching &matching) {
  return DetailFinder(before, after).run(names, matching);
}

} // namespace fabc::diff
