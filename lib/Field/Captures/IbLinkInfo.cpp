// `iblinkinfo` output: under a heading for each node, or with `-l` in lines.
#include "SubnetDump.h"

#include "fabc/Catalog/InfiniBand.h"

namespace fabc::capture {
namespace {

using Kind = SeenNode::Kind;

struct RowEnd {
  uint64_t guid = 0;
  llvm::StringRef lid, port, description;
  Kind kind = Kind::Unknown;
};

struct LinkInfoRow {
  llvm::StringRef text;
  RowEnd near, far;
  bool isUp = false;
  /// It is up, but the tool did not reach its peer.
  bool isUnreached = false;
  LinkRate rate;
};

/// `12 1[  ]`, after a GUID if there is one.
void takePort(LineScanner &line, RowEnd &end) {
  if (line.accept("0x"))
    end.guid = line.hex();
  end.lid = line.digits();
  LineScanner port(line.upTo("["));
  end.port = port.word();
  line.upTo("]");
}

/// `4X 106.25 Gbps Active/ LinkUp`, where the speed is that of one lane.
LinkRate rateOf(llvm::StringRef state) {
  LineScanner line(state);
  const llvm::StringRef width = line.word(), lane = line.word();
  // Where two generations signal alike, the tool names the rarer one.
  llvm::StringRef generation;
  for (const Generation &known : allGenerations())
    if (lane.split('.').first == std::to_string(known.signalRate) &&
        (generation.empty() || state.contains(known.name)))
      generation = known.name;
  LinkRate rate = parseRate(width, generation).value_or(LinkRate());
  if (state.contains("Init"))
    rate.state = LinkState::Initialize;
  else if (state.contains("Armed"))
    rate.state = LinkState::Armed;
  return rate;
}

/// Every simulated link "could be 12X", and no real one is.
bool hintsAtMore(llvm::StringRef hints) {
  return hints.count("Could be") > hints.count("Could be 12X");
}

/// `heading` is the node that the row stands under, if any.
std::optional<LinkInfoRow> parseRow(llvm::StringRef text,
                                    const RowEnd &heading) {
  LinkInfoRow row;
  row.text = text;
  row.near = heading;
  LineScanner line(text);
  if (LineScanner start = line; start.accept("0x")) {
    const uint64_t guid = start.hex();
    if (start.accept("\"")) {
      LineScanner quoted(start.upTo("] ==("));
      row.near = {guid, {}, {}, quoted.upToLast("\"").trim()};
      line = LineScanner(text.substr(quoted.remainder().data() - text.data()));
      if (!start || !quoted)
        return std::nullopt;
    }
  }
  takePort(line, row.near);
  line.expect("==(");
  const llvm::StringRef state = line.upTo(")==>");
  row.isUp = state.contains("LinkUp") && !line.remainder().starts_with("[");
  if (row.isUp)
    row.rate = rateOf(state);
  row.isUnreached = row.isUp && line.accept("\"Port not available\"");
  row.isUp &= !row.isUnreached;
  if (row.isUp) {
    takePort(line, row.far);
    line.expect("\"");
    row.far.description = line.upToLast("\"").trim();
    row.rate.couldBeFaster = hintsAtMore(line.remainder());
  }
  if (!line || row.near.port.empty() || (row.isUp && row.far.port.empty()))
    return std::nullopt;
  return row;
}

/// `CA: text:` or `Switch: 0xGUID text:`.
std::optional<RowEnd> parseHeading(llvm::StringRef text) {
  RowEnd heading;
  LineScanner line(text);
  if (line.accept("CA:") || line.accept("Router:")) {
    heading.kind = Kind::Adapter;
  } else if (line.accept("Switch")) {
    heading.kind = Kind::Switch;
    line.accept(":");
    line.expect("0x");
    heading.guid = line.hex();
  }
  heading.description = line.upToLast(":").trim();
  if (!line || heading.kind == Kind::Unknown)
    return std::nullopt;
  return heading;
}

bool looksLikeSwitch(const RowEnd &end) {
  return end.description.starts_with("MF0;") ||
         (end.port != "1" && end.port != "2");
}

class LinkInfoReader {
public:
  explicit LinkInfoReader(const Input &source)
      : input(source), subnet(source) {}

