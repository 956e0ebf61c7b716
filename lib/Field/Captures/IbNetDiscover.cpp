// The two forms of `ibnetdiscover` output: node records, and the port list.
#include "SubnetDump.h"

namespace fabc::capture {
namespace {

using Kind = SeenNode::Kind;

/// Takes `Switch 64 "` or the like off a record's first line.
std::optional<Kind> takeRecordStart(LineScanner &line, llvm::StringRef &ports) {
  const bool isSwitch = line.accept("Switch");
  if (!isSwitch && !line.accept("Ca") && !line.accept("Hca") &&
      !line.accept("Rt"))
    return std::nullopt;
  ports = line.digits();
  line.expect("\"");
  if (!line)
    return std::nullopt;
  return isSwitch ? Kind::Switch : Kind::Adapter;
}

/// What stands between the first and last quote of a comment, else `id`.
llvm::StringRef takeDescription(LineScanner &line, llvm::StringRef id) {
  if (!line.remainder().contains('"'))
    return id;
  line.upTo("\"");
  return line.upToLast("\"");
}

class TopologyReader {
public:
  explicit TopologyReader(const Input &source)
      : input(source), subnet(source) {}

  void read() {
    for (llvm::StringRef rest = input.text; !rest.empty();) {
      const llvm::StringRef line = takeLine(rest).ltrim();
      if (!readLine(line))
        input.reportDamaged(line);
    }
    subnet.finish();
  }

private:
  /// False if the line is damaged. Banners and the like are passed over.
  bool readLine(llvm::StringRef text) {
    LineScanner line(text);
    if (line.accept("sysimgguid=")) {
      systemGuid = line.hex();
      return true;
    }
    // A prompt or a log's time stamp may start with a bracket too.
    if (LineScanner start = line; start.accept("[")) {
      start.digits();
      start.expect("]");
      return !start || readPort(text);
    }
    llvm::StringRef ports;
    const std::optional<Kind> kind = takeRecordStart(line, ports);
    return !kind || readHeader(line, *kind, ports);
  }

  bool readHeader(LineScanner &line, Kind kind, llvm::StringRef ports) {
    const llvm::StringRef id = line.upTo("\"");
    const llvm::StringRef description = takeDescription(line, id);
    if (!line)
      return false;
    current = nodeOf(id, description);
    subnet.list({current, ports});
    SeenNode &node = subnet[current];
    node.kind = kind;
    node.description = input.intern(description.trim());
    node.systemGuid = std::exchange(systemGuid, 0);
    return true;
  }

  struct PortToken {
    llvm::StringRef number;
    uint64_t guid = 0;
  };

  /// `[1]`, then perhaps `[ext 4]` and `(port GUID)`.
  static PortToken takePort(LineScanner &line) {
    line.expect("[");
    PortToken port{line.digits()};
    line.expect("]");
    if (line.accept("[ext"))
      line.upTo("]");
    if (line.accept("(")) {
      port.guid = line.hex();
      line.expect(")");
    }
    return port;
  }

  bool readPort(llvm::StringRef text) {
    LineScanner line(text);
    const PortToken near = takePort(line);
    line.expect("\"");
    const llvm::StringRef id = line.upTo("\"");
    const PortToken far = takePort(line);
    const llvm::StringRef description = takeDescription(line, id);

    std::optional<LinkRate> rate = LinkRate();
    if (line.accept("lid")) {
      line.digits();
      const llvm::StringRef token = line.word();
      const size_t cut = token.find_first_of("xX") + 1;
      rate = cut ? parseRate(token.take_front(cut), token.substr(cut))
                 : parseRate(token, token);
    }
    if (!line || !rate)
      return false;
    if (!isSet(current)) {
      input.diags.report(diag::TruncatedFile, input.rangeOf(text),
                         "the file starts in the middle of a node's record");
      current = subnet.addNode(Kind::Switch, {});
    }

    const SeenNodeId peer = nodeOf(id, description);
    if (far.guid && !subnet[peer].likelyGuid)
      subnet[peer].likelyGuid = far.guid;
    subnet.link(text, {current, near.number}, {peer, far.number}, *rate);
    return true;
  }

