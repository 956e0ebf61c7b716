// Tables as CSV.
#include "fabc/Formats/CsvRows.h"

namespace fabc {
namespace {

/// Rows in memory.
class CsvBuffer : public Table {
public:
  explicit CsvBuffer(CsvBytes &buffer) : bytes(buffer) {}

  void setColumns(llvm::ArrayRef<llvm::StringRef> names) override {
    addRow(std::vector<Cell>(names.begin(), names.end()));
  }

  void addRow(llvm::ArrayRef<Cell> cells) override {
    appendCsvRows(bytes, [&](auto &rows) {
      for (const Cell &cell : cells)
        rows.add(cell);
      rows.endRow();
    });
  }

protected:
  CsvBytes &bytes;
};

class CsvTable final : public CsvBuffer {
public:
  CsvTable(CsvBytes &buffer, llvm::raw_ostream &stream)
      : CsvBuffer(buffer), out(stream) {}

  void addRow(llvm::ArrayRef<Cell> cells) override {
    constexpr size_t flushBytes = size_t{1} << 16U;
    CsvBuffer::addRow(cells);
    if (bytes.size() >= flushBytes)
      flush();
  }

  void addRows(size_t count, RowSource source) override {
    flush();
    writeInChunks(out, count, [&](size_t begin, size_t end, CsvBytes &chunk) {
      CsvBuffer rows(chunk);
      source(begin, end, rows);
    });
  }

  void flush() {
    out.write(bytes.data(), bytes.size());
    bytes.clear();
  }

private:
  llvm::raw_ostream &out;
};

} // namespace

std::string Cell::str() const {
  if (kind == Kind::Text)
    return text.str();
  return kind == Kind::Integer ? std::to_string(number)
                               : decimalOfThousandths(number);
}

void writeCsv(llvm::raw_ostream &out, llvm::function_ref<void(Table &)> fill) {
  llvm::SmallString<0> buffer;
  CsvTable table(buffer, out);
  fill(table);
  table.flush();
}

} // namespace fabc
