// Which link of the design each link that was seen stands for.
#include "VerifySteps.h"

#include "fabc/Analysis/Compare.h"

#include <map>
#include <set>

namespace fabc::verification {
namespace {

using ir::LinkId;
using Places = std::array<Place, 2>;

/// Both tables are of one fabric, so its ids serve as the names.
ir::Terminal terminalOf(const ir::Endpoint &end) {
  return {static_cast<ir::Symbol>(end.device),
          static_cast<ir::Symbol>(end.adapter),
          static_cast<ir::Symbol>(end.port)};
}

class Matcher {
public:
  Matcher(const ir::Fabric &design, const Survey &found,
          const Identities &known, const VerifyOptions &options)
      : fabric(design), survey(found), places(known.places),
        lastPhase(options.selection.lastPhase),
        lastExpected(lastExpectedPhase(design, known, options)),
        isPresent(design.devices.idCount()), findings(design.links.size()) {
    for (const ir::DeviceId device : known.devices)
      if (isSet(device))
        isPresent[device] = true;
    for (const LinkId id : fabric.links.ids())
      findings[indexOf(id)].link = id;
  }

  std::vector<Finding> run() {
    gather();
    matchExact();
    for (const Finding &finding : findings)
      if (!isSet(finding.sighting))
        for (const ir::Side side : ir::bothSides)
          openEnds[keyOf(fabric.links[finding.link].end(side))] = {finding.link,
                                                                   side};
    // A link with one end in place is that link, whose other end has strayed:
    // within a device if it can be, else the end nearer the core.
    for (std::vector<SightingId> *open : {&exact, &inexact}) {
      anchor(*open, [](const ir::Link &link, ir::Side side, const Place &far) {
        return link.end(opposite(side)).device == far.at.device;
      });
      anchor(*open, [](const ir::Link &, ir::Side side, const Place &) {
        return side == ir::Side::A;
      });
      anchor(*open,
             [](const ir::Link &, ir::Side, const Place &) { return true; });
    }
    matchDisplaced();
    matchByDevices();

    llvm::append_range(exact, inexact);
    llvm::sort(exact);
    for (const SightingId id : exact) {
      const bool isNamed =
          isNamedFully(places[id][0]) && isNamedFully(places[id][1]);
      findings.push_back({isNamed ? Verdict::Unexpected : Verdict::Unidentified,
                          LinkId::None, id, places[id]});
    }
    return std::move(findings);
  }

private:
  /// Whether it is a port of the design, or clearly of something else.
  bool isNamedFully(const Place &place) const {
    return place.isExact() ||
           (!place.hasDevice() && isSet(survey.nodes[place.seen.node].name));
  }

  /// Lists each link once, however many files or ends have seen it.
  void gather() {
    llvm::DenseMap<std::pair<uint64_t, uint64_t>, uint32_t> known;
    known.reserve(places.size());
    for (const SightingId id : places.ids()) {
      const auto &[a, b] = places[id];
      if (!a.isExact() || !b.isExact()) {
        inexact.push_back(id);
        continue;
      }
      const auto [entry, isNew] = known.try_emplace(
          std::minmax({keyOf(a.at), keyOf(b.at)}), exact.size());
      if (isNew)
        exact.push_back(id);
      else if (isSlower(id, exact[entry->second]))
        exact[entry->second] = id;
    }
    if (!inexact.empty())
      dropRepeats();
  }

  bool isSlower(SightingId id, SightingId than) const {
    const Speed speed = survey.sightings[id].speed,
                other = survey.sightings[than].speed;
    return speed && (!other || speed < other);
  }

  /// Drops the inexact sightings of links that are known from elsewhere.
  void dropRepeats() {
    llvm::DenseMap<uint64_t, std::pair<SightingId, size_t>> farEnds;
    const auto remember = [&](SightingId id) {
      for (const size_t side : {0, 1})
        if (places[id][side].isExact())
          farEnds.try_emplace(keyOf(places[id][side].at), id, 1 - side);
    };
    const auto isKnown = [&](SightingId id, size_t side) {
      const Place &near = places[id][side], &far = places[id][1 - side];
      const auto entry =
          near.isExact() ? farEnds.find(keyOf(near.at)) : farEnds.end();
      if (entry == farEnds.end())
        return false;
      const auto [other, otherSide] = entry->second;
      // Two entries in one device's list are two neighbours.
      return places[other][0].seen.node != places[id][0].seen.node &&
             (places[other][otherSide].at.device == far.at.device ||
              (!far.hasDevice() && !isNamedFully(far)));
    };
    llvm::for_each(exact, remember);

    std::set<std::pair<std::string, std::string>> spelt;
    llvm::erase_if(inexact, [&](SightingId id) {
      if (isKnown(id, 0) || isKnown(id, 1) ||
          !spelt
               .insert(
                   std::minmax({spell(places[id][0]), spell(places[id][1])}))
               .second)
        return true;
      remember(id);
      return false;
    });
  }

  /// The same for one port in any file that spells it alike.
  std::string spell(const Place &place) const {
    const SeenNode &node = survey.nodes[place.seen.node];
    const std::string port = foldPortName(survey.names[place.seen.port]);
    if (node.guid)
      return fmt::format("g{} {}", node.guid, port);
    if (!isSet(node.name))
      return fmt::format("i{} {}", indexOf(place.seen.node), port);
    return fmt::format("n{} {}", survey.names[node.description].lower(), port);
  }

