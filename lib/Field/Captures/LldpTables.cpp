// LLDP neighbours as a table, with a row for each.
#include "Lldp.h"

namespace fabc::capture {
namespace {

constexpr llvm::StringLiteral ciscoTable = "NX-OS LLDP table";

/// The cells of a line that two blanks or a tab divide.
llvm::SmallVector<llvm::StringRef> cellsOf(llvm::StringRef line) {
  llvm::SmallVector<llvm::StringRef> cells;
  for (line = line.ltrim(); !line.empty();) {
    const size_t end = std::min(line.find("  "), line.find('\t'));
    cells.push_back(line.take_front(end));
    line = line.substr(end).ltrim();
  }
  return cells;
}

using RowWords = llvm::SmallVector<llvm::StringRef>;

RowWords wordsOf(llvm::StringRef row) {
  RowWords words;
  llvm::SplitString(row, words);
  return words;
}

/// The text of words of one line, with what stands between them.
llvm::StringRef spanOf(llvm::ArrayRef<llvm::StringRef> words) {
  return words.empty()
             ? llvm::StringRef()
             : llvm::StringRef(words.front().begin(),
                               words.back().end() - words.front().begin());
}

/// `Port info` may be a description of any length, and the name may be absent.
std::optional<Neighbour> parseJunosRow(llvm::StringRef row,
                                       llvm::StringRef header) {
  const RowWords words = wordsOf(row);
  const size_t first = header.contains_insensitive("Parent") ? 3 : 2;
  if (words.size() <= first)
    return std::nullopt;
  const bool isInColumns = header.contains("  ") && row.contains("  ");
  const bool hasName =
      words.size() > first + 1 &&
      (!isInColumns || row.size() > header.find_insensitive("System Name"));
  return Neighbour{words[0],
                   hasName ? words.back() : "",
                   words[first - 1],
                   spanOf(llvm::ArrayRef(words).drop_front(first).drop_back(
                       hasName ? 1 : 0)),
                   {}};
}

/// A name that is cut short has just one blank after it.
std::optional<Neighbour> parseDellRow(llvm::StringRef row, llvm::StringRef) {
  RowWords cells = cellsOf(row);
  if (cells.size() != 4) {
    const RowWords words = wordsOf(row);
    const size_t name = words.size() > 4 && words[1] == "Not" ? 2 : 1;
    if (words.size() < 4)
      return std::nullopt;
    cells = {words[0], spanOf(llvm::ArrayRef(words).slice(1, name)),
             spanOf(llvm::ArrayRef(words).drop_front(1 + name).drop_back()),
             words.back()};
  }
  return Neighbour{cells[0], advertised(cells[1]), cells[3], cells[2], {}};
}

/// The hold time is the first number after a port. A long name has a line of
/// its own, which the caller joins to this.
std::optional<Neighbour> parseCiscoRow(llvm::StringRef row, llvm::StringRef) {
  const RowWords words = wordsOf(row);
  size_t hold = 1;
  while (hold < words.size() &&
         !(llvm::all_of(words[hold], llvm::isDigit) &&
           llvm::any_of(words[hold - 1], llvm::isDigit) &&
           (words[hold - 1].contains('/') ||
            words[hold - 1].contains_insensitive("mgmt"))))
    ++hold;
  if (hold + 1 >= words.size())
    return std::nullopt;
  const llvm::ArrayRef<llvm::StringRef> all(words);
  const bool hasCapability =
      words[hold + 1].find_first_not_of("RBTCWPSO,") == llvm::StringRef::npos;
  Neighbour neighbour{words[hold - 1],
                      spanOf(all.take_front(hold - 1)),
                      {},
                      spanOf(all.drop_front(hold + (hasCapability ? 2 : 1))),
                      {}};
  // Some releases cut the name to its column, and leave no blank after it.
  constexpr size_t nameWidth = 20;
  if (hold == 1 && !llvm::isSpace(row.front()) && words[0].size() > nameWidth) {
    neighbour.system = words[0].take_front(nameWidth);
    neighbour.localPort = words[0].drop_front(nameWidth);
  }
  return neighbour.portId.empty() ? std::nullopt : std::optional(neighbour);
}

/// The headings of a table's columns, from the left.
struct TableKind {
  llvm::StringLiteral format, local, system, port, description;
  /// Reads a row of a table whose cells do not stand under their headings.
  std::optional<Neighbour> (*parse)(llvm::StringRef row,
                                    llvm::StringRef header) = nullptr;
};
constexpr TableKind tableKinds[] = {
    {"SONiC LLDP table", "LocalPort", "RemoteDevice", "RemotePortID",
     "RemotePortDescr"},
    {"Arista LLDP table", "Port", "Neighbor Device ID", "Neighbor Port ID", ""},
    {"Cumulus LLDP table", "Interface", "Remote Host", "Remote Port", ""},
    {"Cumulus LLDP table", "LocalPort", "RemoteHost", "RemotePort", ""},
    {"Junos LLDP table", "Local Interface", "System Name", "Port info", "",
     parseJunosRow},
    {"Dell LLDP table", "Loc PortID", "Rem Host Name", "Rem Port Id", "",
     parseDellRow},
    {ciscoTable, "Device ID", "Local Intf", "Port ID", "", parseCiscoRow},
};

const TableKind *tableKindOf(llvm::StringRef line) {
  for (const TableKind &kind : tableKinds)
    if (line.starts_with_insensitive(kind.local) &&
        line.contains_insensitive(kind.system) &&
        line.contains_insensitive(kind.port))
      return &kind;
  return nullptr;
}

/// Cells can be empty or hold blanks, so a row is cut where the headings start.
class NeighbourTable {
public:
  NeighbourTable(const TableKind &tableKind, llvm::StringRef headerLine)
      : kind(tableKind), header(headerLine), headings(cellsOf(headerLine)) {}

