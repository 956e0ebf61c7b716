#include "Wording.h"

#include "fabc/Emit/Location.h"
#include "fabc/IR/Floor.h"
#include "fabc/IR/Sockets.h"

#include <fmt/ranges.h>

namespace fabc::verification {
namespace {

using ir::DeviceId;
using Kind = Repair::Kind;

constexpr size_t mostNamed = 8;

const SeenNode &nodeOf(const Report &report, const Place &place) {
  return report.survey.nodes[place.seen.node];
}

const Place &placeAt(const Finding &finding, ir::Side side) {
  return finding.found[static_cast<size_t>(side)];
}

std::string nameOf(const Report &report, const SeenNode &node) {
  const llvm::StringRef text = report.survey.names[node.description];
  if (node.guid)
    return fmt::format("`{}` ({})", text, ir::spellGuid(node.guid));
  return text.empty() ? "a device with no name" : fmt::format("`{}`", text);
}

/// Whether two ports start at one lane, so that no cable need move.
bool differsBySplit(const ir::Port &one, const ir::Port &other) {
  return one.type && other.type && !one.isOnAdapter &&
         one.wholeCage == other.wholeCage &&
         one.firstLane() == other.firstLane();
}

/// "L1 J01-A": the place of the plug that holds these ports, as on its label.
std::string describePlug(const ir::Fabric &fabric,
                         llvm::ArrayRef<ir::Endpoint> ports) {
  const auto socketOf = [&](const ir::Endpoint &at) {
    const ir::Port &port = fabric.ports[at.port];
    return ir::socketAt(fabric, {at, port.type ? fabric.cageOf(at, port.cage)
                                               : ir::CageId::None});
  };
  ir::Socket socket = socketOf(ports.front());
  for (const ir::Endpoint &port : ports.drop_front())
    ir::shareSocket(fabric, socket, socketOf(port), true);
  const ir::SocketName name(fabric, socket);
  return fmt::format("{} {}", name.device, name.port.str());
}

class RepairText {
public:
  RepairText(const Report &source, const Repair &job)
      : report(source), fabric(source.fabric), repair(job),
        first(source.result.findings[job.findings.front()]) {}

  std::string str() const {
    return action() +
           (repair.isBlocked ? "; first take out the other cable that is there"
                             : "") +
           guesses();
  }

private:
  std::string action() const {
    switch (repair.kind) {
    case Kind::Rename:
      return rename();
    case Kind::Settle:
      return fmt::format("{} has a cable between {} and {}, but one of those "
                         "ports has another too: find which is there{}",
                         sourceOf(report, first),
                         describe(report, first.found[0]),
                         describe(report, first.found[1]), foundRacks());
    case Kind::Rotate:
      return rotate();
    case Kind::Recheck:
      return fmt::format(
          "check cable {} between {}: {} records it as {}",
          fabric.labelOf(link()), designedEnds(),
          report.survey.lineOf(report.survey.sightings[first.record].range),
          spelling(first.verdict));
    case Kind::Swap:
      return swap();
    case Kind::Move:
      return move();
    case Kind::Reverse:
      return reverse();
    case Kind::Install:
      return fmt::format("rack {} is not there, with {}: check that it is "
                         "installed, powered and cabled",
                         ir::rackWithHall(fabric, repair.device),
                         counted(repair.findings.size(), "link"));
    case Kind::Reseat:
      return reseat();
    case Kind::Replace:
      return describeReplacing(report, repair);
    case Kind::Service:
      return fmt::format("clean, reseat or replace cable {} between {}: {}",
                         fabric.labelOf(link()), designedEnds(),
                         repair.ailment);
    case Kind::Replug:
      return replug();
    case Kind::Trace:
      return trace();
    case Kind::PowerOn:
      return fmt::format("{}{} is absent, with {}: check that it is installed, "
                         "powered and cabled",
                         fabric.nameOf(repair.device),
                         racksOf(fabric, {repair.device}),
                         counted(repair.findings.size(), "link"));
    case Kind::Connect:
      return fmt::format("connect or reseat cable {} between {}",
                         fabric.labelOf(link()), designedEnds());
    case Kind::Remove:
      return fmt::format("remove the cable between {} and {}{}, or add it to "
                         "the design",
                         describe(report, first.found[0]),
                         describe(report, first.found[1]), foundRacks());
    case Kind::Inspect:
      return fmt::format("clean, reseat or replace cable {} between {}: {}",
                         fabric.labelOf(link()), designedEnds(), shortfall());
    case Kind::Identify:
      return isSet(repair.device) ? identifyPorts() : identifyNode();
    }
    llvm_unreachable("unknown repair");
  }

