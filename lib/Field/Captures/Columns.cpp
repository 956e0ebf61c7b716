#include "Columns.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc {
namespace capture {
namespace {

using Field = ColumnChoices::Field;
using Found = llvm::SmallVector<size_t, 2>;

constexpr llvm::StringLiteral fieldNames[] = {
    "a_device", "a_port",   "b_device", "b_port", "label",  "speed",
    "length",   "a_module", "b_module", "cable",  "a_role", "b_role"};

constexpr llvm::StringLiteral sideWords[] = {
    "a|sidea|aside|aend|enda|source|src|start|fieldsstart|from|local|near",
    "b|z|sideb|sidez|bside|zside|bend|zend|endb|destination|dest|dst|end|to|"
    "remote|peer|far|target"};

// The earlier of two words wins. NetBox's `side_a_name` is a port.
constexpr llvm::StringLiteral deviceWords =
    "device|devicename|hostname|host|node|nodename|switch|name";
constexpr llvm::StringLiteral portWords =
    "port|portname|interface|hcaport|name|termination";
constexpr llvm::StringLiteral moduleWords =
    "modulepart|modulepn|modulepartnumber|transceiverpart|transceiverpn|"
    "transceiverpartnumber|opticpn|transceiver|optic|optics|module";
constexpr llvm::StringLiteral roleWords =
    "role|devicerole|nodetype|devicetype|type";

/// The letters and digits of a heading, in lower case.
std::string keyOf(llvm::StringRef heading) {
  std::string key;
  for (const char c : heading)
    if (llvm::isAlnum(c))
      key += llvm::toLower(c);
  return key;
}

bool isAmong(llvm::StringRef word, llvm::StringRef words) {
  return llvm::is_contained(llvm::split(words, '|'), word);
}

class ColumnFinder {
public:
  explicit ColumnFinder(Sheet::Row headerRow) : row(headerRow) {
    for (const Sheet::Cell &cell : row)
      keys.push_back(keyOf(cell.text));
  }

  bool choose(Field field, const ColumnChoices::Column &choice) {
    if (choice.heading.empty()) {
      columns.of[field].push_back(choice.ordinal - 1);
      return choice.ordinal <= row.size();
    }
    const Found found = where(
        [&](size_t at) { return isSameHeading(row[at].text, choice.heading); });
    if (found.size() < std::max(choice.ordinal, 1U))
      return false;
    take(field, choice.ordinal ? Found{found[choice.ordinal - 1]} : found);
    return true;
  }

  void findEnd(unsigned side) {
    const Field device = side ? Field::BDevice : Field::ADevice,
                port = side ? Field::BPort : Field::APort;
    findSided(device, side, deviceWords);
    if (lacks(device))
      take(device, where([&](size_t at) {
             return isAmong(keys[at], sideWords[side]);
           }));
    findRepeated(device, side, deviceWords);
    if (lacks(port))
      columns.slots[side] = findOnly([&](size_t at) {
        return isSided(at, side, "slot|tray|blade|linecard|card|module");
      });
    findSided(port, side, portWords);
    if (lacks(port) && !lacks(device) &&
        findRepeated(port, side, "port|interface|hcaport"))
      addSlot(columns.of[device].front(), columns.of[port]);
  }

  /// Beside `Peer Node` and `Peer Interface`, end A may have no word for its
  /// side, as in Arista's AVD.
  void findUnsidedEnd() {
    if (lacks(Field::BDevice) || lacks(Field::BPort) ||
        !lacks(Field::ADevice) || !lacks(Field::APort) ||
        !llvm::StringRef(keys[columns.of[Field::BDevice].front()])
             .starts_with("peer"))
      return;
    findSingle(Field::ADevice, deviceWords);
    findSingle(Field::APort, "nodeinterface|interface|port");
    findSingle(Field::ARole, roleWords);
  }

  /// A column that says something of one end; none if two could be it.
  void findOfEnd(Field field, unsigned side, llvm::StringRef words) {
    for (const llvm::StringRef word : llvm::split(words, '|')) {
      const auto sided =
          findOnly([&](size_t at) { return isSided(at, side, word); });
      const Found both = where([&](size_t at) { return keys[at] == word; });
      if (lacks(field) && (sided || both.size() == 2))
        columns.of[field] = {sided ? *sided : both[side]};
    }
  }

  void findNetBoxColumns() {
    if (!llvm::is_contained(keys, "terminationa"))
      return;
    columns.status = findOnly([&](size_t at) { return keys[at] == "status"; });
    columns.type = findOnly([&](size_t at) { return keys[at] == "type"; });
  }

  /// Takes the first of `words`, followed by one of `units`, that heads just
  /// one column.
  void findSingle(Field field, llvm::StringRef words,
                  llvm::StringRef units = "") {
    for (const llvm::StringRef word : llvm::split(words, '|'))
      if (const Found found = where([&](size_t at) {
            llvm::StringRef key = keys[at];
            return key.consume_front(word) &&
                   (key == units || isAmong(key, units) ||
                    (key.consume_front("in") && !units.empty() &&
                     isAmong(key, units)));
          });
          lacks(field) && found.size() == 1)
        columns.of[field] = found;
  }

  void findLengthUnit() {
    columns.lengthUnit = findOnly([&](size_t at) {
      return isAmong(keys[at], "lengthunit|lengthunits|cablelengthunit|"
                               "lengthuom|unit|units|uom");
    });
  }

  bool lacks(Field field) const { return columns.of[field].empty(); }

