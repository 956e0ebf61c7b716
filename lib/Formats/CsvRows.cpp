#include "fabc/Formats/CsvRows.h"
#include "fabc/Support/Parallel.h"

#include <atomic>

namespace fabc {

size_t PlainRows::countSeparators(const char *begin, const char *end) {
  size_t count = 0;
  while (begin < end) {
    // A count that fits a byte lets the compiler check many bytes at once.
    const char *const stop = begin + std::min<ptrdiff_t>(end - begin, 224);
    uint8_t inBlock = 0;
    for (; begin < stop; ++begin)
      inBlock += static_cast<int>(static_cast<uint8_t>(*begin) <= ',') &
                 static_cast<int>(*begin != ' ') &
                 static_cast<int>(*begin != '+');
    count += inBlock;
  }
  return count;
}

void EscapedRows::addText(llvm::StringRef cell) {
  static constexpr std::array<bool, 256> needsQuotes = [] {
    std::array<bool, 256> table{};
    table[','] = table['"'] = table['\r'] = table['\n'] = true;
    return table;
  }();
  // At most two quotes, a guard and a comma, and each byte twice.
  const size_t start = bytes.size();
  bytes.resize_for_overwrite(start + 2 * cell.size() + 4);
  char *to = bytes.data() + start;
  bool isQuoted = false;
  for (const unsigned char byte : cell.bytes())
    isQuoted |= needsQuotes[byte];
  if (isQuoted)
    *to++ = '"';
  if (needsFormulaGuard(cell))
    *to++ = formulaGuard;
  for (const char byte : cell) {
    *to++ = byte;
    if (byte == '"')
      *to++ = byte;
  }
  if (isQuoted)
    *to++ = '"';
  *to++ = ',';
  bytes.truncate(to - bytes.data());
}

void EscapedRows::add(const Cell &cell) {
  if (cell.kind == Cell::Kind::Text)
    return addText(cell.text);
  llvm::append_range(bytes, cell.str());
  bytes.push_back(',');
}

/// The threads take chunks in turn, and each writes its own once the chunk
/// before has been written.
void writeInChunks(
    llvm::raw_ostream &out, size_t count,
    llvm::function_ref<void(size_t begin, size_t end, CsvBytes &)> fill) {
  constexpr size_t itemsPerChunk = 2048;
  // Below this, a second thread costs more than it saves.
  constexpr size_t leastItemsToShare = 8 * itemsPerChunk;
  std::atomic<size_t> written = 0;
  const auto work = [&](JobQueue &chunks) {
    llvm::SmallString<0> bytes;
    while (const std::optional<size_t> chunk = chunks.take()) {
      const size_t begin = *chunk * itemsPerChunk;
      bytes.clear();
      fill(begin, std::min(begin + itemsPerChunk, count), bytes);
      for (size_t seen; (seen = written.load()) != *chunk;)
        written.wait(seen);
      out << bytes;
      ++written;
      written.notify_all();
    }
  };
  shareJobs(llvm::divideCeil(count, itemsPerChunk), work,
            count >= leastItemsToShare);
}

} // namespace fabc
