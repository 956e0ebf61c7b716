// ibdiagnet's `.db_csv`: tables between `START_NAME` and `END_NAME`.
#include "Quantities.h"
#include "SubnetDump.h"

#include "fabc/Formats/Sheet.h"

namespace fabc::capture {
namespace {

using Kind = SeenNode::Kind;

constexpr llvm::StringLiteral portNumberHeadings = "PortNum|PortNumber";

/// The current row of a table, by its headings. Their case differs from table
/// to table.
class DatabaseRow {
public:
  explicit DatabaseRow(const Sheet &rows) : sheet(rows) {}

  bool has(llvm::StringRef headings) { return columnOf(headings) != SIZE_MAX; }
  /// Empty if there is no such column, or no value.
  llvm::StringRef operator[](llvm::StringRef headings) {
    const llvm::StringRef text = sheet.cell(columnOf(headings)).text;
    return isNoValue(text) ? "" : text;
  }
  /// Nothing for no value. Other text than a number marks the row as damaged.
  std::optional<uint64_t> number(llvm::StringRef headings) {
    std::optional<uint64_t> value;
    isDamaged |= !readFigure((*this)[headings], value);
    return value;
  }

  llvm::StringRef line;
  bool isDamaged = false;

private:
  size_t columnOf(llvm::StringRef headings) {
    const auto [entry, isNew] = columns.try_emplace(headings, SIZE_MAX);
    if (isNew)
      for (const auto &[column, heading] : llvm::enumerate(sheet.header()))
        if (isOneOfHeadings(heading.text, headings))
          entry->second = column;
    return entry->second;
  }

  const Sheet &sheet;
  llvm::StringMap<size_t> columns;
};

LinkRate rateOf(DatabaseRow &row) {
  // Several bits may be set, and the newest generation counts.
  constexpr std::pair<uint64_t, llvm::StringLiteral> generations[] = {
      {1 << 24, "XDR"}, {2048, "NDR"}, {1024, "HDR"},
      {512, "EDR"},     {256, "FDR"},  {1 << 16, "FDR10"},
      {4, "QDR"},       {2, "DDR"},    {1, "SDR"}};
  constexpr std::pair<uint64_t, unsigned> widths[] = {
      {1, 1}, {2, 4}, {4, 8}, {8, 12}, {16, 2}};
  constexpr uint64_t initialize = 2, armed = 3;

  const uint64_t speed = row.number("LinkSpeedActv").value_or(0);
  const auto *generation = llvm::find_if(
      generations, [&](const auto &each) { return (speed & each.first) != 0; });
  LinkRate rate;
  for (const auto &[code, lanes] : widths)
    if (generation != std::end(generations) &&
        row.number("LinkWidthActv") == code)
      rate = {lanes, generation->second};
  const std::optional<uint64_t> state = row.number("PortState");
  rate.state = state == initialize ? LinkState::Initialize
               : state == armed    ? LinkState::Armed
                                   : LinkState::Up;
  return rate;
}

class DatabaseReader {
public:
  explicit DatabaseReader(const Input &source)
      : input(source), subnet(source) {}

  void read() {
    const size_t errors = input.diags.count(Severity::Error);
    findTables();
    for (const llvm::StringRef name : {"NODES", "LINKS"})
      if (!tables.contains(name) &&
          input.diags.count(Severity::Error) == errors)
        input.diags
            .report(diag::TruncatedFile, {input.file, 0, 0},
                    "this file has no table `{}`", name)
            .help("copy all of it again");
    if (input.diags.count(Severity::Error) > errors)
      return;
    using Reader = DatabaseReader;
    readTable("NODES", {"NodeGUID", "NodeDesc", "NodeType"}, &Reader::readNode);
    if (input.diags.count(Severity::Error) > errors)
      return;
    readTable("SYSTEM_GENERAL_INFORMATION", {"NodeGUID"}, &Reader::readSystem);
    readTable("PORT_HIERARCHY_INFO", {"NodeGUID", portNumberHeadings},
              &Reader::readLabel);
    readTable("PORTS", {"NodeGUID", portNumberHeadings}, &Reader::readPort);
    readTable("LINKS", {"NodeGuid1", "PortNum1", "NodeGuid2", "PortNum2"},
              &Reader::readLink);
    readTable("CABLE_INFO", {"NodeGUID", portNumberHeadings, "PN"},
              &Reader::readCable);
    readTable("PM_INFO", {"NodeGUID", portNumberHeadings},
              &Reader::readCounters);
    readTable("ERRORS_SYMBOL_BER_CHECK",
              {"NodeGUID", portNumberHeadings, "EventName"},
              &Reader::readVerdict);
    for (const auto &[key, port] : ports)
      if (!port.readAt.empty())
        subnet.read(port.readAt, {key.first, port.name}, port.reading);
    subnet.finish();
    for (const auto &[table, facts] : {std::pair{"CABLE_INFO", "modules"},
                                       std::pair{"PM_INFO", "error counters"}})
      if (!tables.contains(table))
        input.note(fmt::format("it has no table `{}`, and so gives no {}",
                               table, facts));
    if (tables.contains("PHY_DB16"))
      input.note("its bit error rates are in columns with no names, and are "
                 "not read; give `ibdiagnet2.net_dump_ext` too");
  }

private:
  struct DatabasePort {
    SeenNodeId node = SeenNodeId::None;
    llvm::StringRef name;
    LinkRate rate = {};
    bool isManagement = false, isLinked = false;
    llvm::StringRef readAt = {}; ///< the first line of `reading`, if any
    PortReading reading = {};
  };

