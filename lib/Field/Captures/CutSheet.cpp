// Sheets with a row for each link.
#include "Columns.h"
#include "SubnetDump.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace fabc::capture {
namespace {

using CutSheetField = ColumnChoices::Field;

/// What people put in a cell that has nothing to say.
bool isBlank(llvm::StringRef cell) {
  return cell.empty() || cell == "-" || cell.equals_insensitive("n/a");
}

/// Takes the number that starts `text`, in thousandths, and leaves its unit.
std::optional<int64_t> takeAmount(llvm::StringRef &text, char decimalMark = 0) {
  const llvm::StringRef digits = text.take_until(llvm::isAlpha);
  text = text.drop_front(digits.size());
  const std::optional<std::string> plain =
      llvm::expectedToOptional(plainDecimal(digits.trim(), decimalMark));
  const std::optional<Number> number =
      plain ? llvm::expectedToOptional(parseNumber(*plain)) : std::nullopt;
  const std::optional<int64_t> amount =
      number ? number->thousandths() : std::nullopt;
  return amount > 0 && amount <= maxThousandths ? amount : std::nullopt;
}

/// "400G", "400 Gb/s", "NDR"; with no unit, Mb/s from 1,000 up. Zero if none.
Speed speedOf(llvm::StringRef text) {
  if (const Speed lane = laneSpeedOf(text))
    return lane * 4;
  const int64_t amount = takeAmount(text).value_or(0);
  if (text.starts_with_insensitive("M") ||
      (text.empty() && amount >= 1'000'000))
    return {amount / 1000};
  if (text.starts_with_insensitive("T"))
    return {std::min(amount * 1000, maxThousandths)};
  return {text.empty() || text.starts_with_insensitive("G") ? amount : 0};
}

/// Zero for what is no unit of length.
int64_t micronsIn(llvm::StringRef unit) {
  return llvm::StringSwitch<int64_t>(unit)
      .CasesLower({"m", "metres", "meters"}, 1'000'000)
      .CasesLower({"ft", "feet"}, 304'800)
      .CasesLower({"in", "inches"}, 25'400)
      .CaseLower("cm", 10'000)
      .CaseLower("mm", 1'000)
      .Default(0);
}

/// "3", "0,5 m", "10ft". Zero if it is none.
Length lengthOf(llvm::StringRef text, char decimalMark) {
  const int64_t amount = takeAmount(text, decimalMark).value_or(0);
  if (text.empty())
    return {amount};
  return {amount * micronsIn(text) / 1'000'000};
}

/// "ft" for "Length (ft)" or "length_ft"; empty if the heading names no unit.
llvm::StringRef unitOf(llvm::StringRef heading) {
  const llvm::StringRef open = heading.rtrim(" )]");
  if (const size_t start = open.find_last_of("([");
      start != llvm::StringRef::npos)
    return open.substr(start + 1).trim();
  const llvm::StringRef word = open.substr(open.find_last_of(" _") + 1);
  return micronsIn(word) != 0 || word.ends_with_insensitive("bps") ||
                 word.ends_with_insensitive("b/s")
             ? word
             : "";
}

std::optional<size_t> columnOf(Sheet::Row header, llvm::StringRef heading) {
  for (const auto &[index, cell] : llvm::enumerate(header))
    if (isSameHeading(cell.text, heading))
      return index;
  return std::nullopt;
}

/// Tells the rows of `emit wiring` and `emit cables` that are not one link from
/// end to end. Their ports are those of plugs, and would read as miswired.
class PlugRows {
public:
  explicit PlugRows(Sheet::Row header)
      : leg(columnOf(header, "leg")), legs(columnOf(header, "legs")),
        label(columnOf(header, "label")),
        listsCables(leg && columnOf(header, "cable_id")) {}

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

class CutSheetReader {
public:
  CutSheetReader(const Input &source, const Sheet &sheet, const Columns &found)
      : input(source), columns(found), nodes(source),
        hasCommasBetween(sheet.separator() == ','),
        hasOwnRoutes(llvm::is_contained(found.of[CutSheetField::Route],
                                        columnOf(sheet.header(), "route_m"))) {
    for (const CutSheetField field :
         {CutSheetField::Rate, CutSheetField::Route})
      if (!columns.of[field].empty() && !isData(sheet.header(), columns))
        units[field] = unitOf(sheet.header()[columns.of[field].front()].text);
  }

  void readRow(Sheet::Row cells, SourceRange range) {
    row = cells;
    std::vector<std::string> lacking;
    std::array<std::string, 4> names;
    for (const CutSheetField field :
         {CutSheetField::ADevice, CutSheetField::APort, CutSheetField::BDevice,
          CutSheetField::BPort})
      if ((names[field] = textOf(field)).empty())
        lacking.push_back(nameOf(field).str());
    if (!lacking.empty())
      return input.skip(range, "it has no " + listed(lacking, "or"));

    Sighting sighting;
    sighting.ends = {SeenEnd{nodes.get(names[CutSheetField::ADevice]),
                             input.intern(names[CutSheetField::APort])},
                     SeenEnd{nodes.get(names[CutSheetField::BDevice]),
                             input.intern(names[CutSheetField::BPort])}};
    sighting.range = range;
    sighting.label = input.intern(textOf(CutSheetField::Label));
    sighting.speed = quantityOf<Speed>(CutSheetField::Rate, speedOf, "400G");
    sighting.length = quantityOf<Length>(
        CutSheetField::Route,
        [&](llvm::StringRef text) {
          return lengthOf(text, markOfLength(text));
        },
        "3m");
    input.add(sighting);
  }

private:
  /// The field's cells, joined; white space in them becomes single blanks.
  std::string textOf(CutSheetField field) const {
    const bool isDevice =
        field == CutSheetField::ADevice || field == CutSheetField::BDevice;
    std::string text;
    for (const size_t column : columns.of[field]) {
      if (column >= row.size() || isBlank(row[column].text))
        continue;
      if (!text.empty())
        text += isDevice ? '-' : '/';
      for (const char c : row[column].text)
        if (static_cast<unsigned char>(c) > ' ')
          text += c;
        else if (!text.ends_with(' '))
          text += ' ';
    }
    return text;
  }

  /// Settles "20.423" and "20,423", if it can. A schedule gives routes to the
  /// millimetre, and keeps that when a spreadsheet saves it with other marks.
  char markOfLength(llvm::StringRef text) const {
    if (text.contains(','))
      return hasOwnRoutes ? ',' : '\0';
    return hasOwnRoutes || hasCommasBetween ? '.' : '\0';
  }

  /// Zero, with one warning for each such text, if a cell cannot be read.
  template <typename Q>
  Q quantityOf(CutSheetField field,
               llvm::function_ref<Q(llvm::StringRef)> parse,
               llvm::StringRef example) {
    std::string text = textOf(field);
    if (text.empty())
      return {};
    if (!units[field].empty() && llvm::none_of(text, llvm::isAlpha))
      text += " " + units[field].str();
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
  const Columns &columns;
  NamedNodes nodes;
  bool hasCommasBetween, hasOwnRoutes;
  /// Those that the headings give to bare numbers.
  std::array<llvm::StringRef, CutSheetField::FieldCount> units;
  Sheet::Row row;
  /// In thousandths, by field and text.
  std::array<llvm::StringMap<int64_t>, CutSheetField::FieldCount> amounts;
};

} // namespace

bool readCutSheet(const Input &input) {
  const ColumnChoices &choices = input.options.columns;
  std::optional<Sheet> sheet = Sheet::openAt(
      input.file, input.sources, input.diags,
      [&](Sheet::Row row) { return findColumns(row, choices).has_value(); });
  if (!sheet)
    return false;
  input.recognise("cut sheet", Capture::Scope::Sheet);

  const Sheet::Row header = sheet->header();
  input.capture().numbersLegs =
      columnOf(header, "A-Node") && columnOf(header, "Protocol");
  const Columns columns = *findColumns(header, choices);
  if (columns.rivals) {
    const auto [first, second] = *columns.rivals;
    input.diags
        .report(diag::AmbiguousColumn, header[second].range,
                "columns {} and {} have headings that mean the same", first + 1,
                second + 1)
        .note(header[first].range, "the other is here")
        .help("choose by position, as in `--column a_port={}`", first + 1);
    return true;
  }

  CutSheetReader reader(input, *sheet, columns);
  if (isData(header, columns))
    reader.readRow(header, sheet->headerRange());
  const PlugRows plugRows(header);
  while (sheet->next()) {
    if (const llvm::StringRef what = plugRows.describe(*sheet); !what.empty()) {
      input.diags
          .report(diag::NotALink, sheet->rowRange(),
                  "this row is {}, not one link from end to end", what)
          .help("use a sheet with a row for each link, such as `schedule.csv` "
                "or `acceptance.csv`");
      break;
    }
    reader.readRow(sheet->row(), sheet->rowRange());
  }
  return true;
}

} // namespace fabc::capture
