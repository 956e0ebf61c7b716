#include "fabc/Formats/CsvRows.h"

#include <atomic>
#include <system_error>
#include <thread>

namespace fabc {

size_t PlainRows::countSeparators(const char *begin, const char *end) {
  size_t count = 0;
  while (begin < end) {
    // A count that fits a byte lets the compiler check many bytes at once.
    const char *const stop = begin + std::min<ptrdiff_t>(end - begin, 224);
    uint8_t inBlock = 0;
    for (; begin < stop; ++begin)
      inBlock += static_cast<int>(static_cast<uint8_t>(*begin) <= ',') &
                 static_cast<int>(*begin != ' ');
    count += inBlock;
  }
  return count;
}

void EscapedRows::endCell() {
  const bool isQuoted = text.find_first_of(",\"\r\n") != llvm::StringRef::npos;
  if (isQuoted)
    bytes.push_back('"');
  if (needsFormulaGuard(text))
    bytes.push_back(formulaGuard);
  for (const char byte : text)
    bytes.append(byte == '"' ? 2 : 1, byte);
  if (isQuoted)
    bytes.push_back('"');
  bytes.push_back(',');
  text.clear();
}

void EscapedRows::add(const Cell &cell) {
  if (cell.kind == Cell::Kind::Text)
    text = cell.text;
  else
    llvm::append_range(bytes, cell.str());
  endCell();
}

/// The threads take chunks in turn, and each writes its own once the chunk
/// before has been written.
void writeInChunks(
    llvm::raw_ostream &out, size_t count,
    llvm::function_ref<void(size_t begin, size_t end, CsvBytes &)> fill) {
  constexpr size_t itemsPerChunk = 2048;
  // Below this, a second thread costs more than it saves.
  constexpr size_t leastItemsToShare = 8 * itemsPerChunk;
  std::atomic<size_t> taken = 0, written = 0;
  const auto work = [&] {
    llvm::SmallString<0> chunk;
    for (size_t begin; (begin = taken.fetch_add(itemsPerChunk)) < count;) {
      chunk.clear();
      fill(begin, std::min(begin + itemsPerChunk, count), chunk);
      for (size_t seen; (seen = written.load()) != begin;)
        written.wait(seen);
      out << chunk;
      written += itemsPerChunk;
      written.notify_all();
    }
  };
  if (count < leastItemsToShare)
    return work();
  std::thread helper;
  try {
    helper = std::thread(work);
  } catch (const std::system_error &) {
    return work();
  }
  work();
  helper.join();
}

} // namespace fabc