  std::string guesses() const {
    std::vector<std::string> pairs;
    for (const uint32_t index : repair.findings)
      for (const Place &place : report.result.findings[index].found)
        if (place.isGuess && place.isExact())
          pairs.push_back(describeGuess(report, place));
    return pairs.empty() ? ""
                         : fmt::format("; this rests on the guess that {}",
                                       listed(pairs));
  }

  std::string rename() const {
    std::vector<std::string> claims;
    std::vector<DeviceId> devices;
    for (const auto &[calledAs, cabledAs] : repair.misnamed) {
      claims.push_back(fmt::format("{} is cabled as {} should be",
                                   fabric.nameOf(calledAs),
                                   fabric.nameOf(cabledAs)));
      if (devices.size() < mostNamed)
        devices.push_back(cabledAs);
    }
    return fmt::format(
        "{}{}: check {} before moving any of {}",
        listed(claims, "and", mostNamed), racksOf(fabric, devices),
        claims.size() == 1 ? "its name or place" : "their names or places",
        counted(repair.findings.size(), "cable"));
  }

  const ir::End &endAtDevice(uint32_t finding) const {
    const ir::Link &link = fabric.links[report.result.findings[finding].link];
    return link.a().device == repair.device ? link.a() : link.b();
  }

  std::string reverse() const {
    std::map<unsigned, std::string> cages;
    for (const uint32_t index : repair.findings)
      cages[fabric.ports[endAtDevice(index).port].cage] =
          cageNameOf(fabric, endAtDevice(index));
    return fmt::format(
        "{}{} has A and B reversed in {}, with {}: put each plug of {} in the "
        "other port of its cage",
        fabric.nameOf(repair.device), racksOf(fabric, {repair.device}),
        counted(cages.size(), "cage"), counted(repair.findings.size(), "link"),
        listed(llvm::to_vector(llvm::make_second_range(cages)), "and",
               cages.size()));
  }

  std::string reseat() const {
    const ir::End &end = endAtDevice(repair.findings.front());
    const ir::End &far = &end == &link().a() ? link().b() : link().a();
    std::vector<std::string> labels;
    bool hasOneFarCage = isSet(far.cage);
    for (const uint32_t index : repair.findings) {
      const ir::Link &each = fabric.links[report.result.findings[index].link];
      labels.push_back(fabric.labelOf(each));
      hasOneFarCage &= each.a().cage == far.cage || each.b().cage == far.cage;
    }
    return fmt::format(
        "{} ports of {}{}{} are down: connect or reseat {}, and cables {}",
        labels.size() == 2 ? "both" : fmt::format("all {}", labels.size()),
        describeCage(fabric, end),
        hasOneFarCage ? " and of " + describeCage(fabric, far) : "",
        racksOf(fabric, {end.device, hasOneFarCage ? far.device : end.device}),
        hasOneFarCage ? "what is in those cages" : "what is in that cage",
        listed(labels));
  }

  std::string rotate() const {
    std::vector<std::string> moves;
    std::vector<DeviceId> devices;
    for (const uint32_t index : repair.findings) {
      const Finding &finding = report.result.findings[index];
      for (const auto &[from, to] :
           llvm::zip(finding.found, fabric.links[finding.link].ends))
        if (!from.is(to)) {
          moves.push_back(describeMove(from, to));
          if (moves.size() <= mostNamed)
            devices.insert(devices.end(), {from.at.device, to.device});
        }
    }
    return fmt::format("take out these {} first, then move {}{}",
                       counted(moves.size(), "plug"),
                       listed(moves, "and", mostNamed),
                       racksOf(fabric, devices));
  }

