// Written here, over libzip, since conda-forge has no library that writes xlsx.
#include "fabc/Formats/Workbook.h"

#include "Strings.h"

namespace fabc {
namespace {

/// Excel's limit, which counts the header.
constexpr size_t mostRows = 1'048'576;

// Widths are in characters.
constexpr size_t mostWidth = 64;
/// Of a column that is left for people to fill in.
constexpr size_t blankWidth = 16;
constexpr size_t filterButtonWidth = 3;
/// What fits across a landscape page at the least legible scale, in percent. A
/// narrower table is fitted to the page; a wider one continues on the next.
constexpr size_t pageWidth = 230, leastScale = 55;

constexpr llvm::StringLiteral prolog =
    "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
constexpr llvm::StringLiteral mainSpace =
    "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr llvm::StringLiteral relationSpace =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// Indices of cell formats. The default, 0, is for text.
constexpr unsigned textColumnStyle = 1, numberStyle = 2, firstHeadingStyle = 3;
/// In the order of Tone.
constexpr llvm::StringLiteral headingFills[] = {"FFD9D9D9", "FFBDD7EE",
                                                "FFC6E0B4", "FFFFE699"};

std::string stylesXml() {
  std::string fills, headings;
  for (const auto &[index, colour] : llvm::enumerate(headingFills)) {
    fills += fmt::format(R"(<fill><patternFill patternType="solid">)"
                         R"(<fgColor rgb="{}"/></patternFill></fill>)",
                         colour);
    headings += fmt::format(
        R"(<xf numFmtId="49" fontId="1" fillId="{}" borderId="0" xfId="0" )"
        R"(applyNumberFormat="1" applyFont="1" applyFill="1"/>)",
        index + 2);
  }
  constexpr llvm::StringLiteral text =
      R"(<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" )"
      R"(applyNumberFormat="1"/>)";
  return fmt::format(
      R"({0}<styleSheet xmlns="{1}"><fonts count="2">)"
      R"(<font><sz val="10"/><name val="Arial"/></font>)"
      R"(<font><b/><sz val="10"/><name val="Arial"/></font></fonts>)"
      R"(<fills count="{2}"><fill><patternFill patternType="none"/></fill>)"
      R"(<fill><patternFill patternType="gray125"/></fill>{3}</fills>)"
      R"(<borders count="1"><border><left/><right/><top/><bottom/>)"
      R"(<diagonal/></border></borders><cellStyleXfs count="1">)"
      R"(<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>)"
      R"(<cellXfs count="{4}">{5}{5})"
      R"(<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" )"
      R"(applyAlignment="1"><alignment horizontal="center"/></xf>{6})"
      R"(</cellXfs><cellStyles count="1">)"
      R"(<cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>)"
      R"(</styleSheet>)",
      prolog, mainSpace, std::size(headingFills) + 2, fills,
      std::size(headingFills) + firstHeadingStyle, text, headings);
}

/// "A" for 0, "AA" for 26.
std::string lettersOf(size_t column) {
  return (column >= 26 ? lettersOf(column / 26 - 1) : "") +
         static_cast<char>('A' + column % 26);
}

struct Worksheet {
  std::string name, lastColumn;
  size_t rows = 0;
  Deflated xml;
};

/// Writes one table, into as many sheets as it takes.
class SheetWriter final : public Table {
public:
  SheetWriter(const WorkbookTable &written, SharedStrings &shared,
              std::deque<Worksheet> &result)
      : table(written), strings(shared), sheets(result) {}

  void setColumns(llvm::ArrayRef<llvm::StringRef> names) override {
    for (const llvm::StringRef name : names)
      columns.push_back({name.str(), table.toneOf(name)});
    startSheet();
  }

  void addRow(llvm::ArrayRef<Cell> cells) override {
    if (rows == mostRows) {
      finishSheet();
      startSheet();
    }
    // A cell with no address follows the one before. That halves the XML.
    while (!cells.empty() && isEmpty(cells.back()))
      cells = cells.drop_back();
    *body << R"(<row r=")" << ++rows << R"(">)";
    for (size_t index = 0; index < cells.size(); ++index)
      addCell(cells[index], columns[index]);
    *body << "</row>";
  }

