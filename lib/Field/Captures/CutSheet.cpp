// Sheets with a row for each link.
#include "Columns.h"
#include "Observed.h"
#include "Quantities.h"

#include "fabc/Handover/DesignColumn.h"
#include "fabc/IR/Sockets.h"

#include "llvm/ADT/StringExtras.h"

namespace fabc::capture {
namespace {

using CutSheetField = ColumnChoices::Field;

/// Tells the rows of `emit wiring` and `emit cables` that are not one link from
/// end to end. Their ports are those of plugs, and would read as miswired.
class PlugRows {
public:
  explicit PlugRows(Sheet::Row header)
      : leg(findColumn(header, "leg")), legs(findColumn(header, "legs")),
        label(findColumn(header, "label")),
        listsCables(leg && findColumn(header, "cable_id")) {}

  /// What the current row is instead of a link; empty if it is a link.
  llvm::StringRef describe(const Sheet &sheet) const {
    const auto textAt = [&](std::optional<size_t> column) {
      return column ? sheet.cell(*column).text : llvm::StringRef();
    };
    if (!listsCables)
      return {};
    if (!textAt(leg).empty() && textAt(legs) != "1")
      return "a leg of a splitter or trunk";
    return textAt(label).contains(" + ") ? "a cable of several links" : "";
  }

private:
  std::optional<size_t> leg, legs, label;
  bool listsCables;
};

/// Columns chosen by position need no header, and a port's name has a digit.
bool isData(Sheet::Row row, const Columns &columns) {
  if (columns.hasHeadings)
    return false;
  for (const CutSheetField port : {CutSheetField::APort, CutSheetField::BPort})
    for (const size_t column : columns.of[port])
      if (llvm::any_of(row[column].text, llvm::isDigit))
        return true;
  return false;
}

/// "3" or "P3", which a device has once in each slot.
bool isBareNumber(llvm::StringRef port) {
  const std::string folded = foldPortName(port);
  return llvm::all_of(llvm::StringRef(folded).ltrim('p'), llvm::isDigit);
}

/// Reads the rows under one header.
class CutSheetReader {
public:
  CutSheetReader(const Input &source, const Sheet &rows, const Columns &found,
                 NamedNodes &named)
      : input(source), sheet(rows), columns(found), nodes(named),
        observed(source, rows),
        design(rows, source.options.design, source.diags),
        hasCommasBetween(sheet.separator() == ','),
        hasOwnRoutes(
            llvm::is_contained(found.of[CutSheetField::Route],
                               findColumn(sheet.header(), "route_m"))) {
    for (const CutSheetField field :
         {CutSheetField::Rate, CutSheetField::Route})
      if (!columns.of[field].empty() && !isData(sheet.header(), columns))
        units[field] = unitOf(sheet.header()[columns.of[field].front()].text);
    for (const CutSheetField field :
         {CutSheetField::AModule, CutSheetField::BModule, CutSheetField::Cable})
      lastParts[field].isPartNumber = holdsPartNumbers(field);
  }

  void readRow(Sheet::Row cells, SourceRange range) {
    row = cells;
    design.checkRow();
    std::vector<std::string> lacking;
    std::array<std::string, 4> names;
    for (const CutSheetField field :
         {CutSheetField::ADevice, CutSheetField::APort, CutSheetField::BDevice,
          CutSheetField::BPort})
      if ((names[field] = textOf(field)).empty())
        lacking.push_back(nameOf(field).str());
    if (!lacking.empty())
      return input.skip(range, "it has no " + listed(lacking, "or"));
    if (std::string reason = whyNoLink(names); !reason.empty())
      return input.skip(range, std::move(reason));

    Sighting sighting;
    sighting.ends = {
        endOf(0, names[CutSheetField::ADevice], names[CutSheetField::APort]),
        endOf(1, names[CutSheetField::BDevice], names[CutSheetField::BPort])};
    sighting.range = range;
    sighting.label = input.intern(textOf(CutSheetField::Label));
    sighting.speed = quantityOf<Speed>(CutSheetField::Rate, speedOf, "400G");
    sighting.length = quantityOf<Length>(
        CutSheetField::Route,
        [&](llvm::StringRef text) {
          return lengthOf(text, markOfLength(text));
        },
        "3m");
    if (input.options.design)
      readParts(sighting);
    else
      readRoles(sighting);
    observed.read(sighting);
    input.add(sighting);
  }

  /// Whether the current row heads another table.
  bool isAtHeader() const {
    const auto hasDigit = [&](CutSheetField port) {
      return llvm::any_of(sheet.cell(columns.of[port].back()).text,
                          llvm::isDigit);
    };
    if (hasDigit(CutSheetField::APort) && hasDigit(CutSheetField::BPort))
      return false;
    const auto found = findColumns(sheet.row(), input.options.columns);
    return found && found->hasHeadings;
  }

