#include "SubnetDump.h"

#include "Chips.h"

#include "fabc/Catalog/InfiniBand.h"

namespace fabc::capture {
namespace {

/// Whether a node still has the text that it left the factory with.
bool isFactoryText(llvm::StringRef description) {
  return description.empty() || description.contains("Mellanox Technologies") ||
         description.contains("NVIDIA Technologies") ||
         description.ends_with_insensitive("InfiniBand HCA");
}

void nameSwitch(const Input &input, SeenNode &node,
                llvm::StringRef description) {
  const std::optional<ManagedName> managed = parseManagedName(description);
  if (!managed) {
    node.name = input.intern(description);
    return;
  }
  node.name = input.intern(managed->ofChip());
  if (managed->isOnlyChip())
    node.model = input.intern(managed->model);
}

/// An adapter is "host mlx5_4".
void nameAdapter(const Input &input, SeenNode &node,
                 llvm::StringRef description) {
  const auto [host, adapter] = description.rsplit(' ');
  if (!host.split('.').first.trim().equals_insensitive("localhost"))
    node.name = input.intern(host.trim());
  node.adapter = input.intern(adapter);
}

} // namespace

Speed laneSpeedOf(llvm::StringRef generation) {
  const Generation *known = findGeneration(generation);
  return known ? known->laneRate : Speed();
}

std::optional<LinkRate> parseRate(llvm::StringRef width,
                                  llvm::StringRef generation) {
  if (width.starts_with("?") || generation.starts_with("?"))
    return LinkRate();
  LinkRate rate{0, generation};
  if (!width.consume_back_insensitive("x") ||
      width.getAsInteger(10, rate.lanes) || rate.lanes > 12 ||
      generation.size() < 3)
    return std::nullopt;
  return rate;
}

SeenNodeId SubnetDump::addNode(SeenNode::Kind kind,
                               llvm::StringRef description) {
  SeenNode node;
  node.capture = input.id;
  node.kind = kind;
  node.description = input.intern(description.trim());
  return input.survey.nodes.add(node);
}

SeenNodeId SubnetDump::nodeAt(SeenNode::Kind kind, uint64_t portGuid,
                              llvm::StringRef port,
                              llvm::StringRef description) {
  // The ports of an older adapter have its node GUID plus their numbers.
  unsigned number = 0;
  if (kind == SeenNode::Kind::Adapter && port.getAsInteger(10, number))
    number = 0;
  const ir::Symbol text =
      number ? input.survey.names.intern(description.trim()) : ir::Symbol::None;
  if (const auto known = byPortGuid.find({portGuid, text});
      known != byPortGuid.end())
    return known->second;
  auto [entry, isNew] = byGuid.try_emplace({portGuid - number, text});
  if (isNew) {
    entry->second = addNode(kind, description);
    (*this)[entry->second].guid = portGuid;
    (*this)[entry->second].likelyGuid = number ? portGuid - number : 0;
  }
  SeenNode &node = (*this)[entry->second];
  node.guid = std::min(node.guid, portGuid);
  if (number)
    byPortGuid[{portGuid, text}] = entry->second;
  return entry->second;
}

void SubnetDump::list(Port port) {
  SeenNode &node = (*this)[port.node];
  node.isListed = true;
  if (uint32_t number = 0; !port.name.getAsInteger(10, number))
    node.highestPort = std::max(node.highestPort, number);
}

bool SubnetDump::isAggregationNode(SeenNodeId node) const {
  return input.survey.names[input.survey.nodes[node].description].ends_with(
      "Aggregation Node");
}

void SubnetDump::link(llvm::StringRef line, Port near, Port far,
                      const LinkRate &rate) {
  list(near);
  Sighting sighting;
  sighting.ends = {SeenEnd{near.node, input.intern(near.name)},
                   SeenEnd{far.node, input.intern(far.name)}};
  const uint64_t nearKey = keyOf(sighting.ends[0]),
                 farKey = keyOf(sighting.ends[1]);
  if (isAggregationNode(near.node) || isAggregationNode(far.node)) {
    internalPorts.insert(isAggregationNode(far.node) ? nearKey : farKey);
    return;
  }

  for (const uint64_t key : {nearKey, farKey}) {
    const auto known = linkAt.find(key);
    if (known == linkAt.end())
      continue;
    DumpLink &earlier = links[known->second];
    const auto &[one, other] = earlier.sighting.ends;
    const std::pair keys(keyOf(one), keyOf(other));
    if (keys == std::pair(farKey, nearKey)) {
      earlier.isConfirmed = true;
      earlier.rate.couldBeFaster |= rate.couldBeFaster;
      earlier.rate.state = std::min(earlier.rate.state, rate.state);
    } else if (keys != std::pair(nearKey, farKey)) {
      input.diags
          .report(diag::ConflictingLinks, input.rangeOf(line),
                  "a port of this link has another peer elsewhere in the file")
          .note(earlier.sighting.range, "the other link is here")
          .help("keep one capture to a file, and take it while no cable is "
                "being moved");
    }
    return;
  }

  sighting.range = input.rangeOf(line);
  linkAt[nearKey] = linkAt[farKey] = links.size();
  links.push_back({sighting, rate, nearKey == farKey});
}

void SubnetDump::linkInside(Port near, Port far) {
  internalPorts.insert(std::min(keyOf({near.node, input.intern(near.name)}),
                                keyOf({far.node, input.intern(far.name)})));
}

void SubnetDump::read(llvm::StringRef line, Port port, PortReading reading) {
  reading.at = {port.node, input.intern(port.name)};
  reading.range = input.rangeOf(line);
  if (!isAggregationNode(port.node) &&
      !internalPorts.contains(keyOf(reading.at)))
    readings.push_back(reading);
}

void SubnetDump::linkToUnreached(llvm::StringRef line, Port near,
                                 const LinkRate &rate) {
  if (linkAt.contains(keyOf({near.node, input.intern(near.name)})))
    return;
  const SeenNodeId peer = addNode(SeenNode::Kind::Unknown, {});
  (*this)[peer].isUnreached = true;
  const size_t count = links.size();
  link(line, near, {peer, {}}, rate);
  if (links.size() > count)
    links.back().isConfirmed = true;
}

void SubnetDump::finish() {
  for (SeenNode &node : llvm::drop_begin(input.survey.nodes, firstNode)) {
    const llvm::StringRef description = input.survey.names[node.description];
    if (isFactoryText(description))
      node.model = node.description;
    else if (node.kind == SeenNode::Kind::Switch)
      nameSwitch(input, node, description);
    else
      nameAdapter(input, node, description);
  }
  if (input.diags.count(Severity::Error) == errorsBefore)
    reportOneSided();
  input.capture().internalLinks =
      internalPorts.size() + joinChips(input, firstNode, links, readings);
  addSightings();
  for (const PortReading &reading : readings)
    input.add(reading);
}

void SubnetDump::addSightings() {
  size_t waiting = 0;
  SourceRange firstWaiting;
  input.survey.sightings.reserve(input.survey.sightings.size() + links.size());
  for (auto &[sighting, rate, isConfirmed] : links) {
    if (rate.lanes) {
      sighting.speed = laneSpeedOf(rate.generation) * rate.lanes;
      sighting.rate =
          input.intern(fmt::format("{}x{}", rate.lanes, rate.generation));
    }
    sighting.isBelowPar |= rate.couldBeFaster || rate.lanes == 1;
    sighting.state = rate.state;
    if (rate.state != LinkState::Up && waiting++ == 0)
      firstWaiting = sighting.range;
    input.add(sighting);
  }
  if (waiting > 0)
    input.survey.notes.push_back(fmt::format(
        "{}: {} in the state Initialize or Armed, and will carry no data until "
        "a subnet manager makes {} Active",
        input.survey.lineOf(firstWaiting),
        waiting == 1
            ? "this link is"
            : fmt::format("this link and {} more are", grouped(waiting - 1)),
        waiting == 1 ? "it" : "them"));
}

/// The tools list every link from both ends, so one that is not shows a cut.
void SubnetDump::reportOneSided() const {
  const Survey &survey = input.survey;
  const Sighting *first = nullptr;
  size_t count = 0;
  for (const auto &[sighting, rate, isConfirmed] : links) {
    if (isConfirmed ||
        (!expectsAdapters &&
         survey.nodes[sighting.ends[1].node].kind == SeenNode::Kind::Adapter))
      continue;
    if (count++ == 0)
      first = &sighting;
  }
  if (!first)
    return;

  input.capture().isPartial = true;
  const bool isAccepted = input.options.acceptsPartial;
  DiagBuilder diag = input.diags.report(
      isAccepted ? diag::PartialCapture : diag::TruncatedFile, first->range,
      "the file is cut short or is an excerpt: it lists {} from one end only",
      counted(count, "link"));
  diag.detail("this is the first; `{}` does not list it",
              survey.names[survey.nodes[first->ends[1].node].description]);
  if (!isAccepted)
    diag.help("capture it again, or pass `--partial` to use what it has");
}

} // namespace fabc::capture
