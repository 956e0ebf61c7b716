#include "PageData.h"

#include "fabc/Support/Utf8.h"

#include "llvm/Support/JSON.h"

namespace fabc::report {

void PageData::PackedTable::setColumns(llvm::ArrayRef<llvm::StringRef> names) {
  columns = names.vec();
}

void PageData::PackedTable::addRow(llvm::ArrayRef<Cell> row) {
  assert(row.size() == columns.size());
  for (const Cell &cell : row) {
    if (!cells.empty())
      cells += ',';
    const fmt::format_int digits(owner.pack(cell));
    cells.append(digits.data(), digits.size());
  }
}

int64_t PageData::pack(const Cell &cell) {
  // Twice this is the last integer that a script holds exactly.
  constexpr int64_t largest = int64_t{1} << 52;
  if (cell.kind == Cell::Kind::Integer && std::abs(cell.number) < largest)
    return 2 * cell.number;
  if (cell.kind != Cell::Kind::Text)
    return pack(cell.str());
  const auto [entry, isNew] = textIndices.try_emplace(cell.text, texts.size());
  if (isNew)
    texts.push_back(entry->getKey());
  return 2 * entry->second + 1;
}

Table &PageData::addTable(llvm::StringRef name,
                          llvm::ArrayRef<llvm::StringRef> columns) {
  Table &table = tables.emplace_back(*this, name);
  table.setColumns(columns);
  return table;
}

void PageData::write(llvm::raw_ostream &out) const {
  std::string document;
  llvm::raw_string_ostream stream(document);
  llvm::json::OStream json(stream);
  json.object([&] {
    json.attributeArray("texts", [&] {
      // A file's name need not be UTF-8.
      for (const llvm::StringRef text : texts)
        json.value(asUtf8(text));
    });
    json.attributeObject("tables", [&] {
      for (const PackedTable &table : tables)
        json.attributeObject(table.name, [&] {
          json.attribute("columns", llvm::json::Array(table.columns));
          json.attributeArray("cells", [&] { json.rawValue(table.cells); });
        });
    });
  });
  llvm::StringRef rest = document;
  for (size_t at = rest.find('<'); at != llvm::StringRef::npos;
       at = rest.find('<')) {
    out << rest.take_front(at) << "\\u003c";
    rest = rest.drop_front(at + 1);
  }
  out << rest;
}

} // namespace fabc::report
