#include "Archive.h"

#include "llvm/Support/ErrorHandling.h"

#include <cstring>
#include <ctime>

#define ZLIB_CONST
#include <zip.h>
#include <zlib.h>

namespace fabc {
namespace {

constexpr size_t pieceBytes = size_t{1} << 16;

/// Everything happens in memory, so nothing else can go wrong.
void require(bool succeeded) {
  if (!succeeded)
    llvm::report_bad_alloc_error("cannot make a zip archive");
}

/// Hands a file to libzip as it is, already compressed.
class Feed {
public:
  explicit Feed(Deflated file) : contents(std::move(file)) {
    for (const std::string &piece : contents.pieces)
      packedBytes += piece.size();
  }

  static zip_int64_t serve(void *feed, void *data, zip_uint64_t size,
                           zip_source_cmd_t command) {
    auto &self = *static_cast<Feed *>(feed);
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
      return ZIP_SOURCE_SUPPORTS_READABLE;
    case ZIP_SOURCE_STAT:
      return self.describe(*static_cast<zip_stat_t *>(data));
    case ZIP_SOURCE_READ:
      return self.read(data, size);
    default:
      return 0;
    }
  }

private:
  zip_int64_t describe(zip_stat_t &status) const {
    zip_stat_init(&status);
    status.valid = ZIP_STAT_SIZE | ZIP_STAT_COMP_SIZE | ZIP_STAT_COMP_METHOD |
                   ZIP_STAT_CRC;
    status.size = contents.plainBytes;
    status.comp_size = packedBytes;
    status.comp_method = ZIP_CM_DEFLATE;
    status.crc = contents.crc;
    return sizeof status;
  }

  zip_int64_t read(void *to, size_t most) {
    for (; !contents.pieces.empty(); contents.pieces.pop_front(), offset = 0)
      if (const size_t size = contents.pieces.front().copy(
              static_cast<char *>(to), most, offset)) {
        offset += size;
        return static_cast<zip_int64_t>(size);
      }
    return 0;
  }

  Deflated contents;
  uint64_t packedBytes = 0;
  size_t offset = 0;
};

/// Zip files hold local time, so this is noon on 1 January 1980 in every zone.
std::time_t fixedTime() {
  std::tm noon{};
  noon.tm_year = 80;
  noon.tm_mday = 1;
  noon.tm_hour = 12;
  noon.tm_isdst = -1;
  return std::mktime(&noon);
}

void copyOut(zip_source_t *source, llvm::raw_ostream &out) {
  require(zip_source_open(source) == 0);
  std::string piece(pieceBytes, '\0');
  for (zip_int64_t size = 0;
       (size = zip_source_read(source, piece.data(), piece.size())) != 0;) {
    require(size > 0);
    out.write(piece.data(), size);
  }
  zip_source_close(source);
}

} // namespace

Deflater::Deflater() : stream(std::make_unique<z_stream>()) {
  // Negative window bits ask for no header.
  require(deflateInit2(stream.get(), Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS,
                       /*memLevel=*/8, Z_DEFAULT_STRATEGY) == Z_OK);
  SetBufferSize(pieceBytes);
}

Deflater::~Deflater() {
  flush();
  deflateEnd(stream.get());
}

void Deflater::write_impl(const char *bytes, size_t size) {
  const llvm::StringRef text(bytes, size);
  result.plainBytes += size;
  result.crc = crc32_z(result.crc, text.bytes_begin(), size);
  compress(text, Z_NO_FLUSH);
}

void Deflater::compress(llvm::StringRef bytes, int flushMode) {
  stream->next_in = bytes.bytes_begin();
  stream->avail_in = bytes.size();
  do {
    if (stream->avail_out == 0) {
      std::string &piece = result.pieces.emplace_back(pieceBytes, '\0');
      stream->next_out = reinterpret_cast<Bytef *>(piece.data());
      stream->avail_out = pieceBytes;
    }
    deflate(stream.get(), flushMode);
  } while (stream->avail_out == 0);
}

Deflated Deflater::finish(bool isLast) {
  flush();
  compress({}, isLast ? Z_FINISH : Z_SYNC_FLUSH);
  result.pieces.back().resize(pieceBytes - stream->avail_out);
  return std::move(result);
}

void Deflated::prepend(llvm::StringRef text) {
  Deflater deflater;
  deflater << text;
  Deflated front = deflater.finish(/*isLast=*/false);
  pieces.insert(pieces.begin(), front.pieces.begin(), front.pieces.end());
  crc = crc32_combine(front.crc, crc, static_cast<z_off_t>(plainBytes));
  plainBytes += front.plainBytes;
}

Deflated deflated(llvm::StringRef text) {
  Deflater deflater;
  deflater << text;
  return deflater.finish();
}

void writeArchive(std::vector<ArchiveFile> files, llvm::raw_ostream &out) {
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> bytes(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  require(bytes != nullptr);
  zip_t *archive = zip_open_from_source(bytes.get(), ZIP_TRUNCATE, nullptr);
  require(archive != nullptr);
  zip_source_keep(bytes.get());

  std::deque<Feed> feeds;
  for (ArchiveFile &file : files) {
    zip_source_t *source = zip_source_function(
        archive, Feed::serve, &feeds.emplace_back(std::move(file.contents)));
    require(source != nullptr);
    const zip_int64_t index =
        zip_file_add(archive, file.name.c_str(), source, 0);
    require(index >= 0 &&
            zip_file_set_mtime(archive, index, fixedTime(), 0) == 0);
  }
  require(zip_close(archive) == 0);
  copyOut(bytes.get(), out);
}

} // namespace fabc
