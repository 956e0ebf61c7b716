// ibdiagnet's tables with colons between their cells: `.net_dump`, which has
// the links of each switch, and `.net_dump_ext`, with each port's error rates.
#include "Chips.h"
#include "Quantities.h"

#include "fabc/Catalog/InfiniBand.h"
#include "fabc/Support/Digits.h"

namespace fabc::capture {
namespace {

using Kind = SeenNode::Kind;

/// Finds cells by their headings. The last is a description, and may hold
/// colons itself.
class ColonTable {
public:
  /// Reports the first of `needed` that the header lacks.
  bool setHeader(const Input &input, llvm::StringRef line,
                 llvm::ArrayRef<llvm::StringLiteral> needed) {
    headings.clear();
    for (const llvm::StringRef heading : llvm::split(line, ':'))
      headings.push_back(heading.trim());
    for (const llvm::StringRef heading : needed)
      if (placeOf(heading) == headings.size()) {
        input.diags
            .report(diag::MissingColumn, input.rangeOf(line),
                    "this table of ibdiagnet has no column `{}`", heading)
            .help("give `ibdiagnet2.db_csv` or `ibdiagnet2.ibnetdiscover` "
                  "instead");
        return false;
      }
    return true;
  }

  /// Returns whether the row has all its cells.
  bool setRow(llvm::StringRef line) {
    cells.clear();
    line.split(cells, ':', static_cast<int>(headings.size()) - 1);
    return cells.size() == headings.size();
  }

  /// Empty if there is no such column, or the row ends before it.
  llvm::StringRef operator[](llvm::StringRef heading) const {
    const size_t at = placeOf(heading);
    return at < cells.size() && at < headings.size() ? cells[at].trim() : "";
  }

  bool hasHeader() const { return !headings.empty(); }

private:
  /// The two files spell the port's number `IB#` and `#IB`.
  size_t placeOf(llvm::StringRef heading) const {
    return llvm::find_if(headings,
                         [&](llvm::StringRef each) {
                           return each.equals_insensitive(heading) ||
                                  (heading == "IB#" && each == "#IB");
                         }) -
           headings.begin();
  }

  llvm::SmallVector<llvm::StringRef, 20> headings, cells;
};

std::optional<uint64_t> guidOf(llvm::StringRef text) {
  uint64_t guid = 0;
  if (!text.consume_front("0x") || text.getAsInteger(16, guid))
    return std::nullopt;
  return guid;
}

/// `LSA` is the rate of a lane in Gb/s, or a generation's name.
LinkRate rateOf(const ColonTable &row) {
  const llvm::StringRef lane = row["LSA"];
  const auto *generation =
      llvm::find_if(allGenerations(), [&](const Generation &known) {
        return lane == known.name || lane.str() + "G" == known.laneRate.str();
      });
  LinkRate rate;
  if (generation != allGenerations().end())
    rate = parseRate(row["LWA"], generation->name).value_or(LinkRate());
  rate.state = row["Sta"].starts_with("INI")   ? LinkState::Initialize
               : row["Sta"].starts_with("ARM") ? LinkState::Armed
                                               : LinkState::Up;
  return rate;
}

bool isPlane(const LinkRate &rate) {
  return rate.lanes == 1 && rate.generation == "XDR";
}

/// Nothing if the state is none that ibdiagnet prints.
std::optional<bool> isUp(const ColonTable &row) {
  const llvm::StringRef state = row["Sta"];
  if (state.starts_with("ACT") || state.starts_with("INI") ||
      state.starts_with("ARM"))
    return true;
  return state == "DOWN" ? std::optional(false) : std::nullopt;
}

/// Nodes by their GUIDs.
class DumpNodes {
public:
  explicit DumpNodes(SubnetDump &dump) : subnet(dump) {}

  SeenNodeId get(uint64_t guid, Kind kind, llvm::StringRef description) {
    auto [entry, isNew] = byGuid.try_emplace(guid);
    if (isNew) {
      entry->second = subnet.addNode(kind, description.trim('"'));
      subnet[entry->second].guid = guid;
    }
    return entry->second;
  }

private:
  SubnetDump &subnet;
  std::map<uint64_t, SeenNodeId> byGuid;
};

class NetDumpReader {
public:
  explicit NetDumpReader(const Input &source)
      : input(source), subnet(source), nodes(subnet) {}

  void read() {
    for (llvm::StringRef rest = input.text; !rest.empty();) {
      const llvm::StringRef line = takeLine(rest).ltrim();
      if (isNetDumpLine(line)) {
        if (!table.setHeader(input, line,
                             {"#", "IB#", "Sta", "Neighbor Guid", "N#",
                              "Neighbor Description"}))
          return;
      } else if (!line.empty() && !line.starts_with("#") && !readLine(line)) {
        input.reportDamaged(line);
      }
    }
    for (const NetDumpRow &row : rows)
      addLink(row);
    subnet.listsOnlySwitches();
    subnet.finish();
  }

private:
  struct NetDumpRow {
    llvm::StringRef line;
    SubnetDump::Port near;
    bool isManagement;
    uint64_t farGuid;
    llvm::StringRef farLabel, farDescription;
    LinkRate rate;
  };

  /// `"MF0;leaf1:MQM9700/U1", Mellanox, 0x2c90300001234, LID 1`.
  bool readSwitch(llvm::StringRef text) {
    LineScanner line(text.drop_front());
    const llvm::StringRef description = line.upToLast("\"");
    line.upTo("0x");
    const uint64_t guid = line.hex();
    if (line)
      current = nodes.get(guid, Kind::Switch, description);
    return static_cast<bool>(line);
  }