  /// Of two tables of one name, the later counts.
  void findTables() {
    llvm::StringRef start;
    const auto reportOpen = [&] {
      if (!start.empty())
        input.diags
            .report(diag::TruncatedFile, input.rangeOf(start),
                    "this table has no end")
            .help("copy the file again, once ibdiagnet has finished");
    };
    for (llvm::StringRef rest = input.text; !rest.empty();) {
      llvm::StringRef line = takeLine(rest).ltrim().rtrim(',');
      if (line.starts_with("START_")) {
        reportOpen();
        if (line == "START_NODES" && tables.contains("NODES"))
          input.diags
              .report(
                  diag::SkippedRow, input.rangeOf(line),
                  "a second run starts here, and the tables that it repeats "
                  "are skipped in the first")
              .help("give each run a file of its own");
        start = line;
      } else if (const uint32_t end = input.rangeOf(line).begin;
                 line.consume_front("END_") &&
                 line == start.split('_').second) {
        tables[line] = {input.file, input.rangeOf(start).end, end};
        start = {};
      }
    }
    reportOpen();
  }

  void readTable(llvm::StringRef name,
                 llvm::ArrayRef<llvm::StringLiteral> needed,
                 void (DatabaseReader::*readRow)(DatabaseRow &)) {
    const auto table = tables.find(name);
    std::optional<Sheet> sheet =
        table == tables.end()
            ? std::nullopt
            : Sheet::openTable(table->second, input.sources, input.diags);
    if (!sheet)
      return;
    DatabaseRow row(*sheet);
    for (const llvm::StringRef heading : needed)
      if (!row.has(heading)) {
        input.diags.report(diag::MissingColumn, sheet->headerRange(),
                           "the table `{}` has no column `{}`", name,
                           heading.split('|').first);
        return;
      }
    while (sheet->next()) {
      row.line = input.sources.textOf(sheet->rowRange());
      row.isDamaged = false;
      (this->*readRow)(row);
      if (row.isDamaged)
        input.diags.report(diag::DamagedLine, sheet->rowRange(),
                           "this row of `{}` has a number that cannot be read, "
                           "or a node that `NODES` lacks",
                           name);
    }
  }

  void readNode(DatabaseRow &row) {
    constexpr uint64_t switchType = 2;
    const std::optional<uint64_t> guid = row.number("NodeGUID");
    row.isDamaged |= !guid;
    if (!guid || byGuid.contains(*guid))
      return;
    const SeenNodeId id = byGuid[*guid] = subnet.addNode(
        row.number("NodeType") == switchType ? Kind::Switch : Kind::Adapter,
        row["NodeDesc"]);
    subnet[id].guid = *guid;
    subnet[id].systemGuid = row.number("SystemImageGUID").value_or(0);
    subnet[id].likelyGuid = row.number("PortGUID").value_or(0);
    subnet.list({id, row["NumPorts"]});
  }

  SeenNodeId nodeOf(DatabaseRow &row, llvm::StringRef heading = "NodeGUID") {
    const auto node = byGuid.find(row.number(heading).value_or(0));
    row.isDamaged |= node == byGuid.end();
    return node == byGuid.end() ? SeenNodeId::None : node->second;
  }

