#include "WorkbookReader.h"

#include "WorksheetText.h"

#include "fabc/Formats/SheetFile.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Path.h"

namespace fabc::xlsx {
namespace {

namespace path = llvm::sys::path;

/// Excel's own limit on a format is 255 characters.
constexpr size_t mostFormatBytes = 1024;

/// 0 for what is no number.
uint32_t wholeNumberOf(llvm::StringRef text) {
  uint32_t number = 0;
  return text.getAsInteger(10, number) ? 0 : number;
}

void forEachElement(XmlArchive &archive, const std::string &file,
                    llvm::function_ref<void(const XmlElement &)> visit) {
  struct Caller final : XmlVisitor {
    void start(const XmlElement &element) override { call(element); }
    llvm::function_ref<void(const XmlElement &)> call;
  } caller;
  caller.call = visit;
  archive.read(file, caller);
}

struct RelatedFile {
  std::string kind, path;
};

/// The files that a file refers to, by their ids. The empty path is the root.
llvm::StringMap<RelatedFile> relationsOf(XmlArchive &archive,
                                         llvm::StringRef file) {
  const llvm::StringRef folder = path::parent_path(file);
  llvm::SmallString<64> list(folder);
  path::append(list, "_rels", path::filename(file) + ".rels");
  llvm::StringMap<RelatedFile> related;
  forEachElement(archive, list.str().str(), [&](const XmlElement &element) {
    if (element.name != "Relationship")
      return;
    llvm::StringRef target = element["Target"];
    llvm::SmallString<64> whole(target.consume_front("/") ? "" : folder);
    path::append(whole, target);
    path::remove_dots(whole, /*remove_dot_dot=*/true);
    related[element["Id"]] = {element["Type"].rsplit('/').second.str(),
                              whole.str().str()};
  });
  return related;
}

/// Undoes "_x000D_", which stands for a character that XML cannot hold.
std::string unescaped(llvm::StringRef text) {
  std::string plain;
  for (size_t at = 0; (at = text.find("_x")) != llvm::StringRef::npos;) {
    plain += text.take_front(at);
    text = text.drop_front(at);
    std::array<char, UNI_MAX_UTF8_BYTES_PER_CODE_POINT> bytes;
    char *end = bytes.data();
    unsigned code = 0;
    const bool isEscape = text.substr(6).starts_with("_") &&
                          !text.substr(2, 4).getAsInteger(16, code) &&
                          code != 0 && llvm::ConvertCodePointToUTF8(code, end);
    plain += isEscape ? std::string(bytes.data(), end) : "_";
    text = text.drop_front(isEscape ? 7 : 1);
  }
  return plain + text.str();
}

/// Gathers a value, or the runs of a string without its phonetic guides.
class ValueReader : public XmlVisitor {
public:
  void start(const XmlElement &element) override {
    isPhonetic |= element.name == "rPh";
    isInValue = !isPhonetic && (element.name == "t" || element.name == "v");
  }
  void end(llvm::StringRef name) override {
    isPhonetic &= name != "rPh";
    isInValue = false;
  }
  void text(llvm::StringRef piece) override {
    if (isInValue)
      value += piece;
  }

protected:
  std::string takeValue() { return unescaped(std::exchange(value, {})); }

private:
  std::string value;
  bool isInValue = false, isPhonetic = false;
};

class StringsReader final : public ValueReader {
public:
  explicit StringsReader(SharedParts &parts) : shared(parts) {}

  void end(llvm::StringRef name) override {
    ValueReader::end(name);
    if (name == "si")
      shared.strings.push_back(
          llvm::StringRef(takeValue()).trim().copy(shared.text));
  }

private:
  SharedParts &shared;
};

class CellsReader final : public ValueReader {
public:
  CellsReader(const SharedParts &parts, XmlArchive &source, const SheetTab &tab)
      : shared(parts), archive(source), sheet(tab) {}

  void start(const XmlElement &element) override {
    ValueReader::start(element);
    // A row or a cell with no address follows the one before.
    if (element.name == "c") {
      const llvm::StringRef address = element["r"];
      at = address.empty() ? CellAddress{at.row, at.column + 1}
                           : CellAddress::parse(address);
      type = element["t"];
      style = wholeNumberOf(element["s"]);
      hasFormula = false;
      takeValue();
    } else if (element.name == "row") {
      at = {element["r"].empty() ? at.row + 1 : wholeNumberOf(element["r"]), 0};
    } else if (element.name == "f") {
      hasFormula = true;
    } else if (element.name == "mergeCell") {
      const auto [first, last] = element["ref"].split(':');
      grid.merge(CellAddress::parse(first), CellAddress::parse(last));
    }
  }

  void end(llvm::StringRef name) override {
    ValueReader::end(name);
    if (name != "c")
      return;
    if (at.isValid())
      addCell(takeValue());
    else
      fail("an address");
  }