  /// False if the line is damaged. A banner or a prompt is passed over.
  bool readLine(llvm::StringRef line) {
    if (line.starts_with("\""))
      return readSwitch(line);
    if (!table.hasHeader() || line.count(':') < 2)
      return !table.hasHeader() || !line.contains(" :");
    const bool isWhole = table.setRow(line);
    const std::optional<bool> up = isUp(table);
    const llvm::StringRef label = table["#"];
    if (!up || !isSet(current) || !isDigits(table["IB#"]))
      return false;
    const SubnetDump::Port near{current,
                                isPanelLabel(label) ? label : table["IB#"]};
    subnet.list(near);
    portsByLabel[{current, label}] = near.name;
    if (!*up)
      return true;
    const std::optional<uint64_t> guid = guidOf(table["Neighbor Guid"]);
    if (!isWhole || !guid || !line.ends_with("\""))
      return false;
    rows.push_back({line, near, isManagementLabel(label), *guid, table["N#"],
                    table["Neighbor Description"], rateOf(table)});
    return true;
  }

  /// An adapter's label may end with its port's number. One that has a number
  /// for each plane has that of the switch's chip.
  llvm::StringRef adapterPortOf(const NetDumpRow &row) {
    if (const auto chip = parseManagedName(
            input.survey.names[subnet[row.near.node].description]);
        chip && isPlane(row.rate))
      return chip->chip.substr(1);
    const llvm::StringRef last =
        row.farLabel.substr(row.farLabel.rfind('/') + 1);
    return isDigits(last) ? last : "1";
  }

  void addLink(const NetDumpRow &row) {
    SubnetDump::Port far{nodes.get(row.farGuid,
                                   row.farDescription.starts_with("\"MF0;")
                                       ? Kind::Switch
                                       : Kind::Adapter,
                                   row.farDescription),
                         {}};
    far.name =
        subnet[far.node].kind == Kind::Adapter
            ? adapterPortOf(row)
            : portsByLabel.lookup_or({far.node, row.farLabel}, row.farLabel);
    if (row.isManagement || isManagementLabel(row.farLabel))
      subnet.linkInside(row.near, far);
    else
      subnet.link(row.line, row.near, far, row.rate);
  }

  const Input &input;
  SubnetDump subnet;
  DumpNodes nodes;
  ColonTable table;
  SeenNodeId current = SeenNodeId::None;
  std::vector<NetDumpRow> rows;
  llvm::DenseMap<std::pair<SeenNodeId, llvm::StringRef>, llvm::StringRef>
      portsByLabel;
};

/// False if the row is damaged.
bool readFiguresRow(const ColonTable &row, llvm::StringRef line,
                    SubnetDump &subnet, DumpNodes &nodes) {
  const std::optional<uint64_t> guid = guidOf(row["GUID"]);
  const std::optional<bool> up = isUp(row);
  unsigned number = 0;
  PortReading reading;
  std::optional<double> effectiveBer;
  if (!guid || !up || row["IB#"].getAsInteger(10, number) ||
      !readFigure(row["Raw BER"], reading.health.rawBer) ||
      !readFigure(row["Effective BER"], effectiveBer) ||
      !readFigure(row["Symbol BER"], reading.health.ber) ||
      !readFigure(row["Symbol Err"], reading.health.symbolErrors))
    return false;
  if (!reading.health.ber)
    reading.health.ber = effectiveBer;
  const bool isSwitch = row["Ty"] == "SW";
  const SeenNodeId node = nodes.get(
      *guid, isSwitch ? Kind::Switch : Kind::Adapter, row["Node Desc"]);
  subnet[node].highestPort = std::max(subnet[node].highestPort, number);
  if (!*up || !reading.health.isKnown() || isManagementLabel(row["#"]))
    return true;
  if (!isSwitch && number > 0 && isPlane(rateOf(row)))
    number = portOfPlane(number);
  const std::string port = isSwitch && isPanelLabel(row["#"])
                               ? row["#"].str()
                               : std::to_string(number);
  subnet.read(line, {node, port}, reading);
  return true;
}

} // namespace

bool isNetDumpLine(llvm::StringRef line) {
  LineScanner scanner(line);
  return scanner.accept("#") && scanner.accept(":") && line.contains("Sta");
}

void readNetDump(const Input &input) {
  input.recognise("ibdiagnet2 net_dump", Capture::Scope::Subnet);
  NetDumpReader(input).read();
}

bool isPortFiguresLine(llvm::StringRef line) {
  LineScanner scanner(line);
  return scanner.accept("Ty") && scanner.accept(":") && line.contains("GUID");
}

void readPortFigures(const Input &input) {
  input.recognise("ibdiagnet2 net_dump_ext", Capture::Scope::Subnet);
  // It shows no links, and so none to be missing.
  input.capture().isPartial = true;
  SubnetDump subnet(input);
  DumpNodes nodes(subnet);
  ColonTable table;
  for (llvm::StringRef rest = input.text; !rest.empty();) {
    const llvm::StringRef line = takeLine(rest).ltrim();
    if (isPortFiguresLine(line)) {
      if (!table.setHeader(input, line,
                           {"Ty", "IB#", "GUID", "Sta", "Node Desc"}))
        return;
    } else if (table.hasHeader() &&
               llvm::is_contained({"SW", "CA", "RT"},
                                  line.split(':').first.rtrim()) &&
               !(table.setRow(line) &&
                 readFiguresRow(table, line, subnet, nodes))) {
      input.reportDamaged(line);
    }
  }
  subnet.finish();
  if (input.capture().ports == 0 && !input.diags.hasErrors())
    input.diags
        .report(diag::NoLinks, {input.file, 0, 0},
                "this file has no error figures, and its kind lists no links")
        .help("run ibdiagnet with `--get_phy_info`");
}

} // namespace fabc::capture