  std::string replug() const {
    std::vector<std::string> from, to, moves;
    std::vector<DeviceId> devices;
    for (const PlugMove &plug : repair.plugs) {
      from.push_back(describePlug(fabric, plug.from));
      to.push_back(describePlug(fabric, plug.to));
      moves.push_back(fmt::format("{} to {}", from.back(), to.back()));
      if (moves.size() <= mostNamed)
        devices.insert(devices.end(),
                       {plug.to.front().device, plug.from.front().device});
    }
    const std::string racks = racksOf(fabric, devices);
    if (moves.size() == 1)
      return fmt::format("move the plug in {}{}", moves.front(), racks);
    if (moves.size() == 2 && from[0] == to[1] && from[1] == to[0])
      return fmt::format("swap the plugs in {} and {}{}", to[0], to[1], racks);
    return fmt::format("take out these {} first, then move {}{}",
                       counted(moves.size(), "plug"),
                       listed(moves, "and", mostNamed), racks);
  }

  std::string trace() const {
    std::vector<std::string> ids;
    ids.reserve(repair.cables.size());
    for (const ir::CableId cable : repair.cables)
      ids.push_back(fabric.cableIdOf(cable));
    return fmt::format(
        "check the part, and each plug against its label, of the {} {}{}: "
        "links "
        "share {}, and no move of plugs at one end gives what was seen",
        ids.size() == 1 ? "cable" : "cables", listed(ids, "and", mostNamed),
        racksOf(fabric, {link().a().device, link().b().device}),
        ids.size() == 1 ? "it" : "them");
  }

  /// "L1 4 to 3".
  std::string describeMove(const Place &from, const ir::Endpoint &to) const {
    return fmt::format("{} to {}", describe(report, from),
                       from.at.device == to.device ? fabric.portNameOf(to)
                                                   : fabric.describe(to));
  }

  const ir::Link &link() const { return fabric.links[first.link]; }

  std::string designedEnds() const {
    return fmt::format("{} and {}{}", fabric.describe(link().a()),
                       fabric.describe(link().b()),
                       racksOf(fabric, {link().a().device, link().b().device}));
  }
  std::string foundRacks() const {
    return racksOf(fabric,
                   {first.found[0].at.device, first.found[1].at.device});
  }

  std::string shortfall() const {
    const Speed designed = fabric.speedOf(link());
    if (const uint32_t errors = report.survey.sightings[first.sighting].errors)
      return "it has had " + counted(errors, "error");
    if (designed && report.survey.sightings[first.sighting].speed)
      return fmt::format("it runs at {}, not {}", speedSeen(report, first),
                         designed);
    return fmt::format("it runs at {}, below what its ports can do",
                       speedSeen(report, first));
  }

  std::string swap() const {
    const ir::Side side = *wrongSideOf(fabric, first);
    const ir::Endpoint &one = link().end(side),
                       &other = placeAt(first, side).at;
    const std::string racks = racksOf(fabric, {one.device, other.device});
    if (one.device != other.device)
      return fmt::format("swap the cables in {} and {}{}", fabric.describe(one),
                         fabric.describe(other), racks);
    if (isSet(one.adapter) || report.forwarding.isHost(one.device))
      return fmt::format("on {}, {} and {} are crossed: swap their cables{}",
                         fabric.nameOf(one.device), fabric.portNameOf(one),
                         fabric.portNameOf(other), racks);
    return fmt::format("swap the cables in {} and {}{}", fabric.describe(one),
                       fabric.portNameOf(other), racks);
  }

  std::string move() const {
    const std::optional<ir::Side> side = wrongSideOf(fabric, first);
    if (!side)
      return fmt::format("move the cable between {} and {} to {}",
                         describe(report, first.found[0]),
                         describe(report, first.found[1]), designedEnds());
    const Place &from = placeAt(first, *side);
    const ir::Endpoint &to = link().end(*side);
    if (from.isExact() && from.at.device == to.device &&
        differsBySplit(fabric.ports[from.at.port], fabric.ports[to.port]))
      return fmt::format(
          "configure {} as {}: its cage is not split as designed{}",
          describe(report, from), fabric.portNameOf(to),
          racksOf(fabric, {to.device}));
    return fmt::format("move the cable in {}{}", describeMove(from, to),
                       racksOf(fabric, {from.at.device, to.device}));
  }