  void matchExact() {
    ir::Wiring designed, seen;
    for (const ir::Link &link : fabric.links)
      designed.add({{terminalOf(link.a()), terminalOf(link.b())}});
    for (const SightingId id : exact)
      seen.add({{terminalOf(places[id][0].at), terminalOf(places[id][1].at)}});
    const Matching matching = matchWiring(designed, seen);

    std::vector<SightingId> open;
    for (const ir::ConnectionId row : seen.ids()) {
      const SightingId id = exact[indexOf(row)];
      const ir::ConnectionId match = matching.leftOf[row];
      if (!isSet(match)) {
        open.push_back(id);
        continue;
      }
      const auto link = static_cast<LinkId>(match);
      join(link, id, places[id][0].at.device != fabric.links[link].a().device,
           designed[match].hasPositionOf(seen[row]) ? Verdict::Correct
                                                    : Verdict::Miswired);
    }
    exact = std::move(open);
  }

  void join(LinkId link, SightingId id, bool isReversed, Verdict verdict) {
    Finding &finding = findings[indexOf(link)];
    finding = {verdict, link, id, places[id]};
    if (isReversed)
      std::swap(finding.found[0], finding.found[1]);
  }

  struct OpenEnd {
    LinkId link = LinkId::None;
    ir::Side side = ir::Side::A;
  };
  /// The end at that place of a link that has no sighting yet.
  const OpenEnd *openEndAt(const Place &place) const {
    const auto entry =
        place.isExact() ? openEnds.find(keyOf(place.at)) : openEnds.end();
    return entry == openEnds.end() ||
                   isSet(findings[indexOf(entry->second.link)].sighting)
               ? nullptr
               : &entry->second;
  }

  /// `far` stands where the design has `wanted`.
  Verdict verdictOf(const Place &far, const ir::Endpoint &wanted) const {
    if (far.hasDevice())
      return far.isExact() || far.at.device != wanted.device
                 ? Verdict::Miswired
                 : Verdict::Unidentified;
    // A strange name may be the right device's, unless that has shown its own.
    // Each adapter of a host has its own description, which can be stale.
    return isNamedFully(far) && isPresent[wanted.device] &&
                   survey.nodes[far.seen.node].kind != SeenNode::Kind::Adapter
               ? Verdict::Miswired
               : Verdict::Unidentified;
  }

  /// A cable in a port that is kept for a later phase is a stray, unless its
  /// far end may be that phase's device.
  bool mayBeBuilt(const ir::Link &link, ir::Side side, const Place &far) const {
    return link.end(opposite(side)).device == far.at.device ||
           link.phase <= (far.hasDevice() ? lastExpected : lastPhase);
  }

  template <typename Test>
  void anchor(std::vector<SightingId> &open, Test suits) {
    llvm::erase_if(open, [&](SightingId id) {
      for (const size_t side : {0, 1}) {
        const OpenEnd *end = openEndAt(places[id][side]);
        const Place &far = places[id][1 - side];
        if (!end || !suits(fabric.links[end->link], end->side, far) ||
            !mayBeBuilt(fabric.links[end->link], end->side, far))
          continue;
        join(end->link, id, side != static_cast<size_t>(end->side),
             verdictOf(far, fabric.links[end->link].end(opposite(end->side))));
        return true;
      }
      return false;
    });
  }

  /// A nameless adapter in the port that a miswired link has left most likely
  /// belongs in the port which that link has taken.
  void matchDisplaced() {
    llvm::DenseMap<uint64_t, const Place *> takenInstead;
    for (const Finding &finding : findings)
      if (finding.verdict == Verdict::Miswired)
        if (const auto side = wrongSideOf(fabric, finding))
          takenInstead[keyOf(fabric.links[finding.link].end(*side))] =
              &finding.found[static_cast<size_t>(*side)];
    llvm::erase_if(inexact, [&](SightingId id) {
      for (const size_t side : {0, 1}) {
        const Place &near = places[id][side];
        const Place *taken =
            near.isExact() ? takenInstead.lookup(keyOf(near.at)) : nullptr;
        if (const OpenEnd *end = taken ? openEndAt(*taken) : nullptr) {
          join(end->link, id, side != static_cast<size_t>(end->side),
               Verdict::Unidentified);
          return true;
        }
      }
      return false;
    });
  }

  /// Where neither port can be named, the two devices are all there is to go
  /// by.
  void matchByDevices() {
    if (inexact.empty())
      return;
    std::map<std::pair<ir::DeviceId, ir::DeviceId>, std::vector<LinkId>> open;
    for (const Finding &finding : llvm::reverse(findings))
      if (const ir::Link &link = fabric.links[finding.link];
          !isSet(finding.sighting))
        open[std::minmax(link.a().device, link.b().device)].push_back(
            finding.link);
    llvm::erase_if(inexact, [&](SightingId id) {
      const auto &[a, b] = places[id];
      const auto entry = open.find(std::minmax(a.at.device, b.at.device));
      if (entry == open.end() || entry->second.empty())
        return false;
      const LinkId link = entry->second.back();
      entry->second.pop_back();
      // A port that can be named is here not the link's, or it would have
      // matched.
      join(link, id, a.at.device != fabric.links[link].a().device,
           a.isExact() || b.isExact() ? Verdict::Miswired
                                      : Verdict::Unidentified);
      return true;
    });
  }

  const ir::Fabric &fabric;
  const Survey &survey;
  const Store<SightingId, Places> &places;
  ir::PhaseId lastPhase, lastExpected;
  Store<ir::DeviceId, bool> isPresent;
  std::vector<Finding> findings;
  /// The sightings that stand for no link yet, by whether both ports are known.
  std::vector<SightingId> exact, inexact;
  llvm::DenseMap<uint64_t, OpenEnd> openEnds;
};

} // namespace

std::vector<Finding> matchLinks(const ir::Fabric &fabric, const Survey &survey,
                                const Identities &identities,
                                const VerifyOptions &options) {
  return Matcher(fabric, survey, identities, options).run();
}

} // namespace fabc::verification