  WorksheetText grid;

private:
  void fail(llvm::StringRef what) {
    archive.fail(fmt::format("is damaged: in the sheet `{}`, a cell has {} "
                             "that cannot be",
                             sheet.name, what));
  }

  void addCell(llvm::StringRef stored) {
    double number = 0;
    if (stored.empty()) {
      if (hasFormula && type != "str")
        grid.add(at, "#FORMULA-WITH-NO-VALUE!", false);
    } else if (type == "s") {
      if (size_t index = 0;
          stored.getAsInteger(10, index) || index >= shared.strings.size())
        fail("a text");
      else
        grid.add(at, shared.strings[index], false);
    } else if (type == "b") {
      grid.add(at, stored == "0" ? "FALSE" : "TRUE", false);
    } else if (type == "d") {
      add(fmt::format("#DATE:{}!", stored.split('T').first), false);
    } else if ((type.empty() || type == "n") &&
               !stored.trim().getAsDouble(number)) {
      add(shared
              .formats[style < shared.styles.size() ? shared.styles[style] : 0]
              .show(number, shared.countsFrom1904),
          true);
    } else {
      add(stored, false);
    }
  }

  void add(llvm::StringRef shown, bool isNumber) {
    if (saved.getBytesAllocated() > mostWorkbookBytes)
      return archive.failAsTooLarge();
    grid.add(at, shown.copy(saved), isNumber);
  }

  const SharedParts &shared;
  XmlArchive &archive;
  const SheetTab &sheet;
  llvm::BumpPtrAllocator saved;
  CellAddress at;
  std::string type;
  uint32_t style = 0;
  bool hasFormula = false;
};

} // namespace

WorkbookReader::WorkbookReader(llvm::StringRef bytes)
    : archive(bytes), isPackage(archive.has("_rels/.rels")) {
  shared.formats.emplace_back();
  if (!isPackage) {
    archive.fail(archive.has("content.xml")
                     ? "is an OpenDocument file, not an .xlsx workbook"
                     : "is an archive, but no .xlsx workbook");
    return;
  }
  for (const auto &entry : relationsOf(archive, ""))
    if (entry.second.kind == "officeDocument" &&
        llvm::StringRef(entry.second.path).ends_with(".xml") && allTabs.empty())
      readWorkbook(entry.second.path);
  if (allTabs.empty())
    archive.fail("is an Office document, but no .xlsx workbook");
}

void WorkbookReader::readWorkbook(const std::string &path) {
  const llvm::StringMap<RelatedFile> related = relationsOf(archive, path);
  forEachElement(archive, path, [&](const XmlElement &element) {
    if (element.name == "workbookPr")
      shared.countsFrom1904 |=
          llvm::is_contained({"1", "true"}, element["date1904"]);
    if (element.name != "sheet")
      return;
    if (const RelatedFile file = related.lookup(element["id"]);
        file.kind.empty())
      archive.fail(
          fmt::format("is damaged: it lacks its sheet `{}`", element["name"]));
    else if (file.kind == "worksheet")
      allTabs.push_back({unescaped(element["name"]), file.path,
                         element["state"].contains_insensitive("hidden")});
  });
  for (const auto &entry : related)
    if (entry.second.kind == "styles") {
      readStyles(entry.second.path);
    } else if (entry.second.kind == "sharedStrings") {
      StringsReader strings(shared);
      archive.read(entry.second.path, strings);
    }
}

void WorkbookReader::readStyles(const std::string &path) {
  std::map<uint32_t, std::string> codes;
  std::map<uint32_t, uint32_t> places;
  bool isOfCells = false;
  forEachElement(archive, path, [&](const XmlElement &element) {
    const uint32_t id = wholeNumberOf(element["numFmtId"]);
    if (element.name == "numFmt") {
      codes.try_emplace(id, element["formatCode"].take_front(mostFormatBytes));
    } else if (element.name.ends_with("Xfs")) {
      isOfCells = element.name == "cellXfs";
    } else if (element.name == "xf" && isOfCells) {
      const auto [place, isNew] = places.try_emplace(id, shared.formats.size());
      if (isNew)
        shared.formats.emplace_back(id, codes[id]);
      shared.styles.push_back(place->second);
    }
  });
}

std::string WorkbookReader::textOf(const SheetTab &tab) {
  CellsReader cells(shared, archive, tab);
  archive.read(tab.path, cells);
  if (!fault().empty())
    return {};
  std::optional<std::string> text = cells.grid.finish(
      mostWorkbookBytes - std::min(textBytes, mostWorkbookBytes));
  if (!text) {
    archive.failAsTooLarge();
    return {};
  }
  textBytes += text->size();
  return std::move(*text);
}

} // namespace fabc::xlsx