  /// Null for a damaged row.
  DatabasePort *portOf(DatabaseRow &row, llvm::StringRef guid = "NodeGUID",
                       llvm::StringRef heading = portNumberHeadings) {
    const SeenNodeId node = nodeOf(row, guid);
    const std::optional<uint64_t> number = row.number(heading);
    row.isDamaged |= !number;
    if (row.isDamaged)
      return nullptr;
    return &ports
                .try_emplace({node, *number},
                             DatabasePort{node, saved(row[heading])})
                .first->second;
  }

  /// A cell's text may not outlive its table.
  llvm::StringRef saved(llvm::StringRef text) const {
    return input.survey.names[input.intern(text)];
  }

  void readSystem(DatabaseRow &row) {
    if (const SeenNodeId node = nodeOf(row); isSet(node)) {
      subnet[node].partNumber = input.intern(row["PartNumber"]);
      subnet[node].serial = input.intern(row["SerialNumber"]);
    }
  }

  void readLabel(DatabaseRow &row) {
    DatabasePort *port = portOf(row);
    if (!port || subnet[port->node].kind != Kind::Switch)
      return;
    port->isManagement = isManagementLabel(row["Label"]);
    if (isPanelLabel(row["Label"]))
      port->name = saved(row["Label"]);
  }

  void readPort(DatabaseRow &row) {
    if (DatabasePort *port = portOf(row))
      port->rate = rateOf(row);
  }

  /// A link may be listed once or twice.
  void readLink(DatabaseRow &row) {
    DatabasePort *one = portOf(row, "NodeGuid1", "PortNum1"),
                 *other = portOf(row, "NodeGuid2", "PortNum2");
    if (!one || !other)
      return;
    const SubnetDump::Port near{one->node, one->name},
        far{other->node, other->name};
    const bool joinsOwnPlanes = one->node == other->node &&
                                subnet[one->node].kind == Kind::Adapter &&
                                one->rate.lanes == 1;
    if (one->isManagement || other->isManagement || joinsOwnPlanes)
      return subnet.linkInside(near, far);
    one->isLinked = other->isLinked = true;
    subnet.link(row.line, near, far, one->rate.lanes ? one->rate : other->rate);
    subnet.link(row.line, far, near, other->rate);
  }

  static PortReading &readingOf(DatabasePort &port, const DatabaseRow &row) {
    if (port.readAt.empty())
      port.readAt = row.line;
    return port.reading;
  }

  void readCable(DatabaseRow &row) {
    DatabasePort *port = portOf(row);
    if (!port || port->isManagement || (row["PN"].empty() && !port->isLinked))
      return;
    PortReading &reading = readingOf(*port, row);
    reading.part = input.intern(row["PN"]);
    reading.serial = input.intern(row["SN"]);
    reading.isUnreadable = !isSet(reading.part);
  }

  /// The short counters stop at their greatest value, so the long ones are read
  /// where a device has them.
  void readCounters(DatabaseRow &row) {
    DatabasePort *port = portOf(row);
    const auto counter = [&](const std::string &name) {
      const std::optional<uint64_t> extended = row.number(name + "Ext");
      return extended ? extended : row.number(name);
    };
    Health health;
    health.symbolErrors = counter("SymbolErrorCounter");
    health.linkDowns = counter("LinkDownedCounter");
    if (port && port->isLinked && health.isKnown())
      readingOf(*port, row).health.include(health);
  }

  void readVerdict(DatabaseRow &row) {
    if (row["EventName"] != "BER_EXCEEDS_THRESHOLD")
      return;
    if (DatabasePort *port = portOf(row))
      readingOf(*port, row).health.complaint = Health::Complaint::HighBer;
  }

  const Input &input;
  SubnetDump subnet;
  llvm::StringMap<SourceRange> tables;
  std::map<uint64_t, SeenNodeId> byGuid;
  std::map<std::pair<SeenNodeId, uint64_t>, DatabasePort> ports;
};

} // namespace

bool isDatabaseLine(llvm::StringRef line) {
  return line.consume_front("START_") && !line.empty() &&
         llvm::all_of(line.rtrim(','), [](char c) {
           return llvm::isUpper(c) || llvm::isDigit(c) || c == '_';
         });
}

void readDatabase(const Input &input) {
  input.recognise("ibdiagnet2 db_csv", Capture::Scope::Subnet);
  DatabaseReader(input).read();
}

} // namespace fabc::capture
