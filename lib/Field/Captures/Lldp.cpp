#include "Lldp.h"

#include "Quantities.h"

namespace fabc::capture {
namespace {

bool isMacAddress(llvm::StringRef text) {
  const size_t digits = llvm::count_if(text, llvm::isHexDigit);
  const size_t marks = text.count(':') + text.count('.') + text.count('-');
  return digits == 12 && (marks == 2 || marks == 5) &&
         digits + marks == text.size();
}

} // namespace

void Neighbours::startList(llvm::StringRef format) {
  input.capture().format = format;
  SeenNode &self = input.survey.nodes[reporter.node()];
  self.isListed = true;
  self.countsLanes |= format.starts_with("SONiC");
}

void Neighbours::checkTotal(llvm::StringRef line, size_t rows) const {
  if (size_t total = 0;
      line.split(':').second.trim().getAsInteger(10, total) || total != rows)
    input.reportShort(line, fmt::format("the table has {}, which is not its "
                                        "total",
                                        counted(rows, "row")));
}

SeenNodeId Neighbours::peerOf(const Neighbour &neighbour) {
  llvm::StringRef start = neighbour.system;
  const bool isCut = start.consume_back("...");
  const llvm::StringRef host = neighbour.system.split('.').first;
  if (!isCut && !host.empty() && !host.equals_insensitive("localhost") &&
      !isMacAddress(neighbour.system))
    return reporter.nodes.get(neighbour.system);

  auto [entry, isNew] = byChassis.try_emplace(neighbour.chassisId);
  if (isNew || neighbour.chassisId.empty()) {
    SeenNode node;
    node.capture = input.id;
    node.description = input.intern(
        neighbour.chassisId.empty() ? neighbour.system : neighbour.chassisId);
    node.startOfName = input.intern(isCut ? start : "");
    entry->second = input.survey.nodes.add(node);
  }
  return entry->second;
}

void Neighbours::add(SourceRange range, const Neighbour &neighbour) {
  llvm::StringRef port = neighbour.portId.trim('"'),
                  other = neighbour.portDescription;
  // Linux sends its MAC address, and the interface's name as the description.
  const bool isMac = isMacAddress(port);
  if ((isMac || neighbour.idIsOpaque) && !other.empty() &&
      !other.contains(' ') && (isMac || llvm::all_of(port, llvm::isDigit)))
    std::swap(port, other);
  if (neighbour.localPort.empty() || port.empty())
    return input.skip(range, "it names no port");
  // Junos sends the SNMP index of a port, which must not pass for its number.
  constexpr unsigned firstJunosIndex = 501;
  unsigned index = 0;
  const bool isIndex =
      !port.getAsInteger(10, index) && index >= firstJunosIndex;

  const SeenNodeId self = reporter.node(), peer = peerOf(neighbour);
  if (isMac)
    input.survey.nodes[peer].kind = SeenNode::Kind::Host;
  if (!neighbour.systemDescription.empty())
    input.survey.nodes[peer].model = input.intern(neighbour.systemDescription);
  Sighting sighting;
  sighting.ends = {SeenEnd{self, input.intern(neighbour.localPort)},
                   SeenEnd{peer,
                           input.intern((isIndex ? "index" : "") + port.str()),
                           input.intern(other)}};
  sighting.range = range;
  sighting.state = LinkState::Up;
  sighting.speed = speedOf(neighbour.speed);
  input.add(sighting);
}

} // namespace fabc::capture
