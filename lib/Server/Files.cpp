#include "Files.h"

#include "fabc/Catalog/Catalog.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

namespace fabc::server {

namespace fs = llvm::sys::fs;
namespace paths = llvm::sys::path;

std::string canonicalPath(llvm::StringRef path) {
  llvm::SmallString<128> real;
  if (!fs::real_path(path, real))
    return real.str().str();
  if (fs::real_path(paths::parent_path(path), real))
    real = paths::parent_path(path);
  paths::append(real, paths::filename(path));
  paths::remove_dots(real, /*remove_dot_dot=*/true);
  return real.str().str();
}

const std::string &catalogFolder() {
  static const std::string folder = [] {
    llvm::SmallString<128> cache;
    if (!paths::cache_directory(cache))
      return std::string();
    uint64_t hash = 0;
    for (const EmbeddedFile &file : embeddedCatalogFiles())
      hash = hash * 31 + llvm::xxh3_64bits(file.text);
    return fmt::format("{}/fabc/catalogs-{:016x}/", canonicalPath(cache), hash);
  }();
  return folder;
}

bool copyCatalogFile(llvm::StringRef name) {
  const auto *file =
      llvm::find_if(embeddedCatalogFiles(), [&](const EmbeddedFile &each) {
        return each.name == name;
      });
  if (catalogFolder().empty() || file == embeddedCatalogFiles().end())
    return false;
  const std::string path = catalogFolder() + name.str();
  if (fs::exists(path))
    return true;
  return !fs::create_directories(paths::parent_path(path)) &&
         !llvm::errorToBool(llvm::writeToOutput(path,
                                                [&](llvm::raw_ostream &out) {
                                                  out << file->text;
                                                  return llvm::Error::success();
                                                })) &&
         !fs::setPermissions(path, fs::all_read);
}

BufferedFiles::BufferedFiles(Buffers overlay, uint64_t limit)
    : ProxyFileSystem(llvm::vfs::getRealFileSystem()),
      buffers(std::move(overlay)), maxBytes(limit) {
  for (const auto &[path, text] : buffers)
    memory.addFile(path, 0, llvm::MemoryBuffer::getMemBuffer(*text));
}

const std::string *BufferedFiles::bufferOf(const std::string &canonical) const {
  const auto entry = buffers.find(canonical);
  return entry == buffers.end() ? nullptr : entry->second.get();
}

std::pair<llvm::vfs::FileSystem *, std::string>
BufferedFiles::find(const llvm::Twine &path) {
  const std::string canonical = canonicalPath(path.str());
  sought.insert(canonical);
  if (bufferOf(canonical))
    return {&memory, canonical};
  return {&getUnderlyingFS(), path.str()};
}

llvm::ErrorOr<llvm::vfs::Status>
BufferedFiles::status(const llvm::Twine &path) {
  const auto [files, name] = find(path);
  return files->status(name);
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
BufferedFiles::openFileForRead(const llvm::Twine &path) {
  const auto [files, name] = find(path);
  // A lock has a row for each link, so the limit on links bounds its work.
  if (const auto found = files->status(name);
      found && found->getSize() > maxBytes && !name.ends_with(".lock")) {
    refused = true;
    return std::make_error_code(std::errc::file_too_large);
  }
  return files->openFileForRead(name);
}

std::error_code BufferedFiles::getRealPath(const llvm::Twine &path,
                                           llvm::SmallVectorImpl<char> &out) {
  const std::string canonical = canonicalPath(path.str());
  out.assign(canonical.begin(), canonical.end());
  return {};
}

} // namespace fabc::server