  void finishSheet() {
    const std::string last = lettersOf(columns.size() - 1);
    const std::string area = fmt::format("A1:{}{}", last, rows);
    print(*body,
          R"(</sheetData><autoFilter ref="{0}"/><printOptions gridLines="1"/>)"
          R"(<pageMargins left="0.4" right="0.4" top="0.4" bottom="0.6" )"
          R"(header="0.2" footer="0.3"/><pageSetup paperSize="9" )"
          R"(scale="{1}" fitToHeight="0" pageOrder="overThenDown" )"
          R"(orientation="landscape"/><headerFooter><oddFooter>)"
          R"(&amp;L&amp;F: &amp;A&amp;R&amp;P / &amp;N</oddFooter>)"
          R"(</headerFooter><ignoredErrors><ignoredError sqref="{0}" )"
          R"(twoDigitTextYear="1" numberStoredAsText="1"/></ignoredErrors>)"
          R"(</worksheet>)",
          area, leastScale);
    Deflated xml = body->finish();
    xml.prepend(headOf(area));
    sheets.push_back({++sheetsWritten == 1
                          ? table.name.str()
                          : fmt::format("{} ({})", table.name, sheetsWritten),
                      last, rows, std::move(xml)});
  }

private:
  struct Column {
    std::string name;
    Tone tone = Tone::Plain;
    size_t longest = 0;

    size_t width() const {
      // Capitals are wider than the digits by which a width is measured.
      const size_t contents = longest == 0 && tone == Tone::ToFillIn
                                  ? blankWidth
                                  : longest + longest / 6 + 2;
      return std::min(std::max(contents, name.size() + filterButtonWidth),
                      mostWidth);
    }
  };

  static bool isEmpty(const Cell &cell) {
    return cell.kind == Cell::Kind::Text && cell.text.empty();
  }

  void startSheet() {
    body = std::make_unique<Deflater>();
    rows = 1;
    *body << R"(<row r="1">)";
    for (const Column &column : columns) {
      print(*body, R"(<c s="{}")",
            firstHeadingStyle + static_cast<unsigned>(column.tone));
      finishTextCell(column.name);
    }
    *body << "</row>";
  }

  void addCell(const Cell &cell, Column &column) {
    if (isEmpty(cell)) {
      *body << "<c/>";
    } else if (cell.kind == Cell::Kind::Text) {
      column.longest = std::max(column.longest, cell.text.size());
      *body << "<c";
      finishTextCell(cell.text);
    } else {
      const std::string number = cell.str();
      column.longest = std::max(column.longest, number.size());
      *body << R"(<c s=")" << static_cast<char>('0' + numberStyle) << R"("><v>)"
            << number << "</v></c>";
    }
  }

  void finishTextCell(llvm::StringRef text) {
    if (const std::optional<uint32_t> index = strings.indexOf(text)) {
      const fmt::format_int digits(*index);
      *body << R"( t="s"><v>)" << llvm::StringRef(digits.data(), digits.size())
            << "</v></c>";
      return;
    }
    *body << R"( t="inlineStr"><is>)";
    writeCellText(*body, text);
    *body << "</is></c>";
  }

  /// It freezes the header and the first column.
  std::string headOf(llvm::StringRef area) const {
    size_t width = 0;
    for (const Column &column : columns)
      width += column.width();
    std::string widths;
    for (const auto &[index, column] : llvm::enumerate(columns))
      widths += fmt::format(
          R"(<col min="{0}" max="{0}" width="{1}" style="{2}" customWidth="1"/>)",
          index + 1, column.width(), textColumnStyle);
    return fmt::format(
        R"({}<worksheet xmlns="{}"><sheetPr><pageSetUpPr fitToPage="{}"/>)"
        R"(</sheetPr><dimension ref="{}"/><sheetViews>)"
        R"(<sheetView workbookViewId="0"><pane xSplit="1" ySplit="1" )"
        R"(topLeftCell="B2" activePane="bottomRight" state="frozen"/>)"
        R"(</sheetView></sheetViews><cols>{}</cols><sheetData>)",
        prolog, mainSpace, width <= pageWidth ? 1 : 0, area, widths);
  }

  const WorkbookTable &table;
  SharedStrings &strings;
  std::deque<Worksheet> &sheets;
  std::vector<Column> columns;
  std::unique_ptr<Deflater> body;
  size_t rows = 0, sheetsWritten = 0;
};