  std::string identifyPorts() const {
    for (const Place &place : first.found)
      if (place.isNoPort && place.at.device == repair.device)
        return fmt::format(
            "{}: {} has no port `{}`, as it is a {}: correct the file, or the "
            "device's part",
            sourceOf(report, first), fabric.nameOf(repair.device),
            portNameOf(report, place),
            fabric.catalog[fabric.devices[repair.device].part].name);
    std::vector<std::string> names;
    for (const uint32_t index : repair.findings)
      for (const Place &place : report.result.findings[index].found)
        if (place.at.device == repair.device && !place.isExact())
          names.push_back(fmt::format("`{}`", portNameOf(report, place)));
    const bool isSwitch = report.forwarding.has(repair.device);
    return fmt::format(
        "on {}{}, the design does not say which {} {}: {}",
        fabric.nameOf(repair.device), racksOf(fabric, {repair.device}),
        names.size() == 1 ? "port is" : "ports are", listed(names),
        isSwitch && names.front().starts_with("`Ethernet") &&
                names.front().find('/') == std::string::npos
            ? "give it the part that names its ports so or, if these are "
              "SONiC's lane numbers, verify its neighbours' lists instead"
        : isSwitch ? "give it the part that names its ports so"
                   : "give each adapter its `device` name or `guid`");
  }

  /// The end of the design at which all of the node's links put it, if any.
  std::optional<ir::Endpoint> standIn() const {
    std::optional<ir::Endpoint> end;
    for (const uint32_t index : repair.findings) {
      const Finding &finding = report.result.findings[index];
      if (!isSet(finding.link))
        continue;
      const ir::Side side =
          finding.found[0].seen.node == repair.node ? ir::Side::A : ir::Side::B;
      const ir::Link &designed = fabric.links[finding.link];
      if (!placeAt(finding, opposite(side)).is(designed.end(opposite(side))) ||
          (end && end->device != designed.end(side).device))
        return std::nullopt;
      end = designed.end(side);
    }
    return end;
  }

  std::string identifyNode() const {
    const SeenNode &node = report.survey.nodes[repair.node];
    if (node.isUnreached) {
      const Place &port = first.found[first.found[0].seen.node == repair.node];
      return fmt::format("{}{} is up, but its peer is not known: capture again "
                         "once a subnet manager has reached it",
                         describe(report, port),
                         racksOf(fabric, {port.at.device}));
    }
    const std::string start = "identify " + nameOf(report, node);
    const std::optional<ir::Endpoint> end = standIn();
    if (!end) {
      const Place &far = first.found[first.found[0].seen.node == repair.node];
      return fmt::format(
          "{}, which is cabled to {}{}{}", start, describe(report, far),
          racksOf(fabric, {far.at.device}),
          repair.findings.size() > 1
              ? " and " + counted(repair.findings.size() - 1, "other port")
              : "");
    }
    const bool isAdapter =
        node.kind == SeenNode::Kind::Adapter && isSet(end->adapter);
    return fmt::format(
        "{}: it is cabled as {}{} should be; if that is what it is, record its "
        "{}",
        start,
        fabric.describe(ir::Endpoint{
            end->device, isAdapter ? end->adapter : ir::AdapterId::None}),
        racksOf(fabric, {end->device}), node.guid ? "`guid`" : "`hostname`");
  }

