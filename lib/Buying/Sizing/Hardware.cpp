// The host, card and speed that go with a switch.
#include "SizingSteps.h"

#include "fabc/Catalog/Compatibility.h"
#include "fabc/Catalog/Slots.h"

#include "llvm/Support/MathExtras.h"

#include <cmath>
#include <set>

namespace fabc::sizing {
namespace {

using Speeds = std::set<Speed, std::greater<>>;

/// The longest row of data cages that are alike.
llvm::ArrayRef<CageSpec> mainCagesOf(const Part &part) {
  llvm::ArrayRef<CageSpec> longest;
  for (llvm::ArrayRef<CageSpec> rest = part.cages; !rest.empty();) {
    const CageType &first = *rest.front().type;
    const auto row = rest.take_while([&](const CageSpec &cage) {
      const CageType &type = *cage.type;
      return std::tie(type.form, type.ports, type.modes, type.isManagement) ==
             std::tie(first.form, first.ports, first.modes, first.isManagement);
    });
    if (!first.isManagement && row.size() > longest.size())
      longest = row;
    rest = rest.drop_front(row.size());
  }
  return longest;
}

Speeds speedsOf(const Equipment &side, Protocol protocol) {
  Speeds speeds;
  if (!side.cages.empty())
    for (const PortMode &mode : side.cages.front().type->modes)
      if (mode.protocol == protocol)
        speeds.insert(mode.speed);
  return speeds;
}

/// "4 x 100G or 2 x 200G in OSFP"
std::string describeLanesOf(const Equipment &side, Protocol protocol,
                            Speed speed) {
  const CageType &type = *side.cages.front().type;
  std::vector<std::string> ways;
  for (const PortMode &mode : type.modes)
    if (mode.protocol == protocol && mode.speed == speed)
      ways.push_back(describeLanes(mode));
  return fmt::format("{} in {}", listed(ways, "or"),
                     type.optics ? "built-in optics" : type.form);
}

/// Whether a card's PCIe lanes can feed so many ports. A lane of generation N
/// carries about 2^N Gb/s.
bool canFeed(const Pcie &pcie, uint32_t ports, Speed speed) {
  return pcie.generation == 0 || pcie.lanes == 0 ||
         std::ldexp(Speed::of(pcie.lanes).thousandths, pcie.generation) >=
             static_cast<double>(speed.thousandths) * ports;
}

/// A host with one kind of adapter.
struct Candidate {
  const Part *host = nullptr, *card = nullptr;
  Equipment side;
  llvm::StringRef letters;
  uint32_t mostRails = 0;
  size_t cagesEach = 1; ///< of one adapter
  bool sharesCage = false;

  /// Those of one adapter, at that speed or, if it is zero, at any.
  size_t mostPorts(Protocol protocol, Speed speed) const {
    unsigned most = 0;
    if (!side.cages.empty())
      for (const CageType &type = *side.cages.front().type;
           const PortMode &mode : type.modes)
        if (mode.protocol == protocol && (!speed || mode.speed == speed))
          most = std::max(most, sharesCage ? 1 : mostPortsIn(type, mode));
    return most * cagesEach;
  }

  uint32_t usualRails() const {
    return card ? std::max(1U, host->gpus) : mostRails;
  }
};

/// Its first adapters, if they are numbered from 1: N1 to N8.
std::optional<Candidate> withBuiltIns(const Part &host) {
  if (host.builtIns.empty())
    return std::nullopt;
  const BuiltInAdapter &first = host.builtIns.front();
  Candidate candidate{&host,
                      nullptr,
                      {&host, host.cages[first.cages.front()]},
                      first.name.rtrim("0123456789")};
  candidate.cagesEach = first.cages.size();
  candidate.sharesCage = first.sharedPort.has_value();
  for (const BuiltInAdapter &adapter : host.builtIns)
    candidate.mostRails +=
        adapter.name ==
        fmt::format("{}{}", candidate.letters, candidate.mostRails + 1);
  return candidate.mostRails > 0 ? std::optional(candidate) : std::nullopt;
}

Candidate withCard(const Part &host, const Part &card) {
  const auto slots = llvm::count_if(host.slots, [&](const Slot &slot) {
    return suits(slot.pcie, card.pcie);
  });
  return {&host,
          &card,
          {&card, mainCagesOf(card)},
          host.builtIns.empty() ? "N" : "CARD",
          static_cast<uint32_t>(slots),
          mainCagesOf(card).size()};
}

class Chooser {
public:
  Chooser(const Catalog &parts, const Assortment &offered,
          const SizeRequest &wanted)
      : catalog(parts), assortment(offered), request(wanted),
        switchSide{request.switchPart, mainCagesOf(*request.switchPart)} {}

