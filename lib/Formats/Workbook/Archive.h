// A zip archive of files that are compressed while they are written.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <deque>
#include <memory>
#include <string>
#include <vector>

struct z_stream_s; // NOLINT(readability-identifier-naming): zlib's name

namespace fabc {

/// Deflated bytes, in pieces that can be freed one by one.
struct Deflated {
  std::deque<std::string> pieces;
  uint64_t plainBytes = 0;
  uint32_t crc = 0;

  /// Puts text before it: what could be known only after the rest was written.
  void prepend(llvm::StringRef text);
};

/// libzip pulls a file's bytes, but a Table pushes its rows. Compressing them
/// here as they come keeps gigabytes of XML out of memory.
class Deflater final : public llvm::raw_ostream {
public:
  Deflater();
  ~Deflater() override;

  /// Nothing may be written after this. A stream that is not `isLast` is left
  /// open, for another to follow.
  Deflated finish(bool isLast = true);

private:
  void write_impl(const char *bytes, size_t size) override;
  uint64_t current_pos() const override { return result.plainBytes; }
  void compress(llvm::StringRef bytes, int flushMode);

  std::unique_ptr<z_stream_s> stream;
  Deflated result;
};

Deflated deflated(llvm::StringRef text);

struct ArchiveFile {
  std::string name;
  Deflated contents;
};

/// The same files give the same bytes, at any time and in any time zone.
void writeArchive(std::vector<ArchiveFile> files, llvm::raw_ostream &out);

} // namespace fabc
