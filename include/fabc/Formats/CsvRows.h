// Rows of CSV in memory. A schedule has millions, nearly all with nothing to
// quote, so rows are copied as they are and then checked in one pass.
#pragma once

#include "fabc/Formats/FormulaGuard.h"
#include "fabc/Formats/Table.h"

#include <array>
#include <charconv>
#include <cstring>
#include <optional>

namespace fabc {

using CsvBytes = llvm::SmallVectorImpl<char>;

/// Neighbouring cells that are the same in most rows, and depend on a Key
/// alone.
template <typename Key> struct CommonCells {
  std::optional<Key> key; ///< set if `text` holds its cells
  std::array<char, 32> text{};
  size_t size = 0, cells = 0;
};

/// Writes cells without escaping them, and tells afterwards if that was right.
class PlainRows {
public:
  explicit PlainRows(CsvBytes &buffer)
      : bytes(buffer), first(buffer.size()), to(buffer.end()), limit(to),
        cellStart(to) {}

  /// Adds a piece of text to the current cell.
  [[gnu::always_inline]] void operator()(llvm::StringRef text) {
    makeRoom(text.size());
    copyText(text);
  }
  [[gnu::always_inline]] void endCell() {
    makeRoom(1);
    *to++ = ',';
    mayHaveFormula |= startsFormula[static_cast<unsigned char>(*cellStart)];
    cellStart = to;
    ++cells;
  }
  /// Adds a whole cell.
  [[gnu::always_inline]] void add(llvm::StringRef text) {
    (*this)(text);
    endCell();
  }
  [[gnu::always_inline]] void add(const Cell &cell) {
    const int64_t scale = cell.kind == Cell::Kind::Decimal ? 1000 : 1;
    if (cell.kind == Cell::Kind::Text) {
      (*this)(cell.text);
    } else if (cell.number % scale != 0) {
      (*this)(cell.str());
    } else {
      constexpr size_t mostDigits = 20;
      makeRoom(mostDigits);
      to = std::to_chars(to, limit, cell.number / scale).ptr;
    }
    endCell();
  }
  void endRow() { to[-1] = '\n'; }

  /// Adds whole cells by `spell` or, if `key` is the one that `common` was last
  /// given, by copying those.
  template <typename Key, typename Spell>
  [[gnu::always_inline]] void addCommon(CommonCells<Key> &common,
                                        const Key &key, Spell spell) {
    if (common.key != key) [[unlikely]] {
      const size_t start = to - bytes.data(), cellsBefore = cells;
      spell();
      common.size = to - bytes.data() - start;
      common.cells = cells - cellsBefore;
      common.key.reset();
      if (common.size <= common.text.size()) {
        common.key = key;
        std::memcpy(common.text.data(), to - common.size, common.size);
      }
      return;
    }
    makeRoom(common.text.size());
    std::memcpy(to, common.text.data(), common.text.size());
    cellStart = to += common.size;
    cells += common.cells;
  }

  /// Keeps the rows if no cell needed escaping, and else takes them back.
  [[gnu::always_inline]] bool finish() {
    const size_t last = to - bytes.data();
    const bool isPlain =
        !mayHaveFormula && countSeparators(bytes.data() + first, to) == cells;
    bytes.truncate(isPlain ? last : first);
    return isPlain;
  }

private:
  /// Counts commas, quotes and line ends and, since that is quicker, the rare
  /// other signs that come before a comma in ASCII.
  static size_t countSeparators(const char *begin, const char *end);

  [[gnu::always_inline]] void makeRoom(size_t size) {
    if (size <= static_cast<size_t>(limit - to)) [[likely]]
      return;
    const size_t used = to - bytes.data(), inCell = to - cellStart;
    bytes.resize_for_overwrite(std::max(used + size, bytes.capacity()));
    to = bytes.data() + used;
    cellStart = to - inCell;
    limit = bytes.end();
  }

  /// As memcpy, but quicker than a call for the few bytes of a usual cell.
  [[gnu::always_inline]] void copyText(llvm::StringRef text) {
    const char *from = text.data();
    const size_t size = text.size();
    if (size < 4) {
      if (size > 0) {
        to[0] = from[0];
        to[size / 2] = from[size / 2];
        to[size - 1] = from[size - 1];
      }
    } else if (size < 8) {
      std::memcpy(to, from, 4);
      std::memcpy(to + size - 4, from + size - 4, 4);
    } else if (size <= 16) {
      std::memcpy(to, from, 8);
      std::memcpy(to + size - 8, from + size - 8, 8);
    } else {
      std::memcpy(to, from, size);
    }
    to += size;
  }

  CsvBytes &bytes;
  size_t first;
  char *to, *limit, *cellStart;
  size_t cells = 0;
  bool mayHaveFormula = false;
};

/// As PlainRows, for any text: it quotes and guards what needs it.
class EscapedRows {
public:
  explicit EscapedRows(CsvBytes &buffer) : bytes(buffer) {}

  void operator()(llvm::StringRef piece) { text += piece; }
  void endCell() {
    addText(text);
    text.clear();
  }
  void add(const Cell &cell);
  void endRow() { bytes.back() = '\n'; }
  template <typename Key, typename Spell>
  void addCommon(CommonCells<Key> &, const Key &, Spell spell) {
    spell();
  }

private:
  void addText(llvm::StringRef cell);

  CsvBytes &bytes;
  llvm::SmallString<64> text;
};

/// Appends the rows that `spell` gives to its argument, which is one of the two
/// classes above. It may run twice.
template <typename Spell> void appendCsvRows(CsvBytes &bytes, Spell spell) {
  PlainRows plain(bytes);
  spell(plain);
  if (plain.finish())
    return;
  EscapedRows escaped(bytes);
  spell(escaped);
}

/// Writes, in order, what `fill` appends for each batch of `count` items. It
/// may run on several threads at once.
void writeInChunks(
    llvm::raw_ostream &out, size_t count,
    llvm::function_ref<void(size_t begin, size_t end, CsvBytes &)> fill);

} // namespace fabc