  llvm::Expected<Hardware> choose() {
    if (llvm::Error error = findCandidates())
      return error;
    chooseProtocol();
    const Speeds speeds = sharedSpeeds();
    if (speeds.empty())
      return refuseSpeeds();
    for (const Speed speed : speeds)
      for (const Candidate &candidate : candidates)
        if (std::optional<Cabling> down = chooseDownlinks(candidate, speed))
          return Hardware{candidate.host,
                          candidate.card,
                          candidate.letters,
                          railsOf(candidate),
                          protocol,
                          switchSide.cages,
                          *down,
                          chooseUplinks(*down)};
    return refuseCabling(*speeds.begin());
  }

private:
  llvm::StringRef switchName() const { return request.switchPart->name; }
  uint32_t railsOf(const Candidate &candidate) const {
    return request.rails > 0 ? request.rails : candidate.usualRails();
  }
  std::string describeCandidates() const {
    const Candidate &first = candidates.front();
    return request.card || !first.card
               ? first.side.owner->name.str()
               : fmt::format("the cards that suit {}", first.host->name);
  }

  bool runsAt(const Candidate &candidate, Speed speed) const {
    const bool isOurChoice = candidate.card && !request.card;
    return candidate.mostPorts(protocol, speed) >= request.planes &&
           (request.planes == 1 || !isOurChoice ||
            canFeed(candidate.card->pcie, request.planes, speed));
  }

  llvm::Error refuseSpeeds() const {
    size_t most = 0;
    std::vector<std::string> ofSwitch;
    for (const Speed speed : speedsOf(switchSide, protocol)) {
      ofSwitch.push_back(speed.str());
      if (!request.speed || speed == request.speed)
        for (const Candidate &candidate : candidates)
          most = std::max(most, candidate.mostPorts(protocol, speed));
    }
    const std::string ofSpeed =
        request.speed ? " of " + request.speed.str() : "";
    if (ofSwitch.empty())
      return refuse("{} has no {} ports", switchName(), describe(protocol));
    if (most == 0)
      return refuse("{} and {} share no {} speed{}\nhelp: the cages of the "
                    "switch that `size` counts run at {}",
                    describeCandidates(), switchName(), describe(protocol),
                    ofSpeed, listed(ofSwitch, "or"));
    if (most >= request.planes)
      return refuse("none of {} has the PCIe bandwidth for {} ports{}\nhelp: "
                    "name a --card to take it all the same",
                    describeCandidates(), request.planes, ofSpeed);
    const Candidate &first = candidates.front();
    return refuse(
        "{} planes need {} ports on each adapter, but {}{} can have at most "
        "{}{}",
        request.planes, request.planes, first.card ? "" : "an adapter of ",
        describeCandidates(),
        counted(most, fmt::format("{} port", describe(protocol))),
        request.speed ? ofSpeed
                      : fmt::format(" at the speeds of {}", switchName()));
  }

  llvm::Error refuseCabling(Speed speed) const {
    const Candidate &first = *llvm::find_if(
        candidates, [&](const Candidate &each) { return runsAt(each, speed); });
    return refuse(
        "no known modules or cables join {} to {} at {} over {}{}\n"
        "help: the lanes of a port are {} on {}, and {} on the switch; parts "
        "for those can be "
        "declared in a file for --catalog",
        describeCandidates(), switchName(),
        request.planes > 1 ? fmt::format("{} x {}", request.planes, speed)
                           : speed.str(),
        request.length,
        request.planes > first.cagesEach
            ? ", and lead the ports of one cage to different planes"
            : "",
        describeLanesOf(first.side, protocol, speed), first.side.owner->name,
        describeLanesOf(switchSide, protocol, speed));
  }