  const Report &report;
  const ir::Fabric &fabric;
  const Repair &repair;
  const Finding &first;
};

} // namespace

std::string racksOf(const ir::Fabric &fabric,
                    llvm::ArrayRef<DeviceId> devices) {
  std::vector<std::string> places;
  for (const auto &[index, device] : llvm::enumerate(devices)) {
    if (!isSet(device) || llvm::is_contained(devices.take_front(index), device))
      continue;
    llvm::SmallString<32> location;
    appendLocation(location, fabric, device);
    if (!location.empty())
      places.push_back(
          fmt::format("{} in {}", fabric.nameOf(device), location.str()));
  }
  return places.empty() ? "" : fmt::format(" ({})", fmt::join(places, ", "));
}

llvm::StringRef classOf(const Report &report, const Repair &repair) {
  if (repair.kind == Kind::Replace)
    return "wrong part";
  return repair.kind == Kind::Service
             ? "unhealthy"
             : spelling(
                   report.result.findings[repair.findings.front()].verdict);
}

std::string describeGuess(const Report &report, const Place &place) {
  const SeenNode &node = nodeOf(report, place);
  return fmt::format(
      "{} is {}",
      report.survey.names[isSet(node.adapter) ? node.adapter : place.seen.port],
      describe(report, place));
}

std::string deviceNameOf(const Report &report, const Place &place) {
  if (place.hasDevice())
    return report.fabric.nameOf(place.at.device).str();
  const SeenNode &node = nodeOf(report, place);
  if (isSet(node.name))
    return report.survey.names[node.name].str();
  if (node.guid)
    return ir::spellGuid(node.guid);
  return isSet(node.description) ? report.survey.names[node.description].str()
                                 : "(no name)";
}

std::string portNameOf(const Report &report, const Place &place) {
  if (place.isExact())
    return report.fabric.portNameOf(place.at);
  const llvm::StringRef port = report.survey.names[place.seen.port],
                        adapter =
                            report.survey.names[nodeOf(report, place).adapter];
  if (adapter.empty())
    return port.str();
  return port == "1" ? adapter.str() : fmt::format("{}/{}", adapter, port);
}

std::string describe(const Report &report, const Place &place) {
  return deviceNameOf(report, place) + " " + portNameOf(report, place);
}

std::string speedSeen(const Report &report, const Finding &finding) {
  const Sighting &sighting = report.survey.sightings[finding.sighting];
  const llvm::StringRef rate = report.survey.names[sighting.rate];
  if (!sighting.speed)
    return rate.str();
  return rate.empty() ? sighting.speed.str()
                      : fmt::format("{} ({})", sighting.speed, rate);
}

std::string describe(const Report &report, const Finding &finding) {
  const ir::Fabric &fabric = report.fabric;
  const std::string seen =
      isSet(finding.sighting)
          ? fmt::format("{} to {}", describe(report, finding.found[0]),
                        describe(report, finding.found[1]))
          : "";
  if (!isSet(finding.link))
    return seen + " is not in the design";
  const ir::Link &link = fabric.links[finding.link];
  std::string designed =
      fmt::format("{}: {} to {}", fabric.labelOf(link),
                  fabric.describe(link.a()), fabric.describe(link.b()));
  if (isSet(finding.record) && finding.verdict != Verdict::Missing)
    return fmt::format("{} is recorded as {}", designed,
                       spelling(finding.verdict));
  if (finding.isMisnamed)
    return designed + " was seen with another device's name";
  if (finding.verdict == Verdict::Correct ||
      finding.verdict == Verdict::Unchecked)
    return designed;
  if (seen.empty())
    return designed + " was not seen";
  if (finding.verdict == Verdict::Degraded &&
      report.survey.sightings[finding.sighting].errors > 0)
    return designed + " has had errors";
  if (finding.verdict == Verdict::Degraded)
    return fmt::format("{} runs at {}", designed, speedSeen(report, finding));
  return fmt::format("{} was seen as {}", designed, seen);
}

std::string describe(const Report &report, const Repair &repair) {
  // A switch with no links has no finding.
  return repair.kind == Kind::Replace ? describeReplacing(report, repair)
                                      : RepairText(report, repair).str();
}

Actions::Actions(const Report &report)
    : byFinding(report.result.findings.size()) {
  for (const Repair &repair : report.result.repairs) {
    const llvm::StringRef text = texts.emplace_back(describe(report, repair));
    for (const uint32_t index : repair.findings)
      byFinding[index] = byFinding[index].empty()
                             ? text
                             : llvm::StringRef(texts.emplace_back(fmt::format(
                                   "{}; also, {}", byFinding[index], text)));
  }
}

bool standsAlone(const Repair &repair) {
  return repair.kind != Kind::Swap && repair.kind != Kind::Move &&
         repair.kind != Kind::Rotate && repair.kind != Kind::Replug &&
         repair.kind != Kind::Trace;
}

std::string sourceOf(const Report &report, const Finding &finding) {
  return report.survey.lineOf(report.survey.sightings[finding.sighting].range);
}

} // namespace fabc::verification
