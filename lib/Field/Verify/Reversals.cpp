// A switch whose twin-port cages were cabled with A and B the wrong way round,
// as happens when it is upside down or its ports are counted from the other
// side.
#include "VerifySteps.h"

namespace fabc::verification {
namespace {

using ir::DeviceId;
using Kind = Repair::Kind;

class ReversalFinder {
public:
  ReversalFinder(const ir::Fabric &design, llvm::ArrayRef<Finding> all,
                 std::vector<Repair> &plan)
      : fabric(design), findings(all), repairs(plan) {}

  void run() {
    if (llvm::none_of(repairs, [](const Repair &repair) {
          return repair.kind == Kind::Swap || repair.kind == Kind::Move;
        }))
      return;
    countUses();
    for (const auto &[index, repair] : llvm::enumerate(repairs))
      for (const DeviceId device : suspectsOf(repair)) {
        suspects[device].repairs.push_back(index);
        suspects[device].reversed += repair.findings.size();
      }
    // Two parallel links look the same whichever end is reversed, so the switch
    // with the greater share of them is taken.
    std::vector<DeviceId> order;
    for (const auto &[device, suspect] : suspects)
      if (suspect.repairs.size() > 1)
        order.push_back(device);
    llvm::stable_sort(order, [&](DeviceId left, DeviceId right) {
      const Suspect &one = suspects[left], &other = suspects[right];
      return one.reversed * other.seen > other.reversed * one.seen;
    });
    for (const DeviceId device : order)
      join(device, suspects[device]);
    llvm::erase_if(
        repairs, [](const Repair &repair) { return repair.findings.empty(); });
  }

private:
  struct Suspect {
    std::vector<size_t> repairs;
    /// Links at its twin ports.
    size_t seen = 0, reversed = 0;
  };

  bool isTwin(const ir::Endpoint &end) const {
    if (!isSet(end.port) || isSet(end.adapter))
      return false;
    const ir::Port &port = fabric.ports[end.port];
    return port.type && port.ways == 2 && port.type->ports == 2;
  }
  bool areTwins(const ir::Endpoint &one, const ir::Endpoint &other) const {
    return isTwin(one) && isTwin(other) && one.device == other.device &&
           fabric.ports[one.port].cage == fabric.ports[other.port].cage &&
           one.port != other.port;
  }

  void countUses() {
    for (const Finding &finding : findings) {
      if (isSet(finding.link) && isSet(finding.sighting))
        for (const ir::End &end : fabric.links[finding.link].ends)
          if (isTwin(end))
            ++suspects[end.device].seen;
      if (finding.verdict == Verdict::Correct)
        continue;
      if (isSet(finding.link))
        for (const ir::End &end : fabric.links[finding.link].ends)
          ++uses[keyOf(end)];
      for (const Place &place : finding.found)
        if (place.isExact())
          ++uses[keyOf(place.at)];
    }
  }

  /// The switches whose reversal would explain the repair. No other repair
  /// waits for one that has any, nor it for another.
  llvm::SmallVector<DeviceId, 2> suspectsOf(const Repair &repair) const {
    if (repair.kind != Kind::Swap && repair.kind != Kind::Move)
      return {};
    const Finding &first = findings[repair.findings.front()];
    const std::optional<ir::Side> side = wrongSideOf(fabric, first);
    if (!side)
      return {};
    const ir::Link &link = fabric.links[first.link];
    const ir::Endpoint &found = first.found[static_cast<size_t>(*side)].at,
                       &wanted = link.end(*side);
    if (!areTwins(found, wanted) ||
        (repair.kind == Kind::Move &&
         uses.lookup(keyOf(found)) + uses.lookup(keyOf(wanted)) > 2))
      return {};
    llvm::SmallVector<DeviceId, 2> devices = {wanted.device};
    for (const ir::End &end :
         fabric.links[findings[repair.findings.back()].link].ends)
      if (areTwins(end, link.end(opposite(*side))))
        devices.push_back(end.device);
    return devices;
  }

  /// It must be so in several cages, and for most of the switch's links.
  void join(DeviceId device, Suspect &suspect) {
    llvm::erase_if(suspect.repairs, [&](size_t index) {
      return repairs[index].findings.empty() ||
             repairs[index].kind == Kind::Reverse;
    });
    Repair whole{Kind::Reverse, {}, device};
    for (const size_t index : suspect.repairs)
      llvm::append_range(whole.findings, repairs[index].findings);
    if (suspect.repairs.size() < 2 || 2 * whole.findings.size() <= suspect.seen)
      return;
    for (const size_t index : suspect.repairs)
      repairs[index].findings.clear();
    repairs[suspect.repairs.front()] = std::move(whole);
  }

  const ir::Fabric &fabric;
  llvm::ArrayRef<Finding> findings;
  std::vector<Repair> &repairs;
  std::map<DeviceId, Suspect> suspects;
  /// For each port, how often a link that is not correct is or belongs there.
  llvm::DenseMap<uint64_t, unsigned> uses;
};

} // namespace

void joinReversals(const ir::Fabric &fabric, llvm::ArrayRef<Finding> findings,
                   std::vector<Repair> &repairs) {
  ReversalFinder(fabric, findings, repairs).run();
}

} // namespace fabc::verification
