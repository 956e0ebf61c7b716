// The files that the server compiles and points at.
#pragma once

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <map>

namespace fabc::server {

/// The same for every way to name a file, even one that is not saved yet.
std::string canonicalPath(llvm::StringRef path);

/// An editor cannot open the built-in catalogs, so it is shown read-only copies
/// in the user's cache. This is the folder of those; empty if there is no
/// cache.
const std::string &catalogFolder();
/// Makes the copy of the embedded file `name` if it is missing.
bool copyCatalogFile(llvm::StringRef name);

/// Text by canonical path.
using Buffers = std::map<std::string, std::shared_ptr<const std::string>>;

/// The disk, with the editor's buffers laid over it.
class BufferedFiles final : public llvm::vfs::ProxyFileSystem {
public:
  /// A spec or import of more than `limit` bytes cannot be opened.
  BufferedFiles(Buffers overlay, uint64_t limit);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &path) override;
  bool exists(const llvm::Twine &path) override {
    return static_cast<bool>(status(path));
  }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &path) override;
  std::error_code getRealPath(const llvm::Twine &path,
                              llvm::SmallVectorImpl<char> &out) override;

  /// Whether anything has looked for the file, even in vain.
  bool wasSought(llvm::StringRef canonical) const {
    return sought.contains(canonical);
  }
  /// The editor's text; null for a file that is not open.
  const std::string *bufferOf(const std::string &canonical) const;
  bool refusedLargeFile() const { return refused; }

private:
  /// The file system that has the file, and its name there.
  std::pair<llvm::vfs::FileSystem *, std::string> find(const llvm::Twine &path);

  Buffers buffers;
  uint64_t maxBytes;
  llvm::vfs::InMemoryFileSystem memory;
  llvm::StringSet<> sought;
  bool refused = false;
};

} // namespace fabc::server