  /// An id is "S-" or "H-" and the GUID, except in files written for ibsim.
  SeenNodeId nodeOf(llvm::StringRef id, llvm::StringRef description) {
    auto [entry, isNew] = byId.try_emplace(id);
    if (isNew) {
      entry->second = subnet.addNode(
          id.starts_with("S-") ? Kind::Switch : Kind::Adapter, description);
      if (uint64_t guid = 0; id.size() == 18 && id[1] == '-' &&
                             !id.drop_front(2).getAsInteger(16, guid))
        subnet[entry->second].guid = guid;
    }
    return entry->second;
  }

  const Input &input;
  SubnetDump subnet;
  llvm::StringMap<SeenNodeId> byId;
  SeenNodeId current = SeenNodeId::None;
  uint64_t systemGuid = 0;
};

/// `CA 135 1 0x0200000002008601`: type, LID, port and port GUID.
struct ListedPort {
  Kind kind = Kind::Unknown;
  llvm::StringRef number;
  uint64_t guid = 0;
};

bool startsListedPort(LineScanner line) {
  if (!line.accept("SW") && !line.accept("CA") && !line.accept("RT"))
    return false;
  line.digits();
  return static_cast<bool>(line);
}

ListedPort takeListedPort(LineScanner &line) {
  ListedPort port;
  port.kind = line.word() == "SW" ? Kind::Switch : Kind::Adapter;
  line.digits();
  port.number = line.digits();
  line.expect("0x");
  port.guid = line.hex();
  return port;
}

bool readPortListLine(SubnetDump &subnet, llvm::StringRef text) {
  const auto portOf = [&](const ListedPort &port, llvm::StringRef description) {
    return SubnetDump::Port{
        subnet.nodeAt(port.kind, port.guid, port.number, description),
        port.number};
  };
  LineScanner line(text);
  const ListedPort near = takeListedPort(line);
  const llvm::StringRef width = line.word(), generation = line.word();
  if (!line.accept("-")) {
    line.upTo("'");
    const llvm::StringRef description = line.upToLast("'");
    if (line)
      subnet.list(portOf(near, description));
    return static_cast<bool>(line);
  }

  const ListedPort far = takeListedPort(line);
  line.upTo("'");
  const llvm::StringRef nearText = line.upTo("' - '"),
                        farText = line.upToLast("'");
  line.expect(")");
  const std::optional<LinkRate> rate = parseRate(width, generation);
  if (!line || !rate)
    return false;
  const SubnetDump::Port nearPort = portOf(near, nearText);
  subnet.link(text, nearPort, portOf(far, farText), *rate);
  return true;
}

} // namespace

bool isTopologyLine(llvm::StringRef text) {
  LineScanner line(text);
  llvm::StringRef ports;
  return takeRecordStart(line, ports).has_value();
}

void readTopology(const Input &input) {
  input.recognise("ibnetdiscover", Capture::Scope::Subnet);
  TopologyReader(input).read();
}

bool isPortListLine(llvm::StringRef text) {
  LineScanner line(text);
  if (!startsListedPort(line))
    return false;
  takeListedPort(line);
  return static_cast<bool>(line);
}

void readPortList(const Input &input) {
  input.recognise("ibnetdiscover -p", Capture::Scope::Subnet);
  SubnetDump subnet(input);
  for (llvm::StringRef rest = input.text; !rest.empty();) {
    const llvm::StringRef line = takeLine(rest).ltrim();
    if (startsListedPort(LineScanner(line)) && !readPortListLine(subnet, line))
      input.reportDamaged(line);
  }
  subnet.finish();
}

} // namespace fabc::capture