std::string workbookXml(const std::deque<Worksheet> &sheets) {
  std::string tabs, names;
  for (const auto &[index, sheet] : llvm::enumerate(sheets)) {
    tabs += fmt::format(R"(<sheet name="{0}" sheetId="{1}" r:id="rId{1}"/>)",
                        sheet.name, index + 1);
    names += fmt::format(
        R"(<definedName name="_xlnm._FilterDatabase" localSheetId="{0}" )"
        R"(hidden="1">'{1}'!$A$1:${2}${3}</definedName>)"
        R"(<definedName name="_xlnm.Print_Titles" localSheetId="{0}">)"
        R"('{1}'!$A:$A,'{1}'!$1:$1</definedName>)",
        index, sheet.name, sheet.lastColumn, sheet.rows);
  }
  return fmt::format(R"({}<workbook xmlns="{}" xmlns:r="{}"><bookViews>)"
                     R"(<workbookView/></bookViews><sheets>{}</sheets>)"
                     R"(<definedNames>{}</definedNames></workbook>)",
                     prolog, mainSpace, relationSpace, tabs, names);
}

/// The files that the workbook refers to, and the two lists of them.
class Package {
public:
  /// The n-th part has the id `rIdN`.
  void add(llvm::StringRef path, llvm::StringRef kind, Deflated contents) {
    parts.push_back({"xl/" + path.str(), std::move(contents)});
    types += contentType(path, kind);
    relations += relation(parts.size(), kind, path);
  }

  std::vector<ArchiveFile> finish(llvm::StringRef workbook) {
    const std::string allTypes = fmt::format(
        R"({}<Types xmlns="http://schemas.openxmlformats.org/package/2006/)"
        R"(content-types"><Default Extension="rels" ContentType="application/)"
        R"(vnd.openxmlformats-package.relationships+xml"/>)"
        R"(<Default Extension="xml" ContentType="application/xml"/>{}{}</Types>)",
        prolog, contentType("workbook.xml", "sheet.main"), types);
    std::vector<ArchiveFile> files = {
        {"[Content_Types].xml", deflated(allTypes)},
        {"_rels/.rels",
         relationsFile(relation(1, "officeDocument", "xl/workbook.xml"))},
        {"xl/workbook.xml", deflated(workbook)},
        {"xl/_rels/workbook.xml.rels", relationsFile(relations)}};
    llvm::move(parts, std::back_inserter(files));
    return files;
  }

private:
  static std::string contentType(llvm::StringRef path, llvm::StringRef kind) {
    return fmt::format(
        R"(<Override PartName="/xl/{}" ContentType="application/)"
        R"(vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>)",
        path, kind);
  }

  static std::string relation(size_t id, llvm::StringRef kind,
                              llvm::StringRef target) {
    return fmt::format(R"(<Relationship Id="rId{}" Type="{}/{}" Target="{}"/>)",
                       id, relationSpace, kind, target);
  }

  static Deflated relationsFile(llvm::StringRef items) {
    return deflated(fmt::format(
        R"({}<Relationships xmlns="http://schemas.openxmlformats.org/package/)"
        R"(2006/relationships">{}</Relationships>)",
        prolog, items));
  }

  std::deque<ArchiveFile> parts;
  std::string types, relations;
};

} // namespace

void writeWorkbook(llvm::ArrayRef<WorkbookTable> tables,
                   llvm::raw_ostream &out) {
  SharedStrings strings;
  std::deque<Worksheet> sheets;
  for (const WorkbookTable &table : tables) {
    SheetWriter writer(table, strings, sheets);
    table.fill(writer);
    writer.finishSheet();
  }

  Package package;
  for (auto [index, sheet] : llvm::enumerate(sheets))
    package.add(fmt::format("worksheets/sheet{}.xml", index + 1), "worksheet",
                std::move(sheet.xml));
  package.add("styles.xml", "styles", deflated(stylesXml()));
  package.add(
      "sharedStrings.xml", "sharedStrings",
      strings.finish(fmt::format(R"({}<sst xmlns="{}">)", prolog, mainSpace)));
  writeArchive(package.finish(workbookXml(sheets)), out);
}

} // namespace fabc
