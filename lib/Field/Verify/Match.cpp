// Which link of the design each link that was seen stands for.
#include "VerifySteps.h"

#include "fabc/Analysis/Compare.h"

#include "llvm/ADT/DenseSet.h"

#include <map>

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
          const Identities &known, const VerifyOptions &options,
          std::vector<std::string> &said)
      : fabric(design), survey(found), places(known.places), notes(said),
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
    dropEchoes();
    if (!repeats.empty())
      notes.push_back(describeRepeats(survey, repeats));
    matchExact();
    for (const Finding &finding : findings)
      if (!isSet(finding.sighting))
        for (const ir::Side side : ir::bothSides)
          openEnds[keyOf(fabric.links[finding.link].end(side))] = {finding.link,
                                                                   side};
    // As in `likelihoodOf`, for links of which only one port is known.
    anchor([](const ir::Link &link, ir::Side side, const Place &far) {
      return link.end(opposite(side)).device == far.at.device;
    });
    anchor([](const ir::Link &, ir::Side side, const Place &) {
      return side == ir::Side::A;
    });
    anchor([](const ir::Link &, ir::Side, const Place &) { return true; });
    matchDisplaced();
    matchByDevices();

    applyRecords();

    llvm::append_range(exact, inexact);
    llvm::sort(exact);
    for (const SightingId id : exact) {
      if (survey.sightings[id].isBackplane)
        continue;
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
      if (survey.sightings[id].recorded != Sighting::Recorded::Seen) {
        records.push_back(id);
        continue;
      }
      if (!a.isExact() || !b.isExact()) {
        inexact.push_back(id);
        continue;
      }
      const auto [entry, isNew] = known.try_emplace(
          std::minmax({keyOf(a.at), keyOf(b.at)}), exact.size());
      if (isNew) {
        exact.push_back(id);
        continue;
      }
      noteIfRepeat(exact[entry->second], id);
      if (isSlower(id, exact[entry->second]))
        exact[entry->second] = id;
    }
    if (!inexact.empty())
      dropRepeats();
  }

  void noteIfRepeat(SightingId first, SightingId second) {
    const Sighting &one = survey.sightings[first],
                   &other = survey.sightings[second];
    if (isRepeat(survey, one, other))
      repeats.push_back({one.range, other.range});
  }

  /// Of two sightings of a link, the worse counts.
  bool isSlower(SightingId id, SightingId than) const {
    const Sighting &one = survey.sightings[id], &other = survey.sightings[than];
    if (one.errors != other.errors)
      return one.errors > other.errors;
    return one.speed && (!other.speed || one.speed < other.speed);
  }

  /// A port has one cable. If a list shows its designed neighbour there, any
  /// other that it shows is heard through that cable or through a bond: a
  /// virtual machine, say, or the neighbour of the bond's other member.
  void dropEchoes() {
    if (llvm::none_of(survey.captures, [](const Capture &capture) {
          return capture.scope == Capture::Scope::Neighbours;
        }))
      return;
    llvm::DenseSet<std::pair<uint64_t, uint64_t>> designed;
    for (const ir::Link &link : fabric.links)
      designed.insert(std::minmax({keyOf(link.a()), keyOf(link.b())}));
    const auto isRight = [&](SightingId id) {
      const auto &[a, b] = places[id];
      return a.isExact() && b.isExact() &&
             designed.contains(std::minmax({keyOf(a.at), keyOf(b.at)}));
    };
    // By the list, and a port at either end.
    llvm::DenseSet<std::pair<SeenNodeId, uint64_t>> rightPorts;
    for (const SightingId id : places.ids())
      if (survey.captureOf(survey.sightings[id]).scope ==
              Capture::Scope::Neighbours &&
          isRight(id))
        for (const Place &place : places[id])
          rightPorts.insert({places[id][0].seen.node, keyOf(place.at)});

    std::vector<SightingId> echoes;
    const auto isEcho = [&](SightingId id) {
      const auto &[own, far] = places[id];
      const Place &port = own.isExact() ? own : far;
      if (!port.isExact() || isRight(id) ||
          !rightPorts.contains({own.seen.node, keyOf(port.at)}))
        return false;
      echoes.push_back(id);
      return true;
    };
    llvm::erase_if(exact, isEcho);
    llvm::erase_if(inexact, isEcho);
    if (!echoes.empty())
      notes.push_back(fmt::format(
          "{}: this port was seen twice{}. One entry is the designed link, and "
          "the other is passed over; in a bond, crossed cables would look the "
          "same, so check from the other end",
          survey.lineOf(survey.sightings[*llvm::min_element(echoes)].range),
          echoes.size() == 1
              ? ""
              : fmt::format(" (and {} like it)",
                            counted(echoes.size() - 1, "other"))));
  }

  /// What an acceptance record says of a link stands, unless a file shows it.
  void applyRecords() {
    if (records.empty())
      return;
    llvm::DenseMap<std::pair<uint64_t, uint64_t>, LinkId> designed;
    for (const LinkId id : fabric.links.ids())
      designed[std::minmax(
          {keyOf(fabric.links[id].a()), keyOf(fabric.links[id].b())})] = id;
    std::vector<SightingId> unused;
    for (const SightingId id : records) {
      const auto &[a, b] = places[id];
      const LinkId link =
          a.isExact() && b.isExact()
              ? designed.lookup_or(std::minmax({keyOf(a.at), keyOf(b.at)}),
                                   LinkId::None)
              : LinkId::None;
      const Verdict verdict = verdictOf(survey.sightings[id].recorded);
      Finding *finding = isSet(link) ? &findings[indexOf(link)] : nullptr;
      if (finding && !isSet(finding->sighting) &&
          finding->verdict == Verdict::Unchecked) {
        finding->verdict = verdict;
        finding->record = id;
      } else if (verdict != Verdict::Unchecked) {
        unused.push_back(id);
      }
    }
    if (!unused.empty())
      notes.push_back(fmt::format(
          "{}: not used: {} of the record, the first of them here, whose links "
          "are shown elsewhere or are not in the design",
          survey.lineOf(survey.sightings[unused.front()].range),
          counted(unused.size(), "fault")));
  }

  static Verdict verdictOf(Sighting::Recorded recorded) {
    static constexpr Verdict verdicts[] = {
        Verdict::Correct, Verdict::Missing, Verdict::Miswired,
        Verdict::Unidentified, Verdict::Unchecked};
    return verdicts[static_cast<size_t>(recorded)];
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
      // Two rows of one sheet or list are two links.
      return !isRepeat(survey, survey.sightings[other], survey.sightings[id]) &&
             (places[other][otherSide].at.device == far.at.device ||
              (!far.hasDevice() && !isNamedFully(far)));
    };
    llvm::for_each(exact, remember);

    std::map<std::pair<std::string, std::string>, SightingId> spelt;
    llvm::erase_if(inexact, [&](SightingId id) {
      if (isKnown(id, 0) || isKnown(id, 1))
        return true;
      const auto [entry, isNew] = spelt.try_emplace(
          std::minmax({spell(places[id][0]), spell(places[id][1])}), id);
      if (isNew)
        remember(id);
      else
        noteIfRepeat(entry->second, id);
      return !isNew;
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

  /// A link with one end in place is that link, whose other end has strayed:
  /// within a device if it can be, else the end nearer the core.
  unsigned likelihoodOf(const ir::Link &link, ir::Side kept,
                        const Places &seen) const {
    const Place &far = seen[seen[0].is(link.end(kept)) ? 1 : 0];
    if (!mayBeBuilt(link, kept, far))
      return 0;
    return 1 + (link.end(opposite(kept)).device == far.at.device ? 4 : 0) +
           (kept == ir::Side::A ? 1 : 0);
  }

  void matchExact() {
    ir::Wiring designed, seen;
    for (const ir::Link &link : fabric.links)
      designed.add({{terminalOf(link.a()), terminalOf(link.b())}});
    for (const SightingId id : exact)
      seen.add({{terminalOf(places[id][0].at), terminalOf(places[id][1].at)}});
    const Matching matching = matchWiring(
        designed, seen,
        [&](ir::ConnectionId link, size_t kept, ir::ConnectionId row) {
          return likelihoodOf(fabric.links[static_cast<LinkId>(link)],
                              static_cast<ir::Side>(kept),
                              places[exact[indexOf(row)]]);
        });

    std::vector<SightingId> open;
    for (const ir::ConnectionId row : seen.ids()) {
      const SightingId id = exact[indexOf(row)];
      const ir::ConnectionId match = matching.leftOf[row];
      if (!isSet(match)) {
        open.push_back(id);
        continue;
      }
      const auto link = static_cast<LinkId>(match);
      const auto &[a, b] = fabric.links[link].ends;
      const auto &[first, second] = places[id];
      const bool isReversed =
          first.is(b) || second.is(a) ||
          (!first.is(a) && !second.is(b) && first.at.device != a.device);
      join(link, id, isReversed,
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

  template <typename Test> void anchor(Test suits) {
    llvm::erase_if(inexact, [&](SightingId id) {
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
  std::vector<std::string> &notes;
  ir::PhaseId lastPhase, lastExpected;
  Store<ir::DeviceId, bool> isPresent;
  std::vector<Finding> findings;
  /// The sightings that stand for no link yet, by whether both ports are known.
  std::vector<SightingId> exact, inexact;
  /// The rows of acceptance records that show no cable.
  std::vector<SightingId> records;
  std::vector<Repeat> repeats;
  llvm::DenseMap<uint64_t, OpenEnd> openEnds;
};

} // namespace

std::vector<Finding> matchLinks(const ir::Fabric &fabric, const Survey &survey,
                                const Identities &identities,
                                const VerifyOptions &options,
                                std::vector<std::string> &notes) {
  return Matcher(fabric, survey, identities, options, notes).run();
}

} // namespace fabc::verification
