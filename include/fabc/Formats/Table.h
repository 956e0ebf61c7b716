// A streamed, typed table. A tabular document is one function that fills a
// Table; each file format is one subclass.
#pragma once

#include "fabc/Support/Units.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallString.h"

namespace fabc {

/// One value. It does not own its text, which need only outlive `addRow`.
struct Cell {
  enum class Kind : uint8_t { Text, Integer, Decimal };

  Kind kind = Kind::Text;
  llvm::StringRef text;
  int64_t number = 0; ///< of a decimal, in thousandths

  Cell() = default;
  Cell(llvm::StringRef value) : text(value) {}
  Cell(const char *value) : text(value) {}
  Cell(const std::string &value) : text(value) {}
  template <unsigned N> Cell(const llvm::SmallString<N> &value) : text(value) {}

  static Cell integer(int64_t value) { return {Kind::Integer, value}; }
  static Cell decimal(int64_t thousandths) {
    return {Kind::Decimal, thousandths};
  }
  /// Without its unit; empty for zero, which stands for "not known".
  template <Dimension D> static Cell known(Quantity<D> quantity) {
    return quantity ? decimal(quantity.thousandths) : Cell();
  }

  /// As plain text: "L1-1", "4096", "0.5".
  std::string str() const;

private:
  Cell(Kind numeric, int64_t value) : kind(numeric), number(value) {}
};

class Table {
public:
  /// Adds the rows for items `begin` up to `end` to the table that it is given.
  using RowSource = llvm::function_ref<void(size_t begin, size_t end, Table &)>;

  virtual ~Table() = default;

  /// Called once, before any row.
  virtual void setColumns(llvm::ArrayRef<llvm::StringRef> names) = 0;
  /// One cell for each column.
  virtual void addRow(llvm::ArrayRef<Cell> cells) = 0;
  /// Adds the rows of `count` items, in order. A format may run `source` on
  /// several threads at once, so it must change nothing that it shares.
  virtual void addRows(size_t count, RowSource source) {
    source(0, count, *this);
  }
};

/// Writes what `fill` adds as RFC 4180 CSV with LF line ends. Text that a
/// spreadsheet would run is guarded; see FormulaGuard.h.
void writeCsv(llvm::raw_ostream &out, llvm::function_ref<void(Table &)> fill);

} // namespace fabc