  void finish() const {
    observed.finish();
    const std::string unread =
        sheet.describeUnread([&](size_t column) { return uses(column); });
    if (!unread.empty())
      input.note(unread);
  }

private:
  bool uses(size_t column) const {
    // `verify` compares no label, length or role, and `import` takes no media.
    const bool isCompared = input.options.design;
    if (llvm::is_contained(usedSlots, column))
      return true;
    for (const auto &[field, found] : llvm::enumerate(columns.of))
      if (llvm::is_contained(found, column))
        return field <= CutSheetField::BPort || field == CutSheetField::Rate ||
               isCompared == (field >= CutSheetField::AModule &&
                              field <= CutSheetField::Cable);
    return observed.has(column) || design.isRead(column) ||
           column == columns.status || column == columns.type ||
           (!isCompared && column == columns.lengthUnit);
  }

  /// Empty if the row is a link. `names` are its devices and ports.
  std::string whyNoLink(llvm::ArrayRef<std::string> names) const {
    for (const auto &[field, name] : llvm::enumerate(names))
      if (isSpreadsheetError(name))
        return fmt::format("the spreadsheet has made `{}` of its {}", name,
                           nameOf(static_cast<CutSheetField>(field)));
    if (textAt(columns.status).equals_insensitive("planned"))
      return "its cable is only planned";
    if (textAt(columns.type).equals_insensitive("power"))
      return "it is a power cord";
    if (columns.status &&
        (names[CutSheetField::APort] + names[CutSheetField::BPort]).find(',') !=
            std::string::npos)
      return "its cable has several ports at one end";
    return {};
  }

  bool holdsPartNumbers(CutSheetField field) const {
    if (columns.of[field].empty())
      return false;
    const llvm::StringRef heading =
        sheet.header()[columns.of[field].front()].text;
    // The last is so in our own schedule.
    return !input.options.columns.fields[field].empty() ||
           heading.contains_insensitive("part") ||
           heading.ends_with_insensitive("pn") ||
           heading.ends_with_insensitive("p/n") ||
           findColumn(sheet.header(), "a_vendor_port");
  }

  PartMention partAt(CutSheetField field) {
    if (columns.of[field].empty())
      return {};
    // Most rows have the part of the row above.
    PartMention &last = lastParts[field];
    if (const llvm::StringRef text = textAt(columns.of[field].front());
        text != input.survey.names[last.name])
      last.name = input.intern(text);
    return last;
  }

  void readParts(Sighting &sighting) {
    sighting.modules = {partAt(CutSheetField::AModule),
                        partAt(CutSheetField::BModule)};
    sighting.cable = partAt(CutSheetField::Cable);
  }

  void readRoles(const Sighting &sighting) const {
    for (const auto &[end, field] :
         llvm::zip(sighting.ends,
                   std::array{CutSheetField::ARole, CutSheetField::BRole})) {
      // AVD calls the other switch of a pair so, whatever its role.
      const std::string role = textOf(field);
      if (SeenNode &node = input.survey.nodes[end.node];
          !isSet(node.role) && role != "mlag_peer")
        node.role = input.intern(role);
    }
  }

  /// `Module` heads the slot of a chassis in some sheets, and optics in others.
  bool isPart(llvm::StringRef text) const {
    return input.options.design && input.options.design->catalog.find(
                                       text.split(ir::valueSeparator).first);
  }

  llvm::StringRef textAt(std::optional<size_t> column) const {
    return !column || *column >= row.size() || isBlankCell(row[*column].text)
               ? llvm::StringRef()
               : row[*column].text;
  }

  SeenEnd endOf(size_t side, llvm::StringRef device, llvm::StringRef port) {
    const SeenNodeId node = nodes.get(device);
    if (const llvm::StringRef slot = textAt(columns.slots[side]);
        !slot.empty() && isBareNumber(port) && !isPart(slot)) {
      usedSlots[side] = columns.slots[side];
      return {node, input.intern(fmt::format("{}/{}", withPlainBlanks(slot),
                                             foldPortName(port)))};
    }
    // UFM's sheets give a host's port as its node description: "h1 mlx5_0".
    if (const auto [host, rest] = port.split(' ');
        !rest.empty() &&
        host.split('.').first.equals_insensitive(device.split('.').first))
      return {node, input.intern(rest), input.intern(port)};
    return {node, input.intern(port)};
  }

  /// The field's cells, joined; white space in them becomes single blanks.
  std::string textOf(CutSheetField field) const {
    const bool isDevice =
        field == CutSheetField::ADevice || field == CutSheetField::BDevice;
    std::string text;
    for (const size_t column : columns.of[field]) {
      if (column >= row.size() || isBlankCell(row[column].text))
        continue;
      if (!text.empty())
        text += isDevice ? '-' : '/';
      text += withPlainBlanks(row[column].text);
    }
    return text;
  }