  /// Nothing if the row does not have the table's columns.
  std::optional<Neighbour> parse(llvm::StringRef row) const {
    if (kind.parse)
      return kind.parse(row, header);
    llvm::SmallVector<llvm::StringRef> cells = cellsOf(row);
    if (isAligned(row)) {
      cells.clear();
      for (size_t column = 0; column < headings.size(); ++column)
        cells.push_back(row.slice(startOf(column), startOf(column + 1)).trim());
    } else if (cells.size() != headings.size()) {
      // A long name has pushed the cells along.
      cells.clear();
      llvm::SplitString(row, cells);
    }
    if (cells.size() != headings.size())
      return std::nullopt;
    const auto under = [&](llvm::StringRef heading) {
      for (size_t column = 0; column < headings.size(); ++column)
        if (headings[column].equals_insensitive(heading))
          return cells[column];
      return llvm::StringRef();
    };
    // Arista ends each row with its time to live.
    if (headings.back().equals_insensitive("TTL") && cells.back().empty())
      return std::nullopt;
    return Neighbour{under(kind.local),    under(kind.system),      {},
                     under(kind.port),     under(kind.description),
                     /*idIsOpaque=*/false, under("Speed")};
  }

private:
  size_t startOf(size_t column) const {
    if (column >= headings.size())
      return llvm::StringRef::npos;
    return headings[column].data() - header.data();
  }
  bool isAligned(llvm::StringRef row) const {
    for (size_t column = 1; column < headings.size(); ++column)
      if (startOf(column) < row.size() && row[startOf(column) - 1] != ' ')
        return false;
    return !row.contains('\t');
  }

  const TableKind &kind;
  llvm::StringRef header;
  llvm::SmallVector<llvm::StringRef> headings;
};

/// A prompt, or what Junos prints above one.
bool endsTable(llvm::StringRef row) {
  return row.ltrim().take_until(llvm::isSpace).find_first_of("#$>@{") !=
         llvm::StringRef::npos;
}

} // namespace

bool isLldpTableHeader(llvm::StringRef line) {
  return tableKindOf(line) != nullptr;
}

void readLldpTable(Neighbours &neighbours, llvm::StringRef header,
                   llvm::StringRef &rest) {
  const TableKind &kind = *tableKindOf(header.ltrim());
  const bool isCisco = kind.format == ciscoTable;
  // NX-OS heads its detailed form in the same way.
  if (isCisco && rest.ltrim().starts_with("Chassis id:"))
    return;
  const Input &input = neighbours.input;
  neighbours.startList(kind.format);
  const NeighbourTable table(kind, header);
  size_t rows = 0;
  llvm::StringRef last = header, localPort, longName;
  while (!rest.empty()) {
    const llvm::StringRef before = rest, row = takeLine(rest);
    if (isRule(row) || row.empty())
      continue;
    if (row.ltrim().starts_with("Total entries"))
      return neighbours.checkTotal(row, rows);
    if (endsTable(row)) {
      rest = before;
      break;
    }
    last = row;
    if (isCisco && longName.empty() && wordsOf(row).size() == 1) {
      longName = row.ltrim();
      continue;
    }
    ++rows;
    std::optional<Neighbour> neighbour = table.parse(row);
    if (!neighbour) {
      input.reportDamaged(row);
      continue;
    }
    if (!longName.empty())
      neighbour->system = std::exchange(longName, {});
    // Cumulus lists ports with no neighbour too.
    if (neighbour->system.empty() && neighbour->portId.empty())
      continue;
    // It leaves out the port for its second neighbour.
    if (!neighbour->localPort.empty())
      localPort = neighbour->localPort;
    neighbour->localPort = localPort;
    neighbours.add(input.rangeOf(row), *neighbour);
  }
  if (isCisco || kind.format.starts_with("SONiC"))
    input.reportShort(last, "the table ends here, without its `Total entries`");
}

} // namespace fabc::capture