  void read() {
    parseRows();
    if (hasHeadings) {
      findPeers();
    } else {
      input.recognise("iblinkinfo -l", Capture::Scope::Subnet);
      findKinds();
    }
    if (llvm::none_of(rows, [](const LinkInfoRow &row) {
          return row.near.kind == Kind::Adapter;
        }))
      subnet.listsOnlySwitches();
    for (const LinkInfoRow &row : rows) {
      const SubnetDump::Port near = portOf(row.near);
      if (row.isUp)
        subnet.link(row.text, near, portOf(row.far), row.rate);
      else
        subnet.list(near);
    }
    // Last, since the peer's own row may give the link.
    for (const LinkInfoRow &row : rows)
      if (row.isUnreached)
        subnet.linkToUnreached(row.text, portOf(row.near), row.rate);
    subnet.finish();
  }

private:
  void parseRows() {
    RowEnd heading;
    for (llvm::StringRef rest = input.text; !rest.empty();) {
      const llvm::StringRef line = takeLine(rest).ltrim();
      if (!isLinkInfoLine(line)) {
        if (const std::optional<RowEnd> next = parseHeading(line)) {
          heading = *next;
          hasHeadings = true;
        }
        continue;
      }
      const std::optional<LinkInfoRow> row = parseRow(line, heading);
      if (!row)
        input.reportDamaged(line);
      else if (row->near.guid)
        rows.push_back(*row);
      else if (!std::exchange(lacksStart, true))
        input.diags.report(diag::TruncatedFile, input.rangeOf(line),
                           "the file starts in the middle of a node's ports");
    }
  }

  /// With `-l` nothing says what a node is, but all ports of a switch have one
  /// GUID.
  void findKinds() {
    std::map<uint64_t, llvm::StringRef> firstPort;
    std::map<uint64_t, bool> isSwitch;
    for (const LinkInfoRow &row : rows)
      for (const RowEnd *end : {&row.near, &row.far})
        if (end->guid)
          isSwitch[end->guid] |=
              looksLikeSwitch(*end) ||
              firstPort.try_emplace(end->guid, end->port).first->second !=
                  end->port;
    for (LinkInfoRow &row : rows)
      for (RowEnd *end : {&row.near, &row.far})
        end->kind = isSwitch[end->guid] ? Kind::Switch : Kind::Adapter;
  }

  static std::string addressOf(const RowEnd &end) {
    return fmt::format("{} {} {}", end.lid, end.port, end.description);
  }

  /// Under headings a peer has no GUID, so its own row must be found: the one
  /// that names the same two ports the other way round. With no subnet manager
  /// every LID is 0, and then the descriptions have to tell the nodes apart.
  void findPeers() {
    llvm::StringMap<const RowEnd *> byLink; // null if there are several
    for (const LinkInfoRow &row : rows) {
      if (!row.isUp)
        continue;
      const auto [entry, isNew] = byLink.try_emplace(
          addressOf(row.near) + '\n' + addressOf(row.far), &row.near);
      if (!isNew && entry->second && entry->second->guid != row.near.guid)
        entry->second = nullptr;
    }
    for (LinkInfoRow &row : rows) {
      if (!row.isUp)
        continue;
      const auto peer =
          byLink.find(addressOf(row.far) + '\n' + addressOf(row.near));
      if (peer == byLink.end())
        row.far.kind = looksLikeSwitch(row.far) ? Kind::Switch : Kind::Adapter;
      else if (peer->second)
        row.far = *peer->second;
      else
        reportAmbiguous(row);
    }
  }

  void reportAmbiguous(LinkInfoRow &row) {
    row.isUp = false;
    if (row.far.description.ends_with("Aggregation Node") ||
        row.near.description.ends_with("Aggregation Node") ||
        std::exchange(isAmbiguous, true))
      return;
    input.diags
        .report(diag::AmbiguousPeer, input.rangeOf(row.text),
                "several nodes are described as `{}` and have the LID {}",
                row.far.description, row.far.lid)
        .help("capture `ibnetdiscover` or `iblinkinfo -l`, which give the "
              "GUIDs of both ends");
  }

  SubnetDump::Port portOf(const RowEnd &end) {
    if (end.guid)
      return {subnet.nodeAt(end.kind, end.guid, end.port, end.description),
              end.port};
    // A peer that the file does not list. A switch has one LID for all ports.
    const bool isUnique = end.kind == Kind::Adapter && end.lid == "0";
    auto [entry, isNew] =
        unlisted.try_emplace(fmt::format("{} {}", end.lid, end.description));
    if (isNew || isUnique)
      entry->second = subnet.addNode(end.kind, end.description);
    return {entry->second, end.port};
  }

  const Input &input;
  SubnetDump subnet;
  std::vector<LinkInfoRow> rows;
  llvm::StringMap<SeenNodeId> unlisted;
  bool hasHeadings = false, lacksStart = false, isAmbiguous = false;
};

} // namespace

bool isLinkInfoLine(llvm::StringRef line) { return line.contains("] ==("); }

void readLinkInfo(const Input &input) {
  input.recognise("iblinkinfo", Capture::Scope::Subnet);
  LinkInfoReader(input).read();
}

} // namespace fabc::capture