  /// Settles "20.423" and "20,423", if it can. A schedule gives routes to the
  /// millimetre, and keeps that when a spreadsheet saves it with other marks.
  char markOfLength(llvm::StringRef text) const {
    if (text.contains(','))
      return hasOwnRoutes ? ',' : '\0';
    return hasOwnRoutes || hasCommasBetween ||
                   sheet.isNumber(
                       sheet.cell(columns.of[CutSheetField::Route].front()))
               ? '.'
               : '\0';
  }

  /// Zero, with one warning for each such text, if a cell cannot be read.
  template <typename Q>
  Q quantityOf(CutSheetField field,
               llvm::function_ref<Q(llvm::StringRef)> parse,
               llvm::StringRef example) {
    std::string text = textOf(field);
    if (text.empty())
      return {};
    llvm::StringRef unit = units[field];
    if (field == CutSheetField::Route && !textAt(columns.lengthUnit).empty())
      unit = textAt(columns.lengthUnit);
    if (!unit.empty() && llvm::none_of(text, llvm::isAlpha))
      text += " " + unit.str();
    auto [entry, isNew] = amounts[field].try_emplace(text);
    if (isNew)
      entry->second = parse(text).thousandths;
    if (isNew && entry->second == 0)
      input.diags
          .report(
              diag::UnreadCell,
              row[std::min(columns.of[field].front(), row.size() - 1)].range,
              "`{}` is not a clear {}, and is ignored", text, nameOf(field))
          .help("write it as in `{}`", example);
    return {entry->second};
  }

  const Input &input;
  const Sheet &sheet;
  const Columns &columns;
  NamedNodes &nodes;
  ObservedColumns observed;
  DesignColumn design;
  std::array<std::optional<size_t>, 2> usedSlots;
  bool hasCommasBetween, hasOwnRoutes;
  /// Those that the headings give to bare numbers.
  std::array<llvm::StringRef, CutSheetField::FieldCount> units;
  Sheet::Row row;
  std::array<PartMention, CutSheetField::FieldCount> lastParts;
  /// In thousandths, by field and text.
  std::array<llvm::StringMap<int64_t>, CutSheetField::FieldCount> amounts;
};

/// Reads the rows under the sheet's header. True if it stops at another header.
bool readTable(const Input &input, Sheet &sheet, NamedNodes &nodes) {
  const ColumnChoices &choices = input.options.columns;
  Columns columns = *findColumns(sheet.header(), choices);
  if (!isData(sheet.header(), columns)) {
    sheet.borrowHeadings();
    if (auto fuller = findColumns(sheet.header(), choices);
        fuller && !fuller->rivals)
      columns = std::move(*fuller);
  }
  const Sheet::Row header = sheet.header();
  input.capture().numbersLegs |=
      findColumn(header, "A-Node") && findColumn(header, "Protocol");
  if (columns.rivals) {
    const auto [first, second] = *columns.rivals;
    input.diags
        .report(diag::AmbiguousColumn, header[second].range,
                "columns {} and {} have headings that mean the same", first + 1,
                second + 1)
        .note(header[first].range, "the other is here")
        .help("choose by position, as in `--column a_port={}`", first + 1);
    return false;
  }

  CutSheetReader reader(input, sheet, columns, nodes);
  if (isData(header, columns))
    reader.readRow(header, sheet.headerRange());
  const PlugRows plugRows(header);
  bool isAtHeader = false;
  while (sheet.next()) {
    isAtHeader = reader.isAtHeader();
    if (isAtHeader)
      break;
    if (const llvm::StringRef what = plugRows.describe(sheet); !what.empty()) {
      input.diags
          .report(diag::NotALink, sheet.rowRange(),
                  "this row is {}, not one link from end to end", what)
          .help("use a sheet with a row for each link, such as `schedule.csv` "
                "or `acceptance.csv`");
      break;
    }
    reader.readRow(sheet.row(), sheet.rowRange());
  }
  reader.finish();
  return isAtHeader;
}

} // namespace

bool readCutSheet(const Input &input) {
  std::optional<Sheet> sheet = Sheet::openAt(
      input.file, input.sources, input.diags, [&](Sheet::Row row) {
        return findColumns(row, input.options.columns).has_value();
      });
  if (!sheet)
    return false;
  input.recognise("cut sheet", Capture::Scope::Sheet);
  NamedNodes nodes(input);
  while (readTable(input, *sheet, nodes))
    sheet->takeAsHeader();
  return true;
}

} // namespace fabc::capture