  llvm::Error findCandidates() {
    for (const Part *host : request.hostParts) {
      if (request.card)
        candidates.push_back(withCard(*host, *request.card));
      else if (const std::optional<Candidate> own = withBuiltIns(*host))
        candidates.push_back(*own);
      else
        for (const Part *card : assortment.parts)
          if (card->kind == PartKind::Adapter)
            candidates.push_back(withCard(*host, *card));
    }
    if (candidates.empty())
      return refuse("there is no card for {}", request.hostParts.front()->name);
    const Candidate roomiest = *llvm::max_element(
        candidates, [](const Candidate &a, const Candidate &b) {
          return a.mostRails < b.mostRails;
        });
    llvm::erase_if(candidates, [&](const Candidate &candidate) {
      return railsOf(candidate) > candidate.mostRails;
    });
    if (!candidates.empty())
      return llvm::Error::success();
    return refuse("{} has {} for {}, which is too few for {}\nhelp: choose "
                  "another --host or --card, or fewer --rails",
                  roomiest.host->name,
                  counted(roomiest.mostRails,
                          roomiest.card ? "slot" : "built-in adapter"),
                  request.card ? request.card->name : "the fabric",
                  counted(railsOf(roomiest), "rail"));
  }

  /// Also orders the cards: those of the switch's vendor first, then those with
  /// the least to spare.
  void chooseProtocol() {
    protocol = request.protocol.value_or(
        speedsOf(switchSide, Protocol::InfiniBand).empty()
            ? Protocol::Ethernet
            : Protocol::InfiniBand);
    const auto excessOf = [&](const Candidate &candidate) {
      const Speeds speeds = speedsOf(candidate.side, protocol);
      return std::tuple(candidate.side.owner->vendor !=
                            request.switchPart->vendor,
                        speeds.empty() ? Speed() : *speeds.begin(),
                        candidate.side.cages.size());
    };
    llvm::stable_sort(candidates, [&](const Candidate &a, const Candidate &b) {
      return excessOf(a) < excessOf(b);
    });
  }

  /// Those to try.
  Speeds sharedSpeeds() const {
    Speeds shared;
    for (const Speed speed : speedsOf(switchSide, protocol))
      for (const Candidate &candidate : candidates)
        if ((!request.speed || speed == request.speed) &&
            (shared.empty() || assortment.mayRunSlower) &&
            runsAt(candidate, speed))
          shared.insert(speed);
    return shared;
  }

  std::optional<Cabling> chooseDownlinks(const Candidate &candidate,
                                         Speed speed) const {
    if (!runsAt(candidate, speed))
      return std::nullopt;
    const auto planesPerCage = static_cast<unsigned>(
        llvm::divideCeil(request.planes, candidate.cagesEach));
    return chooseCabling(
        catalog, assortment, candidate.side, switchSide,
        {protocol, speed, request.length, true, planesPerCage});
  }

  /// Where the parts of the hosts' links serve as well as any, a `use` list
  /// takes them, so others would be listed and never bought.
  std::optional<Cabling> chooseUplinks(const Cabling &down) const {
    std::optional<Cabling> best = fastestUplinks(assortment, down.speed);
    if (!best || !assortment.isThorough)
      return best;
    Assortment ofHosts = assortment;
    ofHosts.parts.assign(down.parts.begin(), down.parts.end());
    std::optional<Cabling> alike = fastestUplinks(ofHosts, down.speed);
    return alike && alike->speed == best->speed &&
                   alike->portsPerCage == best->portsPerCage
               ? alike
               : best;
  }

  /// The fastest speed of the switch's native ports; else that of the hosts.
  std::optional<Cabling> fastestUplinks(const Assortment &parts,
                                        Speed ofHosts) const {
    const unsigned native = switchSide.cages.front().type->ports;
    for (const Speed speed : speedsOf(switchSide, protocol))
      if (std::optional<Cabling> up =
              chooseCabling(catalog, parts, switchSide, switchSide,
                            {protocol, speed, request.length});
          up && speed >= ofHosts &&
          (up->portsPerCage == native || speed == ofHosts))
        return up;
    return std::nullopt;
  }

  const Catalog &catalog;
  const Assortment &assortment;
  const SizeRequest &request;
  Equipment switchSide;
  Protocol protocol = Protocol::InfiniBand;
  std::vector<Candidate> candidates;
};

} // namespace

llvm::Expected<Hardware> chooseHardware(const Catalog &catalog,
                                        const Assortment &assortment,
                                        const SizeRequest &request) {
  return Chooser(catalog, assortment, request).choose();
}

} // namespace fabc::sizing