  Columns columns;

private:
  template <typename Test> Found where(Test test) const {
    Found found;
    for (size_t at = 0; at < row.size(); ++at)
      if (test(at))
        found.push_back(at);
    return found;
  }

  template <typename Test> std::optional<size_t> findOnly(Test test) const {
    const Found found =
        where([&](size_t at) { return test(at) && !isTaken(at); });
    return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
  }

  /// "Source Port", or "Port A".
  bool isSided(size_t at, unsigned side, llvm::StringRef words) const {
    return llvm::any_of(llvm::split(words, '|'), [&](llvm::StringRef word) {
      llvm::StringRef key = keys[at];
      return (key.consume_back(word) || key.consume_front(word)) &&
             isAmong(key, sideWords[side]);
    });
  }

  bool isTaken(size_t at) const {
    return llvm::any_of(columns.of, [&](const Found &taken) {
      return llvm::is_contained(taken, at);
    });
  }

  void take(Field field, const Found &found) {
    if (found.empty())
      return;
    columns.of[field].push_back(found.front());
    columns.hasHeadings = true;
    if (found.size() > 1)
      columns.rivals = {found[0], found[1]};
  }

  void findSided(Field field, unsigned side, llvm::StringRef words) {
    for (const llvm::StringRef word : llvm::split(words, '|'))
      if (lacks(field))
        take(field, where([&](size_t at) {
               return isSided(at, side, word) && !isTaken(at);
             }));
  }

  /// A heading that stands once for each end.
  bool findRepeated(Field field, unsigned side, llvm::StringRef words) {
    const Found found =
        where([&](size_t at) { return isAmong(keys[at], words); });
    if (!lacks(field) || found.size() != 2)
      return false;
    take(field, {found[side]});
    return true;
  }

  /// A slot or tray between a device and its port is part of the port's name.
  void addSlot(size_t device, Found &port) const {
    const Found slots = where([&](size_t at) {
      return at > device && at < port.front() &&
             isAmong(keys[at], "slot|tray|blade|linecard|card");
    });
    port.insert(port.begin(), slots.begin(), slots.end());
  }

  Sheet::Row row;
  std::vector<std::string> keys;
};

} // namespace

llvm::StringRef nameOf(Field field) { return fieldNames[field]; }

std::optional<size_t> findColumn(Sheet::Row header, llvm::StringRef heading) {
  for (const auto &[index, cell] : llvm::enumerate(header))
    if (isSameHeading(cell.text, heading))
      return index;
  return std::nullopt;
}

std::optional<Columns> findColumns(Sheet::Row row,
                                   const ColumnChoices &choices) {
  ColumnFinder finder(row);
  for (unsigned field = 0; field < Field::FieldCount; ++field)
    for (const ColumnChoices::Column &choice : choices.fields[field])
      if (!finder.choose(static_cast<Field>(field), choice))
        return std::nullopt;
  finder.findEnd(0);
  finder.findEnd(1);
  finder.findUnsidedEnd();
  for (const Field field :
       {Field::ADevice, Field::APort, Field::BDevice, Field::BPort})
    if (llvm::all_of(finder.columns.of[field],
                     [&](size_t at) { return row[at].text.empty(); }))
      return std::nullopt;
  finder.findSingle(Field::Label, "label|cablelabel");
  finder.findSingle(Field::Rate, "speed|linkspeed|portspeed|bandwidth|datarate",
                    "|gbps|gbs|mbps|mbs");
  finder.findSingle(Field::Route, "routem|lengthm|cablelengthm");
  finder.findSingle(Field::Route, "cablelength|length",
                    "|m|metres|meters|ft|feet|in|inches|cm|mm|km");
  if (!finder.lacks(Field::Route))
    finder.findLengthUnit();
  finder.findOfEnd(Field::AModule, 0, moduleWords);
  finder.findOfEnd(Field::BModule, 1, moduleWords);
  finder.findSingle(Field::Cable,
                    "cablepart|cablepn|cablepartnumber|cable|cabletype");
  finder.findOfEnd(Field::ARole, 0, roleWords);
  finder.findOfEnd(Field::BRole, 1, roleWords);
  finder.findNetBoxColumns();
  return finder.columns;
}

} // namespace capture

llvm::Error ColumnChoices::add(llvm::StringRef choice) {
  const auto [name, cells] = choice.split('=');
  const auto *field = llvm::find(capture::fieldNames, name.trim());
  if (field == std::end(capture::fieldNames) || cells.empty())
    return llvm::createStringError(fmt::format(
        "`--column {}` must be FIELD=COLUMN, where FIELD is one of {}", choice,
        llvm::join(llvm::ArrayRef(capture::fieldNames), ", ")));

  std::vector<Column> &columns = fields[field - capture::fieldNames];
  columns.clear();
  for (const llvm::StringRef cell : llvm::split(cells, '+')) {
    Column column;
    const auto [heading, ordinal] = cell.trim().rsplit('#');
    const bool isPosition = !cell.trim().getAsInteger(10, column.ordinal);
    const bool isRepeat =
        !isPosition && !ordinal.getAsInteger(10, column.ordinal);
    if (!isPosition)
      column.heading = isRepeat ? heading : cell.trim();
    if (isPosition || isRepeat ? column.ordinal == 0 : column.heading.empty())
      return llvm::createStringError(fmt::format(
          "in `--column {}`, a column is a heading or a position from 1",
          choice));
    columns.push_back(std::move(column));
  }
  return llvm::Error::success();
}

bool ColumnChoices::empty() const {
  return llvm::all_of(fields, [](const auto &field) { return field.empty(); });
}

} // namespace fabc
