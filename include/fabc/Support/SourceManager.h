// The text of every input file, and positions in it.
#pragma once

#include "fabc/Support/Store.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/MemoryBuffer.h"

#include <memory>
#include <string>
#include <vector>

namespace fabc {

enum class FileId : uint32_t { None = UINT32_MAX };

/// The bytes from `begin` up to `end` of a file.
struct SourceRange {
  FileId file = FileId::None;
  uint32_t begin = 0, end = 0;

  bool isValid() const { return isSet(file); }
  /// From the start of this range to the end of `last`.
  SourceRange through(SourceRange last) const {
    return {file, begin, last.end};
  }
  auto operator<=>(const SourceRange &) const = default;
};

/// Both count from 1. A column counts characters, not bytes.
struct LineColumn {
  uint32_t line = 0, column = 0;
};

class SourceManager {
public:
  /// Offsets have 32 bits; whoever reads a file refuses a larger one.
  static constexpr size_t maxFileBytes = size_t{1} << 31;

  /// `name` is what messages show. Built-in files have no path on disk.
  FileId add(std::string name, std::unique_ptr<llvm::MemoryBuffer> contents,
             bool isBuiltIn = false);

  llvm::StringRef nameOf(FileId file) const { return files[file].name; }
  bool isBuiltIn(FileId file) const { return files[file].isBuiltIn; }
  /// The whole file, less any UTF-8 byte-order mark. Offsets count from here.
  llvm::StringRef textOf(FileId file) const { return files[file].text; }
  llvm::StringRef textOf(SourceRange range) const {
    return textOf(range.file).slice(range.begin, range.end);
  }
  auto fileIds() const { return files.ids(); }

  LineColumn locate(FileId file, uint32_t offset) const;
  /// The line that holds `offset`, without its line ending.
  SourceRange lineAround(FileId file, uint32_t offset) const;
  /// "hall.fab:13:3".
  std::string describe(SourceRange range) const;

private:
  struct File {
    std::string name;
    std::unique_ptr<llvm::MemoryBuffer> contents;
    llvm::StringRef text;
    bool isBuiltIn;
    mutable std::vector<uint32_t> lineStarts; ///< filled on first use
  };

  /// Counted from 0.
  size_t lineIndex(FileId file, uint32_t offset) const;

  Store<FileId, File> files;
};

} // namespace fabc
